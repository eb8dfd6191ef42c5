package explain_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/condorwhy/condorwhy/explain"
)

func eventsOfRun(job, start, end string, status int) string {
	return fmt.Sprintf("001 (%[1]s.000.000) %[2]s Job executing on host: <192.0.2.11:9618?alias=node1>\n...\n"+
		"005 (%[1]s.000.000) %[3]s Job terminated.\n\t(1) Normal termination (return value %[4]d)\n...\n", job, start, end, status)
}

func submission(job, time string) string {
	return fmt.Sprintf("000 (%s.000.000) %s Job submitted from host: <192.0.2.1:9618>\n...\n", job, time)
}

func TestRecoveryNeedsTheSameJob(t *testing.T) {
	failed, succeeded := memoryHold("001", "2026-03-01 10:00:00"), eventsOfRun("001", "2026-04-09 10:00:00", "2026-04-09 10:01:00", 0)
	var others strings.Builder
	for job := range 3000 {
		others.WriteString(eventsOfRun(fmt.Sprint(100+job), "2026-04-10 10:00:00", "2026-04-10 10:01:00", 0))
	}
	for name, c := range map[string]struct {
		logs []string
		want explain.Status
	}{
		"a later run":             {[]string{failed + succeeded}, explain.StatusRecovered},
		"a later job with its id": {[]string{failed + submission("001", "2026-04-09 09:59:00") + succeeded}, explain.StatusProblem},
		"a run past the cap":      {[]string{failed, succeeded + others.String()}, explain.StatusRecovered},
		"after New Year": {
			[]string{memoryHold("001", "12/31 23:00:00"), eventsOfRun("001", "01/01 10:00:00", "01/01 10:01:00", 0)}, explain.StatusRecovered,
		},
	} {
		if got := reportOn(t, c.logs...).Status; got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestDatesStayAsWrittenAcrossNewYear(t *testing.T) {
	log := submission("001", "12/30 10:00:00") + memoryHold("001", "03/10 04:00:00")
	report := reportUsing(t, builtIn(t), explain.Options{Since: "2026-12-30"}, log)
	if first := onlyFinding(t, report, "memory-limit-exceeded").First; first != "03-10 04:00:00" {
		t.Errorf("got %s", first)
	}
}

func TestAFragmentAboutAnotherFailureStandsAlone(t *testing.T) {
	const fragment = "Error from slot1@node2: Job has gone over memory limit of 9000 megabytes.\n"
	findings := reportOn(t, eventsOfRun("001", "2026-03-04 10:00:00", "2026-03-04 10:01:00", 3), fragment).Findings
	if len(findings) != 2 || findings[1].Article != "memory-limit-exceeded" || len(findings[1].Jobs) != 0 {
		t.Errorf("%+v", findings)
	}
	findings = reportOn(t, append(labLogs(t, "input-missing", "job.log"),
		"Transfer input files failure at access point ap while sending files to execution point slot1@node2. "+
			"Details: reading from file /data/b: (errno 13) Permission denied\n")...).Findings
	if len(findings) != 2 {
		t.Errorf("%+v", findings)
	}
}

func TestAnotherFilesTroubleDoesNotFollowFromAUsersMistake(t *testing.T) {
	held := labLogs(t, "input-missing", "job.log")[0]
	const cycle = "JOB a a.sub\nJOB b b.sub\nPARENT a CHILD b\nPARENT b CHILD a\n"
	for fragment, article := range map[string]string{
		"htcondor.HTCondorIOError: Unable to edit jobs matching constraint\n": "no-job-matched",
		"ERROR: Failed to connect to local queue manager\n":                   "schedd-unreachable",
	} {
		for _, mistake := range []string{held, cycle} {
			findings := reportOn(t, mistake, fragment).Findings
			if len(findings) != 2 || findings[1].Article != article || len(findings[1].Jobs) != 0 {
				t.Errorf("want the mistake and then %s, got %+v", article, findings)
			}
		}
	}
	quoted := regexp.MustCompile(`Transfer input files failure.*\n`).FindString(held)
	if findings := reportOn(t, held, quoted).Findings; quoted == "" || len(findings) != 1 {
		t.Errorf("with its own words %q, got %+v", quoted, findings)
	}
}

func TestAWrongClockChangesNoVerdict(t *testing.T) {
	const layout = "01/02/06 15:04:05"
	stamp := regexp.MustCompile(`(?m)^\d\d/\d\d/\d\d \d\d:\d\d:\d\d`)
	for _, name := range []string{"starter-killed", "unknown-user", "output-missing-after-crash"} {
		want := reportOn(t, labLogs(t, name)...)
		for _, skew := range []time.Duration{5 * time.Minute, -7 * time.Hour} {
			var logs []string
			for _, log := range loadLabCase(t, "testdata/lab/"+name+".txtar").logs {
				logs = append(logs, stamp.ReplaceAllStringFunc(string(log.Data), func(text string) string {
					if when, _ := time.Parse(layout, text); strings.HasPrefix(log.Name, "ep1/") {
						return when.Add(skew).Format(layout)
					}
					return text
				}))
			}
			got := reportOn(t, logs...)
			if onlyFinding(t, got, want.Findings[0].Article); got.Status != want.Status || !hasWarning(got, "clock", "ep1") {
				t.Errorf("%s, %s: %s, %+v", name, skew, got.Status, got.Warnings)
			}
		}
	}
}

func TestWhatCameDaysBeforeIsNoConsequence(t *testing.T) {
	report := reportOn(t, "03/01/26 10:00:00 (pid:7) condor_write() failed: send() 1 bytes to <127.0.0.1:1> returned -1, timeout=0, errno=32 Broken pipe.\n"+
		"03/04/26 10:00:00 (pid:7) No reconnect from shadow for 2400 seconds, aborting job execution!\n")
	if earlier := onlyFinding(t, report, "claim-lease-expired").Evidence[1]; earlier.Role != "context" {
		t.Errorf("%+v", earlier)
	}
}

func TestSyslogIsSortedByWriter(t *testing.T) {
	const lines = "Mar  4 10:00:00 node1 condor_master[7]: Started\nMar  4 10:00:01 node2 condor_startd[9]: Started\n"
	sources := reportOn(t, strings.Repeat(lines, 50)).Sources
	if len(sources) != 2 || sources[1].Log != "StartLog" || sources[1].Host != "node2" || sources[1].Records != 50 {
		t.Errorf("%+v", sources)
	}
}

func TestAnOldLogDoesNotCoverTheFailure(t *testing.T) {
	report := reportOn(t, "03/04/26 10:00:00 slot1: State change: claim lease expired\n", "01/04/26 10:00:00 ** condor_schedd (CONDOR_SCHEDD) STARTING UP\n")
	if next := onlyFinding(t, report, "claim-lease-expired").Next; !slices.ContainsFunc(next, func(r explain.Request) bool { return r.Log == "SchedLog" }) {
		t.Errorf("%+v", next)
	}
}

func TestNoAllClearWithoutGrounds(t *testing.T) {
	if report := reportOn(t, "005 (001.000.000) 2026-03-04 10:00:00 Job terminated.\n"); report.Status != explain.StatusInconclusive {
		t.Errorf("an event that is cut short: %s", report.Status)
	}
	report := reportUsing(t, builtIn(t), explain.Options{Jobs: []string{"999"}}, labLogs(t, "memory-cgroup-kill")...)
	if report.Status != explain.StatusNoLogs || !hasWarning(report, "input", "None of the chosen jobs") {
		t.Errorf("an absent job: %s, %+v", report.Status, report.Warnings)
	}
}

func TestAnOutagesNoiseIsHarmlessInEveryJobThatItHit(t *testing.T) {
	var log strings.Builder
	for _, tag := range []string{"(7.0) (701)", "(8.0) (801)"} {
		for _, text := range []string{
			"condor_read() failed: recv(fd=9) returned -1, errno = 110 Connection timed out, reading 5 bytes from startd at <192.0.2.7:9618>.",
			"condor_read(): UNEXPECTED read timeout after 0s during non-blocking read from startd at <192.0.2.7:9618> (desired timeout=300s)",
			"Can no longer talk to condor_starter <192.0.2.7:9618>",
			"This job cannot reconnect to starter, so job exiting",
		} {
			fmt.Fprintf(&log, "03/04/26 10:11:12 %s: %s\n", tag, text)
		}
	}
	harmless := 0
	for _, evidence := range onlyFinding(t, reportOn(t, log.String()), "parallel-job-lost-node").Evidence {
		if evidence.Role == "harmless" && strings.Contains(evidence.Text, "UNEXPECTED") {
			harmless += evidence.Count
		}
	}
	if harmless != 2 {
		t.Errorf("%d of the 2 repeated timeouts are harmless", harmless)
	}
}
