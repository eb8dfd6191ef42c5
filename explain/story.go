package explain

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Caps on the list of jobs.
const (
	maxJobs     = 2000
	maxAttempts = 100 // of one job: its first and its last
)

// tellJobs counts the chosen jobs, and tells the stories of the first.
func (j *judged) tellJobs(r *Report) {
	l := j.pool.Ledger
	var byOutcome [standing.Succeeded + 1][]int32
	for number := range int32(len(l.Jobs)) {
		if !j.view.HasJob(number) {
			continue
		}
		r.Counts.addJob(l.Jobs[number].State)
		if j.standing.EndsInFailure(number) && j.isFailureChosen(number) {
			r.Counts.FailedJobs++
		}
		if outcome := j.standing.OutcomeOf(number); len(byOutcome[outcome]) < maxJobs {
			byOutcome[outcome] = append(byOutcome[outcome], number)
		}
	}
	whole, articles := map[int32]*scopes.Job{}, j.articlesOfRuns()
	for _, job := range j.pool.Jobs {
		whole[job.Entry] = job
	}
	listed := slices.Concat(byOutcome[:]...)
	r.Jobs = make([]Job, min(len(listed), maxJobs))
	for i := range r.Jobs {
		r.Jobs[i] = j.story(listed[i], whole[listed[i]], articles)
	}
}

// isFailureChosen says whether a failed job's last run ended on a chosen machine, at a chosen time.
func (j *judged) isFailureChosen(job int32) bool {
	runs := j.pool.Ledger.RunsOf(job)
	last := runs[len(runs)-1]
	last.Start.Seconds, last.Closed = last.End, true
	return j.view.HasRun(&last)
}

func (c *Counts) addJob(state rules.State) {
	c.Jobs++
	switch state {
	case rules.Idle:
		c.IdleJobs++
	case rules.Running:
		c.RunningJobs++
	case rules.Held:
		c.HeldJobs++
	case rules.Done:
		c.DoneJobs++
	case rules.Removed:
		c.RemovedJobs++
	}
}

// articlesOfRuns gives the article of the highest finding about each run, where the listed jobs may need it.
func (j *judged) articlesOfRuns() map[*ledger.Run]string {
	articles := map[*ledger.Run]string{}
	for _, cause := range slices.Backward(j.standing.Causes) {
		for scope := range cause.Runs() {
			run, id := &j.pool.Ledger.Runs[scope.Entry], cause.Lead().Article.ID
			if articles[run] == id {
				continue
			}
			articles[run] = id
			listed := 0
			for twin := range j.pool.TwinRuns(scope) {
				if articles[twin], listed = id, listed+1; listed == maxJobs {
					break
				}
			}
		}
	}
	return articles
}

// story tells of a job of the ledger. whole is nil for a twin.
func (j *judged) story(number int32, whole *scopes.Job, articles map[*ledger.Run]string) Job {
	l := j.pool.Ledger
	entry, runs := &l.Jobs[number], l.RunsOf(number)
	job := Job{
		ID: entry.ID.String(), Outcome: j.standing.OutcomeOf(number).String(), State: entry.State.String(), Since: j.when(entry.Since),
		Owner: l.Text(entry.Owner), AccessPoint: l.Text(entry.AccessPoint), Submitted: j.when(entry.Queued),
		Hosts: []string{}, Attempts: []Attempt{}, Memory: []MemorySample{},
	}
	if cause := j.standing.CauseOf(number); cause != nil {
		job.Article = cause.Lead().Article.ID
	}
	job.First = cmp.Or(job.Submitted, j.when(runs[0].Start))
	last := runs[len(runs)-1].Ended()
	if entry.Since.Known() && entry.Since.Seconds > last.Seconds {
		last = entry.Since
	}
	job.Last = j.when(last)
	readings := readingsByRun(whole)
	var origin ledger.Moment
	var elapsed int64
	for i := range runs {
		run := &runs[i]
		job.MemoryRequestMB = cmp.Or(int(run.Figures[facts.MemoryRequest]), job.MemoryRequestMB)
		if host := l.Text(run.Host); host != "" && len(job.Hosts) < maxListed && !slices.Contains(job.Hosts, host) {
			job.Hosts = append(job.Hosts, host)
		}
		if !run.Started {
			continue
		}
		if job.Runs++; job.Runs == 1 {
			origin = run.Start
		}
		if maxAttempts/2 <= i && i < len(runs)-maxAttempts/2 {
			continue
		}
		attempt := j.attempt(run, job.Runs, origin, elapsed)
		attempt.Article, elapsed = articles[run], attempt.StartSeconds+attempt.Seconds
		job.Attempts = append(job.Attempts, attempt)
		for _, reading := range readings[entry.FirstRun+int32(i)] {
			job.Memory = append(job.Memory, MemorySample{
				Time: j.when(reading.At), Seconds: max(0, j.pool.Elapsed(origin, reading.At.Seconds)), MB: reading.MB,
				Attempt: job.Runs, File: reading.Source.File, Line: reading.Line,
			})
		}
	}
	return job
}

func readingsByRun(job *scopes.Job) map[int32][]scopes.Reading {
	if job == nil {
		return nil
	}
	readings := map[int32][]scopes.Reading{}
	for _, run := range job.Runs {
		readings[run.Entry] = append(readings[run.Entry], run.Readings()...)
	}
	return readings
}

// attempt counts its seconds from origin or, if it is on another clock, from the end of the attempt before.
func (j *judged) attempt(run *ledger.Run, number int, origin ledger.Moment, before int64) Attempt {
	f := &run.Figures
	attempt := Attempt{
		Number: number, Machine: j.pool.Ledger.Text(run.Host), Start: j.when(run.Start), Outcome: "unknown",
		StartSeconds: j.pool.Elapsed(origin, run.Start.Seconds), Seconds: min(run.End-run.Start.Seconds, run.Seconds()),
		MemoryRequestMB: int(f[facts.MemoryRequest]), MemoryPeakMB: int(f[facts.MemoryUsed]),
		DiskRequestKB: int64(f[facts.DiskRequest]), DiskPeakKB: int64(f[facts.DiskUsed]),
		CpusRequest: f[facts.CpusRequest], CpusUsed: f[facts.CpusUsed], GpusRequest: f[facts.GpusRequest], GpusUsed: facts.Shown(f[facts.GpusUsed]),
	}
	if !run.Start.Known() || run.Start.OfAd != origin.OfAd {
		attempt.StartSeconds = before
	}
	if end := run.Ended(); run.Closed {
		if end.OfAd { // its job may have been removed long after
			end.Seconds = run.Start.Seconds + attempt.Seconds
		}
		attempt.End = j.when(end)
	}
	switch job := &j.pool.Ledger.Jobs[run.Job]; {
	case run.Succeeded:
		attempt.Outcome = "succeeded"
	case run.Failed:
		attempt.Outcome = "failed"
	case job.State == rules.Running && run == &j.pool.Ledger.Runs[job.FirstRun+job.RunCount-1]:
		attempt.Outcome = "running"
	}
	return attempt
}

func (j *judged) when(moment ledger.Moment) string { return j.pool.Written(moment).String() }
