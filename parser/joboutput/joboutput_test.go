package joboutput_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/parser/joboutput"
)

func TestLabels(t *testing.T) {
	for name, want := range map[string]string{
		"a/fit.err": "stderr true", `C:\jobs\FIT.OUT`: "stdout true", "out.12.0": "stdout true", "_condor_stderr": "stderr true",
		"fit.err.3": "stderr true", "err/7.txt": "stderr false", "error.txt": "stderr false", "fit.err.txt": "stderr false",
		"w.dag.dagman.out": " false", "w.dag.lib.err": " false", "fit.log": " false", "StarterLog.slot1": " false", "layout.txt": " false",
	} {
		if label := joboutput.LabelOf(name); fmt.Sprint(label.Stream, " ", label.Firm) != want {
			t.Errorf("%s: got %+v, want %s", name, label, want)
		}
	}
}

func holdsEvent(_ joboutput.Label, lines []string) bool {
	return strings.Contains(strings.Join(lines, "\n"), "Job was held")
}

const held = "012 (052.000.000) 2026-03-04 10:07:11 Job was held.\n"

var mails = map[string]string{
	"Here is fit.err:\n\none\n\ntwo\n\nAny ideas?\n":                            "fit.err@3[one  two]",
	"> $ tail -n 5 fit.err\n> one\n> $ condor_q\n":                              "fit.err@2[one]",
	"> The .err file says:\n>     one\n>       two\nMy own words\n":             "@2[one   two]",
	"and fit.err ends with\n\none\n":                                            "fit.err@3[one]",
	"stderr:\n```\none\n```\nmore\n":                                            "@3[one]",
	"::::::::\nfit.out\n::::::::\none\n::::::::\nfit.log\n::::::::\ntwo\n":      "fit.out@4[one]",
	"==> fit.err <==\n==> fit.out <==\none\n" + held:                            "fit.err@2[] fit.out@3[one]",
	"It died.\nTraceback (most recent call last):\nKeyError: 1\n\nI am lost.\n": "@2[Traceback (most recent call last): KeyError: 1]",
	"The error file says:\n" + held:                                             "",
	"03/04/26 10:07:11 It printed\nTraceback (most recent call last):\n":        "",
}

func TestSections(t *testing.T) {
	for mail, want := range mails {
		var got []string
		for _, section := range joboutput.Sections(mail, holdsEvent) {
			got = append(got, fmt.Sprintf("%s@%d%v", section.Name, section.First, section.Lines))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", mail, got, want)
		}
	}
}

// Sections and crashes lie within the text, in order, and share no line.
func FuzzSections(f *testing.F) {
	for mail := range mails {
		f.Add(mail)
	}
	f.Add("Error in f(x) :\n  odd\nExecution halted\nException in thread \"main\" a.BError: c\n\tat A.b(A.java:1)\n  File \"a\", line 1\nB\n")
	f.Fuzz(func(t *testing.T, text string) {
		lines, next := strings.Split(text, "\n"), 0
		for _, section := range joboutput.Sections(text, holdsEvent) {
			if section.First-1 < next || section.First-1+len(section.Lines) > len(lines) {
				t.Fatalf("%+v is out of place", section)
			}
			next = section.First - 1 + len(section.Lines)
		}
		next = 0
		for _, crash := range joboutput.Crashes(lines) {
			if crash.First < next || crash.Last < crash.First || crash.Last >= len(lines) {
				t.Fatalf("%+v is out of place", crash)
			}
			next = crash.Last + 1
		}
	})
}
