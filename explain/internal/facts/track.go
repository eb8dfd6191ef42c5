package facts

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	maxText  = 4 << 10
	clipMark = " [...]"
)

// add makes facts of the record's messages.
func (s *openSource) add(t *Track, e *entry) {
	t.advance(e)
	if e.Kind == parser.Ad {
		s.readAd(t, e)
	} else if e.Kind == parser.Event && e.Event == transferEvent {
		t.timeTransfer(e)
	}
	var line *Line
	end := 0 // of the hit's fields among the record's
	for i := range e.hits {
		hit := &e.hits[i]
		if end += len(hit.Fields); hit.Message.Measures {
			t.measure(e, hit.Fields)
		}
		if hit.Message.DAG != "" {
			s.follow(hit, e)
		}
		if !hit.Message.Kept || hit.Message.Partial && hit.Message.Loudness >= rules.Symptom && isCalm(e.hits) {
			continue
		}
		repeated, burst := s.repeat(t, hit, e)
		if repeated {
			continue
		}
		if line == nil {
			line = reuse(s.spares.linesWith(len(e.fields)))
			line.fill(t.Source, e)
		}
		fact := reuse(&s.spares.facts)
		fact.Message, fact.Line, fact.firstField = hit.Message, line, end-len(hit.Fields)
		fact.Fields, fact.Weight, fact.Count, fact.Last, fact.LastLine = line.Fields[fact.firstField:end], hit.Weight, 1, e.Time.Seconds, e.Line
		t.Facts, t.Loud = append(t.Facts, fact), t.Loud || hit.Message.Loudness >= rules.Symptom
		if s.store.spend(fact.cost()); burst != nil {
			burst.facts = append(burst.facts, fact)
		}
	}
}

// isCalm says that the record is known as a whole and is no cause for alarm, so
// that an errno within it is none either. Hits come loudest first.
func isCalm(hits []rules.Hit) bool {
	return !hits[0].Message.Partial && hits[0].Message.Loudness < rules.Symptom
}

// advance moves the track's interval and state on.
func (t *Track) advance(e *entry) {
	if now := e.Time.Seconds; e.Time.Form != parser.NoTime {
		if !t.Timed {
			t.Start, t.End, t.Timed = now, now, true
		} else if !t.Closed {
			t.End = max(t.End, now)
		}
	}
	state, closes := rules.Unknown, false
	for i := range e.hits {
		message := e.hits[i].Message
		for _, transition := range message.Transitions {
			if transition.To > state && rules.AllHold(transition.Tests, e.value) {
				state, closes = transition.To, message.Run == rules.Closes
			}
		}
		if message.Run == rules.Queues && !t.Submitted {
			t.Submitted, t.QueuedAt = true, e.Time.Seconds
		}
		if message.Run != "" && message.Run != rules.Queues && !t.Ambient && e.Time.Form != parser.NoTime {
			if !t.IsRun || message.Run == rules.Opens && !t.Opened {
				t.Start = e.Time.Seconds // not when the job was submitted, or the slot claimed
			}
			t.openers |= message.Opener
			t.IsRun, t.Opened, t.Closed = true, t.Opened || message.Run == rules.Opens, t.Closed || message.Run == rules.Closes
		}
		outcome := message.Outcome
		if outcome == rules.Status {
			if outcome = rules.Failure; rules.Get(e.hits[i].Fields, "status") == "0" {
				outcome = rules.Success
			}
		}
		if outcome != "" && outcome != rules.Follows && t.Outcome != rules.Failure {
			t.Outcome, t.Loud = outcome, t.Loud || outcome == rules.Failure
		}
	}
	// The end of a run may be logged after the hold or the removal that caused it.
	if state != rules.Unknown && state != t.State && (!closes || t.State < rules.Held || state > t.State) {
		t.State, t.StateAt = state, e.Time.Seconds
	}
}

func (t *Track) latest(message *rules.Message) *Fact {
	for _, fact := range slices.Backward(t.Facts) {
		if fact.Message == message {
			return fact
		}
	}
	return nil
}

func (l *Line) fill(source *Source, e *entry) {
	l.Source, l.Number, l.Line, l.EndLine = source, source.Records, e.Line, e.EndLine
	l.Kind, l.Event, l.Time, l.Meaning = e.Kind, e.Event, e.Time, e.hits[0].Message.Means
	l.lead, l.headerSize = e.hits[0].Message, len(e.Header)
	// One allocation holds the text and the values.
	text := clip(e.Text)
	size := len(e.Header) + len(text)
	for i := range e.fields {
		size += min(len(e.fields[i].Value), maxText+len(clipMark))
	}
	var all strings.Builder
	all.Grow(size)
	all.WriteString(e.Header)
	all.WriteString(text)
	l.Text, l.Fields = all.String(), slices.Grow(l.Fields[:0], len(e.fields))[:len(e.fields)]
	for i := range e.fields {
		from, to, start := &e.fields[i], &l.Fields[i], all.Len()
		all.WriteString(clip(from.Value))
		to.Name, to.Value, to.Numeric = from.Name, all.String()[start:], from.Numeric
	}
}

// clip ends at a space, since half a secret would not be known for one.
func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return text[:max(0, strings.LastIndexAny(text[:maxText], " \n"))] + clipMark
}

// Unwrapped is the line's text as one would quote it.
func (l *Line) Unwrapped() string { return strings.ReplaceAll(l.Text, string(parser.Wrap), " ") }
