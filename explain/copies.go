package explain

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/parser"
)

// copies finds a log that is given twice, as by a folder and its own archive.
type copies map[content][]string

// content tells files apart. A checksum is quick in WebAssembly too, but too short to do so alone.
type content struct {
	checksum uint32
	lines    int
	begins   int64
}

// originalOf names an earlier file with the same content, or returns "". Two
// machines may write the same short log, so their folders must be alike too.
func (c copies) originalOf(file *facts.File, checksum uint32) string {
	timed := slices.IndexFunc(file.Sources, func(s *facts.Source) bool { return s.First.Form != parser.NoTime })
	if timed < 0 {
		return ""
	}
	key := content{checksum, file.Summary.Lines, file.Sources[timed].First.Seconds}
	for _, name := range c[key] {
		if own, other := folderOf(file.Name), folderOf(name); own == other || own == "" || other == "" {
			return name
		}
	}
	c[key] = append(c[key], file.Name)
	return ""
}

// folderOf is the last folder in a name, within its archive.
func folderOf(name string) string {
	parts := strings.FieldsFunc(name[strings.LastIndexByte(name, '!')+1:], func(r rune) bool { return r == '/' || r == '\\' })
	if len(parts) < 2 {
		return ""
	}
	return parts[len(parts)-2]
}
