package standing

import (
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// The statuses beside Problem and Recovered.
const (
	Healthy      = "healthy"
	Inconclusive = "inconclusive"
)

// Doubts are what stands in the way of an all-clear.
type Doubts struct {
	Unread      bool // some input was skipped or cut
	Unexplained bool // an alarming line is accounted for by no cause
	Unknown     bool // nothing that was chosen is recognised

	// The jobs, by their numbers in the ledger, that have neither finished nor
	// are running, though no cause says why.
	Waiting, Held, Untold []int32
	QueueWaits            bool // a summary of the queue shows idle jobs
	NothingRan            bool // no job is seen to have run, which would show the pool at work
}

// Unsettled finds the doubts about the chosen jobs.
func (s *Standing) Unsettled(view *View) (d Doubts) {
	for number := range int32(len(s.fates)) {
		if cause := s.CauseOf(number); cause != nil && cause.Severity == Problem || !view.HasJob(number) {
			continue
		}
		runs := s.pool.Ledger.RunsOf(number)
		switch state := s.pool.Ledger.Jobs[number].State; {
		case state == rules.Running || state.IsFinal() || runs[len(runs)-1].Succeeded || s.isExcused(number):
		case state == rules.Idle:
			d.Waiting = append(d.Waiting, number)
		case state == rules.Held:
			d.Held = append(d.Held, number)
		default:
			d.Untold = append(d.Untold, number)
		}
	}
	d.QueueWaits = !slices.ContainsFunc(s.Causes, func(c *Cause) bool { return !c.IsAdvice() }) && !view.IsSet() && s.queueWaits()
	d.NothingRan = !slices.ContainsFunc(s.pool.Ledger.Runs, func(run ledger.Run) bool { return run.Started })
	return d
}

// isExcused says that a note tells why the job does not run, as when its owner has held it.
func (s *Standing) isExcused(job int32) bool {
	cause := s.CauseOf(job)
	return cause != nil && cause.Severity == Note && s.pool.Ledger.Jobs[job].State != rules.Idle
}

func (s *Standing) queueWaits() bool {
	for _, log := range s.pool.Sources {
		if log.Log == facts.Output && slices.ContainsFunc(log.Tracks, func(t *facts.Track) bool { return t.Ambient && t.State == rules.Idle }) {
			return true
		}
	}
	return false
}

// Status sums up the causes. "Healthy" is a claim too, and needs more than the absence of any.
func Status(causes []*Cause, d Doubts) string {
	has := func(severity string) bool {
		return slices.ContainsFunc(causes, func(c *Cause) bool { return c.Severity == severity })
	}
	switch {
	case has(Problem):
		return Problem
	case d.Unread || d.Unexplained || d.Unknown || len(d.Held) > 0:
		return Inconclusive
	case has(Recovered):
		return Recovered
	case len(d.Waiting)+len(d.Untold) > 0 || d.QueueWaits || slices.ContainsFunc(causes, d.leavesOpen):
		return Inconclusive
	}
	return Healthy
}

// leavesOpen says that a note only tells what a line means, or that it may be harmless.
func (d Doubts) leavesOpen(note *Cause) bool {
	lead := note.Lead()
	return lead.Article.Rule.Depth == rules.Lookup || lead.Wording.Confidence == "possible" && d.NothingRan
}
