package outputs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/joboutput"
)

// A job is one job as one event log shows it, or as the other logs do if no event log has it.
type job struct {
	id      parser.JobID
	log     string // the event log's file
	path    joboutput.Path
	outcome string // of its last run that has one
	line    int    // where its log first tells of it
}

// jobs is the input's jobs, by everything that an output's name may have in common with one.
type jobs struct {
	all       []*job
	byID      map[parser.JobID][]*job
	byCluster map[int][]*job
	byNode    map[string][]*job
	byStem    map[string][]*job
	byHome    map[string][]*job
	byFamily  map[string][]*job

	aboveLogs map[string]bool // each home, and the folders above it
	answers   map[question][]*job
}

func listJobs(files []*facts.File) *jobs {
	j := &jobs{
		byID: map[parser.JobID][]*job{}, byCluster: map[int][]*job{}, byNode: map[string][]*job{},
		byStem: map[string][]*job{}, byHome: map[string][]*job{}, byFamily: map[string][]*job{},
		aboveLogs: map[string]bool{}, answers: map[question][]*job{},
	}
	for _, events := range []bool{true, false} {
		for _, file := range files {
			for _, source := range file.Sources {
				if (source.Log == facts.Events) == events {
					j.addSource(source)
				}
			}
		}
	}
	return j
}

func (j *jobs) addSource(source *facts.Source) {
	model := job{}
	if source.Log == facts.Events {
		model.log, model.path = source.File, joboutput.PathOf(source.File)
		for folder := model.path.Home; folder != ""; folder = parentOf(folder) {
			j.aboveLogs[folder] = true
		}
	}
	stem, family := model.path.Stem(), model.path.Family()
	for track := range source.AllTracks() {
		if !track.Job.Known {
			continue
		}
		known := j.byID[track.Job]
		at := slices.IndexFunc(known, func(other *job) bool { return other.log == model.log || model.log == "" })
		if at < 0 {
			added := model
			added.id, at, known = track.Job, len(known), append(known, &added)
			j.all, j.byID[added.id] = append(j.all, &added), known
			j.byCluster[int(added.id.Cluster)] = append(j.byCluster[int(added.id.Cluster)], &added)
			if added.log != "" {
				j.byHome[added.path.Home] = append(j.byHome[added.path.Home], &added)
				j.byStem[stem], j.byFamily[family] = append(j.byStem[stem], &added), append(j.byFamily[family], &added)
			}
		}
		if known[at].log == model.log {
			known[at].outcome = cmp.Or(track.Outcome, known[at].outcome)
			if len(track.Facts) > 0 {
				known[at].line = cmp.Or(known[at].line, track.Facts[0].Line.Line)
			}
		}
		for _, fact := range track.Facts {
			if node := rules.Get(fact.Fields, "node"); node != "" {
				key := joboutput.PathOf(node).Stem()
				if list := j.byNode[key]; len(list) == 0 || list[len(list)-1] != known[at] {
					j.byNode[key] = append(list, known[at])
				}
				break
			}
		}
	}
}

// withID finds the jobs whose cluster and process stand side by side among a name's numbers.
func (j *jobs) withID(numbers []int) []*job {
	for i := len(numbers) - 2; i >= 0; i-- {
		if found := j.byID[parser.ParseJobID(strconv.Itoa(numbers[i])+"."+strconv.Itoa(numbers[i+1]))]; found != nil {
			return found
		}
	}
	return nil
}

// ofNode finds the jobs of the DAG node with the longest name that the words hold.
func (j *jobs) ofNode(words []string) []*job {
	const longest = 12
	for size := min(len(words), longest); size > 0; size-- {
		for start := 0; start+size <= min(len(words), longest); start++ {
			// A node's name with more numbers after it may as well be that of another node.
			rest := words[start+size:]
			if found := j.byNode[strings.Join(words[start:start+size], ".")]; found != nil && (len(rest) == 0 || strings.Trim(rest[0], "0123456789") != "") {
				return found
			}
		}
	}
	return nil
}
