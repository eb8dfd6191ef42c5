package parser

import (
	"strings"

	"github.com/condorwhy/condorwhy/internal/shape"
	"github.com/condorwhy/condorwhy/internal/wordwise"
)

// headerScanner reads headers by the grammar. Most headers of a log differ from
// a recent one only in their digits, and then its layout serves again.
type headerScanner struct {
	tokens shape.Tokens
	afresh bool // skip both memos, so that a test can compare
	recent [4]recentHeader
	oldest int
}

type recentHeader struct {
	layout
	text  string
	when  Time
	order dateOrder
}

// scan fills the record if the line begins with a header.
func (s *headerScanner) scan(line string, record *Record) bool {
	if len(line) < shortestHeader || !beginsHeader[line[0]] {
		return false
	}
	for i := range s.recent {
		if h := &s.recent[i]; h.end > 0 && h.end < len(line) && line[h.end-1] == ' ' && line[h.end] > '(' && h.fits(line) {
			return h.read(line, record)
		}
	}
	return mayHoldTime(line) && s.parse(line, record)
}

// fits says that the line has a like header, and then what can only be a message.
func (h *recentHeader) fits(line string) bool {
	if !wordwise.Alike(h.text, line[:h.end]) {
		return false
	}
	if isLetter(line[h.end]) {
		kind, _ := headerWord(line, h.end)
		return kind == 0
	}
	return line[h.end] == '*'
}

func (h *recentHeader) read(line string, record *Record) bool {
	if !wordwise.Equal(h.stamp.in(line), h.stamp.in(h.text)) {
		h.text, h.when, h.order = line[:h.end], h.time(line), h.layout.order(line)
	}
	return h.when.Form != NoTime && h.fill(line, h.when, h.order, record)
}

func (s *headerScanner) parse(line string, record *Record) bool {
	if lexHeader(line, &s.tokens); s.tokens.Len() == 0 {
		return false
	}
	parsed := headerGrammar.Parse(&s.tokens)
	if s.afresh {
		parsed, _ = headerGrammar.ParseAfresh(&s.tokens)
	}
	if parsed == nil {
		return false
	}
	l := newLayout(parsed, &s.tokens)
	when := l.time(line)
	// Before 8.3.2 a site's own time format ran straight into the message.
	joined := !parsed.Gap && l.end < len(line) && len(parsed.Tags) == 0
	if when.Form == NoTime || joined && (when.Form == Epoch || !isLetter(line[l.end]) && line[l.end] != '*') {
		return false
	}
	if !l.fill(line, when, l.order(line), record) {
		return false
	}
	// After a month's name or a T, a word may still be syslog's host; and the lexer knows an offset by its value.
	plain := !l.isZoned && !strings.Contains(l.stamp.in(line), "T") && monthNumber(l.month.in(line)) == 0
	if h := (recentHeader{l, record.Header, when, record.order}); plain && parsed.Gap && !s.afresh && l.end < len(line) && h.fits(line) {
		s.recent[s.oldest], s.oldest = h, (s.oldest+1)%len(s.recent)
	}
	return true
}

const shortestHeader = 10 // the digits of an epoch

// beginsHeader holds the first letters of weekdays and months too.
var beginsHeader = func() (table [256]bool) {
	for _, c := range "0123456789([ADFJMNOSTW" {
		table[c] = true
	}
	return table
}()

// mayHoldTime spares the lexer the many lines of an event's body that begin with
// a number. A time has a colon, or the digits of an epoch.
func mayHoldTime(line string) bool {
	const furthest = 72
	if isLetter(line[0]) {
		return !isLetter(line[3])
	}
	return strings.IndexByte(line[:min(len(line), furthest)], ':') >= 0 || skip(line, 1, isDigit) >= shortestHeader
}
