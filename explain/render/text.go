package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/visible"
)

// How much the terminal shows before it folds the rest.
const (
	maxFull        = 3  // causes, for each to be told in full
	maxDetailed    = 5  // findings with their evidence
	maxBrief       = 15 // further findings, by their verdict
	maxProof       = 6  // records of a cause
	maxAlarming    = 8  // consequences or harmless lines; one of them is what worried the reader
	maxAside       = 4  // records in each other section
	maxUnexplained = 10
	maxWarnings    = 10
	maxRecordLines = 10
	maxBriefLines  = 3
	maxLineBytes   = 600
)

// ANSI styles.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	cyan   = "36"
)

// Text writes report for a terminal.
func Text(w io.Writer, report *explain.Report, o Options) error {
	t := newTerminal(o)
	t.headline(report)
	if hasSeveralCauses(report) {
		t.overview(report, maxDetailed+maxBrief)
	}
	t.findings(report.Findings)
	t.stories(report)
	t.dags(report)
	t.usage(report)
	t.openQuestions(report)
	t.looseLines(report)
	t.warnings(report.Warnings)
	if report.Status != explain.StatusNoLogs {
		t.gap()
		t.styled(faint, "", tally(report, t.folded))
	}
	return t.writeTo(w)
}

type terminal struct {
	page
	colour  bool
	folded  bool // something was left out
	crowded bool // so many causes share the screen that each is told briefly
}

func newTerminal(o Options) *terminal {
	return &terminal{page: page{width: max(cmp.Or(o.Width, 80), 40)}, colour: o.Colour}
}

// headline gives the answer when no finding does.
func (t *terminal) headline(report *explain.Report) {
	if text := summary(report); text != "" {
		t.styled(map[explain.Status]string{explain.StatusHealthy: green, explain.StatusInconclusive: yellow}[report.Status], "", text)
	}
}

