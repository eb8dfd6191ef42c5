package outputs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/secret"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/joboutput"
)

const (
	maxAfterwards = 12 // ordinary lines after an error, past which it is not the output's end
	quotedLines   = 5
)

// An ending is all that is kept of an output. Articles sort its lines by their messages: a loud one names an error, a partial
// one is a mere complaint, and a routine one marks a warning or the echo of an earlier error. A partial fault is a clue,
// which may account for later errors, and a partial routine one marks an error that is often such a sequel.
type ending struct {
	fault      line   // the error at its end, if it has hits
	quotation  line   // its last lines; empty for an empty output
	lastWords  string // the most telling of those
	complains  bool   // the last thing that it says is a complaint
	afterwards int    // ordinary lines after the fault or the complaint
	aftermath  string // the first ordinary lines after the fault
	clues      []line
	local      []line
}

func (l *line) has(test func(*rules.Message) bool) bool {
	return slices.ContainsFunc(l.hits, func(hit rules.Hit) bool { return test(hit.Message) })
}

func (l *line) namesError() bool {
	return l.has(func(m *rules.Message) bool { return m.Loudness >= rules.Symptom && !m.Partial })
}

func (l *line) isAside() bool {
	return l.has(func(m *rules.Message) bool { return m.Loudness < rules.Symptom && !m.Partial })
}

func (l *line) isComplaint() bool {
	return l.level != joboutput.Calm && !l.isAside() && l.has(func(m *rules.Message) bool { return m.Loudness >= rules.Symptom })
}

func (l *line) isFatal() bool {
	return l.handling == joboutput.Fatal || l.handling == joboutput.TopLevel
}

func isClue(m *rules.Message) bool { return m.Partial && m.Loudness == rules.Fault }

func isSequel(m *rules.Message) bool { return m.Partial && m.Loudness < rules.Symptom }

// isOrdinary says that the program went on with its work, and is not still reporting an error or ruling one off.
func (l *line) isOrdinary() bool {
	return (!l.has(func(m *rules.Message) bool { return !isSequel(m) }) || l.level == joboutput.Calm && !l.isAside()) && l.text[0] != ' ' && l.text[0] != '\t' &&
		strings.Trim(l.text, "-=#*_ ") != "" && !joboutput.IsFrame(l.text)
}

func (l *line) isTerse() bool {
	return strings.HasPrefix(l.text, "+ ") || strings.Count(l.words(), " ") < 2
}

// words is the line without a prefix, unless that begins with the level and so reads as part of the message.
func (l *line) words() string {
	own, _ := secret.Scrub(l.text) // "token: " may pass for a logger's name, and is all that shows the secret
	if l.text[0] < 'A' || l.text[0] > 'Z' {
		own, _ = joboutput.Unprefix(own)
	}
	return strings.Join(strings.Fields(own), " ")
}

func (d *digest) finish() ending {
	lines := d.withCrashes()
	e := ending{local: d.local}
	if len(lines) == 0 {
		return e
	}
	said := e.findFault(lines)
	from := min(said, max(0, len(lines)-quotedLines))
	e.quotation = join(lines[from:min(len(lines), from+quotedLines)])
	if e.lastWords = lines[said].words(); strings.HasSuffix(e.lastWords, ":") && said+1 < len(lines) {
		e.lastWords += " " + lines[said+1].words()
	}
	// A word or two, or a shell's trace of its cleaning up, say little without what came before.
	for i := said; i > from && !lines[i].isComplaint() && lines[i].isTerse() && e.fault.hits == nil && lines[i-1].text[0] != ' '; i-- {
		e.lastWords = lines[i-1].words() + " / " + e.lastWords
	}
	e.findClues(lines)
	return e
}

