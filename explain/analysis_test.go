package explain_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/stress"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

var loadBuiltIn = sync.OnceValues(func() (*knowledge.Base, error) { return markdown.Load() })

func builtIn(tb testing.TB) *knowledge.Base {
	tb.Helper()
	base, err := loadBuiltIn()
	if err != nil {
		tb.Fatal(err)
	}
	return base
}

func reportUsing(tb testing.TB, base *knowledge.Base, options explain.Options, texts ...string) *explain.Report {
	tb.Helper()
	analysis, err := explain.New(base, options)
	if err != nil {
		tb.Fatal(err)
	}
	for i, text := range texts {
		if err := analysis.Read(fmt.Sprintf("folder%d/log", i), strings.NewReader(text)); err != nil {
			tb.Fatal(err)
		}
	}
	return analysis.Report()
}

func reportWith(tb testing.TB, base *knowledge.Base, texts ...string) *explain.Report {
	tb.Helper()
	return reportUsing(tb, base, explain.Options{}, texts...)
}

func reportOn(tb testing.TB, texts ...string) *explain.Report {
	tb.Helper()
	return reportWith(tb, builtIn(tb), texts...)
}

func onlyFinding(t *testing.T, report *explain.Report, article string) explain.Finding {
	t.Helper()
	if len(report.Findings) != 1 || report.Findings[0].Article != article {
		t.Fatalf("want only %s, got %s: %+v", article, report.Status, report.Findings)
	}
	return report.Findings[0]
}

// labLogs gives the texts of a lab case's files whose names end so.
func labLogs(t *testing.T, name string, endings ...string) (texts []string) {
	t.Helper()
	for _, log := range loadLabCase(t, "testdata/lab/"+name+".txtar").logs {
		if len(endings) == 0 || slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(log.Name, ending) }) {
			texts = append(texts, string(log.Data))
		}
	}
	return texts
}

func hasWarning(report *explain.Report, kind, words string) bool {
	return slices.ContainsFunc(report.Warnings, func(w explain.Warning) bool { return w.Kind == kind && strings.Contains(w.Text, words) })
}

func memoryHold(job, time string) string {
	return fmt.Sprintf("012 (%s.000.000) %s Job was held.\n\tJob has gone over memory limit of 128 megabytes.\n\tCode 34 Subcode 0\n...\n", job, time)
}

func TestNothingToAnalyse(t *testing.T) {
	for text, why := range map[string]string{"": "empty", "Dear list,\n\nmy job failed with an error. Why?\nLIMIT = 5\nRetry: 3\n": "no HTCondor log"} {
		if report := reportOn(t, text); report.Status != explain.StatusNoLogs || !hasWarning(report, "input", why) {
			t.Errorf("%q: %s, %+v", text, report.Status, report.Warnings)
		}
	}
}

func TestUnknownErrorsAreAdmittedAndFolded(t *testing.T) {
	report := reportOn(t, "03/04/26 10:11:12 Failed to frobnicate /a/1\n03/04/26 10:11:13 Frobnicated\n03/04/26 10:11:14 Failed to frobnicate /b/2\n")
	want := []explain.Line{{File: "folder0/log", Line: 1, Count: 2, Text: "03/04/26 10:11:12 Failed to frobnicate /a/1"}}
	if report.Status != explain.StatusInconclusive || !reflect.DeepEqual(report.Unexplained, want) {
		t.Errorf("%s, %+v", report.Status, report.Unexplained)
	}
}

func TestConnectionLinesAreHarmlessOnlyAfterTheHold(t *testing.T) {
	const hold = "03/04/26 10:07:11 (pid:7) Job was held due to OOM event: Job has encountered an out-of-memory event.\n"
	const lost = "03/04/26 10:07:11 (pid:7) Lost connection to shadow, waiting 2400 secs for reconnect\n"
	if after := onlyFinding(t, reportOn(t, hold+lost), "memory-limit-exceeded").Evidence[1]; after.Role != "harmless" {
		t.Errorf("after the hold: %+v", after)
	}
	if alone := onlyFinding(t, reportOn(t, lost), "shadow-connection-lost").Evidence[0]; alone.Role != "cause" {
		t.Errorf("alone: %+v", alone)
	}
}

func TestRunsThatFailAlikeAreProbable(t *testing.T) {
	mail := markdown.Samples(builtIn(t), "claim-lease-expired")[0].Text
	finding := onlyFinding(t, reportOn(t, mail), "claim-lease-expired")
	if !slices.Equal(finding.Jobs, []string{"91.0", "91.1"}) || !slices.Equal(finding.ProbableJobs, []string{"91.1"}) || finding.Next[0].Log != "SchedLog" {
		t.Errorf("%+v", finding)
	}
	if finding.First != "06-14 02:41:07" {
		t.Errorf("a year was invented: %s", finding.First)
	}
}

