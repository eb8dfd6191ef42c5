package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain"
)

// dagmanOut stamps each line with one time.
func dagmanOut(lines ...string) string {
	return "03/04/26 11:00:00 " + strings.Join(lines, "\n03/04/26 11:00:00 ") + "\n"
}

func dagBegins(file string) string {
	return dagmanOut("** condor_scheduniv_exec.6.0 (CONDOR_DAGMAN) STARTING UP", "DAG Input file is "+file)
}

func dagTable(total int, row string) string {
	return dagmanOut(fmt.Sprintf("Of %d nodes total:", total), " Done     Pre   Queued    Post   Ready   Un-Ready   Failed", row)
}

func dagFails(file string) string {
	return dagmanOut("Writing Rescue DAG to "+file+".rescue001...", "**** condor_scheduniv_exec.6.0 (condor_DAGMAN) pid 40 EXITING WITH STATUS 1")
}

func nodeJobFails(node string, cluster int) string {
	return dagmanOut(fmt.Sprintf("Node %s job proc (%d.0.0) failed with status 1.", node, cluster))
}

func nodeEvents(node, job, ending string) string {
	return strings.Replace(submittedFrom(job, "ap.example.org"), "...", "    DAG Node: "+node+"\n...", 1) + hourLongRun(job, 10, ending, 100, 128)
}

// outline gives the only DAG's state, its counts and its failed nodes.
func outline(t *testing.T, report *explain.Report) string {
	t.Helper()
	if len(report.DAGs) != 1 {
		t.Fatalf("want one DAG, got %+v", report.DAGs)
	}
	d := report.DAGs[0]
	text := fmt.Sprintf("%s %d=%d+%d+%d+%d", d.State, d.Total, d.Done, d.Failed, d.Active, d.NeverRun)
	for _, node := range d.FailedNodes {
		text += " " + node.Name + ":" + node.Job
	}
	return text
}

func TestEachFailedNodeHasItsOwnCause(t *testing.T) {
	out := dagBegins("my flow.dag") + nodeJobFails("a", 7) + dagmanOut("Node b job proc (8.0.0) failed with signal 11.", "PRE Script of node c failed with status 2") +
		dagTable(20, "   12   0   0   0   0   0   3   5") + dagFails("my flow.dag")
	events := nodeEvents("a", "007.000", endsBadly) + nodeEvents("b", "008.000", "005 Job terminated.\n\t(0) Abnormal termination (signal 11)")
	report := reportOn(t, out, events)
	if got := outline(t, report); got != "failed 20=12+3+0+5 a:7.0 b:8.0 c:" {
		t.Fatal(got)
	}
	d := report.DAGs[0]
	for i, want := range [][2]string{{"job-exited-nonzero", "7.0"}, {"job-killed-by-signal", "8.0"}, {"dag-script-failed", "PRE script"}} {
		if node := d.FailedNodes[i]; node.Article != want[0] || !strings.Contains(node.Cause, want[1]) {
			t.Errorf("got %+v", node)
		}
	}
	if d.RescueFile != "my flow.dag.rescue001" || d.Resume != "condor_submit_dag 'my flow.dag'" {
		t.Errorf("got %q and %q", d.RescueFile, d.Resume)
	}
	if got := outline(t, reportUsing(t, builtIn(t), explain.Options{Jobs: []string{"8"}}, out, events)); got != "failed 20=12+3+0+5 b:8.0" {
		t.Errorf("for one job, got %s", got)
	}
}

func TestHowADAGStands(t *testing.T) {
	idle, queued := dagTable(2, "0 0 0 0 1 1 0"), dagTable(2, "0 0 1 0 0 1 0")
	for want, log := range map[string]string{
		"unfinished 2=0+0+0+2":     dagBegins("x.dag") + idle + queued + idle,
		"unfinished 2=0+0+1+1":     dagBegins("x.dag") + nodeJobFails("a", 7) + dagmanOut("Retrying node a (retry #1 of 2)...") + queued,
		"unfinished 2=1+0+0+1":     dagBegins("x.dag") + nodeJobFails("a", 7) + dagmanOut("POST Script of node a completed successfully.") + dagTable(2, "1 0 0 0 1 0 0"),
		"failed 2=0+1+0+1 a:8.0":   dagBegins("x.dag") + nodeJobFails("a", 7) + nodeJobFails("a", 8) + dagTable(2, "0 0 0 0 0 1 1") + dagFails("x.dag"),
		"unknown 2=1+1+0+0 b:9.0":  nodeEvents("a", "007.000", endsBadly) + nodeEvents("a", "008.000", endsWell) + nodeEvents("b", "009.000", endsBadly),
		"succeeded 2=2+0+0+0":      strings.Join(labLogs(t, "dag-rescue", "dagman.out"), ""),
		"failed 2=0+1+0+1 fit:2.0": strings.Join(labLogs(t, "dag-post-script", "dagman.out"), ""),
	} {
		report := reportOn(t, log)
		if got := outline(t, report); got != want || (report.DAGs[0].Resume != "") != strings.HasPrefix(want, "failed") {
			t.Errorf("want %s, got %s and %q", want, got, report.DAGs[0].Resume)
		}
	}
}

func TestEveryFailedNodeOfALargeDAGIsNamed(t *testing.T) {
	out := dagBegins("x.dag")
	for i := range 300 {
		out += nodeJobFails(fmt.Sprintf("n%d", i), 100+i) + dagTable(300, fmt.Sprintf("0 0 %d 0 0 0 %d", 299-i, i+1))
	}
	d := sealedReport(t, out+dagFails("x.dag")).DAGs[0]
	if d.Failed != 300 || len(d.FailedNodes) != 300 {
		t.Fatalf("got %d of %d nodes", len(d.FailedNodes), d.Failed)
	}
	for i, node := range d.FailedNodes {
		if want := (explain.FailedNode{Name: fmt.Sprintf("n%d", i), Job: fmt.Sprintf("%d.0", 100+i), Article: "dag-node-failed", Cause: node.Cause}); node != want ||
			!strings.Contains(node.Cause, want.Name+" ") {
			t.Fatalf("got %+v", node)
		}
	}
}

func TestANodeIsNeverToldToUseMaxRetries(t *testing.T) {
	for _, status := range []string{"1", "124", "139", "-1073741819"} {
		report := reportOn(t, nodeEvents("a", "007.000", strings.Replace(endsBadly, "value 1", "value "+status, 1)))
		if steps := fmt.Sprint(report.Findings[0].Fix); strings.Contains(steps, "max_retries") || !strings.Contains(steps, "RETRY a") {
			t.Errorf("for status %s, got %s", status, steps)
		}
	}
}
