package render

import (
	"fmt"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/visible"
)

// dags tells how each DAG stands, which nodes failed, and how to resume.
func (t *terminal) dags(report *explain.Report) {
	const maxDAGs, maxNodes = 3, 5
	shown, countRest := t.fold(len(report.DAGs), maxDAGs, "")
	for _, d := range report.DAGs[:shown] {
		t.heading("", visible.Line(dagTitle(d)))
		t.fill("  ", nodeCounts(d))
		told := min(len(d.FailedNodes), maxNodes)
		for _, node := range d.FailedNodes[:told] {
			t.fill("  - ", node.Name+": "+node.Cause)
		}
		if rest := d.FailedNodes[told:]; len(rest) > 0 {
			names := make([]string, len(rest))
			for i, node := range rest {
				names[i] = node.Name
			}
			t.folded = true
			t.fill("  - ", "Also "+list(names)+".")
		}
		if d.RescueFile != "" {
			t.fill("  ", "Rescue file: "+d.RescueFile)
		}
		t.fill("  ", d.Advice)
		if d.Resume != "" {
			t.add("    " + t.paint(cyan, visible.Line(d.Resume)))
		}
	}
	countRest()
}

func dagTitle(d explain.DAG) string {
	title := "The DAG"
	if d.Name != "" {
		title = "DAG " + d.Name
	}
	if d.State != "unknown" {
		title += ": " + d.State
	}
	if d.Runs > 1 {
		title += fmt.Sprintf(", in run %d", d.Runs)
	}
	return title
}

func nodeCounts(d explain.DAG) string {
	if d.Total == 0 {
		return ""
	}
	text := count(d.Total, "node")
	if !d.Counted {
		text += " in this log"
	}
	text += fmt.Sprintf(": %d done, %d failed", d.Done, d.Failed)
	if d.Active > 0 {
		text += fmt.Sprintf(", %d unfinished", d.Active)
	}
	if d.NeverRun > 0 && d.State == "unfinished" {
		text += fmt.Sprintf(", %d not yet run", d.NeverRun)
	} else if d.NeverRun > 0 {
		text += fmt.Sprintf(", %d never run", d.NeverRun)
	}
	return text + "."
}
