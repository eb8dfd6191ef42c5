package outputs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser/joboutput"
)

// How an output stands to the input's jobs. Articles see these words.
const (
	tied    = "tied"
	unclear = "unclear" // several jobs may have written it
	foreign = "foreign" // none of them did
	alone   = "alone"   // the input shows no job, or the output is DAGMan's own
)

// A number of this size in a file's name is more likely a cluster's than a process's or a sample's, as is one above the
// count of jobs.
const smallestCluster = 100

// A tie is one output with the jobs that may have written it.
type tie struct {
	*output
	stream     joboutput.Stream
	path       joboutput.Path
	numbers    []int
	candidates []*job
	named      bool // its name, or a submit description, points at them; otherwise only its place does
	contested  bool // another output has as good a claim to them
}

func newTie(o *output) *tie {
	t := &tie{output: o, stream: o.Stream, path: joboutput.PathOf(o.file.Name)}
	if o.Name != o.file.Name { // it is part of a mail
		t.path.Words = joboutput.PathOf(o.Name).Words
	}
	for _, digits := range t.path.Numbers() {
		if n, err := strconv.Atoi(digits); err == nil {
			t.numbers = append(t.numbers, n)
		}
	}
	return t
}

// byName tries what the output's name has in common with a job, the surest first.
func (t *tie) byName(j *jobs) {
	home := t.path.Home
	sameStem := j.near(home, j.byStem[t.path.Stem()])
	t.named = true
	if only(sameStem) != nil {
		t.candidates = sameStem
		return
	}
	if t.candidates = j.latest(j.preferAt(home, j.ofNode(t.path.Words))); t.candidates != nil {
		return
	}
	if t.candidates = j.preferAt(home, j.withID(t.numbers)); t.candidates != nil {
		return
	}
	if t.candidates = j.latest(sameStem); t.candidates != nil {
		return
	}
	for i, n := range t.numbers {
		if cluster := j.preferAt(home, j.byCluster[n]); cluster != nil && (n >= smallestCluster || only(cluster) != nil && (len(j.all) == len(cluster) || len(j.all) < n)) {
			if i == len(t.numbers)-1 { // otherwise it names a process that the logs lack
				t.candidates = cluster
			}
			return
		}
	}
	// A log of the same family has another number, or none and so the number here is an id.
	if family := j.near(home, j.byFamily[t.path.Family()]); len(t.numbers) > 0 && len(family) > 0 {
		if len(t.numbers) == 1 && t.numbers[0] < smallestCluster && family[0].path.Stem() == t.path.Family() || len(j.latest(family)) > smallestCluster {
			t.candidates, t.named = j.latest(family), false
		}
		return
	}
	t.named = len(t.numbers) > 1 && t.numbers[len(t.numbers)-2] >= smallestCluster && t.numbers[len(t.numbers)-1] < smallestCluster
	if !t.named {
		t.candidates = t.byPlace(j)
	}
}

func (t *tie) byPlace(j *jobs) []*job {
	if beside := j.byHome[t.path.Home]; beside != nil {
		return beside
	}
	return j.near(t.path.Home, j.all)
}

// A slot is one stream of one job, which only one output can fill.
type slot struct {
	job    *job
	stream joboutput.Stream
}

// narrow settles the outputs that only their place points at. Each goes to a job that has none yet, and only if no other
// output could as well.
func narrow(ties []*tie) {
	taken := map[slot]bool{}
	type rivalry struct {
		first  *job
		stream joboutput.Stream
	}
	rivals := map[rivalry][]*tie{}
	for _, t := range ties {
		if j := only(t.candidates); j != nil && t.named {
			taken[slot{j, t.stream}] = true
		} else if len(t.candidates) > 0 {
			key := rivalry{t.candidates[0], t.stream}
			rivals[key] = append(rivals[key], t)
		}
	}
	for key, group := range rivals {
		free := filter(group[0].candidates, func(j *job) bool { return !taken[slot{j, key.stream}] })
		failed := filter(free, func(j *job) bool { return j.outcome == rules.Failure })
		byProcess := numberedByProcess(group, free)
		// Of several parts of one mail, or several files, one may stand out by ending in an error.
		speaking := slices.DeleteFunc(slices.Clone(group), func(t *tie) bool { return len(group) > 1 && t.ending.fault.hits == nil })
		inTurn := takeTurns(group, free)
		for i, t := range group {
			switch {
			case byProcess != nil:
				t.candidates = byProcess[t.serial()]
			case inTurn:
				t.candidates = free[i : i+1]
			case len(group) == len(free) && len(speaking) == 1 && speaking[0] == t && only(failed) != nil:
				t.candidates = failed
			case t.named && len(group) > 1:
			case len(speaking) != 1 || speaking[0] != t || len(group) > 1 && t.Name != "":
				t.candidates, t.contested = free, true
			case only(failed) != nil && (t.ending.fault.hits != nil || t.ending.complains):
				t.candidates = failed
			default:
				t.candidates = free
			}
		}
	}
}

// takeTurns says that a mail gives as many jobs as outputs of one name, and gives them in pairs: log, output, log, output,
// or the other way round.
func takeTurns(group []*tie, candidates []*job) bool {
	if len(group) < 2 || len(group) != len(candidates) {
		return false
	}
	var logFirst, outputFirst []int
	for i, t := range group {
		j, line := candidates[i], t.ending.quotation.first
		if t.Name != group[0].Name || j.log != t.file.Name || j.line == 0 || line == 0 {
			return false
		}
		logFirst, outputFirst = append(logFirst, j.line, line), append(outputFirst, line, j.line)
	}
	return slices.IsSorted(logFirst) || slices.IsSorted(outputFirst)
}

// serial is the last number in the output's name, or else in its folder's, as with initialdir = run$(Process). It may be -1.
func (t *tie) serial() int {
	if len(t.numbers) > 0 {
		return t.numbers[len(t.numbers)-1]
	}
	home := t.path.Home
	if n, err := strconv.Atoi(home[len(strings.TrimRight(home, "0123456789")):]); err == nil && home != t.candidates[0].path.Home {
		return n
	}
	return -1
}

// numberedByProcess maps the outputs' serial numbers to the jobs of one cluster, if that is what the numbers are.
// They might count samples from 1 instead, so they must begin with 0, or else each point at a job that failed.
func numberedByProcess(group []*tie, candidates []*job) map[int][]*job {
	byProcess := map[int][]*job{}
	for _, j := range candidates {
		if j.id.Cluster != candidates[0].id.Cluster {
			return nil
		}
		byProcess[int(j.id.Proc)] = append(byProcess[int(j.id.Proc)], j)
	}
	fromZero, allFailed := false, true
	for _, t := range group {
		n := t.serial()
		if n < 0 || t.path.Family() != group[0].path.Family() {
			return nil
		}
		fromZero = fromZero || n == 0
		allFailed = allFailed && byProcess[n] != nil && byProcess[n][0].outcome == rules.Failure
	}
	if !fromZero && !allFailed {
		return nil
	}
	return byProcess
}

// standing returns how the output stands to the jobs, and its job if it has one.
func (t *tie) standing(j *jobs) (string, *job) {
	switch {
	case len(j.all) == 0 || joboutput.OfDAGMan(t.file.Name):
		return alone, nil
	case len(t.candidates) == 0:
		return foreign, nil
	case t.contested || only(t.candidates) == nil:
		return unclear, nil
	}
	return tied, t.candidates[0]
}
