package scopes

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// A job's ClassAd has its dates in UTC, and a log in a zone that it does not name. So an
// ad joins by its job alone, and its dates count only where no log tells the time.

// A local time is at most this far from UTC.
const farthestZone = 14 * 3600

// attachAd places a job's ClassAd. The reason for a hold belongs with the logged run that failed.
func (j *joiner) attachAd(t *track, job *Job) {
	run, own := j.runOfAd(t, job), t.Facts
	if failed := job.lastFailedRun(); failed != nil && failed.Started() && t.hasLoudFact() {
		failed.add(t, own)
		own = nil
	}
	if run.add(t, own); t.Outcome == rules.Success {
		run.Outcome = cmp.Or(run.Outcome, t.Outcome)
	}
}

// runOfAd is where a job's ClassAd belongs: with the last run, unless it shows another.
func (j *joiner) runOfAd(t *track, job *Job) *Scope {
	last := job.Runs[len(job.Runs)-1]
	if queued := last.queuedByAd(); queued != 0 && t.QueuedAt != 0 && queued != t.QueuedAt { // the id was used again
		if at := slices.IndexFunc(job.Runs, func(run *Scope) bool { return run.queuedByAd() == t.QueuedAt }); at >= 0 {
			return job.Runs[at]
		}
		return j.newRun(t)
	}
	cutShort, hasLeft := last.Outcome == rules.Failure, false
	for _, other := range last.tracks {
		cutShort, hasLeft = cutShort || other.Closed && other.State == rules.Idle, hasLeft || other.State.IsFinal()
	}
	isOlder := t.IsDatedAd() && t.End+farthestZone < last.end
	if t.Outcome != rules.Success || !cutShort || hasLeft || isOlder {
		return last
	}
	run := j.newScope(Run)
	run.Job, run.start, run.end, job.Runs = job, last.end, last.end, append(job.Runs, run)
	return run
}

// queuedByAd is when the job was submitted, if the scope holds nothing but tool output.
func (s *Scope) queuedByAd() (queued int64) {
	for _, t := range s.tracks {
		if t.Timed {
			return 0
		}
		queued = cmp.Or(queued, t.QueuedAt)
	}
	return queued
}

// isTimedByLog says that a log tells when the run was, and that the ad is not later in any zone.
func (s *Scope) isTimedByLog(ad *track) bool {
	return slices.ContainsFunc(s.tracks, func(t *track) bool {
		return t.Timed && (t.source.First.Form == parser.NoYear || ad.End <= s.end+farthestZone)
	})
}

// takeFromAd completes a run of which the input has nothing but its job's ClassAd.
func takeFromAd(job *ledger.Job, run *ledger.Run, scope *Scope) {
	var t *track
	for _, other := range scope.tracks {
		if other.Ad != facts.NoAd && (t == nil || other.End > t.End || other.End == t.End && other.Ad > t.Ad) {
			t = other
		}
	}
	if t == nil {
		return
	}
	if job.State == rules.Done && !run.Succeeded && !run.Failed && !run.Closed {
		run.Succeeded, run.Failed = t.Ad == facts.AdOfSuccess, t.Ad == facts.AdOfFailure
	}
	if run.Started || run.Start.Known() && (t.Start == 0 || t.Timed) {
		return
	}
	wall := max(0, int64(t.Figures[facts.WallTime]))
	run.Started, run.End = run.Host != 0 || wall > 0 || t.Start != 0, wall
	run.Figures[facts.WallTime], run.Figures[facts.CommittedTime] = float32(wall), t.Figures[facts.CommittedTime]
	if !t.IsDatedAd() {
		return
	}
	run.Start, run.End = t.source.date(cmp.Or(t.Start, t.End-wall)), t.End
	switch {
	case !run.Started:
		run.Start, run.Closed = t.source.date(cmp.Or(t.QueuedAt, t.End)), job.State == rules.Held
	case job.State == rules.Running: // the ad counts only the runs that have ended
		run.Figures[facts.WallTime] += float32(t.End - cmp.Or(t.Start, t.End))
	default:
		run.Closed = job.State != rules.Idle && run.Start.Seconds < run.End
	}
	if job.RunCount == 1 && t.QueuedAt != 0 {
		job.Queued = t.source.date(t.QueuedAt)
	}
	if job.State == t.State && t.StateAt != 0 {
		job.Since = t.source.date(t.StateAt)
	}
}

func (s *Source) date(seconds int64) ledger.Moment {
	moment := s.moment(seconds)
	moment.OfAd = true
	return moment
}
