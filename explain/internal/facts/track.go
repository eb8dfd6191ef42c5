package facts

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/internal/rules"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	// A repeat after this many seconds of silence is a fact of its own, so that
	// a time window can tell two episodes apart.
	episodeGap = 600
	// A track keeps this many facts of one message. Later ones replace the
	// middle: the first show how it began, the last how things stand.
	maxVariants = 48
	maxText     = 4 << 10
	clipMark    = " [...]"
)

func (t *Track) add(e *entry, spares *spares) {
	t.advance(e)
	var line *Line
	end := 0 // of the hit's fields among the record's
	for i := range e.hits {
		hit := &e.hits[i]
		end += len(hit.Fields)
		if !hit.Message.Kept || hit.Message.Partial && hit.Message.Loudness >= rules.Symptom && isCalm(e.hits) {
			continue
		}
		if t.repeat(hit, e) {
			continue
		}
		if line == nil {
			line = reuse(spares.linesWith(len(e.fields)))
			line.fill(t.Source, e)
		}
		fact := reuse(&spares.facts)
		fact.Message, fact.Line, fact.Fields = hit.Message, line, line.Fields[end-len(hit.Fields):end]
		fact.Weight, fact.Count, fact.Last, fact.LastLine = hit.Weight, 1, e.Time.Seconds, e.Line
		t.Facts, t.hasLoudFact = append(t.Facts, fact), t.hasLoudFact || hit.Message.Loudness >= rules.Symptom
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
	for i := range e.hits {
		message := e.hits[i].Message
		if message.Run != "" && message.Run != rules.Queues && !t.Ambient && e.Time.Form != parser.NoTime {
			if !t.IsRun || message.Run == rules.Opens && !t.Opened {
				t.Start = e.Time.Seconds // not when the job was submitted, or the slot claimed
			}
			t.IsRun, t.Opened, t.Closed = true, t.Opened || message.Run == rules.Opens, t.Closed || message.Run == rules.Closes
		}
		outcome := message.Outcome
		if outcome == rules.Status {
			if outcome = rules.Failure; rules.Get(e.hits[i].Fields, "status") == "0" {
				outcome = rules.Success
			}
		}
		if outcome != "" && outcome != rules.Follows && t.Outcome != rules.Failure {
			t.Outcome = outcome
		}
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

// repeat counts the hit into an earlier fact, if there is one like it.
// Otherwise it makes room for a new one.
func (t *Track) repeat(hit *rules.Hit, e *entry) bool {
	variants, middle := 0, 0
	for i, fact := range slices.Backward(t.Facts) {
		if fact.Message != hit.Message {
			continue
		}
		if variants++; variants == maxVariants/2 {
			middle = i
		}
		if e.Time.Seconds-fact.Last > episodeGap || !sameValues(fact, hit, e) {
			continue
		}
		// Time that stands still or runs back means a log that was given twice.
		if e.Time.Seconds > fact.Last || e.Time.Seconds == fact.Last && e.Kind != parser.Event {
			fact.Count, fact.Last, fact.LastLine = fact.Count+1, e.Time.Seconds, e.Line
		}
		return true
	}
	if variants >= maxVariants {
		gone := t.Facts[middle]
		t.Facts = slices.Delete(t.Facts, middle, middle+1)
		t.latest(hit.Message).Count += gone.Count
	}
	return false
}

// sameValues compares whole records, since a rule may read one message's fields
// from another in the same record.
func sameValues(fact *Fact, hit *rules.Hit, e *entry) bool {
	return fact.Weight == hit.Weight && slices.Equal(fact.Fields, hit.Fields) && slices.Equal(fact.Line.Fields, e.fields) && fact.Line.Meaning == e.hits[0].Message.Means
}

func (l *Line) fill(source *Source, e *entry) {
	l.Source, l.Number, l.Line, l.EndLine = source, source.Records, e.Line, e.EndLine
	l.Kind, l.Event, l.Time, l.Meaning = e.Kind, e.Event, e.Time, e.hits[0].Message.Means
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
