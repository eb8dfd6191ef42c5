package render

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
	"github.com/condorwhy/condorwhy/internal/sorting"
)

const (
	maxReply       = 40  // lines; its reader asked one question
	maxQuoted      = 8   // records in a question
	maxPasted      = 200 // records; in whole logs, nobody asked about the usual noise
	maxQuotedBytes = 2000
)

// A ration is how much of each part a reply holds.
type ration struct {
	proof, asides   int // records
	recordLines     int
	steps, requests int
	others          int // further findings, by their verdict
}

// rations go from the fullest reply to the barest. The first that fits is used.
var rations = []ration{
	{3, 2, 12, 3, 1, 2}, {3, 2, 12, 3, 0, 2}, {3, 2, 8, 3, 0, 1}, {3, 1, 8, 2, 0, 1}, {3, 1, 6, 2, 0, 0},
	{3, 1, 6, 1, 0, 0}, {2, 1, 5, 1, 0, 0}, {1, 1, 4, 1, 0, 0}, {1, 0, 3, 0, 0, 0},
}

// Mail writes report as a plain-text reply of at most 40 lines. Log lines are not
// wrapped, so the reply can be analysed in its turn. It does not redact: see Redactor.
func Mail(w io.Writer, report *explain.Report, o Options) error {
	return writeReply(w, report, func() markup { return &plain{page{width: max(cmp.Or(o.Width, mailWidth), 40)}} })
}

// Markdown writes report as a reply for a ticket. Nothing from a log becomes
// markup, a link or a mention. It does not redact: see Redactor.
func Markdown(w io.Writer, report *explain.Report, _ Options) error {
	return writeReply(w, report, func() markup { return &markdown{} })
}

func writeReply(w io.Writer, report *explain.Report, blank func() markup) error {
	var out markup
	for _, size := range rations {
		out = blank()
		if (reply{out, report, size}).write(); out.length() <= maxReply {
			break
		}
	}
	return out.writeTo(w)
}

// markup is how a reply's parts are written down.
type markup interface {
	verdict(text string)
	paragraph(text string)
	bullets(texts []string)
	item(marker string, step instruction)
	log(text string)
	article(f explain.Finding)
	length() int
	writeTo(w io.Writer) error
}

type reply struct {
	markup
	report *explain.Report
	ration
}

func (r reply) write() {
	findings := r.report.Findings
	text := summary(r.report)
	if len(findings) > 0 {
		text += " " + findings[0].Verdict + " " + doubt(findings[0]) + " " + reach(findings[0])
	}
	r.verdict(text)
	r.paragraph(aliasNote(r.report) + " " + unreadNote(r.report))
	if len(findings) > 0 {
		r.answer(findings[0])
		r.mention(findings[1:])
	} else if harmless := asEvidence(r.report.Harmless); len(harmless) > 0 {
		harmless = r.askedAbout(harmless)
		r.aside(ignorable, harmless)
		r.paragraph(meanings(harmless))
	}
	if unexplained := asEvidence(r.report.Unexplained); r.report.Status == explain.StatusInconclusive && len(unexplained) > 0 {
		r.quote("These lines are unexplained.", unexplained[:min(len(unexplained), r.proof)])
		if len(findings) == 0 && len(r.report.Next) == 0 {
			r.paragraph(adviceWithoutCause + " Please send all three for one job.")
		}
	}
	if open := requests(explain.Finding{Next: r.report.Next}); r.report.Status != explain.StatusProblem {
		r.instructions("To tell more, please send:", open[:min(len(open), max(r.steps-1, 1))])
	}
	r.paragraph(caveats(r.report))
}

func (r reply) answer(f explain.Finding) {
	proof := causes(f)
	proof = proof[:min(len(proof), r.proof)]
	r.quote("", proof)

	isPasted := r.report.Counts.Records <= maxPasted
	alarming := slices.DeleteFunc(append(withRole(f, "consequence", "harmless"), asEvidence(r.report.Harmless)...), func(e explain.Evidence) bool {
		return !isPasted && e.Asked == 0 || slices.ContainsFunc(proof, func(shown explain.Evidence) bool { return firstLine(shown.Text) == firstLine(e.Text) })
	})
	asked := explain.Finding{Evidence: r.askedAbout(alarming)}
	r.aside(consequence, withRole(asked, "consequence"))
	r.aside(ignorable, withRole(asked, "harmless", ""))

	title := "What to do:"
	if who := fixer(f); who != "" {
		title = "What " + who + " can do:"
	}
	todo, wanted := steps(f), requests(f)
	r.instructions(title, todo[:min(len(todo), r.steps)])
	room := r.requests
	if len(todo) == 0 {
		room += r.steps
	}
	r.instructions("To settle what is still open, please send:", wanted[:min(len(wanted), room)])
	r.article(f)
}

// askedAbout picks the records that the asker's own words point at, or else the most alarming one.
func (r reply) askedAbout(evidence []explain.Evidence) []explain.Evidence {
	alarm := func(e explain.Evidence) int {
		return slices.IndexFunc([]string{"ERROR", "exception", "rror", "ailed", ""}, func(word string) bool { return strings.Contains(e.Text, word) })
	}
	sorting.Stable(evidence, func(a, b explain.Evidence) int { return cmp.Or(b.Asked-a.Asked, alarm(a)-alarm(b)) })
	evidence = slices.CompactFunc(evidence, func(a, b explain.Evidence) bool { return a.Text == b.Text })
	n := min(len(evidence), r.asides, 1)
	for n < min(len(evidence), r.asides) && evidence[n].Asked > 0 {
		n++
	}
	return evidence[:n]
}

