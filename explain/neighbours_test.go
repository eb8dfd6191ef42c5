package explain_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyTheSameMachinesLogShowsARecovery(t *testing.T) {
	const banner = "03/04/26 10:59:00 DaemonCore: command socket at <192.0.2.2:9618?alias=ap2.example.org>\n"
	for _, c := range []struct{ crash, start, banner, want string }{
		{"MasterLog.ap1", "MasterLog.ap2", "", "problem"},
		{"MasterLog.ap1", "MasterLog.ap2", banner, "problem"},
		{"ap1-MasterLog.txt", "ap2-MasterLog.txt", "", "problem"},
		{"ap1_master.log", "ap2_master.log", "", "problem"},
		{"MasterLog.ap1.old", "MasterLog.ap1", "", "recovered"},
		{"MasterLog.bak", "MasterLog", banner, "recovered"},
		{"MasterLog.2026-03-04", "MasterLog.2026-03-05", "", "recovered"},
	} {
		report := reportOnFiles(t, fmt.Sprintf("-- %s --\n03/04/26 10:00:00 "+scheddDied+"-- %s --\n%s03/04/26 11:00:00 "+scheddStarted+
			"03/04/26 12:00:00 Preen pid is 4300\n", c.crash, 4100, c.start, c.banner, 4200))
		if string(report.Status) != c.want {
			t.Errorf("%s beside %s: got %s, want %s", c.crash, c.start, report.Status, c.want)
		}
	}
}

func TestAMailThatGivesLogsAndOutputsInPairsTiesThem(t *testing.T) {
	logA, logB := "This is job.log:\n\n"+exits("11.0=1")+"\n", "This is job.log:\n\n"+exits("12.0=1")+"\n"
	errA, errB := "This is job.err:\n\n"+lacks("numpy")+"\n", "This is job.err:\n\n"+lacks("torch")+"\n"
	for mail, want := range map[string]string{
		logA + errA + logB + errB: "[12.0]",
		errA + logA + errB + logB: "[12.0]",
		logA + logB + errA + errB: "[]",
	} {
		report, got := reportOn(t, mail), "no finding"
		for _, f := range report.Findings {
			if strings.Contains(f.Verdict, "torch") {
				got = fmt.Sprint(f.Jobs)
			}
		}
		if got != want {
			t.Errorf("got %s, want %s, for\n%s", got, want, mail)
		}
	}
}
