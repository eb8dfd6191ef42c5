package explain_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/render"
)

// jobAd is the ClassAd of a job that was submitted at 10:00 UTC on a day of March 2026, and ran from 10:01 to 11:01.
func jobAd(cluster, day int, accessPoint, owner string, more ...string) string {
	queued := time.Date(2026, time.March, day, 10, 0, 0, 0, time.UTC).Unix()
	lines := append(strings.Split(fmt.Sprintf(`ClusterId = %[1]d
ProcId = 0
Owner = "%[2]s"
GlobalJobId = "%[3]s.example.org#%[1]d.0#%[4]d"
QDate = %[4]d
JobCurrentStartDate = %[5]d
EnteredCurrentStatus = %[6]d
LastRemoteHost = "slot1_1@node1.example.org"
RemoteWallClockTime = 3600.0`, cluster, owner, accessPoint, queued, queued+60, queued+3660), "\n"), more...)
	slices.Sort(lines)
	return strings.Join(lines, "\n") + "\n\n"
}

const (
	completed   = "JobStatus = 4"
	earlierHold = `LastHoldReason = "Error from slot1_1@node1.example.org: Job has gone over cgroup memory limit of 256 megabytes. Last measured usage: 300 megabytes."`
	heldByLimit = "012 Job was held.\n\tError from slot1_1@node1.example.org: Job has gone over cgroup memory limit of 256 megabytes.\n\tCode 34 Subcode 102"
)

