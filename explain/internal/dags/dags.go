// Package dags works out how each DAG stands, from its dagman.out or else from its nodes' events.
package dags

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// The states of a DAG, which are codes of the table dag-state.
const (
	Succeeded  = "succeeded"
	Failed     = "failed"
	Removed    = "removed"
	Unfinished = "unfinished"
	Unknown    = "unknown"
)

// DAGMan names its files after the DAG's.
const (
	ownLog   = ".dagman.out"
	nodesLog = ".nodes.log"
)

// DAG is the latest run of one DAG.
type DAG struct {
	facts.DAG
	Source      *facts.Source
	State       string
	Counts      facts.Progress // of the nodes that were seen, if there is no table
	FailedNodes []facts.Node
	Inner       bool // it is a node of another DAG
}

// Find lists the DAGs. An event log makes one only if no other log tells of its nodes.
func Find(pool *scopes.Pool) []*DAG {
	var found, ofEvents []*DAG
	for _, log := range pool.Sources {
		for _, part := range log.Parts {
			if log.Log != facts.Events {
				found = append(found, latestRuns(part)...)
			} else if len(part.DAGs) > 0 {
				ofEvents = append(ofEvents, &DAG{DAG: *part.DAGs[0], Source: part})
			}
		}
	}
	found = addUntold(found, ofEvents)
	for _, d := range found {
		d.judge(pool.Ledger)
	}
	markInner(found)
	// A few lines about a node that has not failed tell nothing of its DAG.
	return slices.DeleteFunc(found, func(d *DAG) bool {
		return d.Progress == nil && d.Counts.Failed == 0 && d.Rescue == "" && (d.Counts.Total == 0 || d.Name() == "")
	})
}

// markInner goes by what a DAG's log says, and else by DAGMan's job being a node of another.
func markInner(found []*DAG) {
	ofNodes := map[int32]bool{}
	for _, d := range found {
		for i := range d.Nodes {
			ofNodes[d.Nodes[i].Job.Cluster] = true
		}
	}
	for _, d := range found {
		d.Inner = d.Job.Known && (d.Outermost.Known && d.Outermost.Cluster != d.Job.Cluster || !d.Outermost.Known && ofNodes[d.Job.Cluster])
	}
}

// latestRuns goes by the DAG's files, since a paste may hold the logs of several.
func latestRuns(source *facts.Source) (runs []*DAG) {
	for _, run := range source.DAGs {
		own := &DAG{DAG: *run, Source: source}
		if n := len(runs) - 1; n >= 0 && (own.Files == nil || runs[n].Files == nil || slices.Equal(own.Files, runs[n].Files)) {
			if own.Runs += runs[n].Runs; own.Files == nil {
				own.Files = runs[n].Files
			}
			runs = runs[:n]
		}
		runs = append(runs, own)
	}
	return runs
}

func addUntold(found, ofEvents []*DAG) []*DAG {
	if len(ofEvents) == 0 {
		return found
	}
	type try struct {
		node    string
		cluster int32
	}
	paths, tries := map[string]bool{}, map[try]bool{}
	for _, d := range found {
		paths[strings.TrimSuffix(d.Source.Path(), ownLog)+nodesLog] = true
		for _, node := range d.Nodes {
			tries[try{node.Name, node.Job.Cluster}] = true
		}
	}
	var nameless *DAG
	for _, d := range ofEvents {
		switch {
		case paths[d.Source.Path()] || slices.ContainsFunc(d.Nodes, func(n facts.Node) bool { return tries[try{n.Name, n.Job.Cluster}] }):
		case strings.HasSuffix(d.Source.Path(), nodesLog):
			found = append(found, d)
		case nameless == nil:
			nameless, d.Nodes = d, slices.Clone(d.Nodes)
		default: // each node may have a log of its own
			nameless.Nodes = append(nameless.Nodes, d.Nodes...)
		}
	}
	if len(found) == 0 && nameless != nil {
		nameless.Nodes = latestTries(nameless.Nodes)
		return []*DAG{nameless}
	}
	return found
}

func latestTries(nodes []facts.Node) (latest []facts.Node) {
	places := map[string]int32{}
	for _, node := range nodes {
		if at, known := places[node.Name]; !known {
			places[node.Name], latest = int32(len(latest)), append(latest, node)
		} else if node.Job.Cluster > latest[at].Job.Cluster {
			latest[at] = node
		}
	}
	return latest
}

