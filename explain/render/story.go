package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/condorwhy/condorwhy/explain"
)

const (
	maxStories  = 3 // with more jobs than this, the findings speak for them
	maxAttempts = 8
)

// stories tells where each of a few jobs stands, and how its attempts went.
func (t *terminal) stories(report *explain.Report) {
	if report.Counts.Jobs > maxStories {
		return
	}
	for _, job := range report.Jobs {
		if job.State == "unknown" && len(job.Attempts) < 2 {
			continue
		}
		t.gap()
		hasNamesake := false
		for i := range report.Jobs {
			hasNamesake = hasNamesake || report.Jobs[i].ID == job.ID && report.Jobs[i].AccessPoint != job.AccessPoint
		}
		t.styled(bold, "", whereItStands(job, hasNamesake))
		attempts := job.Attempts
		if hidden := job.Runs - maxAttempts; hidden > 0 {
			attempts, t.folded = attempts[len(attempts)-maxAttempts:], true
			t.add("  " + t.paint(faint, count(hidden, "earlier attempt")))
		}
		for _, attempt := range attempts {
			t.fill(fmt.Sprintf("  %d. ", attempt.Number), howItWent(attempt, report.Findings))
		}
	}
}

func whereItStands(job explain.Job, hasNamesake bool) string {
	text := "Job " + job.ID + optional(" of ", job.Owner)
	if hasNamesake {
		text += optional(" from ", job.AccessPoint)
	}
	switch job.State {
	case "unknown":
		return text + " made " + count(job.Runs, "attempt") + "."
	case "done":
		return text + " is done: it left the queue" + optional(" at ", job.Since) + "."
	case "removed":
		return text + " was removed" + optional(" at ", job.Since) + "."
	}
	return text + " is " + job.State + optional(", since ", job.Since) + "."
}

func howItWent(a explain.Attempt, findings []explain.Finding) string {
	parts := []string{strings.TrimSpace(cmp.Or(a.Start, "A run") + optional(" on ", a.Machine))}
	if a.End != "" {
		parts[0] += ", for " + (time.Duration(a.Seconds) * time.Second).String()
	}
	outcome := strings.Replace(a.Outcome, "unknown", "its end is not shown", 1)
	if a.Outcome == "unknown" && a.End != "" {
		outcome = "ended"
	}
	parts[0] += ": " + outcome + "."
	for _, f := range findings {
		if f.Article == a.Article && a.Outcome != "succeeded" {
			parts = append(parts, f.Title+".")
			break
		}
	}
	if a.MemoryRequestMB > 0 && a.MemoryPeakMB > 0 {
		parts = append(parts, fmt.Sprintf("It used %d MB of the %d MB requested.", a.MemoryPeakMB, a.MemoryRequestMB))
	} else if a.MemoryRequestMB > 0 {
		parts = append(parts, fmt.Sprintf("It requested %d MB.", a.MemoryRequestMB))
	}
	return strings.Join(parts, " ")
}

func optional(lead, value string) string {
	if value == "" {
		return ""
	}
	return lead + value
}
