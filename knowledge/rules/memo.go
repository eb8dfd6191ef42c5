package rules

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/internal/wordwise"
	"github.com/condorwhy/condorwhy/knowledge/internal/pattern"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	memoBits      = 12
	memoAfter     = 500  // records; a short paste is not worth the memory
	maxMemoText   = 1200 // bytes; a termination event fits
	maxMemoFields = 32
	maxCredit     = 4
)

// hitMemo remembers the hits of texts that recur with other numbers in them, as
// nearly all of a log's do. A pattern takes any digit as it takes another, unless
// it spells the digit out; so in such a text the same fields stand in the same places.
type hitMemo struct {
	asked   int
	entries []memoEntry
	fields  [maxMemoFields]Field // the hits of all entries point here
}

type memoEntry struct {
	lastMiss uint64 // a hash: a text is stored only when it comes a second time
	credit   int    // of recent uses, which keeps a rarer text from taking its place

	kind    parser.Kind
	event   int
	text    string
	spelled []int // where in the text a pattern asked for one digit in particular
	hits    []Hit
	places  []place
}

// place is where a field's value stands in the text.
type place struct {
	pattern.Field
	pattern.Span
	isTidy bool // the value is that text as it stands
}

func (m *hitMemo) wants(record *parser.Record) bool {
	m.asked++
	return m.asked >= memoAfter && len(record.Text) <= maxMemoText && (record.Kind == parser.Daemon || record.Kind == parser.Event)
}

func (r *Recogniser) recall(record *parser.Record) []Hit {
	m, text := &r.memo, record.Text
	if m.entries == nil {
		m.entries = make([]memoEntry, 1<<memoBits)
	}
	hash := wordwise.Hash(text)
	e := &m.entries[hash>>(64-memoBits)]
	if e.kind != record.Kind || e.event != record.Event || !wordwise.Alike(e.text, text) || !e.hasDigitsOf(text) {
		r.search(record)
		if e.credit > 0 {
			e.credit--
		} else if e.lastMiss == hash && len(r.fields) <= maxMemoFields {
			r.remember(record, e)
		}
		e.lastMiss = hash
		return ranked(r.hits)
	}
	e.credit = min(e.credit+1, maxCredit)
	for i := range e.places {
		p, field := &e.places[i], &m.fields[i]
		if field.Name, field.Value, field.Numeric = p.Name, text[p.Start:p.End], isNumeric(p.Type); !p.isTidy {
			field.Value = tidy(field.Value, p.Type)
		}
	}
	return e.hits
}

func (e *memoEntry) hasDigitsOf(text string) bool {
	for _, at := range e.spelled {
		if text[at] != e.text[at] {
			return false
		}
	}
	return true
}

// remember stores what search has just found.
func (r *Recogniser) remember(record *parser.Record, e *memoEntry) {
	e.kind, e.event, e.text = record.Kind, record.Event, strings.Clone(record.Text)
	slices.Sort(r.matcher.Spelled)
	e.spelled = append(e.spelled[:0], slices.Compact(r.matcher.Spelled)...)
	e.hits, e.places = append(e.hits[:0], r.hits...), append(e.places[:0], r.places...)
	fields := r.memo.fields[:]
	for i, hit := range e.hits {
		count := len(hit.Fields)
		e.hits[i].Fields, fields = fields[:count:count], fields[count:]
	}
	ranked(e.hits)
	for i := range e.places {
		p, value := &e.places[i], r.fields[i].Value
		if at := strings.Index(e.text[p.Start:p.End], value); at >= 0 {
			p.Start, p.End, p.isTidy = p.Start+at, p.Start+at+len(value), true
		}
	}
}