func TestAbsenceIsNotEvidence(t *testing.T) {
	alone := onlyFinding(t, reportOn(t, labLogs(t, "output-missing-after-crash", "job.log")...), "output-file-missing")
	if alone.Confidence == "certain" || len(alone.Next) == 0 {
		t.Errorf("the event log alone cannot rule a crash out: %+v", alone)
	}
	if whole := onlyFinding(t, reportOn(t, labLogs(t, "output-missing")...), "output-file-missing"); whole.Confidence != "certain" {
		t.Errorf("all the logs can: %+v", whole)
	}
}

func TestLookAlikesAskForTheLogThatDecides(t *testing.T) {
	for name, log := range map[string]string{
		"unknown-user": "StarterLog", "job-wrapper-missing": "StarterLog", "starter-killed": "StarterLog", "transfer-reset": "StarterLog",
		"drain": "StartLog", "vacate": "StartLog", "startd-preempt": "StartLog",
	} {
		findings := reportOn(t, labLogs(t, name, "job.log")...).Findings
		if len(findings) != 1 || findings[0].Confidence == "certain" ||
			!slices.ContainsFunc(findings[0].Next, func(r explain.Request) bool { return strings.HasPrefix(r.Log, log) && r.Command != "" }) {
			t.Errorf("%s: %+v", name, findings)
		}
	}
}

func TestClocksAreAlignedAndReported(t *testing.T) {
	report := reportOn(t, labLogs(t, "format-time-zones")...)
	if !hasWarning(report, "clock", "ep1.example.org are 6 hours behind") || report.Jobs[0].Runs != 1 {
		t.Errorf("%+v\n%+v", report.Warnings, report.Jobs)
	}
	if same := reportOn(t, labLogs(t, "output-missing")...); hasWarning(same, "clock", "") {
		t.Errorf("%+v", same.Warnings)
	}
}

func TestALogGivenTwiceCountsOnce(t *testing.T) {
	for _, name := range []string{"memory-cgroup-kill", "unknown-user", "startd-killed", "hold-release-loop", "healthy-restart"} {
		logs := labLogs(t, name)
		once := reportOn(t, logs...)
		var doubled []string
		for _, log := range logs {
			doubled = append(doubled, log+log)
		}
		for _, twice := range []*explain.Report{reportOn(t, slices.Concat(logs, logs)...), reportOn(t, doubled...)} {
			verdicts := func(r *explain.Report) (all []string) {
				for _, f := range r.Findings {
					all = append(all, fmt.Sprint(f.Severity, f.Verdict))
				}
				return append(all, fmt.Sprint(r.Status, r.Jobs[0].Runs))
			}
			if !slices.Equal(verdicts(once), verdicts(twice)) {
				t.Errorf("%s:\n once %q\ntwice %q", name, verdicts(once), verdicts(twice))
			}
		}
	}
}

func TestSecretsAreWarnedOf(t *testing.T) {
	for _, text := range []string{"<192.0.2.1:9618>#1700000000#4#" + strings.Repeat("3f", 20), "s3://ana:3f3f3f3f@example.org/a"} {
		report := reportOn(t, "03/04/26 10:11:12 Failed to frobnicate "+text)
		if !hasWarning(report, "secret", "Line 1") || strings.Contains(report.Unexplained[0].Text, "3f3f") {
			t.Errorf("%s: %+v, %+v", text, report.Warnings, report.Unexplained)
		}
	}
}

func TestSecretsAtARecordsEdgeAreRemoved(t *testing.T) {
	const stamp = "03/04/26 10:11:12 "
	log := stamp + "-----BEGIN PRIVATE KEY-----\n" + stamp + "MIIhunter2\n" + stamp + "-----END PRIVATE KEY-----\n" +
		stamp + "Failed " + strings.Repeat("x ", 2035) + "https://ana:hunter2hunter2@example.org/\n" +
		"012\t(001.000.000)\t2026-03-04\t10:11:12\tJob was held.\n"
	var shown []any
	report := reportUsing(t, builtIn(t), explain.Options{OnRecord: func(r explain.Record) { shown = append(shown, r) }}, log)
	if all := fmt.Sprint(shown, report); len(shown) != 5 || strings.Contains(all, "hunter") {
		t.Error(all)
	}
}

