package standing

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
)

// A fault last seen this many seconds before the logs end is no news.
const stale = 86400

// Cause is the incidents that make one finding.
type Cause struct {
	Incidents   []*Incident // the one that speaks for them all is first
	Severity    string
	Jobs        []*scopes.Job // not their twins
	First, Last ledger.Moment
	Mend        *scopes.Fact // what shows its last incident over, if one fact does
	Stale       bool

	pool     *scopes.Pool
	ties     map[*scopes.Job]Tie
	outdated map[*Incident]bool
	jobCount int
}

func newCause(pool *scopes.Pool, incidents []*Incident) *Cause {
	c := &Cause{Incidents: slices.Clone(incidents), pool: pool, ties: map[*scopes.Job]Tie{}}
	for _, in := range incidents {
		for _, hit := range in.hits {
			job := hit.fact.Scope.Job
			known := c.ties[job]
			c.ties[job] = Tie{known.Anchored || hit.Anchored, known.Certain || hit.Certain, known.Failing || hit.Failing}
		}
		anchor := in.Anchor()
		if anchor.Timed && (!c.First.Known() || anchor.First < c.First.Seconds) {
			c.First = anchor.Began()
		}
		if anchor.Timed && (!c.Last.Known() || anchor.Last >= c.Last.Seconds) {
			c.Last, c.Mend = anchor.Ended(), in.Mend
		}
	}
	c.outdated = findOutdated(incidents)
	slices.SortStableFunc(c.Incidents, func(a, b *Incident) int {
		return cmp.Or(slices.Index(severities, a.Severity)-slices.Index(severities, b.Severity), falseFirst(c.outdated[a], c.outdated[b]), reason.Telling(a.Match, b.Match))
	})
	c.Severity, c.Stale = c.Incidents[0].Severity, c.Last.Known() && c.Last.Seconds < pool.End.Seconds-stale
	c.Jobs = slices.SortedFunc(maps.Keys(c.ties), scopes.CompareJobs)
	c.jobCount = c.Count(Any)
	return c
}

// findOutdated marks the failures of a job that went on to fail with another limit or file.
func findOutdated(incidents []*Incident) map[*Incident]bool {
	latest, outdated := map[*scopes.Job]*Incident{}, map[*Incident]bool{}
	for _, in := range incidents {
		if run := in.Anchor().Scope; run.Job != nil && (latest[run.Job] == nil || run.Number > latest[run.Job].Anchor().Scope.Number) {
			latest[run.Job] = in
		}
	}
	for _, in := range incidents {
		if last := latest[in.Anchor().Scope.Job]; last != nil && last.Anchor().Scope != in.Anchor().Scope && !areAlike(in.Particulars(), last.Particulars()) {
			outdated[in] = true
		}
	}
	return outdated
}

// Lead is the match that words the finding.
func (c *Cause) Lead() *reason.Match { return c.Incidents[0].Match }

// IsAdvice says that the cause is no failure, but something that a job's owner could do better.
func (c *Cause) IsAdvice() bool {
	return c.Severity == Note && c.Lead().Article.Incidental && c.Lead().Wording.Who == "user"
}

// Recurs says that the fault has more than one episode, here or in another Cause.
func (c *Cause) Recurs() bool { return c.Incidents[0].recurs }

// Any is the test that every tie passes.
func Any(Tie) bool { return true }

// Count is how many jobs have a tie that passes the test.
func (c *Cause) Count(test func(Tie) bool) (count int) {
	for job, tie := range c.ties {
		if test(tie) {
			count += 1 + len(job.Twins)
		}
	}
	return count
}

// Entries lists those jobs by their numbers in the ledger, in order.
func (c *Cause) Entries(test func(Tie) bool) []int32 {
	entries := make([]int32, 0, c.Count(test))
	for job, tie := range c.ties {
		if test(tie) {
			entries = slices.AppendSeq(entries, job.Entries())
		}
	}
	slices.Sort(entries)
	return entries
}

// Hosts lists the machines on which it happened.
func (c *Cause) Hosts() []string {
	names := map[string]bool{}
	for _, in := range c.Incidents {
		names[in.Anchor().Host] = true
		for run := range c.pool.TwinRuns(in.Anchor().Scope) {
			names[c.pool.Ledger.Text(run.Host)] = true
		}
	}
	delete(names, "")
	return slices.Sorted(maps.Keys(names))
}

// Runs yields each run that an incident hit, once or more.
func (c *Cause) Runs() iter.Seq[*scopes.Scope] {
	return func(yield func(*scopes.Scope) bool) {
		for _, in := range c.Incidents {
			for _, hit := range in.hits {
				if !yield(hit.fact.Scope) {
					return
				}
			}
		}
	}
}

// Episodes parts the cause into its outages, in time order. A job's own failure has none.
func (c *Cause) Episodes() []*Cause {
	return c.partition(func(in *Incident) (int, bool) { return in.episode, in.episode > 0 })
}

// Variants parts the jobs' incidents by the particulars of their verdicts, the lead's first.
func (c *Cause) Variants() []*Cause {
	var kinds kinds
	return c.partition(func(in *Incident) (int, bool) {
		if in.Anchor().Scope.Job == nil || c.outdated[in] {
			return 0, false
		}
		return kinds.numberOf(in), true
	})
}

func (c *Cause) partition(number func(*Incident) (int, bool)) []*Cause {
	parts := map[int][]*Incident{}
	for _, in := range c.Incidents {
		if n, ok := number(in); ok {
			parts[n] = append(parts[n], in)
		}
	}
	var causes []*Cause
	for _, n := range slices.Sorted(maps.Keys(parts)) {
		causes = append(causes, newCause(c.pool, parts[n]))
	}
	return causes
}
