package render

import (
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/internal/redact"
	"github.com/condorwhy/condorwhy/explain/internal/redact/secret"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

const (
	// warningRedacted is the kind of the warning that marks a redacted report.
	warningRedacted = "redacted"
	maxVerdict      = 300 // characters
)

// Redactor makes reports and logs fit to share. It leaves out jobs' arguments,
// and replaces the names of machines, users, people and folders with aliases,
// the same alias each time. Aliases look like real names, so a redacted log
// gives the same verdict. A Redactor is not safe for concurrent use.
type Redactor struct {
	inner redact.Redactor
}

// Alias is one replacement that a Redactor has made.
type Alias struct {
	Kind     string `json:"kind"` // host, site, address, user, person, folder, dn or contact
	Original string `json:"original"`
	Alias    string `json:"alias"`
}

// NewRedactor returns a Redactor that knows no names yet.
func NewRedactor() *Redactor { return &Redactor{} }

// Consult lets r find the names that the articles' messages hold, and tell the
// articles' words from a name that is spelt alike. Call it before Learn.
func (r *Redactor) Consult(base *knowledge.Base) { r.inner.Consult(rules.Of(base)) }

// Aliases lists the replacements made so far, in the order of their first use.
func (r *Redactor) Aliases() []Alias {
	list := []Alias{}
	for _, entry := range r.inner.Names.Used() {
		list = append(list, Alias{string(entry.Kind), entry.Original, entry.Alias})
	}
	return list
}

// Learn finds the names in UTF-8 text. Call it on all the input before anything
// else, because a name may stand bare before the line that shows what it is.
func (r *Redactor) Learn(src io.Reader) error { return r.inner.Learn(src) }

// LearnName finds the names in a file's name, whose folders may be called after users or machines.
func (r *Redactor) LearnName(file string) { r.inner.Names.LearnFile(file) }

// Stream copies UTF-8 text, redacted.
func (r *Redactor) Stream(dst io.Writer, src io.Reader) error { return r.inner.Stream(dst, src) }

// Name returns a file's name as a redacted report gives it.
func (r *Redactor) Name(file string) string { return r.inner.Text(file, redact.Input) }

// Report returns a redacted copy of report. If a name was replaced, the copy
// says so in a warning of the kind "redacted".
func (r *Redactor) Report(report *explain.Report) *explain.Report {
	redact.Copy(report, r.inner.LearnField)
	redacted := redact.Copy(report, r.inner.Text)
	for i, finding := range report.Findings {
		r.finish(&redacted.Findings[i], finding)
	}
	if len(r.inner.Names.Used()) > 0 && !isRedacted(report) {
		redacted.Warnings = append(redacted.Warnings, explain.Warning{
			Kind: warningRedacted,
			Text: "Names of machines, users and folders, and addresses, are replaced by aliases.",
		})
	}
	return redacted
}

// finish gives back the arguments that a verdict rests on, and keeps it short enough.
func (r *Redactor) finish(redacted *explain.Finding, original explain.Finding) {
	for i, e := range original.Evidence {
		if e.Role == "cause" && secret.IsArguments(e.Text) {
			redacted.Evidence[i].Text = r.inner.TextWithArguments(e.Text, redact.Input)
			redacted.Verdict = r.inner.TextWithArguments(original.Verdict, redact.Prose)
			redacted.Fix = redact.Copy(original.Fix, r.inner.TextWithArguments)
		}
	}
	if verdict := []rune(redacted.Verdict); len(verdict) > maxVerdict {
		fitting := string(verdict[:maxVerdict-len("...")])
		if stop := strings.LastIndex(fitting, ". "); stop > 0 {
			redacted.Verdict = fitting[:stop+1]
		} else {
			redacted.Verdict = fitting + "..."
		}
	}
}

// Record returns a redacted copy of record.
func (r *Redactor) Record(record explain.Record) explain.Record {
	record = redact.Copy(record, r.inner.Text)
	// Out of its line, a field does not show that it is an argument, or part of a name.
	text := strings.Join(strings.Fields(record.Text), "")
	maps.DeleteFunc(record.Fields, func(_ string, field any) bool {
		value, isText := field.(string)
		return isText && !strings.Contains(text, strings.Join(strings.Fields(value), ""))
	})
	return record
}

// WithoutSecrets replaces each secret in text with "...", as every report does.
func WithoutSecrets(text string) string {
	text, _ = secret.Scrub(text)
	return text
}

func isRedacted(report *explain.Report) bool {
	return slices.ContainsFunc(report.Warnings, func(w explain.Warning) bool { return w.Kind == warningRedacted })
}
