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
	"github.com/condorwhy/condorwhy/parser/input"
)

// Input sets a walker's limits, and walks all the input with it.
type Input func(input.Walker) error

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
	walker := input.Walker{Warn: analysis.Warn, Visit: func(name string, text io.Reader) error { return analysis.Read(name, asked.watch(text)) }}
	if learner != nil {
		walker = learning(walker, learner)
	}
	if err = in(walker); err != nil {
		return nil, err
	}
	report := analysis.Report()
	asked.mark(report)
	return report, analysis.Refusal()
}

// learning also shows the learner all that the walker meets.
func learning(walker input.Walker, learner *render.Redactor) input.Walker {
	return input.Walker{
		Visit: func(name string, text io.Reader) error {
			learner.LearnName(name)
			return alongside(text, learner.Learn, func(text io.Reader) error { return walker.Visit(name, text) })
		},
		Warn: func(name string, problem error) {
			learner.LearnName(name)
			walker.Warn(name, problem)
		},
		Correspondents: func(lines string) { _ = learner.Learn(strings.NewReader(lines)) }, // a string does not fail
	}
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
