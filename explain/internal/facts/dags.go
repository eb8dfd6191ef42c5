package facts

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// DAG is what one source shows of a DAG's latest run. It is kept up line by line,
// because facts fold their repeats, and most of a large DAG's are sealed.
type DAG struct {
	Job         parser.JobID // DAGMan's own
	Outermost   parser.JobID // that of the DAG which was submitted by hand
	Files       []string
	Options     []string // to give again when it is resumed
	Rescue      string   // that the next run would use
	Runs        int      // that the source shows begin
	First, Last parser.Time
	Progress    *Progress // the last table
	Status      int       // DAGMan's own number for it, once that is not 0
	Exited      bool
	ExitStatus  int
	Nodes       []Node // in the order of their first mention
	Replaced    []Try  // of an event log, in its order

	line    int              // where the run begins
	parsed  int              // how many of Files are known only from being parsed
	option  string           // whose value comes next
	numbers map[string]int32 // of the nodes, by name
	listed  int32            // one more than the number of the node that is being described
	total   int              // for the next table; -1 if its heading is cut off
}

// Progress is DAGMan's count of its nodes.
type Progress struct{ Total, Done, Active, Failed, Line int }

// Node is the latest try of one node.
type Node struct {
	Name      string
	Job       parser.JobID // the one that failed, if one did
	Failure   *Failure
	Succeeded bool // one of its jobs did
	Saved     bool // a script has decided that it is done, whatever its jobs did
	Confirmed bool // DAGMan lists it among those that failed
}

// Try is a node's job, after which another was submitted under the same name.
type Try struct {
	Job, Next parser.JobID
	Saved     bool // as for a Node
}

// Failure is the line that says how a node failed.
type Failure struct {
	Message *rules.Message
	Text    string
	Line    int
}

const (
	nodeCost      = 150
	maxDAGFiles   = 1000
	maxDAGOptions = 20 // more than there are
)

// follow takes in what a message tells of a DAG.
func (s *openSource) follow(hit *rules.Hit, e *entry) {
	step := hit.Message.DAG
	if step == rules.DAGCounts && (len(s.DAGs) == 0 || s.DAGs[len(s.DAGs)-1].total == 0) {
		return // any row of numbers looks like that
	}
	if len(s.DAGs) == 0 || step == rules.DAGStarts {
		s.DAGs = append(s.DAGs, &DAG{First: e.Time, line: e.Line})
		s.store.spend(stubCost)
	}
	d := s.DAGs[len(s.DAGs)-1]
	switch d.Last = e.Time; step {
	case rules.DAGStarts:
		d.Job, d.Runs = parser.ParseJobID(e.value("dagman_job")), 1
	case rules.DAGReads:
		d.read(e)
	case rules.DAGTotals:
		d.total = cmp.Or(e.number("nodes_total"), d.total, -1)
	case rules.DAGCounts:
		d.count(e)
	case rules.DAGStatus:
		d.Status = e.number("dag_status")
	case rules.DAGRescues:
		d.Rescue = cmp.Or(strings.Clone(e.value("rescue_file")), d.Rescue)
	case rules.DAGExits:
		d.Job, d.Exited, d.ExitStatus = cmp.Or(e.job, d.Job), true, e.number("status")
	case rules.ListedFailed, rules.ListedJob:
		if d.listed > 0 {
			d.Nodes[d.listed-1].describe(hit, e)
		}
	default:
		s.followNode(d, hit, e)
	}
}

func (d *DAG) read(e *entry) {
	d.Outermost = cmp.Or(parser.ParseJobID(e.value("outermost_job")), d.Outermost)
	d.readOption(e)
	switch one, several, parsed := e.value("dag_file"), e.value("dag_files"), e.value("dag_parsed"); {
	case one != "":
		d.Files, d.parsed = []string{strings.Clone(one)}, 0
	case several != "":
		d.Files, d.parsed = strings.Fields(strings.Clone(several)), 0
	case parsed != "" && d.parsed == len(d.Files) && d.parsed < maxDAGFiles && !slices.Contains(d.Files, parsed):
		d.Files, d.parsed = append(d.Files, strings.Clone(parsed)), d.parsed+1
	}
}

