package facts

import (
	"maps"
	"slices"

	"github.com/condorwhy/condorwhy/internal/rules"
)

// The caps that bound a source's memory.
const (
	keptQuietRuns = 1000
	maxSuccesses  = 1 << 20
	// maxRuns is how many runs of one log are kept when none can be folded.
	maxRuns = 20000
)

// sweep turns old runs in which nothing went wrong into counts per host. If too
// many others remain, it drops the oldest.
func (s *openSource) sweep() {
	quiet := 0
	for _, track := range slices.Backward(s.Tracks) {
		if !track.isQuiet() {
			continue
		}
		if quiet++; quiet <= keptQuietRuns {
			continue
		}
		track.gone = true
		if s.Quiet++; track.Outcome == rules.Success {
			if s.Folded == nil {
				s.Folded = map[Machine]int{}
			}
			s.Folded[track.Machine]++
			// Its failure may be in another file, unless its submission is here.
			if !slices.ContainsFunc(track.Facts, func(f *Fact) bool { return f.Message.Run == rules.Queues }) && len(s.Successes) < maxSuccesses {
				s.Successes = append(s.Successes, Success{track.Job, track.Start})
			}
		}
		s.spares.reclaim(track)
	}
	s.forget()
	excess := len(s.Tracks) - maxRuns
	// A run that shows a failure outlasts one that shows nothing yet.
	for _, loud := range []bool{false, true} {
		for _, track := range s.Tracks {
			if excess > 0 && track != s.ambient && track != s.previous && track.isLoud() == loud {
				track.gone = true
				s.spares.reclaim(track)
				s.Dropped++
				excess--
			}
		}
	}
	s.forget()
	s.sweepAt = len(s.Tracks) + max(keptQuietRuns, len(s.Tracks)/4)
}

func (s *openSource) forget() {
	before := len(s.Tracks)
	if s.Tracks = slices.DeleteFunc(s.Tracks, func(t *Track) bool { return t.gone }); len(s.Tracks) < before {
		forgetGone(s.byJob)
		forgetGone(s.byPid)
		forgetGone(s.bySlot)
	}
}

func forgetGone[K comparable](tracks map[K]*Track) {
	maps.DeleteFunc(tracks, func(_ K, t *Track) bool { return t.gone })
}

// isQuiet spares a job's later run, which shows that the job recovered.
func (t *Track) isQuiet() bool { return t.Closed && !t.retry && !t.isLoud() }

func (t *Track) isLoud() bool { return t.hasLoudFact || t.Outcome == rules.Failure }

// settle tidies a source that has been read to its end.
func (s *openSource) settle() {
	if s.Log == Starter && s.ambient != nil {
		s.ambient.Ambient, s.ambient.IsRun = false, true
	}
	s.Tracks = slices.DeleteFunc(s.Tracks, func(t *Track) bool { return t.gone })
}
