package documents

import (
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/names"
)

func hasName(list []string, name string) bool {
	return slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(other, name) })
}

type submitCheck struct {
	*check
	submit *document.Submit
	vars   []string // that a DAG gives it
	isNode bool
}

func (o *observer) submits(dags []*document.DAG) {
	submits := outermost(o.given, document.SubmitFile, document.ReadSubmit, func(s *document.Submit) []*document.Document { return s.Included })
	vars, ties, nodes := varsByFile(dags), o.logs.tieJobs(submits), map[string][]string{}
	for _, dag := range dags {
		for _, node := range dag.Nodes {
			nodes[document.Base(node.Source)] = append(nodes[document.Base(node.Source)], node.Name)
		}
	}
	for _, s := range submits {
		own, isNode := vars[document.Base(s.Document.Name)]
		c := submitCheck{o.newCheck(document.SubmitFile, &s.Reading, s.Document), s, varNames(own), isNode}
		if c.tie = ties[s]; isNode && len(o.logs.nodes) > 0 {
			c.tie = o.logs.tieNodes(nodes[document.Base(s.Document.Name)])
		}
		c.run()
		c.unusedVars(own)
	}
	for _, dag := range dags {
		shared, given := o.newCheck(document.SubmitFile, &document.Reading{Included: dag.Included}, dag.Document), varNames(dag.Vars)
		for _, s := range dag.Inline {
			shared.Reading = &s.Reading
			submitCheck{shared, s, given, true}.run()
		}
	}
}

func (c submitCheck) run() {
	c.flaws()
	for _, setting := range c.Settings {
		c.swallowed(setting)
		if c.submit.Queues > 0 && setting.Batch == c.submit.Queues {
			c.afterQueue(setting)
			continue
		}
		c.unread(setting)
		if batches := c.submit.Batches; !c.endless && setting.Batch < len(batches) && batches[setting.Batch].Macros.Get(setting.Name) == setting {
			c.inForce(setting)
		}
	}
	last := c.submit.Document.Lines[len(c.submit.Document.Lines)-1]
	if c.submit.Queues == 0 && len(c.Flaws) == 0 && !c.Partial && !c.isNode && c.submit.Document.Whole && c.Macros.Get("executable") != nil {
		c.note("no-queue", last, fields{})
	}
	c.missingImage()
}

// missingImage notes a universe of containers whose image no line names.
func (c submitCheck) missingImage() {
	first := c.submit.Batches[0]
	universe := strings.ToLower(first.Macros.Expand("$(universe)").Text)
	if universe != "docker" && universe != "container" || first.Line == nil || len(c.Flaws) > 0 || c.Partial || c.isNode || !c.submit.Document.Whole {
		return
	}
	isImage := func(name string) bool { return strings.HasSuffix(strings.ToLower(name), "image") }
	// A command that is misspelt has a finding of its own.
	mayName := func(s *document.Setting) bool { return c.faulted[s.Line] || isImage(s.Name) }
	if !slices.ContainsFunc(c.Settings, mayName) && !slices.ContainsFunc(first.Variables, isImage) {
		c.note("bad-value", first.Macros.Get("universe").Line, fieldsOf("key", "universe", "slip", "missing", "word", universe+"_image"))
	}
}

func (c submitCheck) afterQueue(setting *document.Setting) {
	// A mail may go on with the start of another description.
	last := c.Macros.Get("executable")
	if last != nil && !last.Line.Document.Exact && last.Replaces != nil && last.Batch == setting.Batch {
		return
	}
	if c.Partial || !c.kind.Reads(setting.Name) && !isAttribute(setting.Name) && !c.used[document.Key(setting.Name)] {
		return
	}
	c.note("after-queue", setting.Line, fieldsOf("key", setting.Name, "written", setting.Written))
}

func isAttribute(name string) bool { return strings.HasPrefix(document.Key(name), "my.") }

// unread notes a name that is neither a command nor used as a macro.
func (c submitCheck) unread(setting *document.Setting) {
	name := setting.Name
	plain := strings.TrimPrefix(document.Key(name), "my.")
	if isAttribute(name) && !slices.Contains(commonCommands, plain) || strings.ContainsAny(name, "$-") || names.Commands.Has(name) || c.used[document.Key(name)] || !c.maySpell() {
		return
	}
	meant := meantCommand(name)
	if isAttribute(name) {
		meant = plain
	}
	if c.Macros.Get(meant) != nil {
		meant = ""
	}
	// A command may be written as its attribute, but takes no quoted text.
	if meant == "" && c.kind.Reads(name) && (names.Commands.Allows(name) || !strings.HasPrefix(setting.Written, `"`)) {
		return
	}
	values := fieldsOf("key", name, "written", setting.Written, "meant", meant)
	if meant != "" {
		values["corrected"] = meant + " = " + setting.Written
	}
	c.note("unread-name", setting.Line, values)
}

