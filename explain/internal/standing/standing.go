// Package standing decides how things stand: which causes there are, in how many
// episodes, whether each is over, what became of each job, and whether all is
// well. Filters and renderers choose among its results, and work out none again.
package standing

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// The severities of a cause, the gravest first.
const (
	Problem   = "problem"
	Recovered = "recovered"
	Note      = "note"
)

var (
	severities  = []string{Problem, Recovered, Note}
	confidences = []string{"certain", "likely", "possible"}
)

// Standing is the judgement of a whole input.
type Standing struct {
	Causes []*Cause // in rank order

	pool  *scopes.Pool
	fates []fate // by the job's number in the ledger
}

// fate is the gravest cause that a job is tied to.
type fate struct {
	cause   int32 // one more than its rank
	failing bool
}

// Judge makes one Cause of a fault however many jobs it hit, and ranks them.
func Judge(pool *scopes.Pool, roots []*reason.Match) *Standing {
	s := &Standing{pool: pool, fates: make([]fate, len(pool.Ledger.Jobs))}
	incidents := make([]*Incident, len(roots))
	for i, root := range roots {
		incidents[i] = newIncident(pool, root)
	}
	for _, alike := range groupAlike(incidents) {
		for _, part := range splitByEpisode(alike) {
			for _, own := range splitByParticulars(part) {
				s.Causes = append(s.Causes, newCause(pool, own))
			}
		}
	}
	rank(s.Causes)
	for number, cause := range s.Causes {
		for _, job := range cause.Jobs {
			failing := cause.Severity != Note && cause.ties[job].Failing
			for entry := range job.Entries() {
				if known := &s.fates[entry]; known.cause == 0 || failing && !known.failing {
					*known = fate{int32(number) + 1, failing}
				}
			}
		}
	}
	return s
}

func rank(causes []*Cause) {
	slices.SortStableFunc(causes, func(a, b *Cause) int {
		x, y := a.Lead(), b.Lead()
		guess := func(m *reason.Match) bool { return m.Wording.Confidence == "possible" }
		return cmp.Or(
			slices.Index(severities, a.Severity)-slices.Index(severities, b.Severity),
			falseFirst(guess(x), guess(y)),
			falseFirst(a.Stale, b.Stale),
			slices.Index(confidences, x.Wording.Confidence)-slices.Index(confidences, y.Wording.Confidence),
			cmp.Compare(y.Article.Rule.Depth, x.Article.Rule.Depth),
			b.jobCount-a.jobCount,
			cmp.Compare(b.Last.Seconds, a.Last.Seconds),
			scopes.Compare(x.Anchor(), y.Anchor()),
		)
	})
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// Outcome is what became of a job.
type Outcome uint8

// The outcomes of a job, in the order in which they are listed.
const (
	Failed Outcome = iota
	GotOver
	Open
	Succeeded
)

func (o Outcome) String() string {
	return [...]string{"failed", "recovered", "unknown", "succeeded"}[o]
}

// CauseOf is the gravest cause that a job of the ledger is tied to, or nil.
func (s *Standing) CauseOf(job int32) *Cause {
	if s.fates[job].cause == 0 {
		return nil
	}
	return s.Causes[s.fates[job].cause-1]
}

// OutcomeOf says what became of a job of the ledger.
func (s *Standing) OutcomeOf(job int32) Outcome {
	cause, runs := s.CauseOf(job), s.pool.Ledger.RunsOf(job)
	switch {
	case s.fates[job].failing:
		return Failed
	case cause != nil && cause.Severity != Note:
		return GotOver
	case runs[len(runs)-1].Succeeded:
		return Succeeded
	case cause == nil && runs[len(runs)-1].Failed:
		return Failed
	}
	for _, run := range runs {
		if run.Succeeded {
			return Succeeded
		}
	}
	return Open
}

// EndsInFailure says whether a job's last outcome is a failure. One that was never given a run has none.
func (s *Standing) EndsInFailure(job int32) bool {
	runs, state := s.pool.Ledger.RunsOf(job), s.pool.Ledger.Jobs[job].State
	return s.OutcomeOf(job) == Failed && (runs[0].Started || runs[len(runs)-1].Failed || state == rules.Held || state.IsFinal())
}
