package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/dags"
	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// DAG is how the latest run of one DAG stands. Filters choose among DAGs and their failed nodes, and change no count.
type DAG struct {
	Name  string `json:"name"`               // of its file; "" if unknown
	File  string `json:"file"`               // the log that tells of it
	Job   string `json:"job" redact:"own"`   // DAGMan's own
	State string `json:"state" redact:"own"` // succeeded, failed, removed, unfinished or unknown
	Runs  int    `json:"runs"`               // how often the log shows DAGMan start

	Counted  bool `json:"counted"` // by DAGMan; otherwise the counts are only of the nodes that the log names
	Total    int  `json:"total"`
	Done     int  `json:"done"`
	Failed   int  `json:"failed"`
	Active   int  `json:"active"` // in the queue, or running a script
	NeverRun int  `json:"never_run"`

	FailedNodes []FailedNode `json:"failed_nodes"` // capped
	RescueFile  string       `json:"rescue_file"`
	Advice      string       `json:"advice" redact:"own"`
	Resume      string       `json:"resume" redact:"prose"` // the command, quoted for a POSIX shell
}

// FailedNode is a node whose latest try failed.
type FailedNode struct {
	Name    string `json:"name"`
	Job     string `json:"job" redact:"own"` // "" if it had none
	Article string `json:"article" redact:"own"`
	Cause   string `json:"cause" redact:"prose"`
}

// tellDAGs counts the chosen DAGs, and lists the first.
func (j *judged) tellDAGs(r *Report) {
	r.DAGs = []DAG{}
	found := dags.Find(j.pool)
	if len(found) == 0 {
		return
	}
	blame := j.newBlame()
	for _, succeeded := range []bool{false, true} {
		for _, d := range found {
			if (d.State == dags.Succeeded) != succeeded || !j.isDAGChosen(d) {
				continue
			}
			if r.Counts.DAGs++; len(r.DAGs) < maxFindings {
				r.DAGs = append(r.DAGs, j.dag(d, blame))
			}
		}
	}
}

func (j *judged) isDAGChosen(d *dags.DAG) bool {
	return j.isNodeChosen(d, parser.JobID{}) || j.hasCluster(d.Job) || slices.ContainsFunc(d.Nodes, func(n facts.Node) bool { return j.hasCluster(n.Job) })
}

// isNodeChosen goes by the node's job. One that has none goes with its DAG, and all do if DAGMan's job is named.
func (j *judged) isNodeChosen(d *dags.DAG, job parser.JobID) bool {
	view := j.view
	switch {
	case j.hasCluster(job):
		return true
	case view.NamesJobs():
		return len(view.Hosts) == 0 && j.hasCluster(d.Job)
	case view.Window.IsSet():
		return !job.Known && len(view.Hosts) == 0 && d.Last.Form != parser.NoTime && view.Overlaps(d.First, d.Last)
	}
	return len(view.Hosts) == 0
}

func (j *judged) hasCluster(id parser.JobID) bool {
	for number, end := dags.JobsOf(j.pool.Ledger, id); number < end; number++ {
		if j.view.HasJob(number) {
			return true
		}
	}
	return false
}

func (j *judged) dag(d *dags.DAG, b *blame) DAG {
	c := d.Counts
	own := DAG{
		Name: scrub(d.Name()), File: d.Source.File, Job: idOrNone(d.Job), State: d.State, Runs: d.Runs, RescueFile: scrub(d.Rescue),
		Counted: d.Progress != nil, Total: c.Total, Done: c.Done, Failed: c.Failed, Active: c.Active, NeverRun: max(0, c.Total-c.Done-c.Failed-c.Active),
		FailedNodes: []FailedNode{},
	}
	for _, node := range d.FailedNodes {
		if len(own.FailedNodes) == maxListed || !j.isNodeChosen(d, node.Job) {
			continue
		}
		if failed, who := b.explain(d, node); j.view.Who == "" || j.view.Who == who {
			own.FailedNodes = append(own.FailedNodes, failed)
		}
	}
	row, exceptions := j.pool.Set.Table("dag-state").Find(d.State), j.pool.Set.Table("dag-resume")
	if d.State == dags.Succeeded && c.Failed > 0 && d.Rescue != "" {
		row = exceptions.Find("overruled")
	} else if d.State == dags.Succeeded {
		own.RescueFile = "" // it has served
	}
	if d.Inner && row.Text != "" {
		row = exceptions.Find("inner")
	}
	if row.Text == "" || own.RescueFile != "" {
		own.Advice = row.Meaning
		own.Resume = (&writer{judged: j}).fill(row.Text, func(slot *rules.Slot) string {
			if slices.Contains(slot.Fields, "dag_options") {
				return strings.Join(d.Options, " ") // the article's own words, and numbers
			}
			return shellWords(d.Inputs())
		})
	}
	return own
}

