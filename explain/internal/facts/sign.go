package facts

import (
	"slices"

	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Sign is a hash that is built up piece by piece. It is the same on every run,
// so that a report does not vary.
type Sign uint64

// With adds a number.
func (s Sign) With(n int64) Sign {
	s = (s ^ Sign(n)) * 0x9E3779B97F4A7C15
	return s ^ s>>29 + 1
}

// WithFlag adds a truth value.
func (s Sign) WithFlag(yes bool) Sign { return s.With(bit(yes)) }

// WithText adds a string.
func (s Sign) WithText(text string) Sign {
	for i := range len(text) {
		s = (s ^ Sign(text[i])) * 0x100000001B3
	}
	return s.With(int64(len(text)))
}

// withWords adds a text less its words that hold a digit. Those are ids, sizes
// and numbered files, which would make every line unlike every other.
func (s Sign) withWords(text string) Sign {
	start, numbered := 0, false
	for i := 0; i <= len(text); i++ {
		if i < len(text) && text[i] > ' ' && text[i] != '/' {
			numbered = numbered || text[i]-'0' <= 9
			continue
		}
		if !numbered && i > start {
			s = s.WithText(text[start:i])
		}
		start, numbered = i+1, false
	}
	return s
}

// Rules tell apart no more repeats than this.
const fewRepeats = 10

type hasher struct {
	signs  []Sign
	tested map[*rules.Use]*tested
}

// tested is the last value of a field with its tests' results. The next run most often has the same.
type tested struct {
	value   string
	results Sign
}

func (h *hasher) test(use *rules.Use, value string) Sign {
	last := h.tested[use]
	if last == nil {
		last = new(tested)
		h.tested[use] = last
	}
	if last.value != value {
		*last = tested{value: value}
		for _, test := range use.Tests {
			last.results = last.results.WithFlag(test.Holds(func(string) string { return value }))
		}
	}
	return last.results
}

// signTrack digests all that the rules can ask of a track.
func (s *Store) signTrack(t *Track) (sign uint64, spreads bool) {
	signs := s.hasher.signs[:0]
	for _, fact := range t.Facts {
		own := s.signFact(fact.Message, fact.Weight, fact.Line.Fields, fact.Line.Text, t.Loud)
		if fact.Message.Loudness >= rules.Symptom {
			own = own.With(int64(min(fact.Count, fewRepeats)))
		}
		uses := s.set.Uses(fact.Message)
		if t.Loud && uses.MayBeOutage(fact.value) {
			own = own.withSetting(t, fact)
		}
		signs, spreads = append(signs, own), spreads || uses.Spreads
	}
	slices.Sort(signs)
	whole := Sign(0).WithText(t.Source.Log).WithText(t.Outcome).WithFlag(t.IsRun).WithFlag(t.Opened).WithFlag(t.Closed)
	for _, own := range slices.Compact(signs) {
		whole = whole.With(int64(own))
	}
	s.hasher.signs = signs
	return uint64(whole), spreads
}

// withSetting adds where and roughly when. The first and the last of such twins
// are then too near for an episode to end between them.
func (s Sign) withSetting(t *Track, fact *Fact) Sign {
	return s.WithText(t.Source.File).With(int64(t.Source.Line)).WithText(t.Machine.Name).WithText(t.Machine.IP).
		With(fact.Line.Time.Seconds / EpisodeGap).With(fact.Last / EpisodeGap)
}

// value is as much of a field as the first pass knows.
func (f *Fact) value(name string) string {
	if name == "daemon" {
		return f.Line.Source.Log
	}
	return rules.Get(f.Line.Fields, name)
}

// signFact digests a message with the values that the rules depend on. Those
// that only word a verdict count where there may be one.
func (s *Store) signFact(message *rules.Message, weight int, fields []rules.Field, text string, worded bool) Sign {
	sign, uses := Sign(0).With(int64(message.Number)).With(int64(weight)), s.set.Uses(message)
	for _, use := range uses.Matching {
		sign = s.hasher.withUse(sign, use, fields, text)
	}
	for i := 0; worded && i < len(uses.Wording); i++ {
		sign = s.hasher.withUse(sign, uses.Wording[i], fields, text)
	}
	return sign
}

func (h *hasher) withUse(s Sign, use *rules.Use, fields []rules.Field, text string) Sign {
	var field rules.Field
	if use.Field == "text" {
		field.Value = text
	} else if at := slices.IndexFunc(fields, func(f rules.Field) bool { return f.Name == use.Field }); at >= 0 {
		field = fields[at]
	} else {
		field.Value = Percent(use.Field, fields, nil)
	}
	switch {
	case field.Value == "":
		return s.With(0)
	case use.Exact || use.Searched && field.Numeric:
		return s.WithText(field.Value)
	case use.Searched:
		s = s.withWords(field.Value)
	}
	if len(use.Tests) > 0 {
		s = s.With(int64(h.test(use, field.Value)))
	}
	value := func(name string) string { return rules.Get(fields, rules.Unqualified(name)) }
	for _, test := range use.Pairs {
		if value(test.Field) == "" || value(test.Values[0].Text) == "" {
			return s.WithText(field.Value)
		}
		s = s.WithFlag(test.Holds(value))
	}
	return s.With(1)
}
