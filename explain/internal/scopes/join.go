package scopes

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	nearby     = 5 // seconds by which two views of one run may miss each other
	day        = 86400
	recentRuns = 200 // of one pid, among which a track's own is sure to be
)

// track is a source's track with what other sources add to it.
type track struct {
	*facts.Track
	source      *Source
	job         parser.JobID
	host        string
	accessPoint string  // see jobKey
	items       []*item // that it is made of
}

type pidKey struct {
	starter bool
	pid     int32
}

type joiner struct {
	pool  *Pool
	jobs  map[jobKey]*Job
	met   []*Job // the same, as they came: mostly in order already
	byPid map[pidKey][]*Scope
	runs  []*Scope
	skews map[clock]int64

	aligning bool // the clocks are yet to be set
	partial  bool // some runs are left out
}

func newJoiner(pool *Pool) *joiner {
	return &joiner{pool: pool, jobs: map[jobKey]*Job{}, byPid: map[pidKey][]*Scope{}, skews: map[clock]int64{}}
}

func (j *joiner) join(bySource [][]*track) {
	var jobless, loose []*track
	surveyed := false
	for _, source := range j.pool.Sources {
		if j.aligning {
			if source.onExecuteSide() && !surveyed {
				j.surveyExecuteSide(bySource)
				surveyed = true
			}
			j.align(source, bySource[source.number])
		}
		for _, t := range bySource[source.number] {
			switch {
			case t.IsRun && t.job.Known:
				j.place(t)
			case t.IsRun:
				jobless = append(jobless, t)
			case t.job.Known || source.Log == facts.Output || source.IsJobOutput():
				loose = append(loose, t)
			case source.own == nil:
				source.own = j.newScope(Daemon)
				source.own.Host = source.Host
				fallthrough
			default:
				source.own.add(t, t.Facts)
			}
		}
	}
	ending := j.runsByEnd(len(jobless))
	for _, t := range jobless {
		j.placeJobless(t, ending)
	}
	// A block without a job is placed last, when the failed runs are known.
	slices.SortStableFunc(loose, func(a, b *track) int { return cmp.Compare(rank(b.job.Known), rank(a.job.Known)) })
	for _, t := range loose {
		j.attach(t)
	}
	j.pool.settleJobs(j.met)
}

func rank(yes bool) int {
	if yes {
		return 1
	}
	return 0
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
		if run.Job = j.jobs[t.key()]; run.Job == nil {
			run.Job = &Job{ID: t.job}
			j.jobs[t.key()], j.met = run.Job, append(j.met, run.Job)
		}
		run.Job.Runs = slices.Insert(run.Job.Runs, run.Job.startedBy(run.start), run)
	}
	return run
}

// place joins on ids before time.
func (j *joiner) place(t *track) {
	run := j.withSamePid(t)
	if job := j.jobs[t.key()]; run == nil && job != nil {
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
	job := j.jobs[t.key()]
	if t.job.Known && job == nil {
		return nil
	}
	for _, key := range []pidKey{{false, t.ShadowPid}, {true, t.StarterPid}} {
		runs := j.byPid[key]
		for _, run := range slices.Backward(runs[max(0, len(runs)-recentRuns):]) {
			sameJob := !t.job.Known || run.Job == job
			// One shadow may serve the same job twice in a row.
			again := t.Opened && run.closed && t.span().start >= run.end && t.span().start > run.start+1
			if sameJob && !again && (!key.starter || SameHost(run.Host, t.host)) && mayBeOne(run.span, t.span()) {
				return run
			}
		}
	}
	return nil
}

// runsByEnd sorts the runs so far, if any track needs it.
func (j *joiner) runsByEnd(needed int) []*Scope {
	if needed == 0 {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(j.runs), func(a, b *Scope) int { return cmp.Compare(a.end, b.end) })
}

// placeJobless joins by time alone only when just one run can be meant.
func (j *joiner) placeJobless(t *track, ending []*Scope) {
	run := j.withSamePid(t)
	if run == nil && t.Timed {
		own := t.span()
		from, _ := slices.BinarySearchFunc(ending, own.start-nearby, func(run *Scope, when int64) int { return cmp.Compare(run.end, when) })
		var candidates []*Scope
		consider := func(other *Scope) {
			sameSlot := other.Slot == "" || t.Slot == "" || other.Slot == t.Slot
			placed := other.Host != "" && other.Host == t.host && other.Slot != "" && other.Slot == t.Slot
			// A run that was left out may have ended alike too.
			endAlike := abs(other.end-own.end) <= drift/2 && t.hasLoudFact() && !j.partial
			if sameSlot && (placed || endAlike) && SameHost(other.Host, t.host) && !other.HasLog(t.source.Log) {
				candidates = append(candidates, other)
			}
		}
		for _, runs := range [][]*Scope{ending[from:], j.runs[max(len(ending), len(j.runs)-recentRuns):]} {
			for _, other := range runs {
				if other.gap(own) <= nearby {
					consider(other)
				}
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
	if t.Outcome != "" && s.Outcome != rules.Failure && (t.IsRun || len(own) == len(t.Facts) || len(own) > 0 && own[0].Message.Outcome != "") {
		s.Outcome = t.Outcome
	}
	placed, untimed := make([]Fact, len(own)), t.IsDatedAd() && s.isTimedByLog(t)
	s.Facts = slices.Grow(s.Facts, len(own))
	for i, fact := range own {
		f := &placed[i]
		if f.set(fact, s, t.source); untimed {
			f.Timed, f.First, f.Last = false, 0, 0
		}
		s.Facts = append(s.Facts, f)
	}
}

func (f *Fact) set(fact *facts.Fact, scope *Scope, source *Source) {
	line := fact.Line
	f.Fact, f.Message, f.Scope, f.Source = fact, fact.Message, scope, source
	f.From, f.To = source.position(line.Source, line.Line), source.position(cmp.Or(fact.Ends, line.Source), fact.LastLine)
	f.place = int64(source.number)<<42 + source.position(line.Source, line.Number)
	if f.Timed = line.Time.Form != parser.NoTime; f.Timed {
		f.First, f.Last = line.Time.Seconds+source.Offset, fact.Last+source.Offset
	}
}

// Quote makes a fact of a sighting in one of the log's parts.
func (s *Source) Quote(part *facts.Source, sighting facts.Sighting, message *rules.Message) *Fact {
	fact := &Fact{Host: s.Host}
	fact.set(part.Quote(sighting, message), cmp.Or(s.own, &Scope{Kind: Daemon}), s)
	return fact
}

// HasLog says whether the scope draws on a log of that kind.
func (s *Scope) HasLog(log string) bool {
	return slices.ContainsFunc(s.tracks, func(t *track) bool { return t.source.Log == log })
}
