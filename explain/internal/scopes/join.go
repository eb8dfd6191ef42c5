package scopes

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/internal/rules"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	nearby  = 5 // seconds by which two views of one run may miss each other
	day     = 86400
	maxScan = 2000 // runs examined for a track that names no job
)

// track is a source's track with what other sources add to it.
type track struct {
	*facts.Track
	source *Source
	job    parser.JobID
	host   string
}

type pidKey struct {
	starter bool
	pid     int
}

type joiner struct {
	pool  *Pool
	jobs  map[parser.JobID]*Job
	byPid map[pidKey][]*Scope
	runs  []*Scope
	skews map[clock]int64
}

func newJoiner(pool *Pool) *joiner {
	return &joiner{pool: pool, jobs: map[parser.JobID]*Job{}, byPid: map[pidKey][]*Scope{}, skews: map[clock]int64{}}
}

func (j *joiner) join() {
	bySource := j.tracks()
	var jobless, loose []*track
	surveyed := false
	for _, source := range j.pool.Sources {
		if source.onExecuteSide() && !surveyed {
			j.surveyExecuteSide(bySource)
			surveyed = true
		}
		j.align(source, bySource[source.number])
		var daemon *Scope
		for _, t := range bySource[source.number] {
			switch {
			case t.IsRun && t.job.Known:
				j.place(t)
			case t.IsRun:
				jobless = append(jobless, t)
			case t.job.Known || source.Log == facts.Output:
				loose = append(loose, t)
			case daemon == nil:
				daemon = j.newScope(Daemon)
				fallthrough
			default:
				daemon.Host = source.Host
				daemon.add(t, t.Facts)
			}
		}
	}
	for _, t := range jobless {
		j.placeJobless(t)
	}
	// A block without a job is placed last, when the failed runs are known.
	slices.SortStableFunc(loose, func(a, b *track) int { return cmp.Compare(rank(b.job.Known), rank(a.job.Known)) })
	for _, t := range loose {
		j.attach(t)
	}
	j.pool.settleJobs(j.jobs)
}

