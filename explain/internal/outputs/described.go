package outputs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/joboutput"
)

// A name with a macro in it is tried against each file, so only this many descriptions of one folder may have one.
const maxPatterns = 16

// The command that names each stream's file.
var commands = []struct {
	name   string
	stream joboutput.Stream
}{{"error", joboutput.Stderr}, {"output", joboutput.Stdout}}

// A description is a submit description, with the DAG nodes that use it.
type description struct {
	*document.Submit
	home  string
	nodes []string
	vars  map[string]string // that the DAGs give to nodes, by node and name

	byFile map[string]string // the node that writes each, or "" if several do
	own    []*job
	listed bool
}

// descriptions is the input's submit descriptions, by the files that they name.
type descriptions struct {
	byName    map[string][]*description // where they spell the name out
	patterned map[string][]*description // by home, where it has a macro
}

func readDescriptions(files []*facts.File) descriptions {
	var given []*document.Document
	for _, file := range files {
		given = append(given, file.Documents...)
	}
	nodes, vars := map[string][]string{}, map[string]string{}
	for _, d := range given {
		if d.Kind == document.DAGFile {
			dag := document.ReadDAG(d, given)
			for _, v := range dag.Vars {
				vars[v.Node+" $("+strings.ToLower(v.Name)+")"] = strings.Trim(v.Value, `"`)
			}
			for _, node := range dag.Nodes {
				nodes[document.Base(node.Source)] = append(nodes[document.Base(node.Source)], node.Name)
			}
		}
	}
	all := descriptions{map[string][]*description{}, map[string][]*description{}}
	for _, d := range given {
		if d.Kind == document.SubmitFile {
			all.add(&description{Submit: document.ReadSubmit(d, given), home: joboutput.PathOf(d.File).Home, nodes: nodes[document.Base(d.Name)], vars: vars})
		}
	}
	return all
}

func (all descriptions) add(d *description) {
	note := func(index map[string][]*description, key string) {
		if list := index[key]; len(list) == 0 || list[len(list)-1] != d {
			index[key] = append(list, d)
		}
	}
	for _, batch := range d.Batches {
		for _, command := range commands {
			if path, ok := batch.Path(command.name); ok && !document.Reference().MatchString(document.Base(path.Text)) {
				note(all.byName, document.Base(path.Text))
			} else if ok && len(all.patterned[d.home]) < maxPatterns {
				note(all.patterned, d.home)
			}
		}
	}
}

// A claim is a description's word that a file is its job's output.
type claim struct {
	by               *description
	stream           joboutput.Stream
	cluster, process int  // -1 unless the name holds them
	exact            bool // the description could mean no other file
}

// claim returns what the one description that names a file says of it, or nil.
func (all descriptions) claim(name, home string) *claim {
	spelt := slices.DeleteFunc(slices.Clone(all.byName[document.Base(name)]), func(d *description) bool { return !isWithin(home, d.home) })
	candidates := slices.Concat(spelt, all.patterned[home])
	for folder := home; len(candidates) == 0 && folder != ""; {
		folder = parentOf(folder)
		candidates = all.patterned[folder]
	}
	var found *claim
	for _, d := range candidates[:min(len(candidates), maxPatterns)] {
		for _, command := range commands {
			cluster, process, ok := d.Names(command.name, name)
			if _, _, isLog := d.Names("log", name); !ok || isLog && slices.Contains(spelt, d) {
				continue
			}
			// A name such as $(file) would fit anything.
			if _, _, fitsAll := d.Names(command.name, "-"); fitsAll {
				continue
			}
			if found != nil && found.by != d {
				return &claim{stream: found.stream, cluster: -1, process: -1}
			}
			found = &claim{d, command.stream, cluster, process, cluster >= 0 || process >= 0 || slices.Contains(spelt, d)}
			break
		}
	}
	return found
}

// jobs returns those of the DAG nodes that use the description, or else those of the event log that it names.
func (d *description) jobs(j *jobs) []*job {
	if d.listed {
		return d.own
	}
	d.listed = true
	for _, node := range d.nodes {
		d.own = append(d.own, j.latest(j.byNode[joboutput.PathOf(node).Stem()])...)
	}
	if d.own != nil {
		return d.own
	}
	for _, batch := range d.Batches[:min(len(d.Batches), 1)] {
		path, ok := batch.Path("log")
		candidates := j.all
		if !ok {
			return nil
		} else if path.Known() {
			candidates = j.byStem[joboutput.PathOf(path.Text).Stem()]
		}
		names := map[string]bool{"": false}
		d.own = filter(candidates, func(candidate *job) bool {
			if _, asked := names[candidate.log]; !asked {
				_, _, names[candidate.log] = d.Names("log", candidate.log)
			}
			return names[candidate.log] && isWithin(candidate.path.Home, d.home)
		})
	}
	return d.own
}

// nodeOf returns the one node whose VARS give this name to its output or error, or "".
func (d *description) nodeOf(file string) string {
	const longest = 256
	if d.byFile == nil {
		d.byFile = map[string]string{}
		for _, command := range commands {
			path, _ := d.Batches[0].Path(command.name)
			for _, node := range d.nodes {
				name := document.Base(document.Reference().ReplaceAllStringFunc(path.Text[:min(len(path.Text), longest)], func(reference string) string {
					return cmp.Or(d.vars[node+" "+strings.ToLower(reference)], reference)
				}))
				if other, known := d.byFile[name]; known && other != node {
					node = ""
				}
				d.byFile[name] = node
			}
		}
	}
	return d.byFile[document.Base(file)]
}

// byClaim corrects what the output's name alone suggested.
func (t *tie) byClaim(c *claim, j *jobs) {
	if c.by == nil {
		return
	}
	own := j.preferAt(t.path.Home, c.by.jobs(j))
	switch node := j.byNode[joboutput.PathOf(c.by.nodeOf(t.Name)).Stem()]; {
	case node != nil && len(c.by.nodes) > 1:
		t.candidates, t.named = j.latest(node), true
		return
	case c.cluster >= 0:
		own = j.preferAt(t.path.Home, j.byCluster[c.cluster])
	case c.process >= 0 && own == nil:
		own = j.latest(t.byPlace(j))
	case c.process >= 0:
		own = j.latest(own)
	case own == nil || t.named && only(t.candidates) != nil && slices.Contains(own, t.candidates[0]):
		return
	}
	if t.candidates = own; c.process >= 0 {
		t.candidates = j.withProcess(c.process, own)
	}
	t.named = c.exact && (c.cluster >= 0 || c.process >= 0 || only(t.candidates) != nil)
}
