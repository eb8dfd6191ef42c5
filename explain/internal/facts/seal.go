package facts

import (
	"iter"
	"maps"
	"slices"
)

// How many tracks of one source stay whole while it is read, in case a line is still to come.
const (
	recentTracks  = 500
	runningTracks = 20000
)

// Sweeps come so many new tracks apart, or more. A run is then sealed while its facts are still in the processor's cache.
const sweepEvery = 32

// AllTracks yields the source's tracks with their facts, the sealed ones first. That is slow.
func (s *Source) AllTracks() iter.Seq[*Track] {
	return func(yield func(*Track) bool) {
		for _, seal := range s.Sealed {
			if !yield(s.Unseal(seal.Stub)) {
				return
			}
		}
		slices.Values(s.Tracks)(yield)
	}
}

// sweep seals the runs that had ended by the sweep before, and all but the latest of the other tracks.
func (s *openSource) sweep(recent, running int) {
	for _, track := range slices.Backward(s.Tracks) {
		room := &recent
		if track.IsRun && !track.Closed {
			room = &running
		}
		isOver := track.wasClosed
		if track.wasClosed = track.Closed; !isOver {
			*room--
		}
		if (isOver || *room < 0) && !track.Ambient && !track.isBlock && track != s.previous && track != s.waiting {
			track.gone = true
		}
	}
	for _, track := range s.Tracks {
		if track.gone {
			s.seal(track)
		}
	}
	s.Tracks = slices.DeleteFunc(s.Tracks, func(t *Track) bool { return t.gone })
	forgetGone(s.byJob)
	forgetGone(s.byPid)
	forgetGone(s.bySlot)
	s.sweepAt = len(s.Tracks) + max(sweepEvery, len(s.Tracks)/4)
}

func forgetGone[K comparable](tracks map[K]*Track) {
	maps.DeleteFunc(tracks, func(_ K, t *Track) bool { return t.gone })
}

func (s *openSource) seal(t *Track) {
	place, known := s.places[t.Place]
	if !known {
		if s.places == nil {
			s.places = map[Place]int{}
		}
		place, s.places[t.Place], s.Places = len(s.Places), len(s.Places), append(s.Places, t.Place)
		s.store.spend(stubCost)
	}
	var sign uint64
	sign, t.Spreads = s.store.signTrack(t)
	t.Sealed = true
	s.Sealed = append(s.Sealed, Seal{t.Job, t.Number, s.store.putStub(t, place, sign, s.store.vault.packFacts(t))})
	s.store.spend(stubCost - t.Cost())
	s.spares.reclaim(t)
}

// Unseal makes the whole track of one of the source's stubs.
func (s *Source) Unseal(at StubRef) *Track {
	stub := s.Stub(at)
	s.store.vault.unpackFacts(stub.facts, &stub.Track)
	return &stub.Track
}

// Cost is the memory that the whole track takes by the end of the second pass.
func (t *Track) Cost() int {
	cost := 0
	for _, fact := range t.Facts {
		cost += fact.cost()
	}
	return cost
}

func (f *Fact) cost() int { return factCost + len(f.Line.Text) }

func bit(yes bool) int64 {
	if yes {
		return 1
	}
	return 0
}
