package facts

import (
	"strings"

	"github.com/condorwhy/condorwhy/parser"
)

// hint is what a file's name or a heading in a mail suggests. Content overrules it.
type hint struct {
	named  bool // it names a log or a file
	isFile bool
	path   string // of the file, where that is known
	log    string
	slot   string
	job    parser.JobID
}

func (r *reader) readName(name string) hint {
	h := r.readHeading(name[strings.LastIndexAny(name, `/\!`)+1:] + ":")
	h.isFile, h.path = true, name
	return h
}

// readHeading looks for a log's name, as in "StarterLog.slot2 of job 7.0:".
func (r *reader) readHeading(text string) (h hint) {
	if name, ok := strings.CutPrefix(text, "==> "); ok && strings.HasSuffix(name, " <==") { // as tail writes it
		h = r.readName(strings.Clone(strings.TrimSuffix(name, " <==")))
		h.named = true
		return h
	}
	const tail = 160 // a paragraph introduces a log with its last words
	text = text[max(0, len(text)-tail):]
	isHeading := strings.HasSuffix(text, ":")
	if !isHeading && !strings.Contains(text, "Log") {
		return h
	}
	last := -1
	for _, row := range r.set.Table("log").Rows() {
		if at := strings.LastIndex(text, row.Name); at > last && !strings.Contains(row.Name, " ") {
			last, h.named, h.log = at, true, row.Code
		}
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune(":,()/", r) })
	for i, word := range words {
		if _, slot, ok := strings.Cut(word, "StarterLog.slot"); ok {
			number, _, _ := strings.Cut(slot, ".")
			h.slot = strings.Clone("slot" + number)
		}
		if i > 0 && words[i-1] == "job" && h.log == Starter {
			h.job = parser.ParseJobID(word)
		}
		if parts := strings.Split(word, "."); len(parts) > 1 && isHeading && isFileEnding(parts[len(parts)-1]) {
			if h.named = true; len(parts) > 3 { // job.12.0.err
				h.job = parser.ParseJobID(strings.Join(parts[len(parts)-3:], "."))
			}
		}
	}
	return h
}

func isFileEnding(ending string) bool {
	return ending == "err" || ending == "out" || ending == "txt" || ending == "log" || ending == "stderr"
}
