package explain_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/parser/input"
)

// reportOnFiles takes a txtar archive.
func reportOnFiles(t *testing.T, archive string) *explain.Report {
	t.Helper()
	return explainCase(t, txtar.Parse([]byte(archive)).Files, explain.Options{})
}

func requireGist(t *testing.T, report *explain.Report, want ...string) {
	t.Helper()
	if got := gist(report); got != strings.Join(want, "\n")+"\n" {
		t.Fatalf("got\n%swant\n%s\n%s", got, strings.Join(want, "\n"), describeFindings(report))
	}
}

func event(number int, job, time, text string) string {
	return fmt.Sprintf("%03d (%s.000) 2026-03-04 %s %s\n...\n", number, job, time, text)
}

func submitted(job, time, accessPoint string) string {
	return event(0, job, time, "Job submitted from host: <192.0.2.1:9618?alias="+accessPoint+">")
}

func executing(job, time, node string) string {
	return event(1, job, time, "Job executing on host: <192.0.2.11:9618?alias="+node+">")
}

func exited(job, time string, status int) string {
	return event(5, job, time, fmt.Sprintf("Job terminated.\n\t(1) Normal termination (return value %d)", status))
}

func overLimit(job string, limit int) string {
	return event(12, job, "10:00:00", fmt.Sprintf("Job was held.\n\tError from slot1@node1: Job has gone over memory limit of %d megabytes.\n\tCode 34 Subcode 0", limit))
}

func commands(f explain.Finding) string {
	var all []string
	for _, step := range f.Fix {
		all = append(all, step.Command)
	}
	return strings.Join(all, "\n")
}

const (
	scheddDied    = "The SCHEDD (pid %d) died due to signal 11 (Segmentation fault)\n"
	scheddStarted = "Started DaemonCore process \"/usr/sbin/condor_schedd\", pid and pgroup = %d\n"
)

func TestAJobThatHasNotGotOnIsNoAllClear(t *testing.T) {
	done := submitted("001.000", "10:00:00", "ap") + executing("001.000", "10:01:00", "node1") + exited("001.000", "10:02:00", 0)
	requireGist(t, reportOn(t, done), "healthy 0")
	for text, command := range map[string]string{
		done + submitted("002.000", "10:00:00", "ap"):                                             "condor_q -better-analyze 2.0",
		"Total for query: 1 jobs; 0 completed, 0 removed, 1 idle, 0 running, 0 held, 0 suspended": "condor_q -better-analyze JOB",
		"03/04/26 10:00:20 slot1: Got activate_claim request from shadow (192.0.2.1)\n" +
			"03/04/26 10:00:20 slot1: Remote job ID is 52.0\n03/04/26 10:09:40 slot1: State change: starter exited\n": "condor_history 52.0",
	} {
		if report := reportOn(t, text); report.Status != explain.StatusInconclusive || len(report.Next) != 1 || !strings.Contains(report.Next[0].Command, command) {
			t.Errorf("%s %+v for\n%s", report.Status, report.Next, text)
		}
	}
}

func TestWhatIsOnlyPossiblyHarmlessIsNoAllClear(t *testing.T) {
	const loopback = "-- MasterLog --\n03/04/26 09:00:00 WARNING: Condor is running on a loopback address\n"
	alone := reportOnFiles(t, loopback)
	working := reportOnFiles(t, loopback+"-- job.log --\n"+executing("001.000", "10:00:00", "node1")+exited("001.000", "10:01:00", 0))
	if alone.Status != explain.StatusInconclusive || working.Status != explain.StatusHealthy {
		t.Errorf("alone: %s; with a job that ran: %s", alone.Status, working.Status)
	}
}

func TestUnreadInputIsNoAllClear(t *testing.T) {
	done := executing("001.000", "10:01:00", "node1") + exited("001.000", "10:02:00", 0)
	report := reportOnFiles(t, "-- a.log --\n"+done+"-- b.log.gz --\n\x1f\x8b\x08\x00cut short")
	if report.Status != explain.StatusInconclusive || len(report.Warnings) != 1 || report.Warnings[0].File != "b.log.gz" {
		t.Errorf("%s %+v", report.Status, report.Warnings)
	}
}