func (t *terminal) paint(style, text string) string {
	if !t.colour || style == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// styled is fill in a style.
func (t *terminal) styled(style, lead, text string) {
	from := len(t.lines)
	t.fill(lead, text)
	for i := from; i < len(t.lines); i++ {
		t.lines[i] = t.paint(style, t.lines[i])
	}
}

func (t *terminal) heading(indent, text string) {
	t.gap()
	t.add(indent + t.paint(bold, text))
}

// fold returns how many of n items to show, and a function that counts the rest.
func (t *terminal) fold(n, limit int, indent string) (shown int, countRest func()) {
	if n <= limit+1 { // the note would take as much room as the item
		return n, func() {}
	}
	t.folded = true
	return limit, func() { t.add(indent + t.paint(faint, fmt.Sprintf("and %d more", n-limit))) }
}

func (t *terminal) findings(findings []explain.Finding) {
	t.crowded = len(findings) > maxFull && findings[maxFull].Severity != "note"
	detailed := 0
	for detailed < min(len(findings), maxDetailed) && (findings[detailed].Severity != "note" || detailed == 0) {
		t.finding(findings[detailed])
		detailed++
	}
	if rest := findings[detailed:]; len(rest) > 0 {
		t.heading("", "Also in these logs")
		shown, countRest := t.fold(len(rest), maxBrief, "  ")
		for _, f := range rest[:shown] {
			t.fill("  - ", severity(f)+": "+f.Verdict)
			t.add("    " + t.paint(faint, readMore(f)))
		}
		countRest()
	}
}

func severity(f explain.Finding) string {
	return cmp.Or(map[string]string{"recovered": "Recovered", "note": "Note"}[f.Severity], "Problem")
}

func severityStyle(f explain.Finding) string {
	return cmp.Or(map[string]string{"recovered": yellow, "note": green}[f.Severity], red)
}

func readMore(f explain.Finding) string {
	return visible.Line(cmp.Or(f.URL, "condorwhy show "+f.Article))
}

func (t *terminal) finding(f explain.Finding) {
	t.gap()
	label := severity(f) + ":"
	style := severityStyle(f)
	for i, line := range visible.Wrap(label+" "+f.Verdict, t.width) {
		if i == 0 {
			t.add(t.paint(style, label) + t.paint(bold, strings.TrimPrefix(line, label)))
		} else {
			t.add(t.paint(bold, line))
		}
	}
	t.gap()
	if t.crowded {
		t.briefly(f)
		return
	}
	t.facts(f)
	t.variants(f.Variants)
	t.records("  ", "What shows it", causes(f), maxProof)
	t.records("  ", "Around it", withRole(f, "context"), maxAside)
	t.records("  ", "What followed from it", withRole(f, "consequence"), maxAlarming)
	t.records("  ", "Safe to ignore", withRole(f, "harmless"), maxAlarming)
	t.instructions("What to do", steps(f))
	t.instructions("What would settle it", requests(f))
	t.heading("  ", "Read more")
	t.fill("    ", f.Title)
	t.add("    " + t.paint(cyan, readMore(f)))
}

// briefly leaves out what the overview has said, and the lines that do not prove the cause.
func (t *terminal) briefly(f explain.Finding) {
	t.folded = true
	text := "How sure: " + f.Confidence + optional(". Who can fix it: ", fixer(f))
	for _, group := range jobGroups(f) {
		text += optional(". "+group.label+": ", group.text)
	}
	t.fill("  ", text+".")
	t.variants(f.Variants)
	if proof := causes(f); len(proof) > 0 {
		t.gap()
		t.record("  ", proof[0], maxBriefLines)
	}
	t.instructions("What to do", steps(f))
	t.instructions("What would settle it", requests(f))
	t.add("  " + t.paint(cyan, readMore(f)))
}

func (t *terminal) facts(f explain.Finding) {
	fact := func(label, text string) { t.fill(fmt.Sprintf("  %-16s", label), text) }
	fact("How sure", f.Confidence)
	fact("Who can fix it", fixer(f))
	for _, group := range jobGroups(f) {
		fact(group.label, group.text)
	}
	fact("Owners", listOf(f.Owners, f.OwnerCount))
	fact("Machines", listOf(f.Hosts, f.HostCount))
	fact("When", period(f))
}

// variants gives the verdicts of the jobs that differ from the first.
func (t *terminal) variants(variants []explain.Variant) {
	if len(variants) < 2 {
		return
	}
	t.heading("  ", "For its other jobs")
	shown, countRest := t.fold(len(variants)-1, maxAside, "    ")
	for _, variant := range variants[1:][:shown] {
		t.fill("    - ", variant.Verdict)
	}
	countRest()
}

// records shows each record under its place in the input, and above its meaning.
func (t *terminal) records(indent, title string, evidence []explain.Evidence, limit int) {
	if len(evidence) == 0 {
		return
	}
	t.heading(indent, title)
	indent += "  "
	shown, countRest := t.fold(len(evidence), limit, indent)
	for i, e := range evidence[:shown] {
		if i > 0 {
			t.gap()
		}
		t.record(indent, e, maxRecordLines)
	}
	countRest()
}

func (t *terminal) record(indent string, e explain.Evidence, maxLines int) {
	place := visible.Line(fmt.Sprintf("%s:%d", e.File, e.Line))
	if e.Count > 1 {
		place += fmt.Sprintf(" (and %d like it)", e.Count-1)
	}
	t.add(indent + t.paint(faint, place))
	t.verbatim(indent+t.paint(faint, "|")+" ", clip(asWritten(e.Text), maxLines, maxLineBytes))
	t.fill(indent+"= ", e.Meaning)
}

func (t *terminal) instructions(title string, all []instruction) {
	if len(all) > 0 {
		t.heading("  ", title)
	}
	for i, step := range all {
		t.fill(fmt.Sprintf("    %d. ", i+1), step.text)
		for line := range strings.Lines(visible.Text(step.command)) {
			t.add("         " + t.paint(cyan, strings.TrimSuffix(line, "\n")))
		}
	}
}

// openQuestions asks about the jobs that have neither finished nor failed, unless a finding just has.
func (t *terminal) openQuestions(report *explain.Report) {
	open := slices.DeleteFunc(slices.Clone(report.Next), func(r explain.Request) bool {
		return len(report.Findings) > 0 && slices.ContainsFunc(report.Findings[0].Next, func(asked explain.Request) bool { return asked.Command == r.Command })
	})
	t.instructions("What would tell", requests(explain.Finding{Next: open}))
}

func (t *terminal) looseLines(report *explain.Report) {
	limit := maxUnexplained
	if report.Status == explain.StatusProblem {
		limit = maxAside // the verdict should stay in view
	}
	t.records("", "Not explained", asEvidence(report.Unexplained), limit)
	if report.Status != explain.StatusProblem {
		t.records("", "Alarming but harmless", asEvidence(report.Harmless), maxAlarming)
	} else if len(report.Harmless) > 0 {
		t.folded = true
	}
	if report.Status == explain.StatusInconclusive && (len(report.Unexplained) > 0 || len(report.Next) == 0) {
		t.heading("", "What would help")
		t.fill("  ", adviceWithoutCause)
		t.fill("  ", "--format question drafts a mail for the htcondor-users list.")
	}
}

func (t *terminal) warnings(warnings []explain.Warning) {
	if len(warnings) > 0 {
		t.heading("", "About the input")
	}
	shown, countRest := t.fold(len(warnings), maxWarnings, "  ")
	for _, w := range warnings[:shown] {
		style := ""
		if w.Kind == "secret" {
			style = yellow
		}
		t.styled(style, "  - ", warningText(w))
	}
	countRest()
}

func tally(report *explain.Report, folded bool) string {
	text := "Read " + count(report.Counts.Records, "record") + " in " + count(len(report.Sources), "log")
	if report.Counts.Jobs > 0 {
		text += ", covering " + count(report.Counts.Jobs, "job")
	}
	text += "."
	if folded {
		text += " --format json lists what is folded here."
	}
	return text
}
