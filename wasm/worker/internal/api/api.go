// Package api answers POST /api/explain. It stores and logs nothing.
package api

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/internal/visible"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/parser/input"
)

const (
	route = "/api/explain"
	usage = "tail -200 ShadowLog | curl --data-binary @- HOST" + route

	maxBody      = 10 << 20 // a daemon log rotates at this size
	maxUnpacked  = 5 * maxBody
	maxDiscarded = 5 * maxBody
	inputName    = "input"
)

// refusal is an answer other than a report.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

var errBodyTooLarge = &refusal{http.StatusRequestEntityTooLarge, "the input is over 10 MB; send its end with tail, or use the command line"}

// Handler serves the API. It calls rules only for a request that needs them.
func Handler(rules func() (*knowledge.Base, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Security-Policy", "default-src 'none'")
		err := serve(w, r, rules)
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

func serve(w http.ResponseWriter, r *http.Request, rules func() (*knowledge.Base, error)) error {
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
	body, err := readBody(r)
	if err != nil {
		return err
	}
	base, err := rules()
	if err != nil {
		return err
	}
	report, err := analyse(base, query, body)
	if err != nil {
		return err
	}
	var answer bytes.Buffer
	if err := query.format.write(&answer, report, render.Options{}); err != nil {
		return err
	}
	w.Header().Set("Content-Type", query.format.contentType+"; charset=utf-8")
	if report.Status == explain.StatusNoLogs {
		w.WriteHeader(http.StatusUnprocessableEntity)
	}
	_, _ = w.Write(answer.Bytes()) // fails only if the client has gone
	return nil
}

func readBody(r *http.Request) ([]byte, error) {
	if r.ContentLength > maxBody {
		return nil, errBodyTooLarge
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBody+1))
	if err != nil {
		return nil, &refusal{http.StatusBadRequest, "the input did not arrive whole: " + err.Error()}
	}
	if len(body) > maxBody {
		return nil, errBodyTooLarge
	}
	return body, nil
}

func analyse(base *knowledge.Base, q query, body []byte) (*explain.Report, error) {
	analysis, err := explain.New(base, q.analysis)
	if err != nil {
		return nil, &refusal{http.StatusBadRequest, err.Error()}
	}
	if err := walk(body, input.Walker{Visit: analysis.Read, Warn: analysis.Warn}); err != nil {
		return nil, err
	}
	if !q.redact {
		return analysis.Report(), nil
	}
	redactor := render.NewRedactor()
	if err := walk(body, input.Walker{Visit: func(_ string, text io.Reader) error { return redactor.Learn(text) }}); err != nil {
		return nil, err
	}
	return redactor.Report(analysis.Report()), nil
}

func walk(body []byte, walker input.Walker) error {
	walker.MaxBytes = maxUnpacked
	err := walker.Reader(inputName, bytes.NewReader(body))
	if errors.Is(err, input.ErrTooLarge) {
		return &refusal{http.StatusRequestEntityTooLarge, err.Error() + "; use the command line"}
	}
	return err
}
