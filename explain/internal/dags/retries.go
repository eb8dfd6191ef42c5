package dags

import (
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/parser"
)

// Any event log but a nodes.log may serve several DAGs whose nodes are named alike.
// There, only a job submitted within this many seconds of another's end is taken for its retry.
const retryWait = 120

// Jobs is a set of the ledger's jobs.
type Jobs map[int32]bool

// HasAll says whether it has a job and all its twins.
func (jobs Jobs) HasAll(job *scopes.Job) bool {
	all := job != nil && jobs[job.Entry]
	for i := 0; all && i < len(job.Twins); i++ {
		all = jobs[job.Twins[i]]
	}
	return all
}

// Redeemed lists the jobs whose failure no longer matters, as far as event logs
// tell: a retry of their node succeeded, or its POST script did.
func Redeemed(pool *scopes.Pool) Jobs {
	jobs := Jobs{}
	for _, log := range pool.Sources {
		for _, part := range log.Parts {
			if log.Log == facts.Events && len(part.DAGs) > 0 {
				jobs.addTries(pool.Ledger, part)
			}
		}
	}
	return jobs
}

func (jobs Jobs) addTries(l *ledger.Ledger, source *facts.Source) {
	d, over := source.DAGs[0], map[int32]bool{} // by cluster: its node got done
	// A try depends on the next, so the latest go first.
	for i := len(d.Replaced) + len(d.Nodes) - 1; i >= 0; i-- {
		var try facts.Try
		if i < len(d.Replaced) {
			try = d.Replaced[i]
		} else {
			node := &d.Nodes[i-len(d.Replaced)]
			try.Job, try.Saved = node.Job, node.Saved
		}
		_, _, over[try.Job.Cluster] = outcomeOf(l, try.Job)
		for number, end := JobsOf(l, try.Job); number < end; number++ {
			if try.Saved || over[try.Next.Cluster] && isRetry(l, source, number, try.Next) {
				jobs[number], over[try.Job.Cluster] = true, true
			}
		}
	}
}

// isRetry says that the next job under a node's name is the same DAG's.
func isRetry(l *ledger.Ledger, source *facts.Source, number int32, retry parser.JobID) bool {
	from, to := JobsOf(l, retry)
	if from == to {
		return false
	}
	earlier, next := &l.Jobs[number], &l.Jobs[from]
	wait := next.Queued.Seconds - earlier.Since.Seconds
	return earlier.AccessPoint == next.AccessPoint &&
		(strings.HasSuffix(source.Path(), nodesLog) || earlier.State.IsFinal() && 0 <= wait && wait <= retryWait)
}
