// Package document finds submit descriptions, DAG files and configuration in a
// text, and reads them as HTCondor would. It never opens or runs what they name:
// what it cannot work out is unknown.
package document

import (
	"path"
	"sort"
	"strings"
)

// MaxSize is how many bytes at the start of a file are searched for documents,
// and so the size of the largest.
const MaxSize = 2 << 20

// Includes may nest this deep, as in HTCondor.
const maxIncludeDepth = 20

// Kind says which language a document is in.
type Kind uint8

// The kinds of document.
const (
	none Kind = iota
	SubmitFile
	DAGFile
	ConfigFile // or the output of condor_config_val
)

func (k Kind) String() string {
	return [...]string{"text", "submit description", "DAG file", "configuration file"}[k]
}

// Language is the word by which articles know the kind.
func (k Kind) Language() string { return [...]string{"", "submit", "dag", "config"}[k] }

// Document is a file, or a stretch of a mail.
type Document struct {
	Kind  Kind
	File  string // the input that holds it
	Name  string // that of the file, or the one that the mail gives it; may be empty
	Lines []*Line

	Exact    bool // it is a file, which no mail program has touched
	Whole    bool // it is a file, or all that cat printed of one
	IsDump   bool // it is the output of condor_config_val
	Elided   bool // its sender left lines out
	TooLarge bool // it runs past MaxSize, so it has no Lines
}

// Line is a statement or a comment, with the physical lines that continue it.
type Line struct {
	Document    *Document
	Number, End int
	Text        string  // as HTCondor sees it: trimmed and joined
	Written     string  // as it stands, less a mail's quoting
	Body        []*Line // between a block's opening and its closing line
	Closing     string  // that line; empty if there is no block, or it never closes
	Opens       bool    // it begins a block

	from string // the file under which condor_config_val -summary lists it
}

// IsComment says that HTCondor skips the line.
func (l *Line) IsComment() bool {
	return strings.HasPrefix(l.Text, "#") || strings.HasPrefix(l.Text, "//") && l.Document.Kind == DAGFile
}

// Next is the line that follows in the document, or nil.
func (l *Line) Next() *Line {
	lines := l.Document.Lines
	if at := sort.Search(len(lines), func(i int) bool { return lines[i].Number > l.End }); at < len(lines) {
		return lines[at]
	}
	return nil
}

// Base is the last part of a path, on any system or within an archive.
func Base(name string) string { return name[strings.LastIndexAny(name, `/\!`)+1:] }

// Folder is the rest of a path.
func Folder(name string) string {
	return path.Clean(strings.NewReplacer(`\`, "/", "!", "/").Replace(strings.TrimSuffix(name, Base(name))))
}

// Named finds, among the given documents, the one that this one means by a path.
// It returns nil unless just one can be meant.
func (d *Document) Named(name string, kind Kind, given []*Document) *Document {
	var anywhere, beside []*Document
	for _, other := range given {
		if other.Kind != kind || other.Name == "" || other.TooLarge || Base(other.Name) != Base(name) {
			continue
		}
		if anywhere = append(anywhere, other); Folder(other.Name) == path.Join(Folder(d.Name), Folder(name)) {
			beside = append(beside, other)
		}
	}
	for _, found := range [][]*Document{beside, anywhere} {
		if len(found) == 1 {
			return found[0]
		}
	}
	return nil
}

// kindOfName is what a file's name suggests.
func kindOfName(name string) Kind {
	base := strings.ToLower(Base(name))
	switch ending := path.Ext(base); {
	case ending == ".sub" || ending == ".submit" || ending == ".condor" || ending == ".jdl" || ending == ".cmd" || ending == ".job":
		return SubmitFile
	case ending == ".dag":
		return DAGFile
	case ending == ".conf" || strings.Contains(base, ".conf.") || ending == ".config" || strings.HasPrefix(base, "condor_config") && ending != ".html" || strings.HasSuffix(Folder(name), "config.d"):
		return ConfigFile
	}
	return none
}

// isProgramOrOutput rules out the files whose assignments are another language's.
func isProgramOrOutput(name, text string) bool {
	switch strings.ToLower(path.Ext(Base(name))) {
	case ".out", ".err", ".stdout", ".stderr", ".output", ".error", ".sh", ".py", ".pl", ".r":
		return true
	}
	return strings.HasPrefix(text, "#!") && kindOfName(name) == none
}