func TestManyCrashesDoNotHideTheOneThatLasts(t *testing.T) {
	var log strings.Builder
	for i := range 300 {
		fmt.Fprintf(&log, "03/%02d/26 %02d:00:00 "+scheddDied, 1+i/24, i%24, i)
		fmt.Fprintf(&log, "03/%02d/26 %02d:00:10 "+scheddStarted, 1+i/24, i%24, i+1)
		if i == 150 {
			fmt.Fprintf(&log, "03/%02d/26 %02d:30:00 The NEGOTIATOR (pid 77) died due to signal 11 (Segmentation fault)\n", 1+i/24, i%24)
		}
	}
	report := reportOn(t, log.String())
	requireGist(t, report, "problem 0", "problem certain daemon-crashed [] [] []", "recovered certain daemon-crashed [] [] []")
	if live, over := report.Findings[0], report.Findings[1]; !strings.Contains(live.Verdict, "negotiator") || over.EpisodeCount != 300 || over.Mended != "2026-03-13 11:00:10" {
		t.Errorf("%s\n%+v", live.Verdict, over)
	}
}

func TestARestartDoesNotMendADaemonThatDiesAtEveryStart(t *testing.T) {
	var log string
	for i := range 4 {
		log += fmt.Sprintf("03/04/26 10:0%d:00 "+scheddDied+"03/04/26 10:0%d:10 "+scheddStarted, i, i, i, i+1)
	}
	requireGist(t, reportOn(t, log), "problem 0", "problem certain daemon-crashed [] [] []")
	requireGist(t, reportOn(t, log+"03/04/26 11:00:00 Preen pid is 5200\n"), "recovered 0", "recovered certain daemon-crashed [] [] []")
}

func TestAnotherMachinesHealthMendsNothing(t *testing.T) {
	const fault = "-- a/StartLog --\n03/04/26 09:59:00 DaemonCore: command socket at <192.0.2.11:9618?alias=node1>\n" +
		"03/04/26 10:00:00 Can't resolve collector cm.exmaple.org; skipping update\n-- b/CollectorLog --\n"
	for line, want := range map[string]explain.Status{
		`03/06/26 10:00:00 MachineSlotAd: Inserting ** "< slot1@node1 >"`: explain.StatusRecovered,
		`03/06/26 10:00:00 MachineSlotAd: Inserting ** "< slot1@node2 >"`: explain.StatusProblem,
		`03/02/26 10:00:00 MachineSlotAd: Inserting ** "< slot1@node1 >"`: explain.StatusProblem,
		`03/04/26 12:00:00 MachineSlotAd: Inserting ** "< slot1@node1 >"`: explain.StatusProblem, // it may be in another time zone
	} {
		if report := reportOnFiles(t, fault+line); report.Status != want {
			t.Errorf("%s: %s", line, describeFindings(report))
		}
	}
}

func TestAFailureFollowsFromAnOutageThatItNeeds(t *testing.T) {
	const (
		master = "-- cm/MasterLog --\n03/04/26 08:00:00 DaemonCore: command socket at <192.0.2.5:9618?alias=cm>\n" +
			"03/04/26 09:00:00 The COLLECTOR (pid 5) died due to signal 11 (Segmentation fault)\n03/04/26 13:00:00 Preen pid is 5200\n"
		schedd = "-- cm/SchedLog --\n03/04/26 %s attempt to connect to <192.0.2.5:9618> failed: Connection refused (connect errno = 111).\n" +
			"03/04/26 %[1]s ERROR: SECMAN:2003:TCP connection to collector cm failed.\n"
	)
	requireGist(t, reportOnFiles(t, master+fmt.Sprintf(schedd, "12:00:00")), "problem 0", "problem certain daemon-crashed [] [] [cm]")
	if before := reportOnFiles(t, master+fmt.Sprintf(schedd, "08:10:00")); len(before.Findings) != 2 {
		t.Errorf("an earlier failure was folded: %s", describeFindings(before))
	}
}

