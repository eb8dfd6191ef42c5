//go:build js && wasm

package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/diagnose"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/parser/input"
	"github.com/condorwhy/condorwhy/wasm/browser/internal/share"
)

// learning are the options of a run that is made only to find the input's names.
var learning = diagnose.Options{Options: explain.Options{MaxMemory: maxMemory}, Learn: true}

type replyRequest struct{ Report *explain.Report }

// reply writes the report in every format, with and without redaction.
func reply(r replyRequest, f files) (any, error) {
	redacted, aliases, err := redactReport(r.Report, f)
	if err != nil {
		return nil, err
	}
	result := map[string]any{"aliases": aliases}
	for name, report := range map[string]*explain.Report{"plain": r.Report, "redacted": redacted} {
		var mail, markdown, question strings.Builder
		err := errors.Join(
			render.Mail(&mail, report, render.Options{}),
			render.Markdown(&markdown, report, render.Options{}),
			render.Question(&question, report),
		)
		if err != nil {
			return nil, err
		}
		result[name] = map[string]string{"mail": mail.String(), "markdown": markdown.String(), "question": question.String()}
	}
	return result, nil
}

func redactReport(report *explain.Report, f files) (*explain.Report, []render.Alias, error) {
	result, err := diagnose.Run(base, f.walk, learning)
	if err != nil {
		return nil, nil, err
	}
	report = result.Redactor.Report(report)
	return report, aliases(result.Redactor), nil
}

func aliases(r *render.Redactor) []render.Alias {
	return append([]render.Alias{}, r.Aliases()...) // never null
}

type shareRequest struct {
	Report *explain.Report
	Index  int
}

// shareFinding returns a link's fragment, and what its reader will see.
func shareFinding(r shareRequest, f files) (any, error) {
	redacted, aliases, err := redactReport(r.Report, f)
	if err != nil {
		return nil, err
	}
	fragment, err := share.Encode(redacted.Findings[r.Index])
	if err != nil {
		return nil, err
	}
	stored, err := share.Decode(fragment)
	return map[string]any{"fragment": fragment, "stored": stored, "aliases": aliases}, err
}

type openSharedRequest struct{ Fragment string }

func openShared(r openSharedRequest, _ files) (any, error) {
	return share.Decode(r.Fragment)
}

// redactInput writes the whole input redacted: one text as it is, several as a zip archive.
func redactInput(_ struct{}, f files) (any, error) {
	texts, skipped := 0, []string{}
	counted := func(walker input.Walker) error {
		visit, warn := walker.Visit, walker.Warn
		walker.Visit = func(name string, text io.Reader) error {
			texts++
			return visit(name, text)
		}
		walker.Warn = func(name string, problem error) {
			var harmless interface{ Notice() bool }
			if !errors.As(problem, &harmless) || !harmless.Notice() {
				skipped = append(skipped, fmt.Sprintf("%s (%v)", name, problem))
			}
			warn(name, problem)
		}
		return f.walk(walker)
	}
	result, err := diagnose.Run(base, counted, learning)
	if err != nil {
		return nil, err
	}
	redactor := result.Redactor
	out := f.output()
	if texts > 1 {
		err = redactToZip(out, redactor, f)
	} else {
		err = f.each(func(_ string, text io.Reader) error { return redactor.Stream(out, text) })
	}
	if err != nil {
		return nil, err
	}
	return map[string]any{"zip": texts > 1, "skipped": skipped, "aliases": aliases(redactor)}, out.Flush()
}

func redactToZip(out io.Writer, redactor *render.Redactor, f files) error {
	archive := zip.NewWriter(out)
	taken := map[string]int{}
	err := f.each(func(name string, text io.Reader) error {
		name = memberName(redactor, name)
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprintf("%d/%s", taken[name], name)
		}
		member, err := archive.Create(name)
		if err != nil {
			return err
		}
		return redactor.Stream(member, text)
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

// memberName redacts a file's name as a report would, and keeps it from climbing out of the archive.
func memberName(redactor *render.Redactor, name string) string {
	return path.Clean("/" + strings.NewReplacer("!", "/", `\`, "/").Replace(redactor.Name(name)))[1:]
}
