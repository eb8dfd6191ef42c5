package documents

import (
	"path"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
)

// This file finds the setting that answers for something which a job sought in
// vain: a file, or a machine with some attribute.

// A list of plain files, of which none can hold another.
var isPlainFile = lazyRegexp(`(?i)\.(?:[ct]sv|txt|dat|json|ya?ml|py|r|pl|sh|m|jl|nc|h5|np[yz]|rds|fa|fasta|fq|fastq|png|jpg|tif)$`)

var scratchFolder = lazyRegexp(`^/srv/(?:scratch/)?|^.*/dir_\d+/(?:scratch/)?`)

func (c submitCheck) addSought(values fields, macros document.Macros) {
	key, value := values["key"], strings.ToLower(values["written"]+" "+values["expanded"])
	jobs := c.jobs[:min(len(c.jobs), maxRepeats)]
	if len(c.given) == 1 && c.fate == "" && len(jobs) == 0 {
		jobs = []parser.JobID{{}} // an output that is given without a log
	}
	for _, job := range jobs {
		for _, attribute := range c.logs.unmet[job] {
			name := strings.ToLower(attribute)
			if key == "request_"+name || key == "requirements" && slices.Contains(strings.FieldsFunc(value, isSeparator), name) {
				values["sought"] = attribute
			}
		}
		if file := c.logs.missing[job]; file != "" && key == "transfer_input_files" && values["expanded"] != "" && values["sought"] == "" {
			values["sought"] = file
			values["slip"], values["word"] = arrival(path.Clean(scratchFolder().ReplaceAllString(file, "")), items(values["expanded"]), macros.Get("preserve_relative_paths") != nil)
		}
	}
}

// arrival says why a list of inputs leaves no file at a path, if it shows that, and which item is meant.
func arrival(file string, inputs []string, keepsFolders bool) (slip, item string) {
	listed := func(item string) bool { return path.Base(item) == path.Base(file) }
	for _, item := range inputs {
		switch {
		case keepsFolders && !path.IsAbs(item):
		case path.Clean(item) == file && strings.Contains(file, "/"):
			return "folder", item
		case strings.HasSuffix(item, "/") && strings.HasPrefix(file, path.Clean(item)+"/"):
			return "contents", item
		}
	}
	if !strings.Contains(file, "/") && !slices.ContainsFunc(inputs, func(item string) bool { return listed(item) || !isPlainFile().MatchString(item) }) {
		return "unlisted", ""
	}
	return "", ""
}
