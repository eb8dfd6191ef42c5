package rules

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/internal/pattern"
	"github.com/condorwhy/condorwhy/parser"
)

// An error stack may hold one message several times, as for each method tried.
const maxRepeats = 6

// Hit is one message found in a record.
type Hit struct {
	Message *Message
	Fields  []Field
	Weight  int // how specific its pattern is
}

// Field is a captured value.
type Field struct {
	Name, Value string
	Numeric     bool
}

// Get returns the value of the first field with that name, or "".
func Get(fields []Field, name string) string {
	for i := range fields {
		if fields[i].Name == name {
			return fields[i].Value
		}
	}
	return ""
}

// Recogniser finds a Set's messages in records. It is not safe for concurrent use.
type Recogniser struct {
	set        *Set
	matcher    pattern.Matcher
	candidates []pattern.Candidate
	hits       []Hit
	fields     []Field
	places     []place // of each field
	memo       hitMemo
	inOutput   bool
	inDAGTable bool // DAGMan's heading was seen without its time stamps
}

// NewRecogniser is cheap: the index belongs to the Set.
func NewRecogniser(set *Set) *Recogniser { return &Recogniser{set: set} }

// Recognise lists the record's messages, the most telling first. The result is
// read-only, and valid until the next call.
func (r *Recogniser) Recognise(record *parser.Record) []Hit {
	if r.memo.wants(record) {
		return r.recall(record)
	}
	r.search(record)
	return ranked(r.hits)
}

func mayBeRow(record *parser.Record) bool {
	if record.Text == "" {
		return false
	}
	first := record.Text[0]
	if record.Kind == parser.Daemon {
		return first <= '9' && strings.TrimLeft(record.Text, " \t0123456789") == ""
	}
	return record.Kind == parser.Text && (first == '[' || first-'0' <= 9)
}

func (r *Recogniser) search(record *parser.Record) {
	r.hits, r.fields, r.places, r.matcher.Spelled = r.hits[:0], r.fields[:0], r.places[:0], r.matcher.Spelled[:0]
	r.candidates = r.set.index.Candidates(record.Text, r.candidates[:0])
	if mayBeRow(record) {
		for _, number := range r.set.rows {
			// DAGMan's is the one table in a daemon's log, and anything else may print a row of numbers.
			if isCounts := r.set.owners[number].DAG == DAGCounts; isCounts == (record.Kind == parser.Daemon) || isCounts && r.inDAGTable {
				r.candidates = pattern.Insert(r.candidates, pattern.Candidate{Number: number})
			}
		}
	}
	for _, candidate := range r.candidates {
		message, p := r.set.owners[candidate.Number], r.set.patterns[candidate.Number]
		// Of a message's patterns, the first that matches counts.
		if n := len(r.hits); (n == 0 || r.hits[n-1].Message != message) && applies(message, p, record) && r.seeks(message, record) {
			r.confirm(message, p, record.Text, candidate.Earliest(p, record.Text))
		}
	}
	if record.Kind == parser.Text && len(r.hits) > 0 {
		r.inDAGTable = slices.ContainsFunc(r.hits, func(hit Hit) bool { return hit.Message.DAG == DAGTotals })
	}
	if record.Kind == parser.Event {
		messages := r.set.byEvent[record.Event]
		for _, message := range messages {
			if (len(message.Match) == 0 || len(messages) == 1) && !slices.ContainsFunc(r.hits, func(hit Hit) bool { return hit.Message == message }) {
				r.hits = append(r.hits, Hit{Message: message})
			}
		}
	}
}

func ranked(hits []Hit) []Hit {
	if len(hits) > 1 {
		slices.SortStableFunc(hits, func(a, b Hit) int { return b.rank() - a.rank() })
	}
	return hits
}

func (r *Recogniser) confirm(message *Message, p *pattern.Pattern, text string, from int) {
	for range maxRepeats {
		spans, end, ok := r.matcher.Find(p, text, from)
		if !ok {
			return
		}
		r.hits = append(r.hits, Hit{message, r.capture(p, text, spans), p.Weight()})
		if from = end; message.Loudness == Routine || len(spans) == 0 {
			return
		}
	}
}

func (h *Hit) rank() int {
	rank := int(h.Message.Loudness)<<16 + h.Weight
	if h.Message.Event != nil && h.Message.Loudness == Routine {
		rank += 1 << 12 // an event is more than its body's details
	}
	if !h.Message.Partial {
		rank += 1 << 20
	}
	return rank
}

// applies keeps a policy's own text, as in PeriodicHoldReason = "too much
// memory", from being taken for a report that it fired.
func applies(message *Message, p *pattern.Pattern, record *parser.Record) bool {
	switch record.Kind {
	case parser.Event:
		return (message.Event == nil || *message.Event == record.Event) && !slices.Contains(message.NotEvent, record.Event)
	case parser.Ad:
		return p.AtLineStart() || message.Secret || isReport(record.Name)
	}
	return true
}

func isReport(attribute string) bool {
	for _, policy := range []string{"Periodic", "OnExit", "System", "Want"} {
		if strings.HasPrefix(attribute, policy) {
			return false
		}
	}
	return strings.HasSuffix(attribute, "Reason") || strings.HasSuffix(attribute, "Error")
}

func (r *Recogniser) capture(p *pattern.Pattern, text string, spans []pattern.Span) []Field {
	start := len(r.fields)
	for i, declared := range p.Fields() {
		span := spans[i]
		if span.End <= span.Start {
			continue
		}
		if value := tidy(text[span.Start:span.End], declared.Type); value != "" {
			r.fields = append(r.fields, Field{declared.Name, value, isNumeric(declared.Type)})
			r.places = append(r.places, place{Field: declared, Span: span})
		}
	}
	return r.fields[start:len(r.fields):len(r.fields)]
}

func isNumeric(typ pattern.Type) bool { return typ == pattern.Int || typ == pattern.Number }

func tidy(value string, typ pattern.Type) string {
	switch typ {
	case pattern.Text:
		return trimValue(strings.Join(strings.FieldsFunc(value, parser.IsSpace), " "))
	case pattern.Word:
		return trimValue(value)
	case pattern.Addr:
		return strings.ReplaceAll(value, string(parser.Wrap), "")
	}
	return value
}

// trimValue removes the sentence's punctuation, and quotes that only wrap the
// value or close the text around it.
func trimValue(value string) string {
	value = strings.TrimRight(value, ".,;:| ")
	for _, quote := range []string{`"`, "'", "`"} {
		switch strings.Count(value, quote) {
		case 1:
			value = strings.TrimRight(strings.Trim(value, quote), ".,;:| ")
		case 2:
			if strings.HasPrefix(value, quote) && strings.HasSuffix(value, quote) {
				value = value[1 : len(value)-1]
			}
		}
	}
	return value
}
