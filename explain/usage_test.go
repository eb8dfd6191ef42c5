package explain_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain"
)

// hourLongRun is a run that ends in this way, having used so many of the megabytes that it requested.
func hourLongRun(job string, hour int, ending string, used, requested int) string {
	return fmt.Sprintf(`001 (%[1]s.000) 2026-03-04 %02[2]d:00:00 Job executing on host: <192.0.2.11:9618?alias=node1.example.org>
...
%[4]s (%[1]s.000) 2026-03-04 %02[3]d:00:00 %[5]s
	Partitionable Resources :    Usage  Request Allocated
	   Memory (MB)          : %[6]d %[7]d %[7]d
...
`, job, hour, hour+1, ending[:3], ending[4:], used, requested)
}

const (
	endsWell  = "005 Job terminated.\n\t(1) Normal termination (return value 0)"
	endsBadly = "005 Job terminated.\n\t(1) Normal termination (return value 1)"
	evicted   = "004 Job was evicted."
)

func submittedFrom(job, host string) string {
	return fmt.Sprintf("000 (%s.000) 2026-03-04 00:00:00 Job submitted from host: <192.0.2.1:9618?alias=%s>\n...\n", job, host)
}

func adviceIn(report *explain.Report) (jobs []string) {
	for _, finding := range report.Findings {
		if finding.Advice {
			jobs = append(jobs, finding.Jobs...)
		}
	}
	return jobs
}

func sealedReport(t *testing.T, texts ...string) *explain.Report {
	t.Helper()
	analysis, err := explain.New(builtIn(t), explain.Options{})
	if err != nil {
		t.Fatal(err)
	}
	analysis.SealAtOnce()
	for i, text := range texts {
		if err := analysis.Read(fmt.Sprintf("folder%d/log", i), strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
	}
	return analysis.Report()
}

func TestOnlyASafeRequestIsAdvised(t *testing.T) {
	small := hourLongRun("007.000", 1, endsWell, 300, 65536)
	for _, c := range []struct {
		name, log, line string
		noted           bool
	}{
		{"far too much", small, "request_memory = 450MB", true},
		{"too little", hourLongRun("007.000", 1, endsWell, 7000, 2048), "request_memory = 11000MB", true},
		{"about right", hourLongRun("007.000", 1, endsWell, 1700, 2048), "request_memory = 2048MB", false},
		{"one job needs it", small + hourLongRun("007.001", 1, endsWell, 50000, 65536), "request_memory = 65536MB", false},
		{"one job failed", small + hourLongRun("007.001", 1, endsBadly, 200, 65536), "", false},
		{"most have not run", small + submittedFrom("007.001", "ap") + submittedFrom("007.002", "ap"), "", false},
		{"cut short", hourLongRun("007.000", 1, evicted, 2040, 2048), "", false},
		{"raised after a peak that was missed", hourLongRun("007.000", 1, evicted, 10, 2048) + hourLongRun("007.000", 3, endsWell, 20, 4096), "request_memory = 3100MB", false},
	} {
		report := reportOn(t, c.log)
		if got := strings.Join(report.Usage[0].Requests, "\n"); got != c.line || len(adviceIn(report)) > 0 != c.noted {
			t.Errorf("%s: got %q, and notes for %v", c.name, got, adviceIn(report))
		}
	}
}

func TestUsageSumsUpTheChosenJobs(t *testing.T) {
	log := hourLongRun("007.000", 1, evicted, 900, 1024) + hourLongRun("007.000", 3, endsWell, 500, 2048) +
		hourLongRun("007.001", 1, endsWell, 100, 1024) + hourLongRun("007.002", 1, endsWell, 200, 1024)
	want := explain.Usage{
		Cluster: 7, Jobs: 3, FinishedJobs: 3, MemoryRequestMB: 2048, MemoryMedianMB: 200, MemoryMaxMB: 900,
		RunSeconds: 4 * 3600, LostSeconds: 3600, RunMedianSeconds: 3600, RunMaxSeconds: 3600, Requests: []string{"request_memory = 1600MB"},
	}
	if got := reportOn(t, log).Usage; !reflect.DeepEqual(got, []explain.Usage{want}) {
		t.Errorf("got %+v", got)
	}
	one := reportUsing(t, builtIn(t), explain.Options{Jobs: []string{"7.1"}}, log).Usage[0]
	if one.Jobs != 1 || one.MemoryMaxMB != 100 || one.LostSeconds != 0 || !slices.Equal(one.Requests, want.Requests) {
		t.Errorf("for one job, got %+v", one)
	}
}

func TestClustersOfTwoAccessPointsAreApart(t *testing.T) {
	report := reportOn(t, submittedFrom("007.000", "ap1.example.org")+hourLongRun("007.000", 1, endsWell, 100, 1024),
		strings.ReplaceAll(submittedFrom("007.001", "ap2.example.org"), "192.0.2.1:", "192.0.2.2:")+hourLongRun("007.001", 1, endsWell, 900, 1024))
	if u := report.Usage; len(u) != 2 || u[0].MemoryMaxMB != 100 || u[1].AccessPoint != "ap2.example.org" {
		t.Errorf("got %+v", u)
	}
}

func TestUsageOfALargeInputIsExact(t *testing.T) {
	var log strings.Builder
	for cluster := 1; cluster <= 3000; cluster++ {
		used := 40000
		if cluster == 700 {
			used = 300
		}
		log.WriteString(hourLongRun(fmt.Sprintf("%d.000", cluster), 1, endsWell, used, 65536))
	}
	report := sealedReport(t, log.String())
	if report.Counts.Clusters != 3000 || len(report.Usage) != 1000 || !slices.Equal(adviceIn(report), []string{"700.0"}) {
		t.Errorf("got %d of %d clusters, and notes for %v", len(report.Usage), report.Counts.Clusters, adviceIn(report))
	}
}

func TestAJobAdGivesFiguresMachineAndOutcome(t *testing.T) {
	report := reportOn(t, `ClusterId = 7
ProcId = 0
JobStatus = 4
ExitCode = 0
LastRemoteHost = "slot1_1@node1.example.org"
RequestMemory = 2048
MemoryUsage = ((ResidentSetSize + 1023) / 1024)
ResidentSetSize = 750000
RemoteWallClockTime = 900.0
CommittedTime = 600

ClusterId = 8
ProcId = 0
JobStatus = 1
DiskUsage = 25
`)
	if u := report.Usage[0]; u.MemoryRequestMB != 2048 || u.MemoryMaxMB != 733 || u.RunSeconds != 900 || u.LostSeconds != 300 || report.Usage[1].DiskMaxKB != 0 {
		t.Errorf("got %+v", report.Usage)
	}
	if job := report.Jobs[1]; job.Outcome != "succeeded" || len(job.Attempts) != 1 || job.Attempts[0].Machine != "node1.example.org" {
		t.Errorf("got %+v", job)
	}
}

func TestABriefPeakIsKept(t *testing.T) {
	start, end, _ := strings.Cut(hourLongRun("007.000", 1, endsWell, 500, 4096), "...\n")
	log := start + "...\n"
	for second := 1; second < 3000; second++ {
		used := 400 + second%90
		if second == 1234 {
			used = 3900
		}
		log += fmt.Sprintf("006 (007.000.000) 2026-03-04 01:%02d:%02d Image size of job updated: 1\n\t%d  -  MemoryUsage of job (MB)\n...\n", second/60, second%60, used)
	}
	if u := reportOn(t, log+end).Usage[0]; u.MemoryMaxMB != 3900 {
		t.Errorf("got %+v", u)
	}
}
