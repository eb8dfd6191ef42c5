package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain"
)

func TestADocumentGoesToItsOwnJobs(t *testing.T) {
	describe := func(log, line string) string { return "executable = a\nlog = " + log + "\n" + line + "\nqueue\n" }
	const slip = "transfer_input_file = a.csv"
	for name, c := range map[string]struct {
		files folder
		want  string
	}{
		"by its log":       {folder{"a.sub": describe("a.log", slip), "b.sub": describe("b.log", ""), "a.log": exits("7.0=1"), "b.log": exits("8.0=1")}, "[7.0]"},
		"by its folder":    {folder{"a/j.sub": describe("j.log", slip), "b/j.sub": describe("j.log", ""), "a/j.log": exits("7.0=1"), "b/j.log": exits("8.0=1")}, "[7.0]"},
		"a shared log":     {folder{"a.sub": describe("$(Cluster).log", slip), "b.sub": describe("$(Cluster).log", ""), "8.log": exits("8.0=1")}, "[]"},
		"submitted again":  {folder{"a.sub": describe("a.log", slip), "a.log": exits("7.0=1", "8.0=1", "8.1=0")}, "[8.0]"},
		"the only cluster": {folder{"a.sub": describe("a.log", slip), "renamed.txt": exits("7.0=1")}, "[7.0]"},
		"by its node": {folder{
			"a.sub": describe("", slip), "w.dag": "JOB x a.sub\nJOB y b.sub\n",
			"w.dag.nodes.log": strings.Replace(exits("7.0=1", "8.0=1"), ">\n", ">\n    DAG Node: x\n", 1),
		}, "[7.0]"},
		"one of two unnamed": {folder{"a.sub": describe("a.log", slip), "renamed.txt": exits("7.0=1", "8.0=1")}, "[]"},
	} {
		got := "no finding"
		for _, finding := range c.files.report(t, builtIn(t), explain.Options{}).Findings {
			if finding.Article == "submit-command-misspelt" {
				got = fmt.Sprint(finding.Jobs)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAFindingLeadsToTheSettingThatItNames(t *testing.T) {
	const failure = "03/04/26 10:11:12 ** condor_startd (CONDOR_STARTD) STARTING UP\n" +
		"03/04/26 10:11:12 DaemonCore: command socket at <192.0.2.21:9618?alias=ep1.example.org>\n"
	files := folder{
		"ep1/StartLog":              failure + "03/04/26 10:11:13 Failed to determine my IP address using NETWORK_INTERFACE=10.9.8.*\n",
		"ep1/config.d/10-pool.conf": "NETWORK_INTERFACE = 192.0.2.*\n",
		"ep1/config.d/90-test.conf": "# for the test\nNETWORK_INTERFACE = 10.9.8.*\n",
		"ep2/StartLog":              strings.NewReplacer("ep1", "ep2", ".21", ".22").Replace(failure),
		"ep2/config.d/10-pool.conf": "NETWORK_INTERFACE = 192.0.2.*\n",
	}
	finding := onlyFinding(t, files.report(t, builtIn(t), explain.Options{}), "network-interface-mismatch")
	if cited := finding.Evidence[1]; cited.File != "ep1/config.d/90-test.conf" || cited.Line != 2 || cited.Role != "cause" ||
		!strings.Contains(finding.Verdict, "in line 2 of 90-test.conf, which overrides line 1 of 10-pool.conf") {
		t.Errorf("got %q, citing %+v", finding.Verdict, cited)
	}

	files = folder{"a.sub": "executable = a\nrequest_memory = 128MB\nqueue\n", "a.log": memoryHold("007", "2026-03-04 10:11:12")}
	finding = onlyFinding(t, files.report(t, builtIn(t), explain.Options{}), "memory-limit-exceeded")
	if cited := finding.Evidence[1]; cited.File != "a.sub" || cited.Line != 2 {
		t.Errorf("got %q, citing %+v", finding.Verdict, finding.Evidence)
	}
}

func TestASoundDocumentIsNoAllClear(t *testing.T) {
	const description = "executable = a\nperiodic_hold_reason = \"Job has gone over memory limit of 128 megabytes\"\nqueue\n"
	for want, files := range map[explain.Status]folder{
		explain.StatusInconclusive: {"a.sub": description},
		explain.StatusHealthy:      {"a.sub": description, "a.log": exits("7.0=0")},
	} {
		if report := files.report(t, builtIn(t), explain.Options{}); report.Status != want || len(report.Findings) > 0 || report.Counts.Statements != 3 {
			t.Errorf("got %s with %+v and %+v, want %s", report.Status, report.Findings, report.Counts, want)
		}
	}
}

func TestADocumentsLinesAreRecordsInTheirPlace(t *testing.T) {
	var got []string
	folder{"mail": exits("7.0=0") + "\nIt was:\n> executable = a\n> # a comment\n> queue\n\n" + exits("8.0=0")}.report(t, builtIn(t), explain.Options{
		OnRecord: func(record explain.Record) { got = append(got, fmt.Sprint(record.Kind, record.Line)) },
	})
	if want := "[event1 event3 document8 document10 event12 event14]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestADocumentsSecretsStayOutOfItsFindings(t *testing.T) {
	report := folder{"a.sub": `executable = a
env = MODE=XYZZY1 B=2
transfer_input_files = https://ana:XYZZY2@example.org/a?sig=XYZZY3 b.csv
+Token = XYZZY4abc
envirnmont = "LEVEL=XYZZY5"
queue
`}.report(t, builtIn(t), explain.Options{})
	if all := fmt.Sprintf("%+v", report); len(report.Findings) < 3 || strings.Contains(all, "XYZZY") {
		t.Errorf("got %s", all)
	}
}

func TestTheCorrectedLineIsShown(t *testing.T) {
	for line, want := range map[string]string{
		`arguments = -t "Spring floods" -y 2019`:          `arguments = "-t 'Spring floods' -y 2019"`,
		`arguments = "-t "Spring floods" -y"`:             `arguments = "-t 'Spring floods' -y"`,
		`arguments = "a b" "c"`:                           `arguments = "'a b' 'c'"`,
		`requirements = Name = "a=b" and Memory =!= 4`:    `requirements = Name == "a=b" && Memory =!= 4`,
		`requirements = Machine == ep1.example.org`:       `requirements = Machine == "ep1.example.org"`,
		`+ProjectName = TG-ABC123`:                        `+ProjectName = "TG-ABC123"`,
		`+ProjectName = “tides”`:                          `+ProjectName = "tides"`,
		`request_memory = 1,5 gigs`:                       `request_memory = 1.5GB`,
		`request_memory = 2GB # enough`:                   `request_memory = 2GB`,
		`transfer_input_files = a.csv b.csv,c.csv`:        `transfer_input_files = a.csv, b.csv, c.csv`,
		`output = $(Cluster).$(Proc).out`:                 `output = $(Cluster).$(Process).out`,
		`transfer_output_remaps = "a = x/a, b.c = x/b.c"`: `transfer_output_remaps = "a = x/a; b.c = x/b.c"`,
	} {
		report := folder{"a.sub": "executable = a\n" + line + "\nqueue\n"}.report(t, builtIn(t), explain.Options{})
		if len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Fix[0].Do, "`"+want+"`") {
			t.Errorf("%s: got %+v", line, report.Findings)
		}
	}
}

func TestLineNumbersChangeNoFinding(t *testing.T) {
	lines := []string{"executable = a", `periodic_hold_reason = "Job has gone over memory limit of 128 megabytes"`, `requirements = Arch = "X86_64"`, "queue"}
	for _, format := range []string{"%6d\t%s\n", "%d:%s\n", "> %3d %s\n"} {
		var text strings.Builder
		for i, line := range lines {
			fmt.Fprintf(&text, format, i+9, line)
		}
		if report := reportOn(t, text.String()); len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Verdict, "single =") {
			t.Errorf("%q: %s", format, describeFindings(report))
		}
	}
}

func TestAFalseSpaceInAFileIsNamed(t *testing.T) {
	describe := func(line string) string { return "executable = a\nlog = a.log\n" + line + "\nqueue\n" }
	for _, c := range []struct{ file, text, corrected string }{
		{"a.sub", describe("request_memory\u00a0= 2GB"), "request_memory = 2GB"},
		{"a.sub", describe("request_memory =\u00a02GB"), "request_memory = 2GB"},
		{"a.sub", describe("\u00a0\u00a0input = a.txt"), "input = a.txt"},
		{"a.dag", "JOB a a.sub\nJOB b b.sub\nPARENT\u00a0a CHILD\u00a0b\n", "PARENT a CHILD b"},
		{"a.conf", "CONDOR_HOST = cm\nDAEMON_LIST = MASTER\nUID_DOMAIN\u00a0= example.org\n", "UID_DOMAIN = example.org"},
	} {
		findings := folder{c.file: c.text}.report(t, builtIn(t), explain.Options{}).Findings
		if len(findings) != 1 || !strings.Contains(findings[0].Verdict, "line 3 of "+c.file+" holds a no-break space (U+00A0)") ||
			!strings.Contains(fmt.Sprint(findings[0].Fix), c.corrected) {
			t.Errorf("%q: got %+v", c.text, findings)
		}
	}
	for _, line := range []string{"# a\u00a0comment", "arguments = a\u00a0b", "+Note = \"a\u00a0b\"", "\x1b[32m# in colour\x1b[0m"} {
		if findings := (folder{"a.sub": describe(line)}).report(t, builtIn(t), explain.Options{}).Findings; len(findings) > 0 {
			t.Errorf("%q: got %+v", line, findings)
		}
	}
}