func backwards(ads string) string {
	lines := strings.Split(ads, "\n")
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// jobsIn gives each job as "id owner access-point outcome".
func jobsIn(report *explain.Report) (jobs []string) {
	for _, job := range report.Jobs {
		jobs = append(jobs, strings.Join([]string{job.ID, job.Owner, strings.TrimSuffix(job.AccessPoint, ".example.org"), job.Outcome}, " "))
	}
	slices.Sort(jobs)
	return jobs
}

func TestAnAdHasTimesInAnyOrder(t *testing.T) {
	ads := jobAd(7, 4, "ap", "ana", completed, "ExitCode = 2") + jobAd(8, 9, "ap", "ana", completed, "ExitCode = 0")
	historyFile := strings.ReplaceAll(ads, "\n\n", "\n*** Offset = 0 ClusterId = 7 ProcId = 0\n")
	for _, text := range []string{ads, backwards(ads), historyFile} {
		for _, report := range []*explain.Report{reportOn(t, text), sealedReport(t, text)} {
			finding, job := onlyFinding(t, report, "job-process-failed"), report.Jobs[0]
			got := []string{job.Submitted, job.Attempts[0].Start, job.Attempts[0].End, job.Since, finding.First, finding.Last}
			if end := "2026-03-04 11:01:00"; !slices.Equal(got, []string{"2026-03-04 10:00:00", "2026-03-04 10:01:00", end, end, end, end}) {
				t.Errorf("got %q", got)
			}
		}
	}
}

func TestAWindowChoosesAmongAds(t *testing.T) {
	failed := jobAd(7, 4, "ap", "ana", completed, "ExitCode = 2")
	running := jobAd(8, 1, "ap", "ana", "JobStatus = 2", "ServerTime = 1773050400") // on 9 March
	for _, c := range []struct {
		since, until, text string
		failed, jobs       int
	}{
		{"2026-03-01", "", failed, 1, 1},
		{"11:00", "", failed, 1, 1},
		{"2026-03-05", "", failed, 0, 0},
		{"", "2026-03-03", failed, 0, 0},
		{"2026-03-08", "", failed + running, 0, 1},
		{"2026-03-02", "", failed + strings.ReplaceAll(submittedFrom("007.000", "ap.example.org"), "03-04", "03-01"), 1, 1},
	} {
		report := reportUsing(t, builtIn(t), explain.Options{Since: c.since, Until: c.until}, c.text)
		if len(report.Findings) != c.failed || report.Counts.FailedJobs != c.failed || report.Counts.Jobs != c.jobs {
			t.Errorf("from %q to %q: got %+v\n%s", c.since, c.until, report.Counts, describeFindings(report))
		}
	}
}

func TestAnAdLeavesTheRunsOfALogAlone(t *testing.T) {
	ad := jobAd(7, 4, "ap", "ana", completed, "ExitCode = 0", "RequestMemory = 1024", earlierHold)
	for _, hour := range []int{1, 8, 19} { // zones behind UTC, at it and ahead of it
		log := submittedFrom("007.000", "ap.example.org") + hourLongRun("007.000", hour, heldByLimit, 300, 256) + hourLongRun("007.000", hour+2, endsWell, 700, 1024)
		for _, log := range []string{log, strings.ReplaceAll(log, "2026-03-04", "03/04")} {
			alone, both := reportOn(t, log), reportOn(t, log, ad)
			both.Jobs[0].Attempts[0].Article = alone.Jobs[0].Attempts[0].Article // the ad's own account of the hold leads
			if len(both.Jobs) != 1 || both.Status != "recovered" || len(both.Warnings) > 0 || both.Jobs[0].Submitted != alone.Jobs[0].Submitted ||
				!reflect.DeepEqual(both.Jobs[0].Attempts, alone.Jobs[0].Attempts) || both.Usage[0].RunSeconds != 7200 {
				t.Errorf("at %d: got %s, %+v\nwant %+v", hour, both.Status, both.Jobs, alone.Jobs)
			}
		}
	}
}

func TestToolsTellAccessPointsApart(t *testing.T) {
	good, bad := jobAd(7, 4, "ap1", "ana", completed, "ExitCode = 0"), jobAd(7, 4, "ap2", "bo", completed, "ExitCode = 9")
	queue := func(accessPoint, owner string) string {
		return "\n\n-- Schedd: " + accessPoint + ".example.org : <192.0.2.1:9618?... @ 03/04/26 12:00:00\n ID      OWNER          HELD_SINCE  HOLD_REASON\n" +
			"   7.0   " + owner + "    3/4  10:01 Error from slot1_1@node1.example.org: Job has gone over cgroup memory limit of 256 megabytes.\n"
	}
	apart := []string{"7.0 ana ap1 succeeded", "7.0 bo ap2 failed"}
	logged := strings.Replace(submittedFrom("007.000", "ap2.example.org"), "00:00:00", "00:07:00", 1) + hourLongRun("007.000", 1, heldByLimit, 300, 256)
	for name, c := range map[string]struct{ texts, want []string }{
		"two files":        {[]string{good, bad}, apart},
		"one file":         {[]string{good + bad}, apart},
		"another order":    {[]string{backwards(good + bad)}, apart},
		"headings":         {[]string{queue("ap1", "ana") + queue("ap2", "bo")}, []string{"7.0 ana ap1 failed", "7.0 bo ap2 failed"}},
		"heading and ad":   {[]string{queue("ap2", "bo") + "\n" + good}, apart},
		"log and ad":       {[]string{logged, good}, []string{"7.0  ap2 failed", apart[0]}},
		"one job twice":    {[]string{bad + bad, bad}, apart[1:]},
		"an id used again": {[]string{jobAd(7, 9, "ap1", "bo", completed, "ExitCode = 9") + good}, []string{apart[0], "7.0 bo ap1 failed"}},
		"another name":     {[]string{submittedFrom("007.000", "login.example.org"), good}, []string{"7.0 ana login succeeded"}},
	} {
		for _, report := range []*explain.Report{reportOn(t, c.texts...), sealedReport(t, c.texts...)} {
			if got := jobsIn(report); !slices.Equal(got, c.want) {
				t.Errorf("%s: got %q", name, got)
			}
		}
	}
}

func TestAnEarlierHoldIsNotHowARunEnded(t *testing.T) {
	done := jobAd(7, 4, "ap", "ana", completed, "ExitCode = 0", earlierHold)
	for name, c := range map[string]struct {
		texts           []string
		status, outcome string
		lost            int64
	}{
		"done":              {[]string{done}, "recovered", "succeeded", 0},
		"in another order":  {[]string{backwards(done)}, "recovered", "succeeded", 0},
		"running":           {[]string{jobAd(7, 4, "ap", "ana", "JobStatus = 2", earlierHold)}, "recovered", "running", 0},
		"removed":           {[]string{jobAd(7, 4, "ap", "ana", "JobStatus = 3", "ExitCode = 0", earlierHold)}, "problem", "failed", 3600},
		"the log ends held": {[]string{hourLongRun("007.000", 1, heldByLimit, 300, 256), done}, "recovered", "succeeded", 3600},
		"the ad is older":   {[]string{hourLongRun("007.000", 1, heldByLimit, 300, 256), jobAd(7, 1, "ap", "ana", completed, "ExitCode = 0")}, "problem", "failed", 3600},
	} {
		report := reportOn(t, c.texts...)
		if attempts := report.Jobs[0].Attempts; string(report.Status) != c.status || len(report.Findings) != 1 ||
			attempts[len(attempts)-1].Outcome != c.outcome || report.Usage[0].LostSeconds != c.lost {
			t.Errorf("%s: got %s, %+v, %+v", name, report.Status, attempts, report.Usage)
		}
	}
}

func TestASignalIsNotAnExitCode(t *testing.T) {
	exit, signal := []string{completed, "ExitBySignal = false", "ExitCode = 2"}, []string{completed, "ExitBySignal = true", "ExitSignal = 11"}
	starter := func(job, ending string) string {
		return "03/04/26 10:07:02 (pid:7310) Job " + job + " set to execute immediately\n03/04/26 10:07:11 (pid:7310) Process exited, pid=7322, " + ending + "\n"
	}
	for name, texts := range map[string][]string{
		"ads":              {jobAd(7, 4, "ap", "ana", exit...), jobAd(8, 4, "ap", "ana", signal...)},
		"an unsaid signal": {jobAd(7, 4, "ap", "ana", exit...), jobAd(8, 4, "ap", "ana", signal[:2]...)},
		"after holds":      {jobAd(7, 4, "ap", "ana", append(exit, earlierHold)...), jobAd(8, 4, "ap", "ana", append(signal, earlierHold)...)},
		"two after holds":  {jobAd(7, 4, "ap", "ana", append(exit, earlierHold)...), jobAd(8, 4, "ap", "ana", completed, "ExitCode = 127", earlierHold)},
		"starters":         {starter("7.0", "status=2"), strings.ReplaceAll(starter("8.0", "signal=11"), "7310", "7410")},
	} {
		report := reportOn(t, texts...)
		problems := slices.DeleteFunc(slices.Clone(report.Findings), func(f explain.Finding) bool { return f.Severity != "problem" })
		if len(problems) != 2 || problems[0].JobCount != 1 || problems[1].JobCount != 1 {
			t.Errorf("%s: got\n%s", name, describeFindings(report))
		}
	}
}

func TestIdleGpusAreNotUnknown(t *testing.T) {
	run := func(job, used string) string {
		return strings.Replace(hourLongRun(job, 1, endsWell, 900, 1024), "\t   Memory", "\t   Gpus (Average) : "+used+" 2 2 \"GPU-1234abcd\"\n\t   Memory", 1)
	}
	for _, c := range []struct {
		log, row string
		noted    bool
	}{
		{run("007.000", "0"), "GPUs 2 0 0", true},
		{run("007.000", "0.04"), "GPUs 2 0.04 0.04", true},
		{run("007.000", "0") + run("007.001", "0") + run("007.002", "1.8"), "GPUs 2 0 1.8", false},
		{run("007.000", ""), "", false},
	} {
		for _, report := range []*explain.Report{reportOn(t, c.log), sealedReport(t, c.log)} {
			var text strings.Builder
			if err := render.Text(&text, report, render.Options{}); err != nil {
				t.Fatal(err)
			}
			words := strings.Join(strings.Fields(text.String()), " ")
			if strings.Contains(words, "MB GPUs") != (c.row != "") || !strings.Contains(words, c.row) || len(adviceIn(report)) > 0 != c.noted {
				t.Errorf("want %q, got\n%s", c.row, text.String())
			}
		}
	}
	if u := reportOn(t, run("007.000", "0")).Usage[0]; u.GpusMax != 0 || !u.GpusMeasured || len(u.Requests) != 1 {
		t.Errorf("got %+v", u)
	}
}

func TestALeapDayNeedsEvidence(t *testing.T) {
	log := strings.NewReplacer("2026-03-04 00:00", "02/28 23:00", "2026-03-04 01:00", "02/28 23:30", "2026-03-04 02:00", "03/01 00:30").
		Replace(submittedFrom("007.000", "ap") + hourLongRun("007.000", 1, endsWell, 900, 1024))
	other := func(date string) string {
		return strings.Replace(submittedFrom("008.000", "ap"), "2026-03-04", date, 1)
	}
	for _, c := range []struct {
		texts []string
		hours int64
	}{
		{[]string{log}, 1},
		{[]string{log, other("03/02")}, 1},
		{[]string{log, other("2026-03-02")}, 1},
		{[]string{log + other("02/29")}, 25},
		{[]string{log, other("02/29")}, 25},
		{[]string{log, other("2028-03-02")}, 25},
		{[]string{log, "ClusterId = 8\nProcId = 0\nQDate = 1835568000\n"}, 25}, // in March 2028
	} {
		for _, report := range []*explain.Report{reportOn(t, c.texts...), sealedReport(t, c.texts...)} {
			job := report.Jobs[slices.IndexFunc(report.Jobs, func(job explain.Job) bool { return job.ID == "7.0" })]
			if a := job.Attempts[0]; a.Seconds != c.hours*3600 || report.Usage[0].RunSeconds != a.Seconds || a.Start != "02-28 23:30:00" || a.End != "03-01 00:30:00" {
				t.Errorf("with %q: got %+v", c.texts[len(c.texts)-1], a)
			}
		}
	}
	waited := strings.Replace(log, "02/28 23:30", "03/01 00:00", 1)
	if report := reportOn(t, waited); len(report.Findings) > 0 {
		t.Errorf("an hour's wait gave\n%s", describeFindings(report))
	}
}