func TestFilters(t *testing.T) {
	log := memoryHold("001", "2026-03-01 10:00:00") + memoryHold("002", "2026-03-04 10:00:00") + memoryHold("003", "2026-03-09 10:00:00")
	for _, c := range []struct {
		options explain.Options
		want    string
	}{
		{explain.Options{Since: "2026-03-04"}, "2.0 3.0"},
		{explain.Options{Until: "2026-03-04"}, "1.0 2.0"},
		{explain.Options{Since: "03-02", Until: "2026-03-04 10:00"}, "2.0"},
		{explain.Options{Jobs: []string{"1", "3.0"}}, "1.0 3.0"},
	} {
		finding := onlyFinding(t, reportUsing(t, builtIn(t), c.options, log), "memory-limit-exceeded")
		if got := strings.Join(finding.Jobs, " "); got != c.want {
			t.Errorf("%+v: got %s", c.options, got)
		}
	}
	if report := reportUsing(t, builtIn(t), explain.Options{Since: "2027-01-01"}, log); !hasWarning(report, "notice", "chosen time") || report.Status != explain.StatusInconclusive {
		t.Errorf("%+v", report.Warnings)
	}
	for _, bad := range []explain.Options{{Since: "yesterday"}, {Jobs: []string{"1.x"}}, {Since: "2026-03-04", Until: "2026-03-01"}} {
		if _, err := explain.New(builtIn(t), bad); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}

func TestEveryQuietRunIsCounted(t *testing.T) {
	log := bytes.NewBufferString(memoryHold("001", "2026-03-01 10:00:00"))
	const quiet = 9000
	for job := 2; job < 2+quiet; job++ {
		fmt.Fprintf(log, "001 (%03d.000.000) 2026-03-04 10:00:00 Job executing on host: <192.0.2.11:9618?alias=node1>\n...\n"+
			"005 (%03[1]d.000.000) 2026-03-04 10:01:00 Job terminated.\n\t(1) Normal termination (return value 0)\n...\n", job)
	}
	report := reportOn(t, log.String())
	onlyFinding(t, report, "memory-limit-exceeded")
	if len(report.Warnings) > 0 || report.Counts.Jobs != quiet+1 || report.Hosts[0] != (explain.Host{Name: "node1", Succeeded: quiet}) {
		t.Errorf("%+v\n%+v\n%+v", report.Warnings, report.Counts, report.Hosts)
	}
}

func TestCommandsCannotRunALogsText(t *testing.T) {
	base, err := markdown.Load(fstest.MapFS{"acme.md": {Data: []byte(`---
title: Acme
messages:
  acme-lost: {match: "acme lost {thing:text} here", means: Lost., tone: fault}
when: acme-lost
verdict: "Acme lost {thing}."
who: user
fix: [{do: Look., command: "printf %s {thing|NOTHING}"}]
---
`)}})
	if err != nil {
		t.Fatal(err)
	}
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no POSIX shell")
	}
	for thing, want := range map[string]string{
		"a b": "", "$(echo x)": "", "a`echo x`b": "", "a'; echo 'x'y": "", "a*": "", "~root": "", "a|b&c>d": "", "é": "", strings.Repeat("a", 900): "",
		"--force": "NOTHING",
	} {
		finding := onlyFinding(t, reportWith(t, base, "acme lost "+thing+" here"), "acme")
		command := exec.Command(shell, "-c", finding.Fix[0].Command)
		command.Dir = t.TempDir()
		if want == "" {
			want = thing
		}
		if got, err := command.Output(); err != nil || string(got) != want || utf8.RuneCountInString(finding.Verdict) > 300 {
			t.Errorf("%s printed %q, %v", finding.Fix[0].Command, got, err)
		}
	}
}

func TestAwkwardInputsEndInAReport(t *testing.T) {
	for _, input := range stress.Awkward {
		t.Run(input.Name, func(t *testing.T) {
			var text strings.Builder
			input.Write(&text, 30)
			if report := reportOn(t, text.String()); report.Counts.Records == 0 || len(report.Unexplained) > 200 || len(report.Jobs) > 2000 {
				t.Errorf("%s, %+v, %d unexplained", report.Status, report.Counts, len(report.Unexplained))
			}
		})
	}
}

func FuzzAnalysis(f *testing.F) {
	base := builtIn(f)
	for _, article := range rules.Of(base).Articles {
		for _, sample := range markdown.Samples(base, article.ID) {
			if sample.Kind == "fires" {
				f.Add(sample.Text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		report := reportUsing(t, base, explain.Options{OnRecord: func(explain.Record) {}}, text)
		lines := strings.Count(text, "\n") + 1
		if report.Counts.ProseLines < 0 || report.Counts.ProseLines > lines {
			t.Fatalf("%d lines of prose in %d", report.Counts.ProseLines, lines)
		}
		for _, finding := range report.Findings {
			cause := finding.Evidence[0]
			if utf8.RuneCountInString(finding.Verdict) > 300 || cause.Role != "cause" || cause.Line < 1 || cause.EndLine < cause.Line || cause.EndLine > lines {
				t.Fatalf("%+v", finding)
			}
		}
	})
}
