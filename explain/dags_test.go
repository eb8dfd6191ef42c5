package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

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

// standings gives the status, and each finding's severity, article and jobs.
func standings(report *explain.Report) string {
	text := string(report.Status)
	for _, f := range report.Findings {
		text += fmt.Sprintf("; %s %s %v", f.Severity, f.Article, f.Jobs)
	}
	return text
}

func nodeTry(node, job, from, to string, status int) string {
	return event(0, job, from, "Job submitted from host: <192.0.2.1:9618?alias=ap.example.org>\n    DAG Node: "+node) +
		executing(job, from, "node1.example.org") + exited(job, to, status)
}

func TestARetryInAnEventLogMendsItsNode(t *testing.T) {
	const live, over = "problem; problem job-exited-nonzero [7.0]", "recovered; recovered job-exited-nonzero [7.0]"
	soon, late := nodeTry("a", "008.000", "10:05:10", "10:15:00", 0), nodeTry("a", "008.000", "12:00:00", "12:15:00", 0)
	for name, c := range map[string]struct{ file, then, want string }{
		"at once":              {"job.log", soon, over},
		"throttled":            {"x.dag.nodes.log", late, over},
		"perhaps another DAG":  {"job.log", late, live},
		"side by side":         {"job.log", nodeTry("a", "008.000", "10:01:00", "10:15:00", 0), live},
		"another access point": {"EventLog", strings.ReplaceAll(soon, ".1:9618?alias=ap.", ".2:9618?alias=ap2."), live},
		"another node":         {"x.dag.nodes.log", strings.Replace(soon, "Node: a", "Node: A", 1), live},
		"still running":        {"x.dag.nodes.log", strings.Split(soon, "005 (")[0], live},
		"by its POST script":   {"x.dag.nodes.log", event(16, "007.000", "10:05:05", "POST Script terminated.\n\t(1) Normal termination (return value 0)\n    DAG Node: a"), over},
		"the third try":        {"job.log", nodeTry("a", "008.000", "10:05:10", "10:15:00", 1) + nodeTry("a", "009.000", "10:15:10", "10:25:00", 0), "recovered; recovered job-exited-nonzero [7.0 8.0]"},
		"one job of two":       {"x.dag.nodes.log", soon + nodeTry("a", "008.001", "10:05:10", "10:15:00", 1), "problem; problem job-exited-nonzero [7.0 8.1]"},
	} {
		if got := standings(reportOnFiles(t, "-- "+c.file+" --\n"+nodeTry("a", "007.000", "10:00:00", "10:05:00", 1)+c.then)); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestRetriesAmongTwinsHideNoFailure(t *testing.T) {
	for unlucky, want := range map[int]string{10: "problem", -1: "recovered"} {
		var log string
		for i := range 20 {
			node := fmt.Sprintf("n%d", i)
			if log += nodeTry(node, fmt.Sprintf("%d.000", 100+i), "10:00:00", "10:05:00", 1); i != unlucky {
				log += nodeTry(node, fmt.Sprintf("%d.000", 200+i), "10:05:10", "10:15:00", 0)
			}
		}
		logs := []txtar.File{{Name: "x.dag.nodes.log", Data: []byte(log)}}
		judgeBothWays(t, want, logs)
		report := adjustedReport(t, logs, (*explain.Analysis).SealAtOnce)
		if string(report.Status) != want {
			t.Errorf("want %s, got %s", want, standings(report))
		}
	}
}

func TestAJobRemovedWithItsDAGIsNotBlamed(t *testing.T) {
	for _, endings := range [][]string{{"job.log", "dagman.out", "dagman.log", "nodes.log"}, {"dagman.out", "nodes.log"}} {
		report := reportOn(t, labLogs(t, "dag-abort", endings...)...)
		if got := standings(report); !strings.HasPrefix(got, "problem; problem job-exited-nonzero [3.0]; note") || !strings.Contains(got, "note dag-jobs-removed [2.0]") {
			t.Errorf("from %v, got %s", endings, got)
		}
	}
}

func TestWhatToSubmitAgain(t *testing.T) {
	failure := nodeJobFails("a", 7) + dagTable(1, "0 0 0 0 0 0 1")
	begins := dagmanOut("** condor_scheduniv_exec.6.0 (CONDOR_DAGMAN) STARTING UP")
	for log, want := range map[string]string{
		begins + dagmanOut("DAG Input files are a.dag b.dag", "Parsing a.dag ...") + failure + dagFails("a.dag_multi"): "condor_submit_dag a.dag b.dag",
		begins + dagmanOut("Parsing a.dag ...", "Parsing b.dag ...") + failure + dagFails("a.dag_multi"):               "condor_submit_dag a.dag b.dag",
		dagmanOut("Parsing b.dag ...") + failure + dagFails("a.dag_multi"):                                             "condor_submit_dag FILE.dag",
		dagBegins("x.dag") + dagmanOut("Workflow batch-id: <6.0>") + failure + dagFails("x.dag"):                       "condor_submit_dag x.dag",
		dagBegins("x.dag") + dagmanOut("Workflow batch-id: <5.0>") + failure + dagFails("x.dag"):                       "",
	} {
		if got := reportOn(t, log).DAGs[0].Resume; got != want {
			t.Errorf("got %q for\n%s", got, log)
		}
	}
}

func TestADAGIsResumedWithTheOptionsOfItsLatestRun(t *testing.T) {
	run := func(arguments string) string {
		log := dagBegins("x.dag")
		for i, word := range strings.Fields(arguments) {
			log += dagmanOut(fmt.Sprintf("argv[%d] == %q", i+1, word))
		}
		return log + nodeJobFails("a", 7) + dagTable(1, "0 0 0 0 0 0 1") + dagFails("x.dag")
	}
	for log, want := range map[string]string{
		run("-AutoRescue 1 -DoRescueFrom 2 -Dag x.dag -MaxIdle 1000 -Force"):  "x.dag",
		run("-MaxIdle 50 -MaxJobs 1000"):                                      "-MaxIdle 50 -MaxJobs 1000 x.dag",
		run("-MaxJobs 5 -Priority -3 -UseDagDir -AutoRescue 1"):               "-MaxJobs 5 -Priority -3 -UseDagDir x.dag",
		run("-MaxPre 2 -AlwaysRunPost") + run("-MaxPre 4 -DontAlwaysRunPost"): "-MaxPre 4 -DontAlwaysRunPost x.dag",
	} {
		if got := reportOn(t, log).DAGs[0].Resume; got != "condor_submit_dag "+want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestNodesThatAreSpeltDifferentlyAreTwo(t *testing.T) {
	for _, pair := range [][2]string{{"a", "A"}, {"0.1", "0.10"}, {"7", "007"}} {
		retried := dagBegins("x.dag") + nodeJobFails(pair[0], 7) + dagmanOut("Retrying node "+pair[0]+" (retry #1 of 1)...")
		for i, want := range []explain.Status{"recovered", "problem"} {
			if got := reportOn(t, retried+dagmanOut("Node "+pair[i]+" job proc (8.0.0) completed successfully.")); got.Status != want {
				t.Errorf("%s fails and %s succeeds: got %s", pair[0], pair[i], standings(got))
			}
		}
	}
}

func TestOnlyTheOutermostDAGIsSubmittedAgain(t *testing.T) {
	failing := func(file string, cluster int) string {
		log := dagBegins(file) + nodeJobFails("a", cluster+1) + dagTable(1, "0 0 0 0 0 0 1") + dagFails(file)
		return strings.NewReplacer("exec.6.0", fmt.Sprintf("exec.%d.0", cluster), "11:00:00", fmt.Sprintf("11:00:%d", 50-5*cluster)).Replace(log)
	}
	report := reportOn(t, failing("outer.dag", 6), failing("middle.dag", 7), failing("inner.dag", 8))
	var commands []string
	for _, d := range report.DAGs {
		commands = append(commands, d.Resume)
	}
	if got := standings(report); got != "problem; problem dag-node-failed [9.0]" || !slices.Equal(commands, []string{"condor_submit_dag outer.dag", "", ""}) {
		t.Errorf("got %s and %q", got, commands)
	}
}

func TestOnlyANodesOwnSuccessMendsIt(t *testing.T) {
	const live = "problem; problem dag-node-failed [7.0]"
	fails, wins := dagBegins("x.dag")+nodeJobFails("a", 7), dagmanOut("Node a job proc (8.0.0) completed successfully.")
	later := func(log string) string {
		return strings.NewReplacer("11:00", "12:00", "exec.6", "exec.20").Replace(log)
	}
	ends := dagmanOut("All jobs Completed!", "**** condor_scheduniv_exec.6.0 (condor_DAGMAN) pid 40 EXITING WITH STATUS 0")
	overruled := fails + dagmanOut("Aborting DAG...", "Writing Rescue DAG to x.dag.rescue001...", "Starting final node...") + dagTable(2, "1 0 0 0 0 0 1") + ends
	for name, c := range map[string][2]string{
		"a FINAL node succeeds": {overruled, live},
		"another DAG succeeds":  {fails + dagFails("x.dag") + later(dagBegins("y.dag")+wins+ends), live},
		"a sibling is removed":  {fails + dagmanOut("Event: ULOG_JOB_ABORTED for HTCondor Node a (7.1.0)"), live},
		"a run from the start":  {fails + dagFails("x.dag") + later(dagBegins("x.dag")+wins), "recovered; recovered dag-node-failed [7.0]"},
		"a later run fails":     {fails + dagmanOut("Retrying node a (retry #1 of 1)...") + wins + later(dagBegins("x.dag")+dagFails("x.dag")), "problem; problem dag-failed [20.0]; recovered dag-node-failed [7.0]"},
	} {
		if got := standings(reportOn(t, c[0])); got != c[1] {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if d := reportOn(t, overruled).DAGs[0]; d.State != "succeeded" || d.Resume != "condor_submit_dag x.dag" {
		t.Errorf("got %+v", d)
	}
}

func daemonExits(time, name, program string, delay int) string {
	return fmt.Sprintf("03/04/26 %s The %s (pid 5) exited with status 1\n03/04/26 %[1]s restarting %[3]s in %d seconds\n", time, name, program, delay)
}

func daemonStarts(time, program string) string {
	return fmt.Sprintf("03/04/26 %s Started process \"%s\", pid and pgroup = 70\n", time, program)
}

func TestADaemonIsFollowedByItsProgram(t *testing.T) {
	for name, program := range map[string]string{
		"CREDMON_OAUTH": "/usr/sbin/condor_credmon_oauth", "VIEW_SERVER": "/usr/sbin/condor_collector", "SCHEDD": "/usr/sbin/condor_schedd",
		"SCHEDD2": "/opt/condor_25/sbin/condor_schedd", "JOB_ROUTER": "/usr/libexec/condor/condor_job_router", "HAD": "/usr/sbin/condor_had",
		"WATCH": "/opt/site/bin/watch.py", "STARTD_B": `C:\Program Files\condor\bin\condor_startd.exe`,
	} {
		once := daemonExits("10:00:00", name, program, 10) + daemonStarts("10:00:10", program)
		waits := daemonExits("10:00:00", name, program, 3600)
		for log, want := range map[string]string{
			once: "recovered",
			waits + daemonStarts("10:05:00", program+" -f"):                                                                              "recovered",
			waits + daemonStarts("10:05:00", "/usr/sbin/condor_kbdd"):                                                                    "problem",
			once + daemonExits("10:00:10", name, program, 11) + daemonStarts("10:00:21", program):                                        "problem",
			waits + daemonStarts("11:00:00", program) + daemonExits("11:00:02", name, program, 3600) + daemonStarts("12:00:02", program): "problem",
			waits + daemonExits("10:05:00", "TWIN", program, 10) + daemonStarts("10:05:10", program):                                     "problem",
			"03/04/26 10:00:00 The OTHER (pid 4) exited with status 1\n" + once:                                                          "problem",
		} {
			if report := reportOn(t, log); string(report.Status) != want {
				t.Errorf("want %s, got %s for\n%s", want, standings(report), log)
			}
		}
	}
}

func TestAnotherDaemonsStartMendsNothing(t *testing.T) {
	const schedd = "/usr/sbin/condor_schedd"
	for fault, article := range map[string]string{
		"/usr/sbin/condor_defrag: Cannot execute (errno=2, No such file or directory)":                        "daemon-program-missing",
		"restarting /usr/sbin/condor_defrag in 3600 seconds":                                                  "daemon-ended-badly",
		"The DEFRAG (pid 4) exited with status 1\n03/04/26 10:00:01 The SCHEDD (pid 5) died due to signal 11": "daemon-exited",
	} {
		got := standings(reportOn(t, "03/04/26 10:00:00 "+fault+"\n"+daemonStarts("10:00:11", schedd)+"03/04/26 10:40:00 Preen pid is 90\n"))
		if !strings.HasPrefix(got, "problem; problem "+article) {
			t.Errorf("got %s for %s", got, fault)
		}
	}
}
