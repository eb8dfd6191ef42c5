package explain_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
)

type folder map[string]string

func (f folder) report(t *testing.T, base *knowledge.Base, options explain.Options) *explain.Report {
	t.Helper()
	analysis, err := explain.New(base, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if err := analysis.Read(name, strings.NewReader(f[name])); err != nil {
			t.Fatal(err)
		}
	}
	return analysis.Report()
}

// exits writes the event log of jobs that are given as "12.0=1", with their exit codes.
func exits(jobs ...string) string {
	var log strings.Builder
	for i, job := range jobs {
		id, status, _ := strings.Cut(job, "=")
		fmt.Fprintf(&log, "000 (%s.000) 2026-03-04 1%d:00:00 Job submitted from host: <192.0.2.1:9618>\n...\n", id, i)
		fmt.Fprintf(&log, "005 (%s.000) 2026-03-04 1%d:09:40 Job terminated.\n\t(1) Normal termination (return value %s)\n...\n", id, i, status)
	}
	return log.String()
}

func submits(log, stderr string) string {
	return "executable = fit.sh\nlog = " + log + "\nerror = " + stderr + "\nqueue\n"
}

func lacks(module string) string { return "ModuleNotFoundError: No module named '" + module + "'\n" }

func TestAnOutputGoesToItsOwnJob(t *testing.T) {
	a, b, three := lacks("a"), lacks("b"), exits("7.0=1", "7.1=1", "7.2=1")
	listing := func(stderr, items string) string {
		return strings.Replace(submits("x.log", stderr), "queue", "queue "+items, 1)
	}
	for name, c := range map[string]struct {
		files folder
		want  string // each missing module, with the jobs that are blamed for it
	}{
		"same stem":              {folder{"x.log": exits("11.0=1"), "x.err": a, "y.log": exits("12.0=1"), "y.err": b}, "a[11.0] b[12.0]"},
		"two users":              {folder{"ana/job.log": exits("11.0=1"), "ana/job.err": a, "ben/job.log": exits("12.0=1"), "ben/job.err": b}, "a[11.0] b[12.0]"},
		"another user's folder":  {folder{"ana/job.log": exits("11.0=1"), "ben/job.err": b}, ""},
		"folders by kind":        {folder{"log/x.log": exits("11.0=1"), "log/y.log": exits("12.0=1"), "err/x.err": a, "err/y.err": b}, "a[11.0] b[12.0]"},
		"ids":                    {folder{"all.log": exits("7.0=1", "7.1=1"), "err.7.1": a, "fit_7_0.stderr": b}, "a[7.1] b[7.0]"},
		"cluster":                {folder{"all.log": exits("700.0=1", "701.0=1"), "run_701.err": a}, "a[701.0]"},
		"small clusters":         {folder{"job.log": exits("11.0=1", "12.0=1"), "job.11.err": a, "job.12.err": b}, "a[11.0] b[12.0]"},
		"an older job's":         {folder{"job_502.log": exits("502.0=1"), "job_417.err": a}, ""},
		"an older job's, plain":  {folder{"job.log": exits("502.0=1"), "job_417.err": a}, ""},
		"an older job's id":      {folder{"all.log": exits("502.0=1"), "fit.417.0.err": a}, ""},
		"a process not shown":    {folder{"all.log": exits("502.0=1"), "fit.502.3.err": a}, ""},
		"another's stem":         {folder{"x.log": exits("11.0=1"), "x.err": "", "y.err": b}, ""},
		"submitted again":        {folder{"job.log": exits("11.0=1", "12.0=1"), "job.err": a}, "a[12.0]"},
		"numbered from 0":        {folder{"job.log": exits("700.0=1", "700.1=1"), "job_0.err": a, "job_1.err": b}, "a[700.0] b[700.1]"},
		"numbered from 1":        {folder{"job.log": exits("700.0=1", "700.1=1"), "sample_1.err": a, "sample_2.err": b}, "a[] b[]"},
		"numbered folders":       {folder{"job.log": exits("700.0=1", "700.1=1"), "run0/job.err": a, "run1/job.err": b}, "a[700.0] b[700.1]"},
		"the only job":           {folder{"run.log": exits("11.0=1"), "sample_2024.err": a}, "a[11.0]"},
		"the only failure":       {folder{"job.log": exits("7.0=0", "7.1=1"), "job.err": a}, "a[7.1]"},
		"shared by two failures": {folder{"job.log": exits("7.0=1", "7.1=1"), "job.err": a}, "a[]"},
		"standard output":        {folder{"job.log": exits("7.0=1"), "job.err": "loading\n", "job.out": a}, "a[7.0]"},
		"standard error first":   {folder{"job.log": exits("7.0=1"), "job.err": a, "job.out": b}, "a[7.0]"},
		"named by a description": {folder{"a.sub": submits("x.log", "said.txt"), "x.log": exits("7.0=1"), "said.txt": a, "y.log": exits("8.0=1")}, "a[7.0]"},
		"by its process":         {folder{"a.sub": submits("x.log", "e/part$(Process)"), "x.log": exits("7.0=1", "7.1=1"), "e/part1": a}, "a[7.1]"},
		"by its item":            {folder{"a.sub": listing("$(s).err", "s in (oak, elm, ash)"), "x.log": three, "elm.err": a, "ash.err": b}, "a[7.1] b[7.2]"},
		"by a number as item":    {folder{"a.sub": listing("r$(n).err", "s, n from (\nx 2\ny 1\nz 0\n)"), "x.log": three, "r2.err": a, "r0.err": b}, "a[7.0] b[7.2]"},
		"by a repeated item":     {folder{"a.sub": listing("$(s).err", "s in (oak, elm, elm)"), "x.log": three, "elm.err": a}, "a[]"},
		"by another cluster":     {folder{"a.sub": submits("x.log", "e$(Cluster).err"), "x.log": exits("7.0=1"), "e6.err": a}, ""},
		"by a node's description": {folder{
			"w.dag": "JOB one a.sub\nJOB two b.sub\n", "a.sub": submits("x.log", "p.err"), "b.sub": submits("x.log", "q.err"), "p.err": a, "q.err": b,
			"w.dag.dagman.out": "03/04/26 11:00:01 Node one job proc (7.0.0) failed with status 1.\n03/04/26 11:00:01 Node two job proc (8.0.0) failed with status 1.\n",
		}, "a[7.0] b[8.0]"},
		"by a node's VARS": {folder{
			"w.dag": "JOB one a.sub\nJOB two a.sub\nVARS one tree=\"oak\"\nVARS two tree=\"elm\"\n", "a.sub": submits("x.log", "$(tree).err"), "oak.err": a, "elm.err": b,
			"w.dag.dagman.out": "03/04/26 11:00:01 Node one job proc (7.0.0) failed with status 1.\n03/04/26 11:00:01 Node two job proc (8.0.0) failed with status 1.\n",
		}, "a[7.0] b[8.0]"},
		"one error, one failure":  {folder{"all.log": exits("7.0=0", "8.0=1"), "oak.err": "done\n", "elm.err": a}, "a[8.0]"},
		"the same, one missing":   {folder{"all.log": exits("6.0=0", "7.0=0", "8.0=1"), "oak.err": "done\n", "elm.err": a}, "a[]"},
		"headings in a mail":      {folder{"mail": "> $ cat job.7.1.err\n> " + a + "\nAnd here is job.7.0.err:\n\n" + b + "\nThe log:\n" + exits("7.0=1", "7.1=1")}, "a[7.1] b[7.0]"},
		"bare, with two failures": {folder{"mail": exits("7.0=1", "8.0=1") + "\n" + a}, "a[]"},
	} {
		var got []string
		for _, finding := range c.files.report(t, builtIn(t), explain.Options{}).Findings {
			if _, after, ok := strings.Cut(finding.Verdict, "module "); ok && finding.Article == "job-python-module-missing" {
				got = append(got, after[:1]+fmt.Sprint(finding.Jobs))
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAMailedOutputThatADescriptionNamesHoldsNoMessages(t *testing.T) {
	mail := "This is fit.err:\n\nJob was held.\n" + exits("9.0=3") + "\nThis is fit.sub:\n\n" + submits("fit.log", "fit.err") + "\nThis is fit.log:\n\n" + exits("7.0=0")
	if report := (folder{"mail": mail}).report(t, builtIn(t), explain.Options{}); report.Status != "healthy" {
		t.Errorf("got %s: %+v", report.Status, report.Findings)
	}
}

func TestTheLastWordsAreCitedAsTheCause(t *testing.T) {
	files := folder{"job.log": exits("7.0=3"), "job.err": "step 411\nthe solver diverged\n"}
	finding := onlyFinding(t, files.report(t, builtIn(t), explain.Options{}), "job-last-words")
	if !slices.ContainsFunc(finding.Evidence, func(e explain.Evidence) bool { return e.File == "job.err" && e.Role == "cause" }) {
		t.Errorf("got %+v", finding.Evidence)
	}
}

func TestAComplaintInStandardOutputOutranksAWarning(t *testing.T) {
	files := folder{"job.log": exits("7.0=3"), "job.err": "UserWarning: few rows\n", "job.out": "ERROR: the solver diverged\n"}
	if finding := onlyFinding(t, files.report(t, builtIn(t), explain.Options{}), "job-last-words"); !strings.Contains(finding.Verdict, "diverged") {
		t.Errorf("got %q", finding.Verdict)
	}
}

func TestAnExceptionIsNotTheRestOfAWrappedLine(t *testing.T) {
	mail := exits("7.0=1") + "\nThis is job.err:\n\nTraceback (most recent call last):\n  File \"fit.py\", line 4, in <module>\n" +
		"    raise Drought(\"no rain fell in any of the years given\") from e\nweather.checks.Drought: no rain\n"
	if finding := onlyFinding(t, folder{"mail": mail}.report(t, builtIn(t), explain.Options{}), "job-exception"); !strings.Contains(finding.Verdict, "raised Drought") {
		t.Errorf("got %q", finding.Verdict)
	}
}

func TestTheErrorAtTheEndIsNamed(t *testing.T) {
	const traceback = "Traceback (most recent call last):\n  File \"/srv/fit.py\", line 4, in <module>\n    main()\n"
	const missing = "FileNotFoundError: [Errno 2] No such file or directory: 'a.csv'\n"
	for stderr, want := range map[string]string{
		traceback + lacks("fast") + "\nDuring handling of the above exception, another exception occurred:\n\n" + traceback + "KeyError: 7\n": "raised KeyError",
		traceback + "  File \"/usr/lib/python3.11/json/decoder.py\", line 9, in decode\n    raise\nrain.Drought: dry\n":                       "raised Drought at line 4 of fit.py, saying \"dry",
		traceback + "AssertionError\ntar: out: Cannot stat: No such file or directory\n":                                                      "raised AssertionError",
		"sh: 1: bwa: not found\n" + traceback + "subprocess.CalledProcessError: Command 'bwa' returned non-zero exit status 127.\n":           "command bwa",
		"[rank0]: Traceback (most recent call last):\n[rank0]:   File \"a.py\", line 2, in <module>\n[rank0]: ValueError: odd\n":              "Python program raised ValueError",
		traceback + "RuntimeError: CUDA error: out of memory\nCUDA kernel errors might be asynchronously reported\n":                          "card's own memory",
		"terminate called after throwing an instance of 'std::bad_alloc'\nrun.sh: line 3: 77 Aborted (core dumped) ./fit\n":                   "ran out of memory",
		"terminate called after throwing an instance of 'std::out_of_range'\n  what():  vector::at\nAborted (core dumped)\n":                  "out_of_range",
		"Error in `filter()`:\n! object 'mm' not found\nBacktrace:\n 1. dplyr::filter(x)\nExecution halted\n":                                 "R script stopped on an error, saying \"object 'mm' not found",
		"\x1b[31mKeyError\x1b[0m: 'north'\r\n":                          "raised KeyError",
		lacks("fast") + strings.Repeat("step done\n", 30) + "dry":       `step done / dry"`,
		traceback + "KeyError: 7\n" + strings.Repeat("out/a.csv\n", 30): "raised KeyError",
		traceback + lacks("fast") + traceback + missing:                 "module fast",
		traceback + missing + "\nThe above exception was the direct cause of the following exception:\n\n" + traceback + "RuntimeError: step 1\n": "find the file a.csv",
		traceback + "KeyError: 7\n\nDuring handling of the above exception, another exception occurred:\n\n" + traceback + missing:                "find the file a.csv",
		"gzip: stdout: No space left on device\n" + traceback + "EOFError: cut short\n":                                                           "disk space",
		"run.sh: line 3: 77 Segmentation fault ./fit\n" + traceback + missing:                                                                     "segmentation fault",
		"run.sh: line 2: module: command not found\n" + traceback + missing:                                                                       "find the file a.csv",
		"Exception in thread \"main\" java.lang.StackOverflowError\n" + strings.Repeat("\tat Fit.go(Fit.java:3)\n", 1024):                         "raised StackOverflowError",
		"no stations in range\n+ cleanup\n+ exit 1\n":                                                                                             `ends: "no stations in range / + cleanup`,
		"Residual Standard Error: 0.4\n":                      `ends: "Residual`,
		strings.Repeat("x", 200<<10) + "\nValueError: late\n": "raised ValueError",
	} {
		report := folder{"job.log": exits("7.0=1"), "job.err": stderr}.report(t, builtIn(t), explain.Options{})
		if len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Verdict, want) || len(report.Findings[0].Next) > 0 {
			t.Errorf("%.200q: want only %q and no request, got %+v", stderr, want, report.Findings)
		}
	}
}

func TestALoggersPrefixHidesNoError(t *testing.T) {
	for _, prefix := range []string{
		"2026-03-04 10:00:01,120 ERROR fit: ", "ERROR:root:", "[2026-03-04 10:00:01,120] {task.py:17} ERROR - ", "2026-03-04T10:00:01Z ",
		"2026-03-04 10:00:01.120 | ERROR    | __main__:main:12 - ", "10:00:01 [main] ERROR org.example.Fit - ", "2026-03-04 10:00:01,120 - fit - INFO - ",
		"[1,0]<stderr>:",
	} {
		stderr := prefix + "Traceback (most recent call last):\n" + prefix + "  File \"fit.py\", line 4, in <module>\n" + prefix + "KeyError: 7\n"
		for want, files := range map[string]folder{
			"exit code 1 because its Python program raised KeyError at line 4": {"job.log": exits("7.0=1"), "job.err": stderr},
			"exited with 0, but its Python program had failed with KeyError":   {"job.log": exits("7.0=0"), "job.err": stderr},
			"KeyError at line 4": {"paste": "It died.\n\n" + stderr},
		} {
			if found := files.report(t, builtIn(t), explain.Options{}).Findings; len(found) != 1 || !strings.Contains(found[0].Verdict, want) {
				t.Errorf("%q: want only %q, got %+v", prefix, want, found)
			}
		}
	}
}

func TestAProgramsWordsAreNotHTCondors(t *testing.T) {
	const lookalike = "Job has gone over memory limit of 2048 megabytes\n"
	for name, files := range map[string]folder{
		"among other lines":    {"job.out": strings.Repeat("ERROR: a row failed\n", 5) + lookalike},
		"alone":                {"job.out": lookalike},
		"events, if described": {"a.sub": submits("job.log", "a.err"), "a.err": exits("9.0=3") + "checked\n"},
		"with times":           {"job.out": "2026-03-04 10:00:01 fatal: segmentation failed\n"},
		"a warning":            {"job.err": "WARNING: cache: No space left on device\n"},
	} {
		files["job.log"] = exits("7.0=0")
		if report := files.report(t, builtIn(t), explain.Options{}); report.Status != explain.StatusHealthy || len(report.Findings) > 0 {
			t.Errorf("%s: got %s, %+v, %+v", name, report.Status, report.Findings, report.Unexplained)
		}
	}
	onlyFinding(t, folder{"held.out": lookalike}.report(t, builtIn(t), explain.Options{}), "memory-limit-exceeded")
	onlyFinding(t, folder{"job.out": exits("7.0=3")}.report(t, builtIn(t), explain.Options{}), "job-exited-nonzero")
}

func TestAWrappedMessageIsNoHeading(t *testing.T) {
	mail := "Error from starter on node4.example.org: Failed to open standard output file\n'/home/ana/fit.out':\nPermission denied (errno 13)\n"
	if report := reportOn(t, mail); len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Verdict, "ermission") {
		t.Errorf("got %+v", report.Findings)
	}
}

func TestALastComplaintIsNoAllClear(t *testing.T) {
	for _, stderr := range []string{"ERROR: no rows were read\n", "10:00:01 CRITICAL fit: no rows were read\n10:00:02 INFO fit: took 9 s\n"} {
		report := folder{"job.log": exits("7.0=0"), "job.err": stderr}.report(t, builtIn(t), explain.Options{})
		if report.Status != explain.StatusInconclusive || len(report.Unexplained) != 1 {
			t.Errorf("%q: got %s, %+v", stderr, report.Status, report.Unexplained)
		}
	}
}

func TestAnOutputsLinesAreShownInTheirPlaces(t *testing.T) {
	var lines []int
	mail := folder{"mail": "==> job.err <==\nloading\n" + lacks("a") + "==> job.log <==\n" + exits("7.0=1") + "==> job.out <==\ndone\n"}
	report := mail.report(t, builtIn(t), explain.Options{OnRecord: func(record explain.Record) { lines = append(lines, record.Line) }})
	if !slices.Equal(lines, []int{2, 3, 5, 7, 11}) || report.Counts.Records != len(lines) {
		t.Errorf("got lines %v of %d records", lines, report.Counts.Records)
	}
}

func TestAPrivateKeyInAnOutputIsNotQuoted(t *testing.T) {
	report := folder{"job.log": exits("7.0=1"), "job.err": "-----BEGIN PRIVATE KEY-----\nXYZZYMIIEvQIBADANBg\n"}.report(t, builtIn(t), explain.Options{})
	if strings.Contains(fmt.Sprint(report), "XYZZY") || !hasWarning(report, "secret", "Line") {
		t.Errorf("got %+v", report)
	}
}

func TestASecretsNameIsNotTakenForALoggers(t *testing.T) {
	report := folder{"job.log": exits("7.0=1"), "job.err": "10:00:01 ERROR token: XYZZYabc123\n"}.report(t, builtIn(t), explain.Options{})
	if strings.Contains(fmt.Sprint(report), "XYZZY") {
		t.Errorf("got %+v", report.Findings)
	}
}

func TestASitesMessageIsFoundInAnOutput(t *testing.T) {
	base, err := markdown.Load(fstest.MapFS{"acme-no-seat.md": {Data: []byte(`---
title: No seat
messages: {acme-no-seat: {match: "no seat for {product}", means: None was free., tone: fault}}
when: acme-no-seat
verdict: "{Job} got no seat for {product}."
who: user
supersedes: [job-exited-nonzero]
---
`)}})
	if err != nil {
		t.Fatal(err)
	}
	report := folder{"job.log": exits("7.0=1"), "job.err": "no seat for solver\n" + strings.Repeat("cleaning up\n", 500)}.report(t, base, explain.Options{})
	if got := onlyFinding(t, report, "acme-no-seat").Verdict; got != "Job 7.0 got no seat for solver." {
		t.Error(got)
	}
}