// findFault takes the last error. One that is only an aside counts if the output has nothing better to offer. It returns the
// most telling of the last lines: an error or a complaint, else any that is no aside.
func (e *ending) findFault(lines []line) (said int) {
	const maxAfterComplaint = 2
	ordinary, unlogged, lastOrdinary, complaint, aside := 0, 0, -1, -1, -1
	afterAside, heads := 0, false // a logger's line of error may head the traceback that says more
	for i := len(lines) - 1; i >= 0; i-- {
		switch l := &lines[i]; {
		case ordinary > maxAfterwards && (!l.isFatal() || complaint >= 0):
		case l.namesError() && !l.isAside():
			e.fault, e.afterwards = lines[origin(lines, i)], ordinary
			e.noteAftermath(lines[i+1:])
			return max(i, lastOrdinary)
		case l.namesError() && (ordinary == 0 || unlogged == 0 && l.handling == joboutput.Survived):
			if aside < 0 {
				aside, afterAside = i, ordinary
			}
		case l.isComplaint() && unlogged <= maxAfterComplaint:
			e.complains = e.complains || ordinary == 0 || l.level == joboutput.Final
			if complaint < 0 {
				complaint, e.afterwards = i, ordinary
				heads = aside >= 0 && ordinary == afterAside && lines[aside].handling == joboutput.Survived
			}
		case l.isOrdinary():
			if ordinary, lastOrdinary = ordinary+1, max(lastOrdinary, i); l.level == joboutput.Unlogged {
				unlogged++
			}
		}
	}
	switch {
	case complaint >= 0 && !heads:
		return complaint
	case aside >= 0 && (heads || afterAside == 0):
		e.fault, e.afterwards = lines[aside], afterAside
		e.noteAftermath(lines[aside+1:])
		return aside
	case lastOrdinary >= 0:
		return lastOrdinary
	}
	return len(lines) - 1
}

func (e *ending) noteAftermath(later []line) {
	for _, l := range later[:min(len(later), maxAfterwards)] {
		if l.isOrdinary() {
			e.aftermath += l.text + "\n"
		}
	}
}

// origin goes back from an error that says little, to the one before it if that accounts for it.
func origin(lines []line, at int) int {
	for i, ordinary := at-1, 0; i >= 0 && ordinary <= maxAfterwards; i-- {
		last, l := &lines[at], &lines[i]
		switch {
		case l.isOrdinary():
			ordinary++
		case !l.namesError() || l.isAside():
		case last.has(isSequel) && (l.handling == joboutput.TopLevel || l.has(isClue)), last.bare && (l.has(isClue) || l.handling == joboutput.Wrapped && !l.bare):
			at = i
		default:
			return at
		}
	}
	return at
}

// findClues keeps the first line with each clue. It may explain a later error, wherever it stands.
func (e *ending) findClues(lines []line) {
	for _, l := range lines {
		for _, hit := range l.hits {
			if m := hit.Message; isClue(m) && !l.isAside() && !slices.ContainsFunc(e.clues, func(c line) bool { return c.hits[0].Message == m }) {
				e.clues = append(e.clues, l.with(hit))
			}
		}
	}
}

func join(lines []line) line {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return line{first: lines[0].first, last: lines[len(lines)-1].last, text: strings.Join(texts, "\n")}
}

// withCrashes makes one line of each language's report of an error, with the messages that observe it.
func (d *digest) withCrashes() []line {
	lines := d.tail[max(0, len(d.tail)-keptLines):]
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = strings.ReplaceAll(l.text, string(parser.Wrap), " ")
	}
	for _, crash := range slices.Backward(joboutput.Crashes(texts)) {
		whole := join(lines[crash.First : crash.Last+1])
		for _, l := range lines[crash.First : crash.Last+1] {
			whole.hits = append(whole.hits, l.hits...)
		}
		whole.handling, whole.bare = crash.Handling, !whole.namesError()
		whole.hits = append(whole.hits, d.set.Observe("crash", rules.Fields(
			"language", crash.Language, "exception", crash.Exception, "detail", crash.Detail, "gist", gist(crash.Detail),
			"source_file", crash.File, "source_line", crash.Line, "handling", string(crash.Handling),
		))...)
		lines[crash.First] = whole
		lines = slices.Delete(lines, crash.First+1, crash.Last+1)
	}
	return lines
}

// observe gives the quotation the messages that observe how the output ends.
func (e *ending) observe(set *rules.Set, name string, stream joboutput.Stream, tie string) line {
	l := e.quotation
	l.hits = set.Observe("output-end", rules.Fields(
		"output_file", name, "stream", string(stream), "tie", tie, "last_words", e.lastWords, "gist", gist(e.lastWords), "empty", flag(l.text == ""),
		"complains", flag(e.complains), "named", flag(e.fault.hits != nil), "went_on", strings.TrimPrefix(strconv.Itoa(e.afterwards), "0"),
		"aftermath", e.aftermath,
	))
	if l.first == 0 {
		l.first, l.last = 1, 1
	}
	return l
}

func flag(holds bool) string {
	if holds {
		return "true"
	}
	return ""
}

// gist is the same for errors that differ only in numbers, paths and quoted values, so that they make one finding.
func gist(text string) string {
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.ContainsAny(word, `0123456789/\'"`) })
	return cmp.Or(strings.Join(words, " "), "-")
}