// meantCommand also knows a command without its first word, or cut short.
func meantCommand(name string) string {
	lower := strings.ToLower(name)
	for _, whole := range []string{"request_" + lower, "transfer_" + lower, lower + "_files", lower + "ory", strings.TrimSuffix(lower, "s") + "_files"} {
		if names.Commands.Has(whole) && (strings.HasPrefix(whole, "request_") || strings.Count(whole, "_") > 1 && !names.Attributes.Has(name)) {
			return whole
		}
	}
	if names.Attributes.Has(name) {
		return ""
	}
	meant := names.Commands.Nearest(name)
	// Any resource may be requested, and request_fpgas is two letters from request_gpus.
	if names.Commands.Allows(name) && names.Slips(name, meant) > 1 {
		return ""
	}
	return meant
}

func (c submitCheck) inForce(setting *document.Setting) {
	batch := c.submit.Batches[setting.Batch]
	key := document.Key(setting.Name)
	if !c.kind.Reads(key) && !isAttribute(key) && !c.used[key] {
		return
	}
	c.references(setting, batch.Macros, c.isDefined, func(name string) string { return c.meantMacro(name, batch) })
	c.shellVariables(setting, batch)
	if setting.Unsure || c.faulted[setting.Line] {
		return
	}
	if command := names.Nearest(key, commonCommands); names.Slips(key, command) == 0 {
		key = command // RequestMemory is request_memory
	}
	c.badValue(setting, c.valueSlip(key, setting.Written, batch.Macros))

	values := describe(setting, key, batch.Macros)
	values["listed"] = strings.Join(strings.FieldsFunc(setting.Written, func(r rune) bool { return strings.ContainsRune(",; \t", r) }), ", ")
	values["sought"], values["slip"], values["word"] = c.sought(key, batch.Macros.Value(setting), batch.Macros)
	jobs, several := c.jobsSharing(setting)
	if values["same_for_all"] = flag(several); jobs > 1 {
		values["jobs_queued"] = strconv.Itoa(jobs)
	}
	replaced := setting.Replaces
	if replaced != nil && (setting.Extends || replaced.Batch != setting.Batch || replaced.Line.Document != setting.Line.Document || setting.Chosen) {
		replaced = nil // it has had its use, or is a default
	}
	c.noteSetting(setting, replaced, values)
}

// The commands that are often written as their attributes.
var commonCommands = []string{"request_cpus", "request_memory", "request_disk", "request_gpus", "transfer_input_files", "transfer_output_files"}

// jobsSharing counts the jobs for which a setting has one value, as a path. If
// their number is unknown, there may still be several.
func (c submitCheck) jobsSharing(setting *document.Setting) (jobs int, several bool) {
	first, isOpen := "", false
	for i, batch := range c.submit.Batches[setting.Batch:] {
		if batch.Macros.Get(setting.Name) != setting {
			break
		}
		folder, _ := batch.Path("initialdir")
		value := batch.Macros.Value(setting)
		if i == 0 {
			first = folder.Text + "/" + value.Text
		}
		if first != folder.Text+"/"+value.Text {
			break
		}
		if slices.ContainsFunc(slices.Concat(value.Open, folder.Open), func(name string) bool { return !hasName([]string{"Cluster", "ClusterId"}, name) }) ||
			batch.Macros.Get("output_destination") != nil || strings.Contains(setting.Name, "_") && batch.Macros.Get("transfer_output_remaps") != nil {
			return 0, false
		}
		jobs, isOpen = jobs+batch.Jobs, isOpen || batch.Listed && batch.Jobs == 0
	}
	if isOpen {
		return 0, true
	}
	return jobs, jobs > 1
}

var queueWords = lazyRegexp(`(?i)^queue\s*=?\s*(\d+)\b|^queue\s*#`)

// repairQueue keeps the number of "queue = 5", "queue 5 jobs" or "queue 5 # five".
func repairQueue(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if source := names.Nearest(word, []string{"from", "matching"}); source != "" {
			words[i] = source
			return strings.Join(words, " ")
		}
	}
	if found := queueWords().FindStringSubmatch(text); found != nil {
		return strings.TrimSpace("queue " + found[1])
	}
	return ""
}
