package source

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/internal/parallel"
	"github.com/condorwhy/condorwhy/knowledge/catalogue"
)

// Clone is a git repository of HTCondor. It is only read, and needs no work tree.
type Clone struct {
	Path    string
	scanned map[string][]Message // by blob, since most files outlast a release
}

func (c *Clone) git(input string, arguments ...string) ([]byte, error) {
	command := exec.Command("git", append([]string{"-C", c.Path}, arguments...)...)
	var complaint bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s in %s: %w: %s", arguments[0], c.Path, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return output, nil
}

var releaseTag = regexp.MustCompile(`^[Vv](\d+)[._](\d+)[._]\d+$`)

// Releases lists the tags of all releases, oldest first.
func (c *Clone) Releases() ([]string, error) {
	output, err := c.git("", "tag")
	tags := slices.DeleteFunc(strings.Fields(string(output)), func(tag string) bool { return !releaseTag.MatchString(tag) })
	slices.SortFunc(tags, func(a, b string) int { return catalogue.CompareVersions(catalogue.Version(a), catalogue.Version(b)) })
	return tags, err
}

// Series names the series of a release. Up to 8.9 each minor number had its own;
// since then a major number has one for long-term support, and one for features.
func Series(tag string) string {
	found := releaseTag.FindStringSubmatch(tag)
	if found[2] == "0" || catalogue.CompareVersions(found[1], "9") < 0 {
		return found[1] + "." + found[2]
	}
	return found[1] + ".x"
}

// Messages lists what a release can print, by file and line.
func (c *Clone) Messages(tag string) (messages []Message, err error) {
	blobs, err := c.tree(tag)
	if err != nil {
		return nil, err
	}
	if c.scanned == nil {
		c.scanned = map[string][]Message{}
	}
	files := slices.Sorted(maps.Keys(blobs))
	fresh := slices.DeleteFunc(slices.Clone(files), func(file string) bool { _, done := c.scanned[blobs[file]]; return done })
	texts, err := c.read(fresh, blobs)
	if err != nil {
		return nil, err
	}
	built := programs{}
	fresh = slices.DeleteFunc(fresh, func(file string) bool {
		if path.Base(file) == buildFile {
			built.read(file, texts[file])
		}
		return path.Base(file) == buildFile
	})
	for i, found := range parallel.Map(fresh, func(file string) []Message { return Scan(file, texts[file]) }) {
		c.scanned[blobs[fresh[i]]] = found
	}
	for _, file := range files {
		program := built.of(file)
		for _, message := range c.scanned[blobs[file]] {
			message.File, message.Program = file, program
			messages = append(messages, message)
		}
	}
	return messages, nil
}

// tree maps the files that matter to their blobs.
func (c *Clone) tree(tag string) (map[string]string, error) {
	output, err := c.git("", "ls-tree", "-r", "--format=%(objectname) %(path)", "refs/tags/"+tag)
	blobs := map[string]string{}
	for line := range strings.Lines(string(output)) {
		blob, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if (scanned.MatchString(file) || strings.HasPrefix(file, "src/") && path.Base(file) == buildFile) && !skipped.MatchString(file) {
			blobs[file] = blob
		}
	}
	return blobs, err
}

func (c *Clone) read(files []string, blobs map[string]string) (map[string]string, error) {
	var wanted strings.Builder
	for _, file := range files {
		wanted.WriteString(blobs[file] + "\n")
	}
	output, err := c.git(wanted.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	texts, stream := map[string]string{}, bufio.NewReader(bytes.NewReader(output))
	for _, file := range files {
		var size int
		heading, _ := stream.ReadString('\n')
		if _, err := fmt.Sscanf(heading, "%d\n", &size); err != nil {
			return nil, fmt.Errorf("the clone lacks %s: %s", file, strings.TrimSpace(heading))
		}
		text := make([]byte, size+1) // with the line end that follows it
		if _, err := io.ReadFull(stream, text); err != nil {
			return nil, err
		}
		texts[file] = string(text)
	}
	return texts, nil
}
