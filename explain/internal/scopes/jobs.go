package scopes

import (
	"cmp"
	"slices"
	"sync"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Job is every run of one job, in time order.
type Job struct {
	ID   parser.JobID
	Runs []*Scope

	Entry int32   // its number in the ledger
	Twins []int32 // the jobs there that it stands for

	overcome  int // how many of its runs it has got over
	succeeded bool
	counting  sync.Mutex
	counts    []runCount // those that were asked for
}

// runCount is how many runs hold a message, or with none how many started.
type runCount struct {
	message *rules.Message
	runs    int
}

// CompareJobs orders jobs by id, and those that share one by time.
func CompareJobs(a, b *Job) int {
	return cmp.Or(compareIDs(a.ID, b.ID), cmp.Compare(a.Runs[0].start, b.Runs[0].start), a.Runs[0].tracks[0].source.number-b.Runs[0].tracks[0].source.number)
}

// startedBy is how many of the job's runs had started by then.
func (job *Job) startedBy(when int64) int {
	at, _ := slices.BinarySearchFunc(job.Runs, when+1, func(run *Scope, when int64) int { return cmp.Compare(run.start, when) })
	return at
}

// Succeeded says whether one of its runs did.
func (job *Job) Succeeded() bool { return job.succeeded }

// settleJobs lists the jobs, and notes which of them succeeded in the end.
func (p *Pool) settleJobs(jobs []*Job) {
	slices.SortFunc(jobs, CompareJobs)
	for _, job := range jobs {
		p.Jobs = job.split(p.Jobs)
	}
	for _, job := range p.Jobs {
		for i, run := range job.Runs {
			if run.Job, run.Number = job, i; run.Outcome == rules.Success {
				job.overcome, job.succeeded = i+1, true
			}
		}
		if job.hasOutlasted() {
			job.overcome = len(job.Runs) - 1
		}
	}
}

// hasOutlasted says that the last run is going on, and has been for much longer than any before it.
func (job *Job) hasOutlasted() bool {
	const clearly = 600 // seconds
	last := job.Runs[len(job.Runs)-1]
	if !last.opened || last.closed || slices.ContainsFunc(last.tracks, func(t *track) bool { return t.Loud }) {
		return false
	}
	return !slices.ContainsFunc(job.Runs[:len(job.Runs)-1], func(run *Scope) bool {
		return !run.opened || last.seconds() < 2*run.seconds()+clearly
	})
}

func (s *Scope) seconds() int64 { return s.tracks[0].source.elapsed(s.start, s.end) }

// split appends the job, and begins another at each later submission, or where
// it had left the queue. An id is used again after a schedd's spool is cleared.
func (job *Job) split(jobs []*Job) []*Job {
	runs, first := job.Runs, 0
	for i, run := range runs[1:] {
		if run.beginsAnotherJob(runs[first], runs[i]) {
			jobs, first = append(jobs, &Job{ID: job.ID, Runs: runs[first : i+1]}), i+1
		}
	}
	job.Runs = runs[first:]
	return append(jobs, job)
}

func (s *Scope) beginsAnotherJob(first, previous *Scope) bool {
	if queued := s.queuedByAd(); queued != 0 && previous.queuedByAd() != 0 {
		return queued != previous.queuedByAd()
	}
	return slices.ContainsFunc(s.tracks, func(t *track) bool {
		if t.Submitted {
			return t.Timed && t.QueuedAt+t.source.Offset > first.start+jitter
		}
		return t.Opened && t.source.onSubmitSide() && slices.ContainsFunc(previous.tracks, func(before *track) bool {
			return before.State.IsFinal() && before.source.Log == t.source.Log && before.StateAt+before.source.Offset+jitter < t.span().start
		})
	})
}
