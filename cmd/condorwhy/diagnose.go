package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/diagnose"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/parser/input"
)

// diagnosis is one run of the main command.
type diagnosis struct {
	*options
	base     *knowledge.Base
	inputs   *inputs
	redactor *render.Redactor
	out      *bufio.Writer
}

func runDiagnosis(base *knowledge.Base, o *options) (status int, err error) {
	d := diagnosis{o, base, newInputs(o), nil, bufio.NewWriterSize(os.Stdout, 64<<10)}
	if err := checkDestination(o.saveRedacted); err != nil {
		return exitFailed, err
	}
	defer d.inputs.release()
	isPasting := slices.Contains(d.inputs.paths, "-") && isTerminal(os.Stdin)
	if isTerminal(os.Stderr) && !isPasting && (!o.listsRecords() || !isTerminal(os.Stdout)) {
		d.inputs.progress = startProgress()
	}
	result, err := d.analyse()
	d.inputs.progress.stop()
	d.inputs.progress = nil
	if errors.Is(err, input.ErrTooLarge) {
		result, err = d.refusal(err)
	}
	if err != nil {
		return exitFailed, err
	}
	if err := errors.Join(d.write(result), d.out.Flush()); err != nil {
		return exitFailed, err
	}
	switch result.Report.Status {
	case explain.StatusProblem:
		return exitProblem, nil
	case explain.StatusNoLogs:
		return exitFailed, nil
	}
	return exitOK, nil
}

func (d *diagnosis) analyse() (*diagnose.Result, error) {
	settings := diagnose.Options{Options: d.analysis, Redact: d.redact, Learn: d.saveRedacted != ""}
	if d.listsRecords() && d.saveRedacted != "-" {
		settings.OnRecord = d.recordWriter()
	}
	if settings.ReadsTwice() || d.saveRedacted != "" {
		d.inputs.hold()
	}
	return diagnose.Run(d.base, d.inputs.walk, settings)
}

// recordWriter drops errors, since d.out keeps the first for Flush.
func (d *diagnosis) recordWriter() func(explain.Record) {
	if d.format == "annotated" {
		annotator := render.NewAnnotator(d.out, display(os.Stdout))
		return func(record explain.Record) { _ = annotator.Record(record) }
	}
	return func(record explain.Record) { _ = render.Record(d.out, record) }
}

// refusal is the report for input past a limit. A diagnosis of the part before
// the limit could be wrong.
func (d *diagnosis) refusal(cause error) (*diagnose.Result, error) {
	analysis, err := explain.New(d.base, explain.Options{})
	if err != nil {
		return nil, err
	}
	report := analysis.Report()
	report.Warnings = []explain.Warning{{Kind: "limit", Text: fmt.Sprintf("%v; --max-bytes, --max-members and --max-memory raise the limits", cause)}}
	return &diagnose.Result{Report: report, Original: report}, nil
}

func (d *diagnosis) write(result *diagnose.Result) error {
	report, original := result.Report, result.Original
	d.redactor = result.Redactor
	if report.Status == explain.StatusNoLogs && d.format != "json" {
		return render.Text(os.Stderr, original, display(os.Stderr))
	}
	if d.saveRedacted != "" && report.Status != explain.StatusNoLogs {
		if err := d.save(); err != nil {
			return err
		}
	}
	switch {
	case d.saveRedacted == "-" || d.listsRecords():
		complainOfInput(original)
		return nil
	case d.format == "summary":
		return render.Summary(d.out, report, display(os.Stdout))
	case d.format == "json":
		return render.JSON(d.out, report)
	case d.format == "text":
		return render.Text(d.out, report, display(os.Stdout))
	}
	complainOfInput(original)
	switch d.format {
	case "mail":
		return render.Mail(d.out, report, render.Options{})
	case "markdown":
		return render.Markdown(d.out, report, render.Options{})
	}
	return render.Question(d.out, report)
}

// complainOfInput tells the user what a format leaves out, as it is meant for others.
func complainOfInput(report *explain.Report) {
	for _, w := range report.Warnings {
		if w.File != "" {
			w.Text = w.File + ": " + w.Text
		}
		if w.Kind != "clock" {
			complain(w.Text)
		}
	}
}
