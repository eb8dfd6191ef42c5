package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/visible"
)

// Question drafts a mail that asks the htcondor-users list about report, with
// gaps in brackets for what only its sender knows. It does not redact: see Redactor.
func Question(w io.Writer, report *explain.Report) error {
	out := &plain{page{width: mailWidth}}
	r := reply{out, report, ration{recordLines: 40}}
	lines := asEvidence(report.Unexplained)
	if len(report.Findings) > 0 {
		lines = append(causes(report.Findings[0]), lines...)
	}

	out.add("Subject: " + subject(lines))
	r.paragraph("Hello,")
	r.paragraph("[What you ran, what you expected, and what happened instead. Does it happen every time, and what changed before it began?]")
	r.paragraph(setting(report) + " " + aliasNote(report) + " " + unreadNote(report))
	r.quote("These lines look relevant.", lines[:min(len(lines), maxQuoted)])
	for _, origin := range origins(report.Unexplained, maxQuoted) {
		r.paragraph(origin)
	}
	if len(report.Findings) > 0 {
		f := report.Findings[0]
		r.paragraph(fmt.Sprintf("condorwhy suggests this, as %s: %s", f.Confidence, f.Verdict))
	}
	r.paragraph("What could cause this, and which log or setting should I look at next?")
	r.paragraph("Thank you.")
	return out.writeTo(w)
}

// subject is the start of the first record's message.
func subject(lines []explain.Evidence) string {
	if len(lines) == 0 {
		return "[the symptom, in a few words]"
	}
	words := strings.Fields(firstLine(lines[0].Text))
	for len(words) > 1 && strings.ContainsAny(words[0][:1], "0123456789([") { // the header
		words = words[1:]
	}
	return strings.Join(append(visible.Wrap(strings.Join(words, " "), mailWidth-len("Subject: ")), "")[:1], "")
}

// setting says what the list always asks first: the version, and which logs were read.
func setting(report *explain.Report) string {
	var versions, logs []string
	for _, s := range report.Sources {
		if s.Version != "" && !slices.Contains(versions, s.Version) {
			versions = append(versions, s.Version)
		}
		if s.Log != "" && !slices.Contains(logs, s.Log) {
			logs = append(logs, s.Log)
		}
	}
	text := "We run HTCondor [the output of condor_version]."
	if len(versions) > 0 {
		text = "We run HTCondor " + list(versions) + "."
	}
	if len(logs) > 0 {
		text += " I have looked at the " + list(logs) + "."
	}
	return text
}
