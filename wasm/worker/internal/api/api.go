// Package api answers POST /api/explain. It stores and logs nothing.
package api

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"runtime"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/diagnose"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/internal/visible"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/parser/input"
)

const (
	route = "/api/explain"
	usage = "tail -200 ShadowLog | curl --data-binary @- HOST" + route

	inputName = "input"
)

// refusal is an answer other than a report.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

// Handler serves the API. It calls rules only for a request that needs them,
// and refuses a request once isFull says that too much memory is taken.
func Handler(rules func() (*knowledge.Base, error), isFull func() bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", "default-src 'none'")
		err := serve(w, r, rules, isFull)
		if err == nil {
			return
		}
		// workerd drops a connection whose body is unread. A client that is still
		// sending can then miss the refusal, and any other can lose its next request.
		_, _ = io.CopyN(io.Discard, r.Body, maxDiscarded)

		status := http.StatusInternalServerError
		if refused, ok := errors.AsType[*refusal](err); ok {
			status = refused.status
		}
		http.Error(w, "condorwhy: "+visible.Line(err.Error()), status)
	})
}

func serve(w http.ResponseWriter, r *http.Request, rules func() (*knowledge.Base, error), isFull func() bool) error {
	if r.URL.Path != route {
		return &refusal{http.StatusNotFound, "the API has one route: " + usage}
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		return &refusal{http.StatusMethodNotAllowed, "POST the log, as in: " + usage}
	}
	query, err := parseQuery(r.URL.RawQuery)
	if err != nil {
		return &refusal{http.StatusBadRequest, err.Error()}
	}
	query.analysis.SiteURL = cmp.Or(r.URL.Scheme, "http") + "://" + cmp.Or(r.URL.Host, r.Host) // the same host serves the site
	query.analysis.MaxMemory = maxAnalysis
	if r.ContentLength > maxBody {
		return errBodyTooLarge
	}
	base, err := rules()
	if err != nil {
		return err
	}
	report, err := analyse(base, query, &body{Reader: r.Body}, isFull)
	if err != nil {
		return err
	}
	runtime.GC() // so that the answer's large buffers take the place of the analysis
	var answer bytes.Buffer
	if err := query.format.write(&answer, report, render.Options{}); err != nil {
		return err
	}
	if isFull() {
		return errMemoryFull
	}
	w.Header().Set("Content-Type", query.format.contentType+"; charset=utf-8")
	if report.Status == explain.StatusNoLogs {
		w.WriteHeader(http.StatusUnprocessableEntity)
	}
	_, _ = w.Write(answer.Bytes()) // fails only if the client has gone
	return nil
}

func analyse(base *knowledge.Base, q query, in *body, isFull func() bool) (*explain.Report, error) {
	result, err := diagnose.Run(base, func(walker input.Walker) error {
		visit := walker.Visit
		walker.MaxBytes, walker.Visit = maxUnpacked, func(name string, text io.Reader) error { return visit(name, whileRoom{text, isFull}) }
		if err := walker.Reader(inputName, in); err != nil {
			return err
		}
		return in.finish()
	}, diagnose.Options{Options: q.analysis, Redact: q.redact})
	switch {
	case errors.As(err, new(diagnose.OptionError)):
		return nil, &refusal{http.StatusBadRequest, err.Error()}
	case errors.Is(err, input.ErrTooLarge):
		return nil, &refusal{http.StatusRequestEntityTooLarge, err.Error() + sendLess}
	case err != nil:
		return nil, err
	}
	return result.Report, nil
}
