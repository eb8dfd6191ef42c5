package facts

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	maxShapes   = 200 // per file
	shapeLength = 120

	// MaxExcerpt is the most records that somebody has plausibly picked by hand, because one of them worried them.
	MaxExcerpt = 30
)

// admit lists a record that no message knows, if it sounds like trouble, precedes an exit, or may be part of an excerpt.
func (r *reader) admit(record *parser.Record, hits []rules.Hit, source *Source) {
	if record.Kind == parser.Ad || record.Command {
		return
	}
	if !soundsAlarming(record.Text) && !r.precedesExit(record, source) {
		if record.Kind == parser.Daemon && r.file.Records <= MaxExcerpt {
			r.file.Calm = append(r.file.Calm, newUnknown(record, source, shapeOf(record.Text)))
		}
		return
	}
	if record.Kind == parser.Text && len(hits) > 0 && !isToolError(record.Text) && !r.inOutput && !r.isLastWords(record) {
		return // prose that mentions a code
	}
	r.list(record, source, false)
}

// admitProse notes a line that was taken for prose, if it reads like some program's error.
func (r *reader) admitProse(record *parser.Record) {
	if soundsAlarming(record.Text) && !readsAsASentence(record.Text) && len(r.shapes) < maxShapes/2 {
		r.list(record, nil, true)
	}
}

// readsAsASentence tells "my job failed, why?" from "mount: cannot open vg0" and "Segmentation fault".
func readsAsASentence(text string) bool {
	const terse = 6 // words
	words := strings.Fields(strings.ToLower(text))
	if words[0] == "subject:" || words[0] == "re:" || words[0][0] == '#' || strings.ContainsAny(text[len(text)-1:], "?:") {
		return true
	}
	isPersonal := func(word string) bool {
		return slices.Contains([]string{"i", "i'm", "i've", "my", "me", "we", "our", "this", "these"}, word)
	}
	isLabel := func(word string) bool { return strings.HasSuffix(word, ":") || strings.ContainsAny(word, "=[") }
	hasLabel := slices.ContainsFunc(words[:min(len(words), terse/2)], isLabel)
	return !hasLabel && (len(words) > terse || slices.ContainsFunc(words, isPersonal))
}

func (r *reader) list(record *parser.Record, source *Source, inProse bool) {
	shape := shapeOf(record.Text)
	known := r.shapes[shape]
	switch {
	case known != nil:
		known.Count, known.Last = known.Count+1, record.Time
	case len(r.shapes) == maxShapes:
		r.file.Unlisted++
	default:
		known = newUnknown(record, source, shape)
		known.InProse, r.shapes[shape], r.file.Unknown = inProse, known, append(r.file.Unknown, known)
	}
}

func newUnknown(record *parser.Record, source *Source, shape string) *Unknown {
	clipped := *record
	clipped.Text = clip(record.Text)
	return &Unknown{Shape: shape, Line: record.Line, Count: 1, Last: record.Time, Source: source, Text: strings.Clone(clipped.Whole())}
}

var alarmingPairs = []string{"could not", "no such", "too many", "giving up", "not authorized", "not permitted", "not allowed", "on hold"}

// soundsAlarming says whether a text has a word that would worry its reader.
func soundsAlarming(text string) bool {
	text = text[:min(len(text), maxText)]
	var word [13]byte
	length := 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) && ((text[i]|0x20)-'a' < 26 || text[i] == '_' || text[i] == '\'' && length > 0) {
			word[min(length, len(word)-1)] = text[i] | 0x20
			length++
			continue
		}
		switch string(word[:min(length, len(word))]) {
		case "error", "errors", "errno", "fail", "fails", "failed", "failure", "failing", "fatal", "cannot", "can't", "couldn't", "unable",
			"denied", "refused", "invalid", "exception", "aborting", "aborted", "corrupt", "died", "timed", "unexpected", "warning",
			"segmentation", "segfault", "killed", "crashed", "dumped", "assertion",
			"illegal", "insufficient", "refusing", "rejecting", "malformed", "exceeded", "exceeds", "hung", "unauthorized", "unreachable", "forbidden":
			return true
		case "not", "such", "many", "up", "authorized", "permitted", "allowed", "hold":
			before := strings.ToLower(text[max(0, i-len("not authorized")):i])
			if slices.ContainsFunc(alarmingPairs, func(pair string) bool { return strings.HasSuffix(before, pair) }) {
				return true
			}
		}
		length = 0
	}
	return false
}

// shapeOf folds lines that differ only in numbers, paths and addresses.
func shapeOf(text string) string {
	var shape strings.Builder
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsAny(word, `0123456789/\@`) {
			word = "#"
		}
		if shape.WriteString(word); shape.Len() > shapeLength {
			break
		}
	}
	return shape.String()
}
