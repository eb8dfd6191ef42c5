package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/visible"
)

const maxNamed = 3 // owners or machines in a line of the overview

// Summary writes the overview alone: the totals, then one line for each cause.
func Summary(w io.Writer, report *explain.Report, o Options) error {
	t := newTerminal(o)
	t.headline(report)
	t.overview(report, len(report.Findings))
	t.openQuestions(report)
	if n := len(report.Unexplained); n > 0 {
		t.gap()
		t.fill("", "Not explained: "+count(n, "kind")+" of line.")
	}
	t.warnings(report.Warnings)
	return t.writeTo(w)
}

// hasSeveralCauses says whether a reader needs the overview.
func hasSeveralCauses(report *explain.Report) bool {
	return len(report.Findings) > 1 && report.Findings[1].Severity != "note"
}

// overview does not wrap a cause's line, so that grep finds it whole.
func (t *terminal) overview(report *explain.Report, limit int) {
	if report.Status == explain.StatusNoLogs {
		return
	}
	t.gap()
	t.styled(bold, "", totals(report))
	t.gap()
	shown, countRest := t.fold(len(report.Findings), limit, "")
	widest := 0
	for _, f := range report.Findings[:shown] {
		widest = max(widest, len(jobCount(f)))
	}
	for _, f := range report.Findings[:shown] {
		parts := []string{f.Title, partlyRecovered(f), few(f.Owners, f.OwnerCount), few(f.Hosts, f.HostCount), period(f)}
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		t.add(t.paint(severityStyle(f), fmt.Sprintf("%-9s", standing(f))) + fmt.Sprintf(" %*s  ", widest, jobCount(f)) + visible.Line(strings.Join(parts, " | ")))
	}
	countRest()
}

func totals(report *explain.Report) string {
	var sentences []string
	if c := report.Counts; c.Jobs > 0 {
		var states []string
		for _, state := range []struct {
			jobs int
			name string
		}{{c.DoneJobs, "done"}, {c.RunningJobs, "running"}, {c.IdleJobs, "idle"}, {c.HeldJobs, "held"}, {c.RemovedJobs, "removed"}} {
			if state.jobs > 0 {
				states = append(states, fmt.Sprintf("%d %s", state.jobs, state.name))
			}
		}
		sentences = append(sentences, fmt.Sprintf("%d of %s failed.", c.FailedJobs, count(c.Jobs, "job")))
		if len(states) > 0 {
			sentences = append(sentences, "Now: "+strings.Join(states, ", ")+".")
		}
	}
	bySeverity := map[string]int{}
	for _, f := range report.Findings {
		bySeverity[f.Severity]++
	}
	return strings.Join(append(sentences, fmt.Sprintf("%s, %d recovered.", count(bySeverity["problem"], "live problem"), bySeverity["recovered"])), " ")
}

func standing(f explain.Finding) string {
	if f.Severity == "problem" {
		return "live"
	}
	return f.Severity
}

func jobCount(f explain.Finding) string {
	if f.JobCount == 0 {
		return ""
	}
	return fmt.Sprintf("%d %-4s", f.JobCount, strings.TrimLeft(count(f.JobCount, "job"), "0123456789 "))
}

func partlyRecovered(f explain.Finding) string {
	if f.Severity != "problem" || f.RecoveredCount == 0 {
		return ""
	}
	return fmt.Sprintf("%d of them got over it", f.RecoveredCount)
}

func few(names []string, total int) string {
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed-1], ", "), max(total, len(names))-maxNamed+1)
	}
	return strings.Join(names, ", ")
}

// period is when a finding's fault was seen.
func period(f explain.Finding) string {
	when := f.First
	if f.Last != f.First && f.Last != "" {
		when += " to " + f.Last
	}
	if f.EpisodeCount > 1 {
		when += ", in " + count(f.EpisodeCount, "episode")
	}
	return when
}
