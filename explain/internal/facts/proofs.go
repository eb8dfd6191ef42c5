package facts

import (
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Showing is an ability at work, on one machine and for one subject.
type Showing struct {
	Proof   *rules.Proof
	Machine Machine // empty for the log's own
	Subject string  // in lower case
}

// Sighting is one second at which a log holds a Showing.
type Sighting struct {
	Seconds int64
	line    ref
}

// Precedes orders two sightings in one source.
func (s Sighting) Precedes(other Sighting) bool {
	return s.line.block < other.line.block || s.line.block == other.line.block && s.line.offset < other.line.offset
}

// Quote is the sighting as a fact, for evidence.
func (s *Source) Quote(sighting Sighting, message *rules.Message) *Fact {
	c := s.store.vault.at(sighting.line)
	line := s.store.vault.unpackLine(&c, s, &Line{}, sighting.Seconds)
	return &Fact{Message: message, Line: line, Fields: line.Fields, Count: 1, Last: line.Time.Seconds, LastLine: line.Line}
}

// witness notes the abilities that a record shows at work.
func (s *openSource) witness(t *Track, e *entry) {
	for i := range e.hits {
		for _, proof := range e.hits[i].Message.Proofs {
			if e.Time.Form != parser.NoTime && rules.AllHold(proof.Tests, e.value) {
				s.sight(proof, t, e)
			}
		}
	}
}

func (s *openSource) sight(proof *rules.Proof, t *Track, e *entry) {
	showing := Showing{Proof: proof, Subject: strings.ToLower(e.value(proof.Subject))}
	switch {
	case proof.Host == "host" && s.Log != Startd && s.Log != Starter:
		if showing.Machine = t.Machine; t.Machine == (Machine{}) {
			return
		}
	case proof.Host != "" && proof.Host != "host":
		if _, showing.Machine = s.names.Slot(e.value(proof.Host)); showing.Machine == (Machine{}) {
			return
		}
	}
	seen := s.Proofs[showing]
	if seen == nil {
		if s.Proofs == nil {
			s.Proofs = map[Showing]*[]Sighting{}
		}
		seen, showing.Subject = new([]Sighting), strings.Clone(showing.Subject)
		s.Proofs[showing] = seen
		s.store.spend(stubCost)
	} else if (*seen)[len(*seen)-1].Seconds == e.Time.Seconds {
		return
	}
	if s.quotedAt != s.Records { // one record may prove several things
		s.quoted, s.quotedAt = s.store.vault.begin(), s.Records
		s.store.vault.packLine(&Line{
			Line: e.Line, EndLine: e.EndLine, Number: s.Records, Kind: e.Kind, Event: e.Event, Time: e.Time,
			Text: e.Header + clip(e.Text), lead: e.hits[0].Message,
		}, &Line{}, e.Time.Seconds)
	}
	*seen = append(*seen, Sighting{e.Time.Seconds, s.quoted})
	s.store.spend(sightingCost)
}
