package scopes

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	jitter      = 10 // seconds that two logs of one run differ by on one clock
	drift       = 120
	quarterHour = 900 // every time zone is a multiple
	widestZones = 26 * 3600
)

// clock is what several logs of one host have in common.
type clock struct {
	host  string
	epoch bool
}

// estimate finds how a source's clock differs from those already joined, from the
// runs that both show. The first estimate for a host serves its other logs too.
func (j *joiner) estimate(source *Source, tracks []*track) (int64, bool) {
	byJob := map[jobKey][]*track{}
	for _, t := range tracks {
		if t.IsRun && t.job.Known && t.Timed {
			byJob[t.key()] = append(byJob[t.key()], t)
		}
	}
	var skews []int64
	for id, own := range byJob {
		var runs []*Scope
		if job := j.jobs[id]; job != nil {
			runs = slices.DeleteFunc(slices.Clone(job.Runs), func(run *Scope) bool { return !SameHost(run.Host, own[0].host) })
		}
		for i := 0; len(runs) == len(own) && i < len(own); i++ {
			if skew, ok := skewOf(runs[i], own[i]); ok {
				skews = append(skews, skew)
			}
		}
	}
	if len(skews) == 0 {
		skew, known := j.skews[source.clock()]
		return skew, known
	}
	slices.Sort(skews)
	skew := skews[len(skews)/2]
	if _, known := j.skews[source.clock()]; !known && source.Host != "" {
		j.skews[source.clock()] = skew
	}
	return skew, true
}

func (s *Source) clock() clock { return clock{s.Host, s.First.Form == parser.Epoch} }

func (j *joiner) align(source *Source, tracks []*track) {
	if skew, known := j.estimate(source, tracks); known {
		source.setSkew(skew)
		return
	}
	if source.Aligned = source.onSubmitSide() || source.number == 0; source.Aligned && source.Host != "" {
		j.skews[source.clock()] = 0
	}
}

// surveyExecuteSide estimates the execute machines' clocks before any of their
// logs is joined, since the one that shows the difference may come last.
func (j *joiner) surveyExecuteSide(bySource [][]*track) {
	for _, source := range j.pool.Sources {
		if source.onExecuteSide() {
			j.estimate(source, bySource[source.number])
		}
	}
}

func (s *Source) setSkew(skew int64) {
	if s.Aligned = true; abs(skew) > jitter {
		s.Skew, s.Offset = skew, s.Offset+skew
	}
}

// skewOf compares two views of what should be one run. A difference may also
// mean that they are two runs. So it counts only if a starter's pid proves them
// one, or both ends agree on it, or the one end that both show is a zone apart.
func skewOf(run *Scope, t *track) (int64, bool) {
	other := t.span()
	starts, ends := run.start-other.start, run.end-other.end
	bothOpened, bothClosed := run.opened && other.opened, run.closed && other.closed
	pid := run.starterPid()
	switch {
	case bothOpened && abs(starts) <= jitter, bothClosed && abs(ends) <= jitter:
		return 0, true
	case pid != 0 && t.StarterPid != 0 && pid != t.StarterPid, run.Outcome == rules.Success && t.Outcome == rules.Failure,
		run.HasLog(t.source.Log) && (run.Outcome != t.Outcome || abs(starts) > widestZones/2):
		return 0, false
	case bothOpened && (pid != 0 && pid == t.StarterPid || bothClosed && abs(starts-ends) <= 2):
		if zone, ok := asZone(starts); ok {
			return zone, true
		}
		// Two logs of one side have one clock, so they show two like runs.
		return starts, abs(starts) <= widestZones && t.source.onExecuteSide()
	case bothOpened && (!bothClosed || abs(starts-ends) <= drift):
		return asZone(starts)
	case bothClosed && !bothOpened:
		return asZone(ends)
	}
	return 0, false
}

func (s *Scope) starterPid() (pid int32) {
	for _, t := range s.tracks {
		pid = cmp.Or(pid, t.StarterPid)
	}
	return pid
}

func asZone(skew int64) (int64, bool) {
	zone := (abs(skew) + quarterHour/2) / quarterHour * quarterHour
	if skew < 0 {
		zone = -zone
	}
	return zone, zone != 0 && abs(zone) <= widestZones && abs(skew-zone) <= jitter
}

func abs(n int64) int64 { return max(n, -n) }

// ClocksWentBack says that a log's skew is just that of beginning in an hour which another log shows repeated.
func (p *Pool) ClocksWentBack(log *Source) bool {
	return abs(log.Skew) <= 3600+jitter && slices.ContainsFunc(p.Sources, func(other *Source) bool {
		return slices.ContainsFunc(other.Changes, func(end int64) bool { return log.First.Seconds <= end+3600 && end-3600 <= log.Last.Seconds })
	})
}
