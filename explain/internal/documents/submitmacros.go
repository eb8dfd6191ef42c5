package documents

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/names"
)

// The macros that condor_submit and DAGMan define.
var liveMacros = []string{
	"Process", "ProcId", "JobId", "Step", "Row", "ItemIndex", "Item", "Node", "Cluster", "ClusterId", "JobListId", "Year", "Month", "Day",
	"SUBMIT_FILE", "SUBMIT_TIME", "IsLinux", "IsWindows", "DOLLAR", "Arch",
	"JOB", "RETRY", "NODE_NAME", "DAG_STATUS", "FAILED_COUNT", "DAGManJobId", "DAG_PARENT_NAMES",
}

func (c submitCheck) isDefined(name string) bool {
	isKnob := len(name) > len("file") || name == strings.ToUpper(name) // $(file), $(dir) and $(data) are the user's own
	return hasName(liveMacros, name) || hasName(c.vars, name) || isKnob && names.Knobs.Has(name) || names.Commands.Has(name) || isAttribute(name)
}

func (c submitCheck) meantMacro(name string, batch *document.Batch) string {
	own := slices.Clone(batch.Variables)
	for _, setting := range c.Settings[:min(len(c.Settings), maxSpellings)] {
		if !c.kind.Reads(setting.Name) && batch.Macros.Get(setting.Name) != nil {
			own = append(own, setting.Name)
		}
	}
	lower := strings.ToLower(name)
	for _, live := range []string{"Process", "Cluster"} {
		if len(name) >= 4 && strings.HasPrefix(strings.ToLower(live), lower) || min(names.Slips(name, live), names.Slips(name, live+"Id")) <= 2 && lower[0] == live[0]|0x20 {
			return live
		}
	}
	if meant := c.nearestOwn(name, slices.Concat(own, c.vars, []string{"ProcId", "ItemIndex"})); meant != "" {
		return meant
	}
	// A macro that is defined and never used is the other half of the slip.
	unused := slices.DeleteFunc(own, func(other string) bool {
		key := document.Key(other)
		alike := strings.Contains(key, lower) || strings.Contains(lower, key) || len(name) > 4 && names.Slips(name, other) <= 2
		return c.used[key] || c.kind.Reads(other) || isAttribute(other) || !alike && !hasName(batch.Variables, other)
	})
	if len(unused) == 1 {
		return unused[0]
	}
	return ""
}

var shellVariable = lazyRegexp(`\$\{(\w+)\}|\$([A-Za-z]+)\b(?:[^(]|$)`)

// shellVariables notes ${Process} and $Process, which condor_submit leaves as they are.
func (c submitCheck) shellVariables(setting *document.Setting, batch *document.Batch) {
	for _, found := range shellVariable().FindAllStringSubmatch(setting.Written, maxRepeats) {
		name, written := found[1]+found[2], "$"+found[2]
		if found[1] != "" {
			written = found[0]
		}
		own := batch.Macros.Get(name) != nil && !c.used[document.Key(name)] && !c.kind.Reads(name)
		if own || hasName([]string{"Process", "ProcId", "Cluster", "ClusterId"}, name) && name != strings.ToUpper(name) {
			c.note("undefined-macro", setting.Line, fieldsOf(
				"key", setting.Name, "macro", written, "meant", name, "slip", "shell",
				"corrected", withValue(setting, strings.ReplaceAll(setting.Written, written, "$("+name+")")),
			))
		}
	}
}

// varsByFile has an entry for each node's submit description, with the macros that it is given.
func varsByFile(dags []*document.DAG) map[string][]document.Var {
	byFile := map[string][]document.Var{}
	for _, dag := range dags {
		byNode := map[string][]document.Var{}
		for _, v := range dag.Vars {
			if strings.EqualFold(v.Node, "ALL_NODES") {
				v.Node = ""
			}
			byNode[v.Node] = append(byNode[v.Node], v)
		}
		for _, node := range dag.Nodes {
			file := document.Base(node.Source)
			if _, seen := byFile[file]; !seen {
				byFile[file] = slices.Clone(byNode[""][:min(len(byNode[""]), maxSpellings)])
			}
			byFile[file] = append(byFile[file], byNode[node.Name]...)
			delete(byNode, node.Name)
		}
	}
	return byFile
}

func varNames(vars []document.Var) []string {
	var all []string
	for _, v := range vars {
		if len(all) < maxSpellings && !slices.Contains(all, v.Name) {
			all = append(all, v.Name)
		}
	}
	return all
}

// unusedVars notes a name in a VARS line that is nearly one which the node's
// description uses, and which other nodes are given.
func (c submitCheck) unusedVars(vars []document.Var) {
	wanted := slices.DeleteFunc(slices.Clone(c.vars), func(name string) bool { return !c.used[document.Key(name)] })
	set := map[string]bool{}
	for _, v := range vars {
		set[v.Node+" "+v.Name] = true
	}
	for _, v := range vars {
		if c.Partial || c.used[document.Key(v.Name)] || c.kind.Reads(v.Name) || isAttribute(v.Name) || !c.maySpell() {
			continue
		}
		if meant := c.nearestOwn(v.Name, wanted); meant != "" && !set[v.Node+" "+meant] {
			c.observer.note("unread-name", v.Line, fieldsOf("key", v.Name, "meant", meant, "corrected", strings.Replace(v.Line.Text, " "+v.Name, " "+meant, 1)))
		}
	}
}
