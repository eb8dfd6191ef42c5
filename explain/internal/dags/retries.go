package dags

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
)

// Any event log but a nodes.log may serve several DAGs whose nodes are named alike.
// There, only a job submitted within this many seconds of another's end is taken for its retry.
const retryWait = 120

// Jobs is a set of the ledger's jobs.
type Jobs map[int32]bool

// HasAll says whether it has a job and all its twins.
func (jobs Jobs) HasAll(job *scopes.Job) bool {
	return job != nil && jobs[job.Entry] && !slices.ContainsFunc(job.Twins, func(twin int32) bool { return !jobs[twin] })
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
	add := func(try facts.Try) {
		_, _, over[try.Job.Cluster] = outcomeOf(l, try.Job)
		for number, end := JobsOf(l, try.Job); number < end; number++ {
			if try.Saved || over[try.Next.Cluster] && isRetry(l, source, number, try) {
				jobs[number], over[try.Job.Cluster] = true, true
			}
		}
	}
	for _, node := range d.Nodes {
		add(facts.Try{Node: node})
	}
	for _, try := range slices.Backward(d.Replaced) {
		add(try)
	}
}

// isRetry says that the job after a try is the same DAG's.
func isRetry(l *ledger.Ledger, source *facts.Source, number int32, try facts.Try) bool {
	from, to := JobsOf(l, try.Next)
	if from == to {
		return false
	}
	earlier, next := &l.Jobs[number], &l.Jobs[from]
	wait := next.Queued.Seconds - earlier.Since.Seconds
	return earlier.AccessPoint == next.AccessPoint &&
		(strings.HasSuffix(source.Path(), nodesLog) || earlier.State.IsFinal() && 0 <= wait && wait <= retryWait)
}