func idOrNone(job parser.JobID) string {
	if !job.Known {
		return ""
	}
	return job.String()
}

// shellWords gives "" unless each value can be an argument.
func shellWords(values []string) string {
	words := make([]string, len(values))
	for i, value := range values {
		if words[i] = shellWord(scrub(value)); words[i] == "" {
			return ""
		}
	}
	return strings.Join(words, " ")
}

// blame finds the match that words a node's failure.
type blame struct {
	*judged
	byJob  map[int32]*writer // by its number in the ledger
	byNode map[nodeKey]*writer
}

type nodeKey struct {
	source *facts.Source
	name   string
}

func (j *judged) newBlame() *blame {
	b := &blame{j, map[int32]*writer{}, map[nodeKey]*writer{}}
	for _, cause := range j.standing.Causes {
		for i := 0; cause.Severity != standing.Note && i < len(cause.Incidents); i++ {
			root := cause.Incidents[i].Match
			root.Walk(func(m *reason.Match) {
				w, anchor := &writer{judged: j, cause: cause, match: m, room: maxVerdict}, m.Anchor()
				if m.Article != root.Article {
					if w.match = root; root.Anchor().Scope.Job != nil || root.Value("node") != m.Value("node") && root.Value("node") != "" {
						return // the root's verdict is about another job or node
					}
				}
				if job := anchor.Scope.Job; job != nil && b.byJob[job.Entry] == nil && j.standing.CauseOf(job.Entry) == cause {
					b.byJob[job.Entry] = w
				}
				if key := (nodeKey{anchor.Line.Source, m.Value("node")}); key.name != "" && (b.byNode[key] == nil || b.byNode[key].match.Anchor().Last < w.match.Anchor().Last) {
					b.byNode[key] = w
				}
			})
		}
	}
	return b
}

// explain prefers the finding about the node's job, then one about the node, then DAGMan's own words.
func (b *blame) explain(d *dags.DAG, node facts.Node) (failed FailedNode, who string) {
	failed = FailedNode{Name: scrub(node.Name), Job: idOrNone(node.Job)}
	var cause *standing.Cause
	w, l := b.byNode[nodeKey{d.Source, node.Name}], b.pool.Ledger
	for number, end := dags.JobsOf(l, node.Job); number < end; number++ {
		if own, runs := b.standing.CauseOf(number), l.RunsOf(number); l.Jobs[number].ID == node.Job && own != nil && !own.IsAdvice() && !runs[len(runs)-1].Succeeded {
			cause, w = own, b.byJob[number]
		}
	}
	var said string
	if node.Failure != nil {
		said, failed.Article = shorten(oneLine(scrub(strings.TrimSpace(node.Failure.Text))), maxValue), node.Failure.Message.Article.ID
	}
	switch {
	case w != nil:
		failed.Article, failed.Cause, who = w.match.Article.ID, w.bareVerdict(), w.match.Wording.Who
	case cause != nil: // the verdict has another job's particulars
		lead := cause.Lead()
		failed.Article, failed.Cause, who = lead.Article.ID, strings.TrimSpace(lead.Article.Title+". "+said), lead.Wording.Who
	default:
		failed.Cause, who = cmp.Or(said, "These logs do not say why."), "user"
	}
	return failed, who
}