// Some releases give DAGMan this when nobody asked for it.
const defaultOption = "-MaxIdle 1000"

func (d *DAG) readOption(e *entry) {
	given := e.value("dag_switch")
	if value := e.value("dag_value"); d.option != "" && value != "" {
		given = d.option + " " + value
	}
	if given != "" && given != defaultOption && len(d.Options) < maxDAGOptions {
		d.Options = append(d.Options, strings.Clone(given))
	}
	d.option = strings.Clone(e.value("dag_option"))
}

// OfTwoDAGs says that two lines of one source are about different DAGs, as they may be in a paste.
func OfTwoDAGs(a, b *Line) bool {
	x, y := a.dagFile(), b.dagFile()
	return a.Source == b.Source && x != "" && y != "" && x != y
}

func (l *Line) dagFile() string {
	runs := l.Source.DAGs
	if begun := sort.Search(len(runs), func(i int) bool { return runs[i].line > l.Line }); begun > 0 && runs[begun-1].Files != nil {
		return runs[begun-1].Files[0]
	}
	return ""
}

func (d *DAG) count(e *entry) {
	p := &Progress{Total: d.total, Done: e.number("nodes_done"), Failed: e.number("nodes_failed"), Line: e.Line}
	p.Active = e.number("nodes_pre") + e.number("nodes_queued") + e.number("nodes_post")
	if p.Total < 0 {
		p.Total = p.Done + p.Active + p.Failed + e.number("nodes_ready") + e.number("nodes_unready") + e.number("nodes_futile")
	}
	// A second DAGMan that refused to start has written its exit into the log of one that goes on.
	d.Progress, d.total, d.Exited = p, 0, false
}

func (s *openSource) followNode(d *DAG, hit *rules.Hit, e *entry) {
	name := rules.Get(hit.Fields, "node")
	if name == "" {
		return
	}
	number, known := d.numbers[name]
	if !known {
		if d.numbers == nil {
			d.numbers = map[string]int32{}
		}
		name, number = strings.Clone(name), int32(len(d.Nodes))
		d.numbers[name], d.Nodes = number, append(d.Nodes, Node{Name: name})
		s.store.spend(nodeCost + len(name))
	}
	switch node := &d.Nodes[number]; hit.Message.DAG {
	case rules.NodeSubmitted:
		if !node.Job.Known || node.Job.Cluster != e.job.Cluster {
			if s.Log == Events && node.Job.Known {
				d.Replaced = append(d.Replaced, Try{node.Job, e.job, node.Saved})
				s.store.spend(nodeCost)
			}
			*node = Node{Name: node.Name, Job: e.job}
		}
	case rules.NodeRetried:
		*node = Node{Name: node.Name}
	case rules.NodeSucceeded:
		if node.Job.Cluster != e.job.Cluster {
			*node = Node{Name: node.Name, Job: e.job}
		}
		node.Succeeded = true
	case rules.NodeFailed:
		node.fail(hit, e)
	case rules.NodeScripted:
		if e.number("script_status") != 0 || e.value("script_signal") != "" {
			node.fail(hit, e)
		} else if e.value("script") == "POST" {
			node.Failure, node.Saved = nil, true
		}
	case rules.NodeSkipped:
		node.Failure, node.Saved = nil, true
	case rules.NodeListed:
		d.listed = number + 1
	}
}

// fail keeps a try's first failure, from which the others follow.
func (n *Node) fail(hit *rules.Hit, e *entry) {
	if n.Failure == nil || e.job.Known && e.job.Cluster != n.Job.Cluster {
		n.Job, n.Saved, n.Failure = cmp.Or(e.job, n.Job), false, failureIn(hit, e)
	}
}

func (n *Node) describe(hit *rules.Hit, e *entry) {
	if hit.Message.DAG == rules.ListedJob {
		n.Job = cmp.Or(n.Job, parser.ParseJobID(e.value("node_job")))
		return
	}
	if n.Confirmed = true; n.Failure == nil || n.Failure.Message.DAG == rules.ListedFailed {
		n.Failure = failureIn(hit, e)
	}
}

func failureIn(hit *rules.Hit, e *entry) *Failure {
	return &Failure{hit.Message, strings.Clone(clip(e.Text)), e.Line}
}
