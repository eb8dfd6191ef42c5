package facts

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Continues says whether a track that begins after a break in its log, such as
// a rotation, goes on with the run of an earlier one.
func (t *Track) Continues(earlier *Track) bool {
	differ := func(a, b int32) bool { return a != 0 && b != 0 && a != b }
	switch {
	case t.Job.Known && earlier.Job.Known && t.Job != earlier.Job,
		differ(t.ShadowPid, earlier.ShadowPid), differ(t.StarterPid, earlier.StarterPid),
		t.Submitted, t.openers&earlier.openers != 0:
		return false
	case earlier.Closed:
		return !t.Opened && t.Start <= earlier.End+afterglow
	}
	return true
}

// Stitch makes the track that the two would have been without the break.
func Stitch(earlier, later *Track) *Track {
	t := *earlier
	t.Job, t.Slot, t.Owner = cmp.Or(t.Job, later.Job), cmp.Or(t.Slot, later.Slot), cmp.Or(t.Owner, later.Owner)
	t.Machine.Learn(later.Machine)
	t.AccessPoint.Learn(later.AccessPoint)
	t.ShadowPid, t.StarterPid = cmp.Or(t.ShadowPid, later.ShadowPid), cmp.Or(t.StarterPid, later.StarterPid)
	if later.Timed {
		if !t.Timed || later.IsRun && !t.IsRun || later.Opened && !t.Opened {
			t.Start = later.Start
		}
		if !t.Closed {
			t.End = max(t.End, later.End)
		}
	}
	t.Timed, t.IsRun, t.Opened, t.Closed = t.Timed || later.Timed, t.IsRun || later.IsRun, t.Opened || later.Opened, t.Closed || later.Closed
	t.Loud, t.Spreads, t.Sealed, t.openers = t.Loud || later.Loud, t.Spreads || later.Spreads, later.Sealed, t.openers|later.openers
	if later.Outcome != "" && t.Outcome != rules.Failure {
		t.Outcome = later.Outcome
	}
	if later.State != rules.Unknown {
		t.State, t.StateAt = later.State, later.StateAt
	}
	t.Figures.Learn(&later.Figures)
	t.Readings, t.Facts = slices.Concat(t.Readings, later.Readings), joinFacts(t.Facts, later.Facts)
	return &t
}

// joinFacts counts the first repeats after a break into the last facts before it.
func joinFacts(earlier, later []*Fact) []*Fact {
	all := slices.Clone(earlier)
	if len(later) == 0 {
		return all
	}
	recent := map[*rules.Message][]int{}
	for i, fact := range earlier {
		if later[0].Line.Time.Seconds-fact.Last <= EpisodeGap {
			recent[fact.Message] = append(recent[fact.Message], i)
		}
	}
	for _, fact := range later {
		like := recent[fact.Message]
		at := slices.IndexFunc(like, func(i int) bool {
			return fact.Line.Time.Seconds-all[i].Last <= EpisodeGap && all[i].Weight == fact.Weight && slices.Equal(all[i].Line.Fields, fact.Line.Fields)
		})
		if at < 0 {
			all = append(all, fact)
			continue
		}
		joined := *all[like[at]]
		joined.Count, joined.Last, joined.LastLine, joined.Ends = joined.Count+fact.Count, fact.Last, fact.LastLine, cmp.Or(fact.Ends, fact.Line.Source)
		all[like[at]] = &joined
	}
	return all
}