// reach says which jobs a finding covers, unless its verdict already has.
func reach(f explain.Finding) string {
	var parts []string
	for _, group := range jobGroups(f) {
		if slices.ContainsFunc(group.jobs, func(job string) bool { return !strings.Contains(f.Verdict, job) }) {
			label := cmp.Or(map[string]string{"Jobs": "Jobs affected", "Probably also": "Probably also affected"}[group.label], group.label)
			parts = append(parts, label+": "+group.text+".")
		}
	}
	return strings.Join(parts, " ")
}

func meanings(evidence []explain.Evidence) string {
	var all []string
	for _, e := range evidence {
		if !slices.Contains(all, e.Meaning) {
			all = append(all, e.Meaning)
		}
	}
	return strings.Join(all, " ")
}

// quote shows each log's records under its name and in its order, starting
// with the log of the most telling one.
func (r reply) quote(intro string, evidence []explain.Evidence) {
	for rest := slices.Clone(evidence); len(rest) > 0; intro = "" {
		name := r.logName(rest[0])
		inLog := func(e explain.Evidence) bool { return r.logName(e) == name }
		group := slices.DeleteFunc(slices.Clone(rest), func(e explain.Evidence) bool { return !inLog(e) })
		sorting.Stable(group, func(a, b explain.Evidence) int {
			return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
		})
		r.paragraph(intro + " From " + name + ":")
		r.log(r.logText(group))
		rest = slices.DeleteFunc(rest, inLog)
	}
}

// logName says which log a record is from, since its file may be "mail.txt".
// There the logs may be interleaved, so a source must also be of the record's kind.
func (r reply) logName(e explain.Evidence) string {
	isLogged := e.Time != "" || wrapped.StartsWithTime(e.Text)
	for _, s := range r.report.Sources {
		isOfItsKind := isEvent(e.Text) == (s.Log == "job event log") && (s.Log != "tool output" || !isLogged) && (isLogged || s.First == "")
		if s.File != e.File || e.Line < s.Line || e.Line > s.EndLine || s.Log == "" || !isOfItsKind {
			continue
		}
		name := "the " + strings.TrimPrefix(s.Log, "the ")
		if s.Host != "" {
			name += " on " + s.Host
		}
		return name
	}
	return "the log"
}

// logText lays records out as their log did, with "..." after each job event.
func (r reply) logText(evidence []explain.Evidence) string {
	var lines []string
	for _, e := range evidence {
		text := clip(withoutAccounts(asWritten(e.Text)), r.recordLines, maxQuotedBytes)
		if slices.Contains(lines, text) {
			continue
		}
		lines = append(lines, text)
		if isEvent(text) {
			lines = append(lines, "...")
		}
	}
	return strings.Join(lines, "\n")
}

// withoutAccounts leaves out an event's lines of CPU time and bytes, which prove nothing.
func withoutAccounts(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return isEvent(text) && (strings.Contains(line, "  -  Run ") || strings.Contains(line, "  -  Total "))
	}), "\n")
}

// A role is what is said of one alarming record, and of several.
type role struct{ one, several string }

var (
	consequence = role{"This only follows from the cause, and is no separate fault.", "These only follow from the cause, and are no separate fault."}
	ignorable   = role{"This looks alarming but can be ignored.", "These look alarming but can be ignored."}
)

func (r reply) aside(said role, evidence []explain.Evidence) {
	if len(evidence) == 0 {
		return
	}
	text := said.one
	if len(evidence) > 1 {
		text = said.several
	}
	r.paragraph(strings.TrimSuffix(text+decodedErrnos(evidence), ".") + ":")
	r.log(r.logText(evidence))
}

// decodedErrnos picks from the meanings the sentences that decode an errno,
// since a bare number is often what the question was about.
func decodedErrnos(evidence []explain.Evidence) string {
	text := ""
	for _, e := range evidence {
		if at := strings.Index(e.Meaning, "Errno "); at >= 0 && !strings.Contains(text, e.Meaning[at:]) {
			text += " " + e.Meaning[at:]
		}
	}
	return text
}

func (r reply) instructions(title string, all []instruction) {
	if len(all) == 0 {
		return
	}
	if blanks := placeholders(all); len(blanks) == 1 {
		title = strings.TrimSuffix(title, ":") + " (" + blanks[0] + " is a placeholder; fill it in):"
	} else if len(blanks) > 1 {
		title = strings.TrimSuffix(title, ":") + " (" + list(blanks) + " are placeholders; fill them in):"
	}
	r.paragraph(title)
	for i, step := range all {
		marker := "- "
		if len(all) > 1 {
			marker = fmt.Sprintf("%d. ", i+1)
		}
		r.item(marker, step)
	}
}

func (r reply) mention(findings []explain.Finding) {
	var verdicts []string
	for _, f := range findings[:min(len(findings), r.others)] {
		verdicts = append(verdicts, f.Verdict)
	}
	switch rest := len(findings) - len(verdicts); {
	case len(verdicts) == 0 && rest > 0:
		r.paragraph("The logs also show " + count(rest, "separate matter") + ", left out here.")
	case len(verdicts) > 0:
		if rest > 0 {
			verdicts = append(verdicts, count(rest, "more finding")+".")
		}
		r.paragraph("Separately, the logs also show:")
		r.bullets(verdicts)
	}
}
