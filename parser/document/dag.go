package document

import (
	"slices"
	"strings"
)

// DAG is a DAG file with those that it includes.
type DAG struct {
	Document *Document
	Nodes    []*Node // with splices and any repeats, in order
	Edges    []Edge
	Mentions []Mention // of nodes, outside their declarations
	Inline   []*Submit
	Vars     []Var
	Flaws    []Flaw
	Included []*Document
	Partial  bool // an include is not at hand, or lines were left out

	given []*Document
}

// Node is one declaration.
type Node struct {
	Line   *Line
	Type   string // JOB, FINAL, SPLICE and so on
	Name   string
	Source string // its submit description or DAG file
	Folder string
}

// Edge is one PARENT line: every child waits for every parent.
type Edge struct {
	Line              *Line
	Parents, Children []string
}

// Mention is a node's name on a line that does not declare it.
type Mention struct {
	Line *Line
	Name string
}

// Var is one macro that a VARS line sets.
type Var struct {
	Line              *Line
	Node, Name, Value string // the value with its quotes
}

// ReadDAG reads a DAG file. Its includes are sought among the given documents.
func ReadDAG(document *Document, given []*Document) *DAG {
	d := &DAG{Document: document, given: given}
	d.read(document, 0)
	return d
}

func (d *DAG) read(document *Document, depth int) {
	d.Partial = d.Partial || document.Elided
	for _, line := range document.Lines {
		if line.IsComment() {
			continue
		}
		text := line.Text
		if _, options, found := strings.Cut(line.Closing, " "); found {
			text += " " + options
		}
		command, unexpected := parseDAGCommand(text)
		switch {
		case line.Opens && line.Closing == "":
			d.Flaws, d.Partial = append(d.Flaws, Flaw{Line: line, Kind: Unclosed}), true
		case command != nil:
			d.apply(line, command, depth)
		case dagKeyword(firstWord(text)) == "":
			d.Flaws = append(d.Flaws, Flaw{Line: line, Kind: BadLine, Word: unexpected})
		default:
			d.Flaws = append(d.Flaws, Flaw{Line: line, Kind: BadOption, Word: unexpected})
		}
	}
}

var varsPair = lazyRegexp(`^([^\s="']+)\s*=\s*("(?:\\.|[^"\\])*"|'[^']*'|[^\s"]+)\s*`)

func (d *DAG) apply(line *Line, command *dagCommand, depth int) {
	if line.Body != nil {
		d.Inline = append(d.Inline, readSubmit(line.Document, line.Body, nil))
	}
	switch {
	case command.Node != nil:
		n := command.Node
		d.Nodes = append(d.Nodes, &Node{line, dagKeyword(firstWord(line.Text)), n.Name, strings.Trim(n.Source, `"`), strings.Trim(n.Folder, `"`)})
	case command.Edges != nil:
		d.Edges = append(d.Edges, Edge{line, command.Edges.Parents, command.Edges.Children})
		for _, name := range slices.Concat(command.Edges.Parents, command.Edges.Children) {
			d.Mentions = append(d.Mentions, Mention{line, name})
		}
	case command.Vars != nil:
		d.Mentions = append(d.Mentions, Mention{line, command.Vars.Node})
		for rest := strings.Join(command.Vars.Pairs, " "); rest != ""; {
			found := varsPair().FindStringSubmatch(rest)
			if found == nil {
				d.Flaws = append(d.Flaws, Flaw{Line: line, Kind: BadOption, Word: strings.Split(rest, " ")[0]})
				break
			}
			d.Vars, rest = append(d.Vars, Var{line, command.Vars.Node, found[1], found[2]}), rest[len(found[0]):]
		}
	case command.About != nil:
		d.Mentions = append(d.Mentions, Mention{line, command.About.Node})
	case command.Include != "":
		included := line.Document.Named(strings.Trim(command.Include, `"`), DAGFile, d.given)
		if included == nil || included == d.Document || depth == maxIncludeDepth || slices.Contains(d.Included, included) {
			d.Partial = true
			return
		}
		d.Included = append(d.Included, included)
		d.read(included, depth+1)
	}
}

// Cycle finds nodes that wait for each other. It returns them in order, with the
// PARENT line that leads from each to the next, or nothing.
func (d *DAG) Cycle() (nodes []string, lines []*Line) {
	leaving := map[string][]*Edge{}
	for i := range d.Edges {
		for _, parent := range d.Edges[i].Parents {
			leaving[parent] = append(leaving[parent], &d.Edges[i])
		}
	}
	// Marking lines as well as nodes keeps a line of many parents and children linear.
	cleared, onPath := map[*Edge]bool{}, map[string]int{}
	// The path is a slice, since a long chain would overflow WebAssembly's call stack.
	type step struct {
		node        string
		edge, child int // the next to try
	}
	var path []step
	enter := func(node string) {
		path = append(path, step{node: node})
		onPath[node] = len(path)
	}
	for _, first := range d.Edges {
		for _, parent := range first.Parents {
			for enter(parent); len(path) > 0; {
				switch at, edges := &path[len(path)-1], leaving[path[len(path)-1].node]; {
				case at.edge == len(edges):
					delete(onPath, at.node)
					delete(leaving, at.node)
					path = path[:len(path)-1]
				case cleared[edges[at.edge]] || at.child == len(edges[at.edge].Children):
					cleared[edges[at.edge]], at.edge, at.child = true, at.edge+1, 0
				case onPath[edges[at.edge].Children[at.child]] == 0:
					at.child++
					enter(edges[at.edge].Children[at.child-1])
				default:
					for _, s := range path[onPath[edges[at.edge].Children[at.child]]-1:] {
						nodes, lines = append(nodes, s.node), append(lines, leaving[s.node][s.edge].Line)
					}
					return nodes, lines
				}
			}
		}
	}
	return nil, nil
}