func TestAnUnrelatedFailureKeepsItsFinding(t *testing.T) {
	for name, files := range map[string]string{
		"a tool's, beside a user's mistake": "-- a.txt --\nHold reason: Error from slot1@node1: Job has gone over memory limit of 128 megabytes.\n" +
			"-- b.txt --\n$ condor_q\n-- Failed to fetch ads from: <192.0.2.1:9618> : ap\nCEDAR:6001:Failed to connect to <192.0.2.1:9618>\n",
		"of another year, beside a job's output": "-- job.log --\n" + executing("001.000", "10:00:00", "node1") + exited("001.000", "10:01:00", 1) +
			"-- job.err --\nModuleNotFoundError: No module named 'numpy'\n" +
			"-- a.dag.dagman.out --\n03/04/25 10:00:00 ERROR: submit attempt failed\n03/04/25 10:00:00 Job submit try 1/6 failed, will try again in >= 1 second.\n",
	} {
		if report := reportOnFiles(t, files); len(report.Findings) != 2 {
			t.Errorf("%s: %s", name, describeFindings(report))
		}
	}
}

func TestADaemonThatIsStillDownIsInALaterWindow(t *testing.T) {
	log := "03/03/26 22:00:00 " + fmt.Sprintf(scheddDied, 1) + "03/04/26 07:30:00 Preen pid is 5200\n"
	since := explain.Options{Since: "2026-03-04"}
	requireGist(t, reportUsing(t, builtIn(t), since, log), "problem 0", "problem certain daemon-crashed [] [] []")
	mended := strings.Replace(log, "03/04/26 07", "03/03/26 22:00:10 "+fmt.Sprintf(scheddStarted, 2)+"03/04/26 07", 1)
	requireGist(t, reportUsing(t, builtIn(t), since, mended), "healthy 0")
}

func TestOneIdAtTwoAccessPointsIsTwoJobs(t *testing.T) {
	run := func(accessPoint, hour string, status int) string {
		return submitted("001.000", hour+":00:00", accessPoint) + executing("001.000", hour+":01:00", "node1") + exited("001.000", hour+":02:00", status)
	}
	for _, hour := range []string{"10", "11"} {
		report := reportOn(t, run("ap1", "10", 3), run("ap2", hour, 0))
		requireGist(t, report, "problem 1", "problem certain job-exited-nonzero [1.0] [] [node1]")
		if report.Counts.Jobs != 2 || len(report.Warnings) > 0 || report.Jobs[0].AccessPoint != "ap1" {
			t.Errorf("%+v\n%+v", report.Jobs, report.Warnings)
		}
	}
}

func TestARunAfterTheClocksGoBackIsLater(t *testing.T) {
	log := executing("001.000", "01:58:00", "node1") + event(4, "001.000", "01:59:50", "Job was evicted.") +
		executing("001.000", "01:00:20", "node1") + exited("001.000", "01:04:00", 0)
	report := reportOn(t, log)
	if job := report.Jobs[0]; report.Status != explain.StatusRecovered || job.Attempts[1].Start != "2026-03-04 01:00:20" || job.Since != "2026-03-04 01:04:00" {
		t.Errorf("%s %+v", report.Status, job)
	}
}

func TestStepsFitTheJobsAsTheyAreNow(t *testing.T) {
	held := overLimit("007.000", 128) + overLimit("007.001", 128) + overLimit("007.002", 128)
	removal := func(job string) string {
		return event(9, job, "11:00:00", "Job was aborted.\n\tvia condor_rm (by user ana)")
	}
	if got := commands(reportOn(t, held+removal("007.001")).Findings[0]); !strings.Contains(got+"\n", "condor_release 7.0 7.2\n") {
		t.Errorf("two are still held: %s", got)
	}
	gone := reportOn(t, held+removal("007.000")+removal("007.001")+removal("007.002")).Findings[0]
	if got := fmt.Sprint(gone.Fix); strings.Contains(got, "condor_") || !strings.Contains(got, "submit it again") {
		t.Errorf("all were removed: %s", got)
	}
}

