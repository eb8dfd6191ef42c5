package explain_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain"
)

func TestOrderOfDayAndMonthInTheReport(t *testing.T) {
	crashOn := func(day string) string {
		return day + "/26 23:59:00 The SCHEDD (pid 4100) died due to signal 11 (Segmentation fault)\n"
	}
	restartOn := func(day string) string {
		return day + "/26 00:01:00 Started DaemonCore process \"/usr/sbin/condor_schedd\", pid and pgroup = 4200\n"
	}
	for _, c := range []struct {
		logs   []string
		first  string
		warned bool
	}{
		{[]string{crashOn("12/03") + restartOn("13/03")}, "2026-03-12 23:59:00", false},
		{[]string{crashOn("03/04") + restartOn("03/05")}, "2026-03-04 23:59:00", false},
		{[]string{crashOn("04/03") + restartOn("05/03")}, "2026-03-04 23:59:00", true},
		{[]string{crashOn("12/03")}, "2026-12-03 23:59:00", false},
		{[]string{crashOn("12/03"), restartOn("13/03")}, "2026-12-03 23:59:00", true},
	} {
		report := reportOn(t, c.logs...)
		warned := slices.ContainsFunc(report.Warnings, func(w explain.Warning) bool { return strings.Contains(w.Text, "day and month") })
		if first := onlyFinding(t, report, "daemon-crashed").First; first != c.first || warned != c.warned {
			t.Errorf("%q: got %s, with warnings %v", c.logs, first, report.Warnings)
		}
	}
}

func TestNameIsShownAsWritten(t *testing.T) {
	const reason = "Failed to open '/home/ana/in.txt\u00a0' as standard input: No such file or directory (errno 2)"
	verdict := onlyFinding(t, reportOn(t, reason), "standard-stream-unopenable").Verdict
	if !strings.Contains(verdict, "/home/ana/in.txt\u00a0") || !strings.Contains(verdict, "The name ends in a no-break space") {
		t.Errorf("got %q", verdict)
	}
	clean := strings.ReplaceAll(reason, "\u00a0", "")
	want := onlyFinding(t, reportOn(t, clean), "standard-stream-unopenable").Verdict
	if got := onlyFinding(t, reportOn(t, strings.ReplaceAll(clean, " ", "\u00a0")), "standard-stream-unopenable").Verdict; got != want {
		t.Errorf("with no-break spaces throughout, got %q, want %q", got, want)
	}
}