func rank(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// tracks wraps every track, and passes a job between the startd's and the
// starter's tracks of one starter pid: either may lack it.
func (j *joiner) tracks() [][]*track {
	bySource, byStarter := make([][]*track, len(j.pool.Sources)), map[int][]*track{}
	for _, source := range j.pool.Sources {
		for _, own := range source.Tracks {
			t := &track{Track: own, source: source, job: own.Job, host: j.pool.hostName(own.Machine)}
			if source.onExecuteSide() && source.Host != "" {
				t.host = source.Host
			}
			bySource[source.number] = append(bySource[source.number], t)
			if t.StarterPid == 0 || !source.onExecuteSide() {
				continue
			}
			others := byStarter[t.StarterPid]
			for _, other := range others[max(0, len(others)-maxScan/10):] {
				if other.job.Known != t.job.Known && SameHost(other.host, t.host) && mayBeOne(other.span(), t.span()) {
					t.job, other.job = cmp.Or(t.job, other.job), cmp.Or(other.job, t.job)
				}
			}
			byStarter[t.StarterPid] = append(others, t)
		}
	}
	return bySource
}

// mayBeOne says whether two spans with the same pid are the same process, and
// not a later one that was given its number.
func mayBeOne(a, b span) bool {
	if b.start < a.start {
		a, b = b, a
	}
	return a.gap(b) <= drift || !a.closed && !b.opened
}

func (j *joiner) newScope(kind Kind) *Scope {
	scope := &Scope{Kind: kind}
	j.pool.Scopes = append(j.pool.Scopes, scope)
	return scope
}

func (j *joiner) newRun(t *track) *Scope {
	run := j.newScope(Run)
	run.span, j.runs = t.span(), append(j.runs, run)
	if t.job.Known {
		if run.Job = j.jobs[t.job]; run.Job == nil {
			run.Job = &Job{ID: t.job}
			j.jobs[t.job] = run.Job
		}
		run.Job.Runs = slices.Insert(run.Job.Runs, run.Job.startedBy(run.start), run)
	}
	return run
}

// place joins on ids before time.
func (j *joiner) place(t *track) {
	run := j.withSamePid(t)
	if job := j.jobs[t.job]; run == nil && job != nil {
		at, best := job.startedBy(t.span().start), int64(-1)
		for _, candidate := range job.Runs[max(0, at-2):min(len(job.Runs), at+2)] {
			if misfit, ok := candidate.fit(t); ok && (best < 0 || misfit < best) {
				run, best = candidate, misfit
			}
		}
	}
	if run == nil {
		run = j.newRun(t)
	}
	j.extend(run, t)
}

func (j *joiner) withSamePid(t *track) *Scope {
	for _, key := range []pidKey{{false, t.ShadowPid}, {true, t.StarterPid}} {
		runs := j.byPid[key]
		for _, run := range slices.Backward(runs[max(0, len(runs)-maxScan/10):]) {
			sameJob := !t.job.Known || run.Job != nil && run.Job.ID == t.job
			// One shadow may serve the same job twice in a row.
			again := t.Opened && run.closed && t.span().start >= run.end && t.span().start > run.start+1
			if sameJob && !again && (!key.starter || SameHost(run.Host, t.host)) && mayBeOne(run.span, t.span()) {
				return run
			}
		}
	}
	return nil
}

// placeJobless joins by time alone only when just one run can be meant.
func (j *joiner) placeJobless(t *track) {
	run := j.withSamePid(t)
	if run == nil && t.Timed && len(j.runs) <= maxScan {
		var candidates []*Scope
		for _, other := range j.runs {
			sameSlot := other.Slot == "" || t.Slot == "" || other.Slot == t.Slot
			placed := other.Host != "" && other.Host == t.host && other.Slot != "" && other.Slot == t.Slot
			endAlike := abs(other.end-t.span().end) <= drift/2 && t.hasLoudFact()
			if sameSlot && (placed || endAlike) && other.gap(t.span()) <= nearby && SameHost(other.Host, t.host) && !other.HasLog(t.source.Log) {
				candidates = append(candidates, other)
			}
		}
		if len(candidates) == 1 {
			run = candidates[0]
		}
	}
	if run == nil {
		run = j.newRun(t)
	}
	j.extend(run, t)
}

func (t *track) hasLoudFact() bool {
	return slices.ContainsFunc(t.Facts, func(f *facts.Fact) bool { return f.Message.Loudness >= rules.Symptom })
}

func (j *joiner) extend(run *Scope, t *track) {
	own := t.span()
	if len(run.tracks) > 0 && run.gap(own) <= nearby {
		t.source.Aligned = true // the join bears its clock out
	}
	if !run.opened {
		run.start, run.opened = min(run.start, own.start), own.opened
	}
	if !run.closed {
		run.end, run.closed = max(run.end, own.end), own.closed
	}
	for _, key := range []pidKey{{false, t.ShadowPid}, {true, t.StarterPid}} {
		if runs := j.byPid[key]; key.pid != 0 && (len(runs) == 0 || runs[len(runs)-1] != run) {
			j.byPid[key] = append(runs, run)
		}
	}
	run.add(t, t.Facts)
}

func (s *Scope) add(t *track, own []*facts.Fact) {
	if len(s.tracks) == 0 || s.tracks[len(s.tracks)-1] != t {
		s.tracks = append(s.tracks, t)
	}
	if s.Kind == Run {
		if s.Host == "" || t.host != "" && isAddress(s.Host) && !isAddress(t.host) && t.source.onExecuteSide() {
			s.Host = t.host
		}
		if len(t.Slot) > len(s.Slot) {
			s.Slot = t.Slot
		}
	}
	if t.Outcome != "" && s.Outcome != rules.Failure && (t.IsRun || len(own) == len(t.Facts) || own[0].Message.Outcome != "") {
		s.Outcome = t.Outcome
	}
	placed := make([]Fact, len(own))
	s.Facts = slices.Grow(s.Facts, len(own))
	for i, fact := range own {
		f := &placed[i]
		f.Fact, f.Message, f.Scope, f.Source = fact, fact.Message, s, t.source
		f.place = int64(t.source.number)<<40 + int64(fact.Line.Number)
		if f.Timed = fact.Line.Time.Form != parser.NoTime; f.Timed {
			f.First, f.Last = fact.Line.Time.Seconds+t.source.Offset, fact.Last+t.source.Offset
		}
		s.Facts = append(s.Facts, f)
	}
}

// HasLog says whether the scope draws on a log of that kind.
func (s *Scope) HasLog(log string) bool {
	return slices.ContainsFunc(s.tracks, func(t *track) bool { return t.source.Log == log })
}