func TestEachLimitIsTold(t *testing.T) {
	two := reportOn(t, overLimit("007.000", 128)+overLimit("008.000", 4096))
	if len(two.Findings) != 2 || !strings.Contains(two.Findings[0].Verdict, "128 MB") || !strings.Contains(two.Findings[1].Verdict, "4096 MB") {
		t.Errorf("two clusters: %s", describeFindings(two))
	}
	var log string
	for i := range 9 {
		log += overLimit(fmt.Sprintf("007.%03d", i), 100+i)
	}
	if f := onlyFinding(t, reportOn(t, log), "memory-limit-exceeded"); len(f.Variants) != 9 || strings.Contains(f.Verdict, "The same") || !strings.Contains(f.Variants[8].Verdict, "108 MB") {
		t.Errorf("one cluster: %s\n%+v", f.Verdict, f.Variants)
	}
}

func TestLogsJoinedByTailAreAsTheirFolder(t *testing.T) {
	var archive, joined strings.Builder
	for i := range 2100 {
		text := fmt.Sprintf("03/04/26 10:00:00 (pid:%d) ** condor_starter (CONDOR_STARTER) STARTING UP\n"+
			"03/04/26 10:00:00 (pid:%[1]d) DaemonCore: command socket at <192.0.2.11:9618?alias=node%[1]d>\n", i+1)
		if i == 2050 {
			text += fmt.Sprintf("03/04/26 10:00:01 (pid:%d) Cannot find/execute USER_JOB_WRAPPER file /opt/wrap.sh\n", i+1)
		}
		fmt.Fprintf(&archive, "-- node%d/StarterLog.slot1 --\n%s", i+1, text)
		fmt.Fprintf(&joined, "==> node%d/StarterLog.slot1 <==\n%s\n", i+1, text)
	}
	for _, report := range []*explain.Report{reportOnFiles(t, archive.String()), reportOn(t, joined.String())} {
		requireGist(t, report, "problem 0", "problem certain job-wrapper-failed [] [] [node2051]")
	}
}

func TestALogInAFolderAndInItsArchiveCountsOnce(t *testing.T) {
	log := overLimit("007.000", 128)
	report := reportOnFiles(t, "-- logs/ap/job.log --\n"+log+"-- logs.zip!ap/job.log --\n"+log)
	if report.Counts.Records != 1 || !hasWarning(report, "notice", "copy of logs/ap/job.log") {
		t.Errorf("%+v %+v", report.Counts, report.Warnings)
	}
}

func manyFailures(jobs int) string {
	var log strings.Builder
	for i := range jobs {
		job, node := fmt.Sprintf("%03d.000", i+1), fmt.Sprint("node", i%47)
		switch log.WriteString(executing(job, "10:00:00", node)); {
		case i == jobs/2:
			log.WriteString(exited(job, "10:01:00", 7))
		case i%2 == 0:
			log.WriteString(exited(job, "10:01:00", 3))
		default:
			log.WriteString(exited(job, "10:01:00", 0))
		}
	}
	return log.String()
}

