package scopes

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/internal/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Job is every run of one job, in time order.
type Job struct {
	ID   parser.JobID
	Runs []*Scope

	lastSuccess int // one more than that run's Number
	counting    sync.Mutex
	counts      []runCount // those that were asked for
}

// runCount is how many runs hold a message, or with none how many started.
type runCount struct {
	message *rules.Message
	runs    int
}

// CompareJobs orders jobs by id, and those that share one by time.
func CompareJobs(a, b *Job) int {
	return cmp.Or(cmp.Compare(a.ID.Cluster, b.ID.Cluster), cmp.Compare(a.ID.Proc, b.ID.Proc), cmp.Compare(a.Runs[0].start, b.Runs[0].start))
}

// startedBy is how many of the job's runs had started by then.
func (job *Job) startedBy(when int64) int {
	at, _ := slices.BinarySearchFunc(job.Runs, when+1, func(run *Scope, when int64) int { return cmp.Compare(run.start, when) })
	return at
}

// settleJobs lists the jobs, and notes which of them succeeded in the end.
func (p *Pool) settleJobs(byID map[parser.JobID]*Job) {
	for _, job := range slices.SortedFunc(maps.Values(byID), CompareJobs) {
		p.Jobs = append(p.Jobs, job.split()...)
	}
	for _, job := range p.Jobs {
		byID[job.ID] = job
		for i, run := range job.Runs {
			if run.Job, run.Number = job, i; run.Outcome == rules.Success {
				job.lastSuccess = i + 1
			}
		}
	}
	for _, source := range p.Sources {
		for _, success := range source.Successes {
			if job := byID[success.Job]; job != nil {
				job.lastSuccess = max(job.lastSuccess, job.startedBy(success.Start+source.Offset-jitter))
			}
		}
	}
}

// split begins another job at each later submission. An id is used again after
// a schedd's spool is cleared, and by every other schedd.
func (job *Job) split() []*Job {
	jobs, first := []*Job{}, 0
	for i, run := range job.Runs[1:] {
		if at := slices.IndexFunc(run.Facts, func(f *Fact) bool { return isSubmission(f.Fact) }); at >= 0 && run.Facts[at].First > job.Runs[first].start+jitter {
			jobs, first = append(jobs, &Job{ID: job.ID, Runs: job.Runs[first : i+1]}), i+1
		}
	}
	return append(jobs, &Job{ID: job.ID, Runs: job.Runs[first:]})
}

func isSubmission(fact *facts.Fact) bool { return fact.Message.Run == rules.Queues }
