package scopes

import (
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// attach places what merely mentions a job, fact by fact.
func (j *joiner) attach(t *track) {
	if t.source.IsJobOutput() {
		j.runThatWrote(t).add(t, t.Facts)
		return
	}
	if !t.job.Known {
		scope := j.onlyFailedRun()
		if scope == nil && t.holdsOnlyAProgramsWords() {
			scope = j.onlyEndedRun()
		}
		if scope == nil || t.Command || (t.tellsOfAnEnd() || t.standsApartFrom(scope)) && scope.hasOwnAccount() {
			scope = j.newScope(Block)
		}
		scope.add(t, t.Facts)
		return
	}
	job := j.jobs[t.key()]
	if job == nil || t.Timed && t.Submitted && job.startedBy(t.span().start-jitter) > 0 {
		j.newRun(t).add(t, t.Facts)
		return
	}
	if t.Ad != facts.NoAd && !t.Timed {
		j.attachAd(t, job)
		return
	}
	if len(t.Facts) == 0 {
		run := job.Runs[len(job.Runs)-1]
		if t.Timed {
			run = job.Runs[max(0, job.startedBy(t.span().start+1)-1)]
		}
		run.add(t, nil)
	}
	for i, fact := range t.Facts {
		run := job.Runs[len(job.Runs)-1]
		if fact.Line.Time.Form != parser.NoTime {
			run = job.Runs[max(0, job.startedBy(fact.Line.Time.Seconds+t.source.Offset+1)-1)]
		} else if failed := job.lastFailedRun(); failed != nil && t.hasLoudFact() {
			run = failed
		}
		run.add(t, t.Facts[i:i+1])
	}
}

func (job *Job) lastFailedRun() *Scope {
	for _, run := range slices.Backward(job.Runs) {
		if run.Outcome == rules.Failure {
			return run
		}
	}
	return nil
}

// tellsOfAnEnd says that a fragment is HTCondor's own word on some run, unlike
// a program's standard error.
func (t *track) tellsOfAnEnd() bool {
	return slices.ContainsFunc(t.Facts, func(f *facts.Fact) bool { return f.Message.Outcome != "" || rules.Get(f.Fields, "slot") != "" })
}

// standsApartFrom says that a fragment came in another file than a run, and tells of trouble that the run does not.
func (t *track) standsApartFrom(run *Scope) bool {
	isNew := func(own *facts.Fact) bool {
		return own.Message.Loudness >= rules.Symptom && !own.Message.Partial && !own.Message.InOutput() &&
			!slices.ContainsFunc(run.Facts, func(f *Fact) bool { return f.Message == own.Message })
	}
	return !run.DrawsOn(t.Source.File) && slices.ContainsFunc(t.Facts, isNew)
}

// DrawsOn says whether any of the scope's lines is from a file.
func (s *Scope) DrawsOn(file string) bool {
	return slices.ContainsFunc(s.tracks, func(t *track) bool { return t.Source.File == file })
}

func (s *Scope) hasOwnAccount() bool {
	return slices.ContainsFunc(s.Facts, func(f *Fact) bool { return f.Message.Loudness == rules.Fault || f.Message.Outcome == rules.Status })
}

// onlyFailedRun is what a bare fragment is taken to be about, if the logs show
// just one job.
func (j *joiner) onlyFailedRun() *Scope {
	if len(j.jobs) == 1 {
		for _, job := range j.jobs {
			return job.lastFailedRun()
		}
	}
	return nil
}