func TestCountsAreExactAndARareFailureIsKept(t *testing.T) {
	const jobs = 30_000
	report := reportOn(t, manyFailures(jobs))
	if len(report.Findings) != 2 || report.Counts.Jobs != jobs || report.Counts.FailedJobs != jobs/2 {
		t.Fatalf("%+v\n%s", report.Counts, describeFindings(report))
	}
	if common, rare := report.Findings[0], report.Findings[1]; common.JobCount != jobs/2-1 || len(common.Hosts) != 47 || common.Evidence[0].Count != jobs/2-1 || rare.Jobs[0] != "15001.0" {
		t.Errorf("%d jobs on %d machines, %+v; and %v", common.JobCount, len(common.Hosts), common.Evidence[0], rare.Jobs)
	}
	one := reportUsing(t, builtIn(t), explain.Options{Jobs: []string{"9001"}}, manyFailures(jobs))
	requireGist(t, one, "problem 1", "problem certain job-exited-nonzero [9001.0] [] [node23]")
}

func TestMachinesAndLogsAreCountedPastTheCapOnLists(t *testing.T) {
	const jobs = 1200
	var files []txtar.File
	for n := range jobs {
		job := fmt.Sprintf("%03d", n+1)
		files = append(files, txtar.File{Name: job + ".log", Data: fmt.Appendf(nil,
			"001 (%s.000.000) 2026-03-04 10:00:00 Job executing on host: <192.0.2.1:9618?alias=ep%s.example.org>\n...\n"+
				"005 (%[1]s.000.000) 2026-03-04 10:01:00 Job terminated.\n\t(1) Normal termination (return value 1)\n...\n", job, job)})
	}
	report := explainCase(t, files, explain.Options{})
	var text strings.Builder
	if err := render.Text(&text, report, render.Options{}); err != nil {
		t.Fatal(err)
	}
	if f := report.Findings[0]; f.HostCount != jobs || len(f.Hosts) != 1000 || !strings.Contains(text.String(), "in 1200 logs") || !strings.Contains(text.String(), "1193 more") {
		t.Errorf("%d machines, %d listed:\n%s", f.HostCount, len(f.Hosts), &text)
	}
}

