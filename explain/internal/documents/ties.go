package documents

import (
	"cmp"
	"maps"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/internal/sorting"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
)

// tie is what became of a submit description's jobs.
type tie struct {
	jobs []parser.JobID // those that its mistakes may have harmed
	fate string         // "succeeded" if all did, "failed" if any did
}

// tieJobs finds each description's jobs: those of the event log beside it that it
// alone names or, if it is the only description, of the only cluster.
func (l *logs) tieJobs(submits []*document.Submit) map[*document.Submit]tie {
	type name struct{ folder, log string }
	byName, patterned := map[name][]*document.Submit{}, map[string][]*document.Submit{}
	for _, s := range submits {
		folder := document.Folder(s.Document.File)
		if len(submits) == 1 {
			folder = "" // its log may lie anywhere
		}
		if log, _ := s.Batches[0].Path("log"); log.Known() {
			at := name{folder, document.Base(log.Text)}
			byName[at] = append(byName[at], s)
		} else if len(patterned[folder]) < maxSpellings {
			patterned[folder] = append(patterned[folder], s)
		}
	}
	own := map[*document.Submit][]*facts.Source{}
	for _, source := range l.sources {
		if source.Log != facts.Events {
			continue
		}
		folder := document.Folder(source.File)
		if len(submits) == 1 {
			folder = ""
		}
		namers := slices.Clip(byName[name{folder, document.Base(source.File)}])
		for _, s := range patterned[folder] {
			if _, _, ok := s.Names("log", source.File); ok && len(namers) < 2 {
				namers = append(namers, s)
			}
		}
		if len(namers) == 1 {
			own[namers[0]] = append(own[namers[0]], source)
		}
	}
	ties := map[*document.Submit]tie{}
	for s, sources := range own {
		ties[s] = l.lastCluster(sources, false)
	}
	if len(submits) == 1 && len(own) == 0 {
		ties[submits[0]] = l.lastCluster(l.sources, true)
	}
	return ties
}

// lastCluster ties only the last, since a file may have been submitted before in
// another form. A guess ties none if there are several.
func (l *logs) lastCluster(sources []*facts.Source, guessed bool) tie {
	clusters := l.clustersOf(sources)
	if len(clusters) == 0 || guessed && len(clusters) > 1 {
		return tie{}
	}
	return tieOf(clusters[slices.Max(slices.Collect(maps.Keys(clusters)))])
}

// tieNodes ties a description to the last jobs of the DAG nodes that use it.
func (l *logs) tieNodes(nodes []string) tie {
	if l.clusters == nil {
		l.clusters = l.clustersOf(l.sources)
	}
	all := outcomes{}
	for _, node := range nodes {
		if job := l.nodes[node]; job.Known {
			maps.Copy(all, l.clusters[job.Cluster])
		}
	}
	return tieOf(all)
}

func (l *logs) clustersOf(sources []*facts.Source) map[int32]outcomes {
	clusters := map[int32]outcomes{}
	for _, source := range sources {
		for job, outcome := range l.outcomes[source] {
			if clusters[job.Cluster] == nil {
				clusters[job.Cluster] = outcomes{}
			}
			if known := clusters[job.Cluster][job]; known != rules.Success {
				clusters[job.Cluster][job] = cmp.Or(outcome, known)
			}
		}
	}
	return clusters
}

func tieOf(jobs outcomes) tie {
	byOutcome := map[string][]parser.JobID{}
	ids := slices.Collect(maps.Keys(jobs))
	sorting.Stable(ids, func(a, b parser.JobID) int { return int(cmp.Or(a.Cluster-b.Cluster, a.Proc-b.Proc)) })
	for _, job := range ids {
		byOutcome[jobs[job]] = append(byOutcome[jobs[job]], job)
	}
	switch {
	case byOutcome[rules.Failure] != nil:
		return tie{byOutcome[rules.Failure], "failed"}
	case byOutcome[rules.Success] != nil:
		return tie{fate: "succeeded"}
	}
	return tie{jobs: byOutcome[""]}
}
