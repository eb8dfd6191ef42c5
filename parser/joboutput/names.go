// Package joboutput finds what a job's own program printed, as a file or inside a mail, and reads the reports with which
// Python, Java, R and C++ end a program. It knows their forms, never their meanings.
package joboutput

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Stream is one of a job's two outputs. Its value is its code in the table of logs.
type Stream string

// The streams.
const (
	Stderr Stream = "stderr"
	Stdout Stream = "stdout"
)

// A Label is what a file's name or a heading says of the text under it. The zero Label says that it is no job's output.
type Label struct {
	Stream Stream
	Name   string // of the file, if that is known
	Firm   bool   // only a job's output is commonly called so: job.err, but not error.txt or "stderr:"
}

func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var streamWords = map[string]Stream{
	"err": Stderr, "errs": Stderr, "error": Stderr, "errors": Stderr, "stderr": Stderr,
	"out": Stdout, "outs": Stdout, "output": Stdout, "outputs": Stdout, "stdout": Stdout,
}

// Endings that leave it to the rest of the name to tell what a file holds.
var plainEndings = []string{"txt", "log"}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '.' || r == '_' || r == '-' })
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// slashed writes a Windows path, or that of an archive's member, with slashes.
func slashed(name string) string { return strings.NewReplacer(`\`, "/", "!", "/").Replace(name) }

// LabelOf reads a file's name, such as job.err, out.12.0, _condor_stderr or err/7.txt.
func LabelOf(name string) Label {
	folder, base := path.Split(slashed(name))
	if OfDAGMan(base) {
		return Label{}
	}
	parts := slices.DeleteFunc(words(base), isNumber)
	firm := len(parts) > 0 && !slices.Contains(plainEndings, parts[len(parts)-1])
	if !firm && len(parts) > 0 {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		parts = []string{strings.ToLower(path.Base(folder))}
	}
	if stream := streamWords[parts[len(parts)-1]]; stream != "" {
		return Label{stream, name, firm && (strings.ContainsAny(base, "._") || strings.HasPrefix(base, "std"))}
	}
	if stream := streamWords[parts[0]]; stream != "" && len(parts) > 1 && (!firm || path.Ext(base) == "") {
		return Label{stream, name, false}
	}
	return Label{}
}

// OfDAGMan reports whether a file is one that DAGMan writes about itself, and so belongs to none of its nodes.
func OfDAGMan(name string) bool {
	return strings.Contains(name, "dagman.out") || strings.HasSuffix(name, ".lib.err") || strings.HasSuffix(name, ".lib.out")
}

// A Path is a file's name, reduced to what a job's log and its outputs have in common.
type Path struct {
	Home  string   // its folder, less any part such as logs/ or err/
	Words []string // of its name, less the ending and any word such as "err"
}

// PathOf reduces a file's name.
func PathOf(name string) Path {
	isGeneric := func(word string) bool {
		return streamWords[word] != "" || slices.Contains(plainEndings, word) || word == "logs" || word == "condor"
	}
	folder, base := path.Split(path.Clean(slashed(name)))
	folders := slices.DeleteFunc(strings.Split(folder, "/"), func(part string) bool {
		return !slices.ContainsFunc(words(part), func(word string) bool { return !isGeneric(word) })
	})
	return Path{strings.Join(folders, "/"), slices.DeleteFunc(words(base), isGeneric)}
}

// Stem is the words as one.
func (p Path) Stem() string { return strings.Join(p.Words, ".") }

// Family is the stem less its numbers, which the files of one submit description share.
func (p Path) Family() string {
	return strings.Trim(strings.Join(numbers().Split(p.Stem(), -1), ""), ".")
}

var numbers = lazyRegexp(`\.?\d+`)

// Numbers returns the runs of digits in the stem.
func (p Path) Numbers() []string {
	found := numbers().FindAllString(p.Stem(), -1)
	for i := range found {
		found[i] = strings.TrimPrefix(found[i], ".")
	}
	return found
}