func TestInputPastTheMemoryLimitIsRefused(t *testing.T) {
	analysis, err := explain.New(builtIn(t), explain.Options{MaxMemory: 2 << 20})
	if err != nil {
		t.Fatal(err)
	}
	if err := analysis.Read("job.log", strings.NewReader(manyFailures(30_000))); !errors.Is(err, input.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	if report := analysis.Report(); report.Status != explain.StatusNoLogs || !hasWarning(report, "limit", "2 MB") {
		t.Errorf("%s %+v", report.Status, report.Warnings)
	}
}

func TestOneJobsManyRunsCountTowardsTheMemoryLimit(t *testing.T) {
	for jobs, wantRefusal := range map[int]bool{1: true, 20_000: false} {
		var log strings.Builder
		for n := range 20_000 {
			fmt.Fprintf(&log, "%d (%d.0) (%d): Can no longer talk to condor_starter <192.0.2.11:9618>\n", 1772619072+n, 1+n%jobs, 1+n)
		}
		analysis, err := explain.New(builtIn(t), explain.Options{MaxMemory: 20 << 20})
		if err == nil {
			err = analysis.Read("ShadowLog", strings.NewReader(log.String()))
		}
		if err != nil {
			t.Fatal(err)
		}
		if analysis.Report(); errors.Is(analysis.Refusal(), input.ErrTooLarge) != wantRefusal {
			t.Errorf("%d jobs: got %v", jobs, analysis.Refusal())
		}
	}
}

func TestAbsenceIsSoughtAmongAllCandidates(t *testing.T) {
	// The line that clears the first node comes after those of a thousand others.
	log := "03/04/26 10:00:00 POST Script of node first failed with status 2\n"
	for i := range 1000 {
		log += fmt.Sprintf("03/04/26 10:%02d:%02d POST Script of node n%d completed successfully.\n", 1+i/60, i%60, i)
	}
	log += "03/04/26 11:00:00 POST Script of node first completed successfully.\n"
	requireGist(t, reportOn(t, log), "recovered 0", "recovered certain dag-script-failed [] [] []")
}

func TestAStoryHasEachAttemptAndThePeak(t *testing.T) {
	log := submitted("008.000", "08:00:00", "ap") + executing("008.000", "08:00:10", "node1")
	for i := range 3000 {
		used := 100 + i%7
		if i == 1234 {
			used = 900
		}
		log += event(6, "008.000", fmt.Sprintf("%02d:%02d:%02d", 9+i/3600, i/60%60, i%60), fmt.Sprintf("Image size of job updated: 1\n\t%d  -  MemoryUsage of job (MB)", used))
	}
	log += overLimit("008.000", 1024) + event(13, "008.000", "11:00:00", "Job was released.") + executing("008.000", "11:01:00", "node2")
	job := reportOn(t, log).Jobs[0]
	peak := 0
	for _, sample := range job.Memory {
		peak = max(peak, sample.MB)
	}
	if got := fmt.Sprintln(job.State, job.Since, len(job.Attempts), job.Attempts[0].Outcome, job.Attempts[0].MemoryPeakMB, peak, job.Attempts[1].Outcome, job.Attempts[1].Machine); got != "running 2026-03-04 11:01:00 2 failed 900 900 running node2\n" {
		t.Error(got)
	}
}

func TestAHistoryFileIsManyJobs(t *testing.T) {
	var history string
	for cluster := 1; cluster <= 3; cluster++ {
		history += fmt.Sprintf("ClusterId = %d\nProcId = 0\nOwner = \"ana\"\nJobStatus = 4\nExitCode = %d\n*** Offset = 0 ClusterId = %[1]d ProcId = 0 Owner = \"ana\" CompletionDate = 1798174247\n", cluster, cluster/3)
	}
	if report := reportOn(t, history); report.Counts.DoneJobs != 3 || report.Counts.FailedJobs != 1 || report.Jobs[0].ID != "3.0" || report.Jobs[0].Owner != "ana" {
		t.Errorf("%+v\n%+v", report.Counts, report.Jobs)
	}
}

func TestAShadowsExitDoesNotSayThatItsJobIsIdle(t *testing.T) {
	schedd, shadow := labLogs(t, "input-missing", "SchedLog"), labLogs(t, "input-missing", "ShadowLog")
	if alone, both := reportOn(t, shadow...), reportOn(t, shadow[0], schedd[0]); alone.Jobs[0].State != "unknown" || both.Jobs[0].State != "held" {
		t.Errorf("%s alone, and %s with the SchedLog", alone.Jobs[0].State, both.Jobs[0].State)
	}
}

func TestAnErrorAmongProseIsNoAllClear(t *testing.T) {
	done := executing("001.000", "10:01:00", "node1") + exited("001.000", "10:02:00", 0) + "\n\n"
	for line, want := range map[string]explain.Status{
		"frobnicate: cannot open volume vg0":                            explain.StatusInconclusive,
		"FATAL: could not open database":                                explain.StatusInconclusive,
		"Transfer aborted":                                              explain.StatusInconclusive,
		"my job failed, why?":                                           explain.StatusHealthy,
		"The cluster had a failure last week, and has been fine since.": explain.StatusHealthy,
	} {
		if report := reportOn(t, done+line); report.Status != want || (len(report.Unexplained) == 1) != (want == explain.StatusInconclusive) {
			t.Errorf("%s: %s %+v", line, report.Status, report.Unexplained)
		}
	}
	if report := reportOn(t, overLimit("007.000", 128)+"\n\nTransfer aborted"); len(report.Unexplained) > 0 {
		t.Errorf("beside a problem: %+v", report.Unexplained)
	}
	if report := reportOn(t, done, "a shopping list"); !hasWarning(report, "notice", "holds no HTCondor") {
		t.Errorf("a file was passed over in silence: %+v", report.Warnings)
	}
}

func TestAFloodOfErrorsIsCountedAndHidesNoOtherKind(t *testing.T) {
	const flood = 20_000
	var log strings.Builder
	for i := range flood {
		fmt.Fprintf(&log, "03/04/26 10:11:12 attempt to connect to <10.0.%d.%d:9618> failed: No route to host (connect errno = 113).\n", i/250, i%250)
	}
	log.WriteString("03/04/26 10:11:12 attempt to connect to <10.9.9.9:9618> failed: Connection refused (connect errno = 111).\n")
	report := reportOn(t, log.String())
	if all := fmt.Sprint(report.Findings); !strings.Contains(all, "refused") || report.Findings[0].Evidence[0].Count < flood {
		t.Errorf("%s\n%+v", describeFindings(report), report.Findings[0].Evidence)
	}
}

func TestAnExcerptWithAnUnknownLineIsNoAllClear(t *testing.T) {
	const routine, calm = "03/04/26 10:00:00 Number of Active Workers 0\n", "03/04/26 10:00:01 Setting the frobnicator aside for 22s\n"
	if report := reportOn(t, routine+calm); report.Status != explain.StatusInconclusive || len(report.Unexplained) != 1 || report.Unexplained[0].Line != 2 {
		t.Errorf("got %s, %+v", report.Status, report.Unexplained)
	}
	done := submitted("001.000", "10:00:00", "ap") + executing("001.000", "10:01:00", "node1") + exited("001.000", "10:02:00", 0)
	for _, text := range []string{routine, calm + strings.Repeat(routine, 30), routine + calm + done} {
		requireGist(t, reportOn(t, text), "healthy 0")
	}
}

func TestATimeWindowDoesNotClearAnExcerpt(t *testing.T) {
	files := folder{"CollectorLog": "03/04/26 09:00:00 Number of Active Workers 0\n03/04/26 10:00:00 Number of Active Workers 0\n" +
		"03/04/26 10:00:01 Setting the frobnicator aside for 22s\n"}
	if report := files.report(t, builtIn(t), explain.Options{Since: "2026-03-04 09:30"}); report.Status != explain.StatusInconclusive {
		t.Errorf("got %s", report.Status)
	}
}

func TestTroubleInSeveralWordsIsNoAllClear(t *testing.T) {
	for _, trouble := range []string{"Could not frobnicate", "frobnicator: no such widget", "Too many frobnicators", "Giving up on the widget", "bob is not authorized to frobnicate", "The widget is on hold"} {
		text := strings.Repeat("03/04/26 10:00:00 Number of Active Workers 0\n", 40) + "03/04/26 10:00:01 " + trouble + "\n"
		if report := reportOn(t, text); report.Status != explain.StatusInconclusive {
			t.Errorf("%s: got %s", trouble, report.Status)
		}
	}
}

func TestAFailureThatBeginsLikeARoutineLineIsNoAllClear(t *testing.T) {
	for _, failure := range []string{
		"initLocalStarterDir(): chmod(/var/spool/local_univ_execute) failed: Operation not permitted (errno 1)",
		"DaemonKeepAlive: Leaving SendAliveToParent() - FAILED sending to <192.0.2.1:9618>",
	} {
		if report := reportOn(t, "03/04/26 10:00:00 Number of Active Workers 0\n03/04/26 10:00:01 "+failure+"\n"); report.Status == explain.StatusHealthy {
			t.Errorf("%s: got an all-clear", failure)
		}
	}
}

func TestABlackHoleIsComparedWithTheOtherMachines(t *testing.T) {
	startLog := func(node int, version, build string) txtar.File {
		return txtar.File{Name: fmt.Sprintf("ep%d/StartLog", node), Data: fmt.Appendf(nil, `03/04/26 09:00:00 ** condor_startd (CONDOR_STARTD) STARTING UP
03/04/26 09:00:00 ** $CondorVersion: %s 2026-01-05 BuildID: 1 $
03/04/26 09:00:00 ** $CondorPlatform: %s $
03/04/26 09:00:00 DaemonCore: command socket at <192.0.2.%d:9618?alias=ep%[3]d.example.org>
`, version, build, node)}
	}
	events := txtar.File{Name: "job.log"}
	for proc, node := range []int{1, 2, 3, 3, 3} {
		events.Data = fmt.Appendf(events.Data, `001 (052.00%d.000) 2026-03-04 10:0%[1]d:00 Job executing on host: <192.0.2.%d:9618?alias=ep%[2]d.example.org>
...
005 (052.00%[1]d.000) 2026-03-04 10:0%[1]d:30 Job terminated.
	(1) Normal termination (return value %[3]d)
...
`, proc, node, node/3)
	}
	const usual, other = "x86_64_AlmaLinux9", "x86_64_CentOS7"
	for _, c := range []struct {
		logs           []txtar.File
		version, build bool
	}{
		{[]txtar.File{startLog(1, "24.0.1", usual), startLog(2, "24.0.1", usual), startLog(3, "24.0.1", other)}, false, true},
		{[]txtar.File{startLog(1, "24.0.1", usual), startLog(3, "23.9.6", usual)}, true, false},
		{[]txtar.File{startLog(1, "24.0.1", usual), startLog(2, "25.0.1", other), startLog(3, "23.9.6", other)}, false, false},
		{[]txtar.File{startLog(1, "24.0.1", usual), startLog(2, "25.0.1", other)}, false, false},
	} {
		report := explainCase(t, append(c.logs, events), explain.Options{})
		steps := fmt.Sprint(report.Findings[0].Fix)
		if report.Findings[0].Article != "black-hole-node" || strings.Contains(steps, "Suspect its") != c.build || strings.Contains(steps, "It runs") != c.version ||
			c.build && !strings.Contains(steps, other+", and that of most other machines here for "+usual) || c.version && !strings.Contains(steps, "23.9.6, and most other machines here run 24.0.1") {
			t.Errorf("%s\n%s", describeFindings(report), steps)
		}
	}
}

func TestAnOutageOutlastsItsLog(t *testing.T) {
	logs := append(daemonLogs(namedCase(t, "config-syntax-error")), txtar.File{Name: "cm/MasterLog", Data: []byte("12/28/26 10:00:00 Preen pid is 5200\n")})
	if report := explainCase(t, logs, explain.Options{Since: "2026-12-27"}); report.Status != explain.StatusProblem {
		t.Errorf("a startd that never came back: %s", describeFindings(report))
	}
	// What a tool printed has no time, and so is not left out.
	report := explainCase(t, namedCase(t, "collector-down").logs, explain.Options{Since: "2027-02-01"})
	if report.Status != explain.StatusInconclusive || !strings.Contains(fmt.Sprint(report.Warnings), "with a problem that is not shown to be over") {
		t.Errorf("after all logs: %s %v", report.Status, report.Warnings)
	}
}

func TestAnEvictionIsOverOnceTheJobRunsToItsEnd(t *testing.T) {
	const job = "005.000"
	requireGist(t, reportOn(t, executing(job, "10:00:00", "node1")+event(4, job, "11:00:00", "Job was evicted.")+executing(job, "11:10:00", "node2")+exited(job, "12:00:00", 3)),
		"problem 1", "problem certain job-exited-nonzero [5.0] [] [node2]", "recovered possible job-evicted [5.0] [5.0] [node1]")
}

func TestJobsThatStillFailComeBeforeTheCap(t *testing.T) {
	var log strings.Builder
	for proc := range 1200 {
		job := fmt.Sprintf("009.%03d", proc)
		if log.WriteString(executing(job, "10:00:00", "node1") + heldForMemory(job, "10:30:00", 1024, 1100)); proc != 1100 {
			log.WriteString(rerun(job, "10:40:00") + exited(job, "11:00:00", 0))
		}
	}
	if f := reportOn(t, log.String()).Findings[0]; f.JobCount != 1200 || f.RecoveredCount != 1199 || f.Jobs[0] != "9.1100" || len(f.RecoveredJobs) != 999 {
		t.Errorf("%d jobs, %d recovered, first %s", f.JobCount, f.RecoveredCount, f.Jobs[0])
	}
}
