package render_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/tools/txtar"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/render"
)

var update = flag.Bool("update", false, "rewrite testdata/layout.txtar")

type writer = func(io.Writer, *explain.Report, render.Options) error

var writers = map[string]writer{
	"text":     render.Text,
	"mail":     render.Mail,
	"markdown": render.Markdown,
	"question": func(w io.Writer, r *explain.Report, _ render.Options) error { return render.Question(w, r) },
	"json":     func(w io.Writer, r *explain.Report, _ render.Options) error { return render.JSON(w, r) },
}

func rendered(t *testing.T, format string, report *explain.Report, o render.Options) string {
	t.Helper()
	var out strings.Builder
	if err := writers[format](&out, report, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// example is the report at the top of testdata/layout.txtar.
func example(t *testing.T) (*explain.Report, *txtar.Archive) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/layout.txtar")
	if err != nil {
		t.Fatal(err)
	}
	report := &explain.Report{}
	if err := json.Unmarshal(archive.Comment, report); err != nil {
		t.Fatal(err)
	}
	return report, archive
}

// fillStrings sets every string below value, and gives every list one item.
func fillStrings(value reflect.Value, text string) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(text)
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fillStrings(value.Index(0), text)
	case reflect.Struct:
		for _, field := range value.Fields() {
			fillStrings(field, text)
		}
	default:
	}
}

func reportFullOf(text string) *explain.Report {
	report := &explain.Report{}
	fillStrings(reflect.ValueOf(report).Elem(), text)
	report.Findings[0].Evidence[0].Role = "cause"
	return report
}

func TestLayout(t *testing.T) {
	report, archive := example(t)
	for i, file := range archive.Files {
		got := rendered(t, file.Name, report, render.Options{})
		if archive.Files[i].Data = []byte(got); got != string(file.Data) && !*update {
			t.Errorf("%s differs; run with -update and read the diff:\n%s", file.Name, got)
		}
	}
	if *update {
		if err := os.WriteFile("testdata/layout.txtar", txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestColourAddsOnlyColour(t *testing.T) {
	report, _ := example(t)
	coloured := rendered(t, "text", report, render.Options{Colour: true})
	stripped := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured, "")
	if plain := rendered(t, "text", report, render.Options{}); stripped != plain || coloured == plain {
		t.Errorf("got\n%s", coloured)
	}
}

func TestAMailWrapsItsProseButNotItsEvidence(t *testing.T) {
	report, _ := example(t)
	mail := rendered(t, "mail", report, render.Options{})
	for line := range strings.SplitSeq(mail, "\n") {
		if len(line) > 72 && !strings.HasPrefix(line, "    ") {
			t.Errorf("too long: %q", line)
		}
	}
	for line := range strings.SplitSeq(report.Findings[0].Evidence[0].Text, "\n") {
		if !strings.Contains(mail, strings.TrimSpace(line)+"\n") {
			t.Errorf("the mail lacks %q", line)
		}
	}
}

func TestNoControlCharacterGetsThrough(t *testing.T) {
	const unsafe = "\x1b\x07\r\x08\x7f\u009b\u202e\u2066\u200b\U000e0041"
	report := reportFullOf("before" + unsafe + "\x9bafter")
	for format := range writers {
		got := rendered(t, format, report, render.Options{})
		if strings.ContainsAny(got, unsafe) || got != strings.ToValidUTF8(got, "") || !strings.Contains(got, "after") {
			t.Errorf("%s: %q", format, got)
		}
	}
	var decoded explain.Report
	report = reportFullOf(unsafe)
	if err := json.Unmarshal([]byte(rendered(t, "json", report, render.Options{})), &decoded); err != nil || !reflect.DeepEqual(&decoded, report) {
		t.Errorf("JSON does not keep the text: %v", err)
	}
}

func TestAFileNameCannotStartALine(t *testing.T) {
	report, _ := example(t)
	report.Findings[0].Evidence[0].File = "a\nProblem: forged"
	if got := rendered(t, "text", report, render.Options{}); strings.Contains(got, "\nProblem: forged") {
		t.Error(got)
	}
}

func TestLogTextStaysTextInMarkdown(t *testing.T) {
	report := reportFullOf("# <b>x</b> [a](http://example.org) ![i](u) *e* ~~s~~ `c` www.example.org a@example.org\n```\n<hr>\n````\n1. x")
	report.Findings[0].URL = ""
	var html bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(rendered(t, "markdown", report, render.Options{})), &html); err != nil {
		t.Fatal(err)
	}
	for _, tag := range regexp.MustCompile(`<[^/][^ >]*`).FindAllString(html.String(), -1) {
		if !slices.Contains([]string{"<p", "<strong", "<pre", "<code", "<ul", "<li"}, tag) {
			t.Errorf("%s> came from a log:\n%s", tag, &html)
		}
	}
}

func TestLongListsAreFolded(t *testing.T) {
	report, _ := example(t)
	finding := &report.Findings[0]
	for i := range 500 {
		finding.Jobs = append(finding.Jobs, fmt.Sprintf("9.%d", i))
		finding.Evidence = append(finding.Evidence, finding.Evidence[i])
		report.Unexplained = append(report.Unexplained, report.Unexplained[0])
	}
	finding.JobCount = 70_000
	for range 50 {
		report.Findings = append(report.Findings, report.Findings[1])
	}
	for _, format := range []string{"text", "mail", "markdown"} {
		got := rendered(t, format, report, render.Options{})
		if lines := strings.Count(got, "\n"); lines > 220 || !strings.Contains(got, "70000 in all") || !strings.Contains(got, " more") {
			t.Errorf("%s has %d lines:\n%s", format, lines, got)
		}
	}
}

func TestEveryStatusWithoutAFindingHasItsMessage(t *testing.T) {
	for status, want := range map[explain.Status]string{
		explain.StatusHealthy:      "Nothing in these logs is wrong.",
		explain.StatusInconclusive: "These logs hold lines that condorwhy cannot explain",
		explain.StatusNoLogs:       "There is nothing to analyse.",
	} {
		for _, format := range []string{"text", "mail", "markdown"} {
			report := &explain.Report{Status: status, Unexplained: []explain.Line{{Text: "ERROR: odd"}}}
			if got := rendered(t, format, report, render.Options{}); !strings.HasPrefix(strings.TrimPrefix(got, "**"), want) {
				t.Errorf("%s as %s: %s", status, format, got)
			}
		}
	}
}

// A field that is added to a report must be redacted, or be listed here.
func TestEveryFieldFromALogIsRedacted(t *testing.T) {
	const notFromLogs = ` status article title severity confidence who first last url role time kind version id outcome job mended state since submitted start end
		jobs recovered_jobs probable_jobs requests advice `
	const name = "node7.example.edu"
	report := reportFullOf(name)
	compact, err := json.Marshal(render.NewRedactor().Report(report))
	if err != nil {
		t.Fatal(err)
	}
	for _, field := range regexp.MustCompile(`"(\w+)":\[?"`+name).FindAllStringSubmatch(string(compact), -1) {
		if !regexp.MustCompile(`\s` + field[1] + `\s`).MatchString(notFromLogs) {
			t.Errorf("%s is not redacted", field[1])
		}
	}
	if !reflect.DeepEqual(report, reportFullOf(name)) {
		t.Error("the original was changed")
	}
}
