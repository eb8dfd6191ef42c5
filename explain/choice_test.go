package explain_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/condorwhy/condorwhy/explain"
)

func readBusy(t *testing.T) *explain.Analysis {
	t.Helper()
	analysis, err := explain.New(builtIn(t), explain.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, log := range loadLabCase(t, busyArchive).logs {
		if err := analysis.Read(log.Name, strings.NewReader(string(log.Data))); err != nil {
			t.Fatal(err)
		}
	}
	return analysis
}

func choose(t *testing.T, analysis *explain.Analysis, options explain.Options) *explain.Report {
	t.Helper()
	if err := analysis.Choose(options); err != nil {
		t.Fatal(err)
	}
	return analysis.Report()
}

func requirePartOf(t *testing.T, whole, part *explain.Report, options explain.Options) {
	t.Helper()
	for _, f := range part.Findings {
		if !slices.ContainsFunc(whole.Findings, func(w explain.Finding) bool {
			isNew := func(job string) bool { return !slices.Contains(w.Jobs, job) }
			return w.Article == f.Article && w.Severity == f.Severity && !slices.ContainsFunc(f.Jobs, isNew)
		}) {
			t.Fatalf("%+v: the whole report has no %s %s for %v", options, f.Severity, f.Article, f.Jobs)
		}
	}
	for _, job := range part.Jobs {
		if !slices.ContainsFunc(whole.Jobs, func(w explain.Job) bool {
			return w.ID == job.ID && w.Outcome == job.Outcome && w.State == job.State && w.Article == job.Article && slices.Equal(w.Attempts, job.Attempts)
		}) {
			t.Fatalf("%+v: the whole report has no %+v", options, job)
		}
	}
	if len(part.Unexplained) > len(whole.Unexplained) {
		t.Fatalf("%+v: newly unexplained: %+v", options, part.Unexplained)
	}
}

func failedJobs(report *explain.Report) (jobs []string) {
	for _, f := range report.Findings {
		if f.Severity == "problem" {
			jobs = append(jobs, f.Jobs...)
		}
	}
	return jobs
}

func TestEveryJobsReportIsPartOfTheWhole(t *testing.T) {
	t.Parallel()
	analysis := readBusy(t)
	whole := analysis.Report()
	for _, job := range whole.Jobs {
		options := explain.Options{Jobs: []string{job.ID}}
		part := choose(t, analysis, options)
		requirePartOf(t, whole, part, options)
		if part.Counts.Jobs != 1 || len(part.Jobs) != 1 || (job.Outcome == "failed") != (part.Counts.FailedJobs == 1) || (job.Outcome == "failed") != (part.Status == explain.StatusProblem) {
			t.Fatalf("%s, which %s: %s %+v", job.ID, job.Outcome, part.Status, part.Counts)
		}
		for _, f := range part.Findings {
			if !slices.Equal(f.Jobs, []string{job.ID}) || strings.Contains(f.Verdict, "other job") {
				t.Fatalf("%s: %v: %s", job.ID, f.Jobs, f.Verdict)
			}
		}
	}
}

func TestMachinesAndWindowsShareOutTheFailures(t *testing.T) {
	t.Parallel()
	analysis := readBusy(t)
	whole := analysis.Report()
	var machines, windows []explain.Options
	for _, host := range whole.Hosts {
		machines = append(machines, explain.Options{Hosts: []string{strings.Split(host.Name, ".")[0]}})
	}
	first := slices.MinFunc(whole.Jobs, func(a, b explain.Job) int { return strings.Compare(a.First, b.First) }).First
	last := slices.MaxFunc(whole.Jobs, func(a, b explain.Job) int { return strings.Compare(a.Last, b.Last) }).Last
	for at, _ := time.Parse(time.DateTime, first); at.Format(time.DateTime) <= last; at = at.Add(10 * time.Second) {
		windows = append(windows, explain.Options{Since: at.Format(time.TimeOnly), Until: at.Add(9 * time.Second).Format(time.DateTime)})
	}
	for _, choices := range [][]explain.Options{machines, windows} {
		var found []string
		counted := 0
		for _, options := range choices {
			part := choose(t, analysis, options)
			requirePartOf(t, whole, part, options)
			found, counted = append(found, failedJobs(part)...), counted+part.Counts.FailedJobs
			for _, f := range part.Findings {
				if len(options.Hosts) > 0 && (len(f.Hosts) != 1 || !strings.HasPrefix(f.Hosts[0], options.Hosts[0])) {
					t.Errorf("%v: %v: %s", options.Hosts, f.Hosts, f.Verdict)
				}
			}
		}
		if want := failedJobs(whole); counted != len(want) || !slices.Equal(slices.Sorted(slices.Values(found)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%d choices count %d failures, and give %v", len(choices), counted, found)
		}
	}
	if part := choose(t, analysis, explain.Options{Since: "2020-01-01", Until: "2020-12-31"}); len(part.Findings)+part.Counts.Jobs > 0 {
		t.Errorf("a window in 2020: %s", gist(part))
	}
	if part := choose(t, analysis, explain.Options{Users: []string{"alice"}}); gist(part) != gist(whole) {
		t.Errorf("the only owner: %s", gist(part))
	}
	if part := choose(t, analysis, explain.Options{Users: []string{"bea"}}); part.Status != explain.StatusNoLogs {
		t.Errorf("an owner without jobs: %s", gist(part))
	}
	if part := choose(t, analysis, explain.Options{Who: "admin"}); len(failedJobs(part)) > 0 {
		t.Errorf("the jobs' own faults are given to the administrator: %s", gist(part))
	}
}
