package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain"
)

const (
	quietStarter = `03/04/26 10:11:12 ** condor_starter (CONDOR_STARTER) STARTING UP
03/04/26 10:11:12 ** $CondorVersion: 23.9.6 2024-08-08 $
`
	calmLastWords = "03/04/26 10:11:13 PROCD_ADDRESS not defined in configuration\n"
)

func TestCalmWordsBeforeAnExitAreNoAllClear(t *testing.T) {
	noExcerpt := strings.Repeat("03/04/26 10:11:14 Number of Active Workers 0\n", 30)
	if report := reportWith(t, builtIn(t), quietStarter+"03/04/26 10:11:13 the site's wrapper is ready\n"+noExcerpt); report.Status != explain.StatusHealthy {
		t.Fatalf("a calm line of another program gives %s", report.Status)
	}
	report := reportWith(t, builtIn(t), quietStarter+calmLastWords+noExcerpt)
	if report.Status != explain.StatusInconclusive || len(report.Unexplained) != 1 {
		t.Fatalf("the status is %s, with %+v", report.Status, report.Unexplained)
	}
	const want = "https://github.com/htcondor/htcondor/blob/v23.9.6/src/condor_utils/procd_config.cpp#L50"
	if by := report.Unexplained[0].PrintedBy; by == nil || by.URL != want || by.Function != "get_procd_address" || by.Program != "condor_starter" || !by.Exits {
		t.Errorf("it is printed by %+v", by)
	}
}

func TestAFaultIsNotExcusedByANoteOnItsErrno(t *testing.T) {
	report := reportWith(t, builtIn(t), "03/04/26 10:11:13 write to /srv/job_queue.log failed, errno = 3\n")
	if report.Status == explain.StatusHealthy {
		t.Errorf("it is healthy, with %+v", report.Findings)
	}
}

func TestAToolsLastWordsAmongProseAreNoAllClear(t *testing.T) {
	const mail = quietStarter + "\nThat looks fine to me, but later I got this:\n\n"
	for words, want := range map[string]explain.Status{
		"-debug requires a level, I was told, and the file does not exist": explain.StatusHealthy,
		"MyType not set in ad, aborting.":                                  explain.StatusInconclusive,
	} {
		if report := reportWith(t, builtIn(t), mail+words+"\n"); report.Status != want {
			t.Errorf("%q gives %s", words, report.Status)
		}
	}
	report := reportWith(t, builtIn(t), "MyType not set in ad, aborting.\n")
	if len(report.Unexplained) != 1 || report.Unexplained[0].PrintedBy == nil || report.Unexplained[0].PrintedBy.Program != "condor_advertise" {
		t.Errorf("alone, it gives %s with %+v", report.Status, report.Unexplained)
	}
}

func TestTheLabsDaemonMessagesAreTraced(t *testing.T) {
	traced := map[string]bool{}
	note := func(record explain.Record) {
		if record.Kind == "daemon" {
			var shape strings.Builder
			for word := range strings.FieldsSeq(record.Text) {
				if !strings.ContainsAny(word, "0123456789/@") {
					fmt.Fprint(&shape, word, " ")
				}
			}
			traced[shape.String()] = record.PrintedBy != nil
		}
	}
	for _, c := range loadLabCases(t) {
		explainCase(t, c.asFiles(), explain.Options{OnRecord: note})
	}
	count := 0
	for _, isTraced := range traced {
		if isTraced {
			count++
		}
	}
	if t.Logf("%d of %d are traced", count, len(traced)); count == 0 || count < len(traced)*95/100 {
		t.Error("that is under 95%")
	}
}
