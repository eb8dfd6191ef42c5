package explain

import (
	"fmt"
	"strconv"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
)

// openQuestions asks for what would tell about the jobs that have neither finished nor failed.
func (j *judged) openQuestions(d standing.Doubts) []Request {
	requests := []Request{}
	ask := func(log string, jobs []int32, why string) {
		row := j.pool.Set.Table("log").Find(log)
		w := writer{judged: j, jobs: jobs}
		requests = append(requests, Request{Machine: w.machine(row.Says), Log: row.Name, Command: w.command(row.Text), Why: why})
	}
	if d.QueueWaits && len(d.Waiting) == 0 {
		ask("analyze", nil, "The queue has idle jobs, and these lines do not say why they have not started.")
	}
	if len(d.Waiting) > 0 {
		ask("analyze", d.Waiting[:1], j.waiting(d.Waiting))
	}
	if len(d.Held) > 0 {
		ask("ad", d.Held[:1], fmt.Sprintf("%s %s on hold, and these logs do not say why.", capitalise(j.listJobs(d.Held)), verb(d.Held, "is", "are")))
	}
	if len(d.Untold) > 0 {
		ask(facts.Events, d.Untold[:1], fmt.Sprintf("These logs do not show what became of %s.", j.listJobs(d.Untold)))
	}
	return requests
}

func (j *judged) waiting(jobs []int32) string {
	first, state := &j.pool.Ledger.Jobs[jobs[0]], verb(jobs, "has", "have")+" not started"
	for _, job := range jobs {
		if j.pool.Ledger.RunsOf(job)[0].Started {
			state = verb(jobs, "is", "are") + " waiting to run"
		}
	}
	if wait := j.pool.Elapsed(first.Since, j.pool.End.Seconds); len(jobs) == 1 && first.Since.Known() && first.Since.OfAd == j.pool.End.OfAd && wait >= 60 {
		state += " after " + j.pool.Set.Filter("duration", strconv.FormatInt(wait, 10))
	}
	return fmt.Sprintf("%s %s, and these logs do not say why.", capitalise(j.listJobs(jobs)), state)
}

func verb(jobs []int32, one, many string) string {
	if len(jobs) == 1 {
		return one
	}
	return many
}
