package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/visible"
)

// This file holds the sentences that every format shares.

const maxListed = 8 // jobs or machines named before the rest are counted

// summary is the answer when no finding gives one, or else "".
func summary(report *explain.Report) string {
	switch report.Status {
	case explain.StatusNoLogs:
		return "There is nothing to analyse. condorwhy reads HTCondor's daemon logs, job event logs, " +
			"hold reasons and tool output, also when they are quoted in a mail."
	case explain.StatusInconclusive:
		return whyInconclusive(report)
	case explain.StatusHealthy:
		if slices.ContainsFunc(report.Findings, func(f explain.Finding) bool { return f.Advice }) {
			return "Nothing failed, but something could be better."
		}
		return "Nothing in these logs is wrong."
	}
	return ""
}

func whyInconclusive(report *explain.Report) string {
	switch {
	case len(report.Unexplained) > 0 && len(report.Findings) > 0:
		return "What condorwhy can explain here needs no repair, but some errors remain unexplained."
	case len(report.Unexplained) > 0:
		return "These logs hold lines that condorwhy cannot explain, and point to no cause that it knows."
	case report.Counts.Statements > 0 && report.Counts.Statements == report.Counts.Records:
		return "condorwhy finds no mistake in these lines. Only a log can show how a job or a machine fared with them."
	case len(report.Next) > 0 || report.Counts.HeldJobs > 0:
		return "These logs show nothing to repair, but not every job has got on, so they cannot show that all is well."
	case slices.ContainsFunc(report.Warnings, func(w explain.Warning) bool { return w.Kind == "input" || w.Kind == "limit" }):
		return "What was read shows nothing to repair, but the rest might, so condorwhy cannot say that all is well."
	case report.Counts.Records > 0 && report.Counts.Recognised == 0:
		return "Nothing in these lines looks like an error, but condorwhy does not know them, so it cannot say that all is well."
	}
	return "There is nothing to repair here, but too little to show that all is well."
}

const adviceWithoutCause = "A job's event log says what happened to it. The ShadowLog on the submit machine " +
	"and the StarterLog on the execute machine usually say why. They tell most when read together."

// doubt says how sure a finding is, or "" when it is certain.
func doubt(f explain.Finding) string {
	switch f.Confidence {
	case "likely":
		return "This is the likely cause; these logs do not prove it."
	case "possible":
		return "This is only one possible cause; these logs cannot settle it."
	}
	return ""
}

func fixer(f explain.Finding) string {
	switch f.Who {
	case "user":
		return "the job's owner"
	case "admin":
		return "the pool's administrator"
	}
	return ""
}

// jobGroup is some of a finding's jobs, and what became of them.
type jobGroup struct {
	label string
	jobs  []string
	text  string
}

func jobGroups(f explain.Finding) []jobGroup {
	if f.JobCount > len(f.Jobs) { // the lists are capped, so their own counts would mislead
		return []jobGroup{
			{"Jobs", f.Jobs, fmt.Sprintf("%d in all, among them %s", f.JobCount, list(f.Jobs[:min(len(f.Jobs), maxListed)]))},
			{"Recovered", f.RecoveredJobs, partlyRecovered(f)},
		}
	}
	sure := slices.DeleteFunc(slices.Clone(f.Jobs), func(job string) bool {
		return slices.Contains(f.RecoveredJobs, job) || slices.Contains(f.ProbableJobs, job)
	})
	return []jobGroup{
		{"Jobs", sure, list(sure)},
		{"Probably also", f.ProbableJobs, list(f.ProbableJobs)},
		{"Recovered", f.RecoveredJobs, list(f.RecoveredJobs)},
	}
}

// list writes "a, b and c", and counts what is past maxListed.
func list(items []string) string { return listOf(items, len(items)) }

// listOf does so for the first items of a total.
func listOf(items []string, total int) string {
	if len(items) > maxListed {
		items = append(slices.Clone(items[:maxListed-1]), fmt.Sprintf("%d more", max(total, len(items))-maxListed+1))
	}
	if n := len(items); n > 1 {
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func withRole(f explain.Finding, roles ...string) []explain.Evidence {
	return slices.DeleteFunc(slices.Clone(f.Evidence), func(e explain.Evidence) bool { return !slices.Contains(roles, e.Role) })
}

// causes returns a finding's causes with one record for each meaning, since
// HTCondor writes the same reason to several logs. A brief record is preferred.
func causes(f explain.Finding) []explain.Evidence {
	isBrief := func(e explain.Evidence) bool { return strings.Count(e.Text, "\n") < 4 }
	var records []explain.Evidence
	for _, e := range withRole(f, "cause") {
		at := slices.IndexFunc(records, func(other explain.Evidence) bool {
			return other.Meaning == e.Meaning && e.Meaning != "" || firstLine(other.Text) == firstLine(e.Text) && isEvent(e.Text)
		})
		if at < 0 {
			records = append(records, e)
			continue
		}
		if isBrief(e) && !isBrief(records[at]) && e.Meaning == records[at].Meaning {
			records[at], e = e, records[at]
		}
		records[at].Count += e.Count
	}
	return records
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// asWritten gives a job event's body its indent again.
func asWritten(text string) string {
	if !isEvent(text) {
		return text
	}
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = "    " + strings.TrimLeft(lines[i], " \t")
	}
	return strings.Join(lines, "\n")
}

func isEvent(text string) bool {
	number, _, found := strings.Cut(text, " (")
	return found && len(number) == 3 && strings.Trim(number, "0123456789") == ""
}

// asEvidence lets a report's loose lines be shown as a finding's are.
func asEvidence(lines []explain.Line) []explain.Evidence {
	evidence := make([]explain.Evidence, len(lines))
	for i, l := range lines {
		evidence[i] = explain.Evidence{File: l.File, Line: l.Line, EndLine: l.Line, Text: l.Text, Meaning: meaningOf(l), Count: l.Count, Asked: l.Asked}
	}
	return evidence
}

// instruction is a step or a request, ready to print.
type instruction struct{ text, command string }

func steps(f explain.Finding) []instruction {
	var all []instruction
	for i, step := range f.Fix {
		text := sentence(step.Do)
		if step.Machine != "" && (i == 0 || step.Machine != f.Fix[i-1].Machine) && !strings.Contains(text, step.Machine) {
			text = "On " + step.Machine + ": " + text
		}
		all = append(all, instruction{text, step.Command})
	}
	return all
}

func requests(f explain.Finding) []instruction {
	var all []instruction
	for _, request := range f.Next {
		text := "The " + strings.TrimPrefix(request.Log, "the ")
		if request.Machine != "" {
			text += " on " + request.Machine
		}
		all = append(all, instruction{strings.TrimSpace(sentence(text) + " " + sentence(request.Why)), request.Command})
	}
	return all
}

// sentence ends text with a full stop, and gives it a capital if it starts with a plain word.
func sentence(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	if word, _, _ := strings.Cut(text, " "); word != text && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!:") {
		text += "."
	}
	return text
}

func warningText(w explain.Warning) string {
	if w.File == "" {
		return visible.Line(w.Text)
	}
	return visible.Line(w.File + ": " + w.Text)
}

// clip shortens a record that would fill the screen, and says that it did.
func clip(text string, maxLines, maxBytes int) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines-1], "["+count(len(lines)-maxLines+1, "more line")+"]")
	}
	for i, line := range lines {
		if len(line) > maxBytes {
			lines[i] = strings.ToValidUTF8(line[:maxBytes], "") + " [cut]"
		}
	}
	return strings.Join(lines, "\n")
}
