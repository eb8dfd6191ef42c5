package scopes

import (
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// runThatWrote finds the scope of a job's own output. Each run writes the output anew, so it is the last that started.
func (j *joiner) runThatWrote(output *track) *Scope {
	job := j.jobs[output.key()]
	if job == nil {
		return j.newScope(Block)
	}
	for _, run := range slices.Backward(job.Runs) {
		if slices.ContainsFunc(run.tracks, func(t *track) bool {
			return t.IsRun && (output.source.Beside == "" || t.Source.File == output.source.Beside)
		}) {
			return run
		}
	}
	return job.Runs[len(job.Runs)-1]
}

func (t *track) holdsOnlyAProgramsWords() bool {
	return slices.ContainsFunc(t.Facts, func(f *facts.Fact) bool { return f.Message.InOutput() }) &&
		!slices.ContainsFunc(t.Facts, func(f *facts.Fact) bool { return !f.Message.InOutput() && !f.Message.Partial })
}

// onlyEndedRun is what a program's bare words are taken to come from: the last run of the only job that failed, or of the only job.
func (j *joiner) onlyEndedRun() *Scope {
	var found *Scope
	for _, job := range j.jobs {
		if run := job.Runs[len(job.Runs)-1]; run.Outcome == rules.Failure || len(j.jobs) == 1 && run.Outcome != "" {
			if found != nil {
				return nil
			}
			found = run
		}
	}
	return found
}

// hasStderr says that the input holds a standard error which is the scope's job's, or may be.
func (p *Pool) hasStderr(scope *Scope) bool {
	runs := []*Scope{scope}
	if scope.Job != nil {
		runs = scope.Job.Runs
	}
	return slices.ContainsFunc(runs, func(run *Scope) bool { return run.HasLog(facts.Stderr) }) ||
		slices.ContainsFunc(scope.Facts, func(f *Fact) bool { return f.Source.Log == facts.Output && f.Message.InOutput() }) ||
		slices.ContainsFunc(p.Sources, func(s *Source) bool { return s.Log == facts.Stderr && !s.Foreign && !s.Tracks[0].Job.Known })
}
