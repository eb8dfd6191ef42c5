// Package diagnose runs the whole job: it reads, analyses and redacts. The
// command line, the page and the Worker all call Run.
package diagnose

import (
	"cmp"
	"io"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/knowledge"
)

// Input hands each text to visit, and tells warn what it skips, as an input.Walker does.
type Input func(visit func(name string, text io.Reader) error, warn func(name string, problem error)) error

// Options adjust a run.
type Options struct {
	explain.Options
	// Redact gives aliases to the names in the report, and in the records for OnRecord.
	Redact bool
	// Learn finds the names even without Redact, for Result.Redactor.
	Learn bool
}

// ReadsTwice reports whether Run walks its input twice. A record can be redacted
// only when all is read, since a later line may show a word to be a name.
func (o Options) ReadsTwice() bool { return o.Redact && o.OnRecord != nil }

// Result is what a run found.
type Result struct {
	Report   *explain.Report  // redacted if that was asked for
	Original *explain.Report  // with the real names
	Redactor *render.Redactor // knows the input's names; nil without Redact or Learn
}

// OptionError is the error for options that cannot be read.
type OptionError struct{ error }

// Run diagnoses the input. Any error but an OptionError comes from the input.
func Run(base *knowledge.Base, in Input, o Options) (*Result, error) {
	onRecord := o.OnRecord
	readsTwice := o.ReadsTwice()
	if readsTwice {
		o.OnRecord = nil
	}
	result := &Result{}
	if o.Redact || o.Learn {
		result.Redactor = render.NewRedactor()
		result.Redactor.Consult(base)
	}
	var err error
	if result.Original, err = analyse(base, in, o.Options, result.Redactor); err != nil {
		return nil, err
	}
	result.Report = result.Original
	if result.Redactor != nil {
		// The report may show more names, so every output has it redacted first.
		if redacted := result.Redactor.Report(result.Original); o.Redact {
			result.Report = redacted
		}
	}
	if readsTwice {
		o.OnRecord = func(record explain.Record) { onRecord(result.Redactor.Record(record)) }
		_, err = analyse(base, in, o.Options, nil)
	}
	return result, err
}

func analyse(base *knowledge.Base, in Input, options explain.Options, learner *render.Redactor) (*explain.Report, error) {
	analysis, err := explain.New(base, options)
	if err != nil {
		return nil, OptionError{err}
	}
	var asked question
	err = in(func(name string, text io.Reader) error {
		text = asked.watch(text)
		if learner == nil {
			return analysis.Read(name, text)
		}
		learner.LearnName(name)
		return alongside(text, learner.Learn, func(text io.Reader) error { return analysis.Read(name, text) })
	}, func(name string, problem error) {
		if mail, isHeader := problem.(interface{ Header() string }); !isHeader { //nolint:errorlint // a Walker does not wrap it
			analysis.Warn(name, problem)
			if learner != nil {
				learner.LearnName(name)
			}
		} else if learner != nil {
			_ = learner.Learn(strings.NewReader(mail.Header())) // a string does not fail
		}
	})
	if err != nil {
		return nil, err
	}
	report := analysis.Report()
	asked.mark(report)
	return report, analysis.Refusal()
}

// alongside gives all of text to two readers in one pass, so that a pipe need not be kept.
func alongside(text io.Reader, second, first func(io.Reader) error) error {
	copied, copier := io.Pipe()
	done := make(chan error)
	go func() {
		err := second(copied)
		copied.CloseWithError(err)
		done <- err
	}()
	tee := io.TeeReader(text, copier)
	err := first(tee)
	if err == nil {
		_, err = io.Copy(io.Discard, tee)
	}
	copier.CloseWithError(err)
	return cmp.Or(err, <-done)
}