// Name is the DAG's first file, as far as the log or its own name tells.
func (d *DAG) Name() string {
	if len(d.Files) > 0 {
		return d.Files[0]
	}
	path := d.Source.Path()
	for _, ending := range []string{ownLog, nodesLog} {
		if name, found := strings.CutSuffix(path[strings.LastIndexAny(path, `/\!`)+1:], ending); found {
			return name
		}
	}
	return ""
}

// Inputs are the files to submit again, if they are known.
func (d *DAG) Inputs() []string {
	if at := strings.LastIndex(d.Rescue, ".rescue"); d.Files == nil && at > 0 && !strings.HasSuffix(d.Rescue[:at], "_multi") {
		return []string{d.Rescue[:at]}
	}
	if strings.Contains(d.Rescue, "_multi.rescue") && len(d.Files) == 1 {
		return nil // the lines that name the others are cut off
	}
	return d.Files
}

func (d *DAG) judge(l *ledger.Ledger) {
	for _, node := range d.Nodes {
		failed, done := node.Failure != nil, node.Succeeded || node.Saved
		if d.Source.Log == facts.Events && !failed && !done {
			node.Job, failed, done = outcomeOf(l, node.Job)
		}
		switch d.Counts.Total++; {
		case failed && !d.isOverruled(node):
			d.FailedNodes = append(d.FailedNodes, node)
		case done:
			d.Counts.Done++
		}
	}
	// DAGMan's own list leaves out the nodes whose jobs it removed, and those that do not count.
	confirmed := slices.DeleteFunc(slices.Clone(d.FailedNodes), func(n facts.Node) bool { return !n.Confirmed })
	if len(confirmed) > 0 && (d.Progress == nil && d.Exited || d.Progress != nil && len(confirmed) >= d.Progress.Failed) {
		d.FailedNodes = confirmed
	}
	// Without a table, all the nodes that are left are taken for unfinished.
	if d.Counts.Active = d.Counts.Total; d.Progress != nil {
		d.Counts = *d.Progress
	}
	d.Counts.Failed = max(d.Counts.Failed, len(d.FailedNodes))
	d.Counts.Active = max(0, min(d.Counts.Active, d.Counts.Total-d.Counts.Done-d.Counts.Failed))
	d.State = d.state()
}

// isOverruled says that DAGMan has since counted no failure, as while a POST script or a retry is to come.
func (d *DAG) isOverruled(node facts.Node) bool {
	return d.Progress != nil && d.Progress.Failed == 0 && !node.Confirmed && d.Progress.Line > node.Failure.Line
}

func (d *DAG) state() string {
	const exitToRestart, statusRemoved = 3, 4
	switch {
	case d.Source.Log == facts.Events:
		return Unknown
	case d.Status == statusRemoved:
		return Removed
	case d.Exited && d.ExitStatus == 0, !d.Exited && d.Progress != nil && d.Counts.Done == d.Counts.Total:
		return Succeeded
	case d.Exited && d.ExitStatus != exitToRestart, slices.ContainsFunc(d.FailedNodes, func(n facts.Node) bool { return n.Confirmed }):
		return Failed
	}
	return Unfinished
}

// outcomeOf says how the cluster of a node's job went, and gives the job that failed.
func outcomeOf(l *ledger.Ledger, id parser.JobID) (job parser.JobID, failed, done bool) {
	from, to := JobsOf(l, id)
	done = from < to
	for number := from; number < to; number++ {
		runs := l.RunsOf(number)
		last, state := &runs[len(runs)-1], l.Jobs[number].State
		switch {
		case state == rules.Done && last.Failed:
			return l.Jobs[number].ID, true, false
		case state == rules.Removed: // perhaps because another has failed
			job, failed = cmp.Or(job, l.Jobs[number].ID), true
		}
		done = done && last.Succeeded
	}
	return cmp.Or(job, id), failed, done && !failed
}

// JobsOf gives the range of the ledger that holds a job's cluster.
func JobsOf(l *ledger.Ledger, id parser.JobID) (from, to int32) {
	if !id.Known {
		return 0, 0
	}
	from = int32(sort.Search(len(l.Jobs), func(i int) bool { return l.Jobs[i].ID.Cluster >= id.Cluster }))
	return from, int32(sort.Search(len(l.Jobs), func(i int) bool { return l.Jobs[i].ID.Cluster > id.Cluster }))
}
