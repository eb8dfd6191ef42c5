package documents

import (
	"path"
	"strings"

	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
)

// This file finds the setting that answers for something which a job sought in
// vain: a file, or a machine with some attribute.

// A list of plain files, of which none can hold another.
var isPlainFile = lazyRegexp(`(?i)\.(?:[ct]sv|txt|dat|json|ya?ml|py|r|pl|sh|m|jl|nc|h5|np[yz]|rds|fa|fasta|fq|fastq|png|jpg|tif)$`)

var scratchFolder = lazyRegexp(`^/srv/(?:scratch/)?|^.*/dir_\d+/(?:scratch/)?`)

// sought returns the attribute or the file, and for a file what arrival says of it.
func (c submitCheck) sought(key string, value document.Expansion, macros document.Macros) (what, slip, item string) {
	jobs := c.jobs[:min(len(c.jobs), maxRepeats)]
	if len(c.given) == 1 && c.fate == "" && len(jobs) == 0 {
		jobs = []parser.JobID{{}} // an output that is given without a log
	}
	for _, job := range jobs {
		for _, attribute := range c.logs.unmet[job] {
			if strings.EqualFold(key, "request_"+attribute) || key == "requirements" && hasName(strings.FieldsFunc(value.Text, isSeparator), attribute) {
				return attribute, "", ""
			}
		}
		if files := c.logs.missing[job]; files != nil && key == "transfer_input_files" && value.Known() {
			file := path.Clean(scratchFolder().ReplaceAllString(files[0], ""))
			slip, item = arrival(file, items(value.Text), macros.Get("preserve_relative_paths") != nil)
			return files[0], slip, item
		}
	}
	return "", "", ""
}

// arrival says why a list of inputs leaves no file at a path, if it shows that, and which item is meant.
func arrival(file string, inputs []string, keepsFolders bool) (slip, item string) {
	hasFolder := strings.Contains(file, "/")
	unlisted := !hasFolder && len(inputs) > 0
	for _, item := range inputs {
		unlisted = unlisted && path.Base(item) != file && isPlainFile().MatchString(item)
		switch clean := path.Clean(item); {
		case keepsFolders && item[0] != '/':
		case hasFolder && clean == file:
			return "folder", item
		case strings.HasSuffix(item, "/") && strings.HasPrefix(file, clean+"/"):
			return "contents", item
		}
	}
	if unlisted {
		return "unlisted", ""
	}
	return "", ""
}
