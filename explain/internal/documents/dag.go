package documents

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/names"
)

// dags checks every DAG file that no other includes, and returns them.
func (o *observer) dags() []*document.DAG {
	dags := outermost(o.given, document.DAGFile, document.ReadDAG, func(dag *document.DAG) []*document.Document { return dag.Included })
	for _, dag := range dags {
		for _, flaw := range dag.Flaws[:min(len(dag.Flaws), maxSpellings)] {
			o.note("bad-line", flaw.Line, dagFlaw(flaw))
		}
		o.mentions(dag, o.nodes(dag))
		o.cycle(dag)
		for _, v := range dag.Vars {
			if strings.HasPrefix(strings.ToLower(v.Name), "queue") {
				o.note("bad-line", v.Line, fieldsOf("key", "VARS", "slip", "reserved", "word", v.Name))
			} else if !strings.HasPrefix(v.Value, `"`) {
				corrected := strings.Replace(v.Line.Text, v.Value, `"`+strings.Trim(v.Value, "'")+`"`, 1)
				o.note("bad-value", v.Line, fieldsOf("key", v.Name, "slip", "bare-word", "corrected", corrected))
			}
		}
	}
	return dags
}

func dagFlaw(flaw document.Flaw) fields {
	words := strings.Fields(flaw.Line.Text)
	values := fieldsOf("slip", flaw.Kind, "word", flaw.Word)
	if len(words) == 0 {
		return values
	}
	values["key"] = strings.ToUpper(words[0])
	switch comment := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); {
	case values["key"] == "CHILD" && hasName(words, "PARENT"):
		at := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "PARENT") })
		values["slip"], values["corrected"] = "order", strings.Join(slices.Concat(words[at:], words[:at]), " ")
	case flaw.Kind == document.BadLine:
		if values["meant"] = meantKeyword(words[0], document.DAGKeywords); values["meant"] != "" {
			values["corrected"] = values["meant"] + strings.TrimPrefix(flaw.Line.Text, words[0])
		}
	case flaw.Kind != document.BadOption:
	case comment > 0:
		values["slip"], values["corrected"] = "comment", strings.Join(words[:comment], " ")
	case values["key"] == "JOB" && len(words) > 3 && flaw.Word == words[3] && strings.Contains(words[3], ".") && !strings.Contains(words[2], "."):
		values["slip"], values["word"] = "space", words[1]+" "+words[2]
		values["corrected"] = strings.Join(slices.Concat(words[:1], []string{words[1] + "_" + words[2]}, words[3:]), " ")
	case values["key"] == "PARENT" && !hasName(words, "CHILD"):
		values["slip"] = "child"
		if at := slices.IndexFunc(words, func(word string) bool { return meantKeyword(word, []string{"CHILD"}) != "" }); at > 0 {
			words[at] = "CHILD"
			values["corrected"] = strings.Join(words, " ")
		} else if len(words) == 3 {
			values["corrected"] = words[0] + " " + words[1] + " CHILD " + words[2]
		}
	}
	return values
}

// meantKeyword also knows JOBS, JBO and CHILDREN.
func meantKeyword(word string, keywords []string) string {
	upper := strings.ToUpper(word)
	for _, keyword := range keywords {
		if names.Slips(upper, keyword) <= 1 || upper == keyword+"REN" {
			return keyword
		}
	}
	return names.Nearest(word, keywords)
}

