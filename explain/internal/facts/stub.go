package facts

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Seal is all that is at hand of a sealed track.
type Seal struct {
	Job    parser.JobID
	Number int32 // as in Course
	Stub   StubRef
}

// StubRef is the place of a Stub in the store. Zero is none.
type StubRef uint32

// Stub is a sealed track without its facts, which are in the vault. It is stored
// in about 50 bytes, and is quick to read.
type Stub struct {
	Track
	// Sign is equal for two tracks of which the rules would say the same.
	Sign  uint64
	facts ref
}

var outcomes = []string{"", rules.Success, rules.Failure}

const (
	pageBits    = 18
	longestStub = 256
)

func (c *Course) flags() [8]*bool {
	return [...]*bool{&c.Timed, &c.Submitted, &c.IsRun, &c.Opened, &c.Closed, &c.Loud, &c.Spreads, &c.Sealed}
}

func (s *Store) putStub(t *Track, place int, sign uint64, facts ref) StubRef {
	if n := len(s.stubs); n == 0 || len(s.stubs[n-1]) > 1<<pageBits-longestStub {
		s.stubs = append(s.stubs, make([]byte, 1, 1<<pageBits))
	}
	page := s.stubs[len(s.stubs)-1]
	at := StubRef((len(s.stubs)-1)<<pageBits | len(page))
	var flags, figures int64
	for i, flag := range t.flags() {
		flags |= bit(*flag) << i
	}
	for i, figure := range t.Figures {
		figures |= bit(figure != 0) << i
	}
	for _, n := range [...]int64{
		int64(t.Job.Cluster), int64(t.Job.Proc), bit(t.Job.Known), int64(place), int64(slices.Index(outcomes, t.Outcome)), int64(t.State), int64(t.Ad),
		t.Start, t.End - t.Start, t.QueuedAt - t.Start, t.StateAt - t.Start, int64(t.ShadowPid), int64(t.StarterPid), int64(t.openers),
		int64(facts.block), int64(facts.offset), flags, figures,
	} {
		page = binary.AppendVarint(page, n)
	}
	for _, figure := range t.Figures {
		if figure != 0 {
			page = binary.LittleEndian.AppendUint32(page, math.Float32bits(figure))
		}
	}
	s.stubs[len(s.stubs)-1] = binary.LittleEndian.AppendUint64(page, sign)
	return at
}

// Stub reads one of the source's stubs.
func (s *Source) Stub(at StubRef) (stub Stub) {
	c, t := cursor(s.store.stubs[at>>pageBits][at&(1<<pageBits-1):]), &stub.Track
	t.Source, t.Job = s, parser.JobID{Cluster: int32(c.number()), Proc: int32(c.number()), Known: c.number() == 1}
	t.Place, t.Outcome, t.State, t.Ad, t.Start = s.Places[c.int()], outcomes[c.int()], rules.State(c.int()), AdSays(c.int()), c.number()
	t.End, t.QueuedAt, t.StateAt = t.Start+c.number(), t.Start+c.number(), t.Start+c.number()
	t.ShadowPid, t.StarterPid, t.openers = int32(c.number()), int32(c.number()), uint32(c.number())
	stub.facts = ref{uint32(c.number()), uint32(c.number())}
	flags, figures := c.number(), c.number()
	for i, flag := range t.flags() {
		*flag = flags>>i&1 == 1
	}
	for i := range t.Figures {
		if figures>>i&1 == 1 {
			t.Figures[i], c = math.Float32frombits(binary.LittleEndian.Uint32(c)), c[4:]
		}
	}
	stub.Sign = binary.LittleEndian.Uint64(c)
	return stub
}
