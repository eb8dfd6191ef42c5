// Package ledger holds a few dozen bytes for every job and every run in the
// input, however large, and compares machines by them. Counts come from here.
package ledger

import (
	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Ledger lists jobs in the order of their ids. Its rows hold no pointers, so the
// collector need not read them. The zero value is empty.
type Ledger struct {
	Jobs []Job
	Runs []Run // job by job, each job's in time order

	names   []string
	numbers map[string]Name
}

// Name stands for a host or an owner. Zero is unknown.
type Name int32

// Moment is a time on the pool's clock.
type Moment struct {
	Seconds int64
	Source  int32 // one more than the number of the source that shows it; 0 if there is no time
	OfAd    bool  // it is in UTC, whatever the zone of the logs
}

// Known says whether there is a time.
func (m Moment) Known() bool { return m.Source > 0 }

// Job is one submission of one id to one access point.
type Job struct {
	ID                 parser.JobID
	AccessPoint, Owner Name
	State              rules.State
	Queued, Since      Moment // when it was submitted, and entered its state

	FirstRun, RunCount int32
}

// Run is one attempt, or what the logs say of a job that made none.
type Run struct {
	Start             Moment
	End               int64
	Job               int32
	Host              Name
	Figures           facts.Figures
	Started, Closed   bool
	Succeeded, Failed bool
}

// Ended is the last that the logs show of the run.
func (r *Run) Ended() Moment { return Moment{r.End, r.Start.Source, r.Start.OfAd} }

// Add appends a job, whose runs must follow at once, and returns its number.
func (l *Ledger) Add(job Job) int32 {
	job.FirstRun = int32(len(l.Runs))
	l.Jobs = append(l.Jobs, job)
	return int32(len(l.Jobs) - 1)
}

// AddRun appends a run to the last job, and returns its number.
func (l *Ledger) AddRun(run Run) int32 {
	run.Job = int32(len(l.Jobs) - 1)
	l.Jobs[run.Job].RunCount++
	l.Runs = append(l.Runs, run)
	return int32(len(l.Runs) - 1)
}

// RunsOf lists a job's runs. There is at least one.
func (l *Ledger) RunsOf(job int32) []Run {
	return l.Runs[l.Jobs[job].FirstRun:][:l.Jobs[job].RunCount]
}

// Number gives a text its Name.
func (l *Ledger) Number(text string) Name {
	name, known := l.numbers[text]
	if !known && text != "" {
		if l.numbers == nil {
			l.numbers = map[string]Name{}
		}
		l.names = append(l.names, text)
		name = Name(len(l.names))
		l.numbers[text] = name
	}
	return name
}

// Text is what a Name stands for.
func (l *Ledger) Text(name Name) string {
	if name == 0 {
		return ""
	}
	return l.names[name-1]
}

// ShareOwners gives a job that no line names an owner for that of its cluster, which one user submitted.
func (l *Ledger) ShareOwners() {
	for rest := l.Jobs; len(rest) > 0; {
		size, owner, agreed := 0, Name(0), true
		for ; size < len(rest) && rest[size].ID.Cluster == rest[0].ID.Cluster; size++ {
			if own := rest[size].Owner; own != 0 {
				owner, agreed = own, agreed && (owner == 0 || owner == own)
			}
			// Two access points may each have a cluster of this number.
			agreed = agreed && (rest[size].AccessPoint == rest[0].AccessPoint || rest[size].AccessPoint == 0)
		}
		for i := 0; agreed && i < size; i++ {
			rest[i].Owner = owner
		}
		rest = rest[size:]
	}
}