// nodes notes the declarations that DAGMan refuses, and returns the first of each name.
func (o *observer) nodes(dag *document.DAG) map[string]*document.Node {
	declared := map[string]*document.Node{}
	var final *document.Node
	for _, node := range dag.Nodes {
		values, first := fieldsOf("key", node.Type, "node", node.Name), declared[node.Name]
		switch {
		case first != nil:
			values["slip"] = "repeated"
		case hasName([]string{"PARENT", "CHILD", "ALL_NODES"}, node.Name):
			values["slip"] = "reserved"
		case strings.Contains(node.Name, "+"):
			values["slip"], values["corrected"] = "plus", strings.Replace(node.Line.Text, node.Name, strings.ReplaceAll(node.Name, "+", "_"), 1)
		case node.Type == "FINAL" && final != nil:
			values["slip"], first = "second-final", final
		case node.Type == "FINAL":
			final = node
		}
		if first != nil {
			values["other_place"] = placeOf(first.Line, first.Line.Number)
		}
		if declared[node.Name] == nil {
			declared[node.Name] = node
		}
		if values["slip"] != "" {
			o.note("bad-node", node.Line, values)
		}
	}
	return declared
}

// mentions notes the names that no line declares. A line that is wrong, or is
// not at hand, may have declared any.
func (o *observer) mentions(dag *document.DAG, declared map[string]*document.Node) {
	for _, edge := range dag.Edges {
		for _, name := range slices.Concat(edge.Parents, edge.Children) {
			if node := declared[name]; node != nil && hasName([]string{"FINAL", "SERVICE", "PROVISIONER"}, node.Type) {
				o.note("bad-node", edge.Line, fieldsOf("key", node.Type, "node", name, "slip", "bound"))
			}
		}
	}
	if dag.Partial || len(declared) == 0 {
		return
	}
	told := map[string]bool{}
	for _, flaw := range dag.Flaws {
		for _, word := range strings.Fields(flaw.Line.Text) {
			told[word] = true
		}
	}
	all, left := make([]string, len(dag.Nodes)), maxRepeats
	for i, node := range dag.Nodes {
		all[i] = node.Name
	}
	for _, mention := range dag.Mentions {
		name := mention.Name
		splice, _, _ := strings.Cut(name, "+")
		if declared[name] != nil || declared[splice] != nil || told[name] || strings.EqualFold(name, "ALL_NODES") {
			continue
		}
		if left--; left < 0 {
			return
		}
		told[name] = true
		values := unknownNode(mention, all)
		if values["meant"] != "" || mention.Line.Document.Whole || len(all) > 1 {
			o.note("bad-node", mention.Line, values)
		}
	}
}

func unknownNode(mention document.Mention, all []string) fields {
	name, words := mention.Name, strings.Fields(mention.Line.Text)
	values := fieldsOf("key", strings.ToUpper(words[0]), "node", name, "slip", "unknown")
	at := slices.IndexFunc(all, func(other string) bool { return strings.EqualFold(other, name) })
	switch {
	case strings.HasPrefix(name, "#"):
		values["slip"], values["corrected"] = "comment", strings.Join(words[:max(1, slices.Index(words, name))], " ")
		return values
	case strings.Contains(name, ","):
		values["slip"], values["corrected"] = "comma", strings.Join(items(mention.Line.Text), " ")
		return values
	case at >= 0:
		values["slip"], values["meant"] = "case", all[at]
	default:
		// sim9 beside sim1 to sim8 is a missing node, not a slip of the finger.
		if meant := names.Nearest(name, all); withoutDigits(meant) != withoutDigits(name) || names.Slips(name, meant) == 0 {
			values["meant"] = meant
		}
	}
	if at := slices.Index(words[1:], name); at >= 0 && values["meant"] != "" {
		words[at+1] = values["meant"]
		values["corrected"] = strings.Join(words, " ")
	}
	return values
}

// cycle notes the line that comes last of those that form a cycle.
func (o *observer) cycle(dag *document.DAG) {
	nodes, lines := dag.Cycle()
	if len(nodes) == 0 {
		return
	}
	last := 0
	for i, line := range lines {
		if line.Number > lines[last].Number {
			last = i
		}
	}
	circle := slices.Concat(nodes[last+1:], nodes[:last+1])
	o.note("cycle", lines[last], fieldsOf("node", nodes[last], "circle", strings.Join(append(circle, circle[0]), " > ")))
}
