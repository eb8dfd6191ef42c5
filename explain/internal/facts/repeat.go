package facts

import (
	"slices"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	// EpisodeGap is the silence, in seconds, after which a repeat is a fact of
	// its own, so that a time window can tell two episodes apart.
	EpisodeGap = 600
	// A track with more facts than this finds its repeats by index.
	crowded = 32
	// In one burst, so many records that differ in nothing that a rule asks about
	// are kept to be quoted. The rest are counted into the last.
	maxVariants = 24
	// Past so many differing errors of one message in a minute, their numbers and
	// addresses no longer tell them apart. Their words still do.
	maxPerMinute = 200
)

// burst is the latest facts of one Sign on a crowded track.
type burst struct {
	facts []*Fact
}

// flood counts the facts of one message in the latest minute.
type flood struct{ minute, facts int64 }

// repeat counts the hit into an earlier fact, if there is one like it.
func (s *openSource) repeat(t *Track, hit *rules.Hit, e *entry) (repeated bool, own *burst) {
	earlier := t.Facts
	if len(earlier) > crowded {
		sign := Sign(0).With(int64(hit.Message.Number))
		if s.isFlooded(t, hit.Message, e) {
			sign = sign.withWords(e.Text)
		} else {
			sign = s.store.signFact(hit.Message, hit.Weight, e.fields, e.Text, true)
		}
		own = s.burstOf(t, sign)
		if n := len(own.facts); n > 0 && e.Time.Seconds-own.latest() > EpisodeGap {
			own.facts = own.facts[:0]
		}
		earlier = own.facts
	}
	for _, fact := range slices.Backward(earlier) {
		if fact.Message == hit.Message && e.Time.Seconds-fact.Last <= EpisodeGap && sameValues(fact, hit, e) {
			fact.repeatAt(e)
			return true, own
		}
	}
	if own != nil && len(own.facts) >= maxVariants {
		own.facts[len(own.facts)-1].repeatAt(e)
		return true, own
	}
	if own != nil && t.Ambient && hit.Message.Loudness >= rules.Symptom {
		s.floods[hit.Message].facts++
	}
	return false, own
}

func (s *openSource) isFlooded(t *Track, message *rules.Message, e *entry) bool {
	if !t.Ambient || message.Loudness < rules.Symptom {
		return false
	}
	if s.floods == nil {
		s.floods = map[*rules.Message]*flood{}
	}
	if own := s.floods[message]; own == nil || own.minute < e.Time.Seconds/60 {
		s.floods[message] = &flood{minute: e.Time.Seconds / 60}
	}
	return s.floods[message].facts >= maxPerMinute
}

func (b *burst) latest() (last int64) {
	for _, fact := range b.facts {
		last = max(last, fact.Last)
	}
	return last
}

func (s *openSource) burstOf(t *Track, sign Sign) *burst {
	if t.bursts == nil {
		t.bursts = map[Sign]*burst{}
		for _, fact := range t.Facts {
			own := s.burstOf(t, s.store.signFact(fact.Message, fact.Weight, fact.Line.Fields, fact.Line.Text[fact.Line.headerSize:], true))
			own.facts = append(own.facts, fact)
		}
	}
	if t.bursts[sign] == nil {
		t.bursts[sign] = &burst{}
	}
	return t.bursts[sign]
}

func (f *Fact) repeatAt(e *entry) {
	// Time that stands still or runs back means a log that was given twice.
	if e.Time.Seconds > f.Last || e.Time.Seconds == f.Last && e.Kind != parser.Event {
		f.Count, f.Last, f.LastLine = f.Count+1, e.Time.Seconds, e.Line
	}
}

// sameValues compares whole records, since a rule may read one message's fields
// from another in the same record.
func sameValues(fact *Fact, hit *rules.Hit, e *entry) bool {
	return fact.Weight == hit.Weight && slices.Equal(fact.Fields, hit.Fields) && slices.Equal(fact.Line.Fields, e.fields) && fact.Line.lead == e.hits[0].Message
}
