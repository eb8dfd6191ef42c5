package api

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/render"
)

type format struct {
	contentType string
	isReply     bool // and so is redacted by default
	write       func(io.Writer, *explain.Report, render.Options) error
}

var formats = map[string]format{
	"text":     {"text/plain", false, render.Text},
	"summary":  {"text/plain", false, render.Summary},
	"mail":     {"text/plain", true, render.Mail},
	"markdown": {"text/markdown", true, render.Markdown},
	"json": {"application/json", false, func(w io.Writer, report *explain.Report, _ render.Options) error {
		return render.JSON(w, report)
	}},
}

// query holds the parameters of a request, which are named as the command line's flags are.
type query struct {
	format   format
	redact   bool
	analysis explain.Options
}

func parseQuery(raw string) (q query, err error) {
	values, err := url.ParseQuery(raw)
	if err != nil {
		return q, fmt.Errorf("the query is malformed: %w", err)
	}
	var known bool
	if q.format, known = formats[cmp.Or(values.Get("format"), "text")]; !known {
		return q, fmt.Errorf("unknown format %q: use text, summary, json, mail or markdown", values.Get("format"))
	}
	q.redact = q.format.isReply
	for name, given := range values {
		switch name {
		case "format":
		case "redact":
			if q.redact, err = strconv.ParseBool(cmp.Or(given[0], "true")); err != nil {
				return q, fmt.Errorf("redact is true or false, not %q", given[0])
			}
		case "since":
			q.analysis.Since = given[0]
		case "until":
			q.analysis.Until = given[0]
		case "job":
			q.analysis.Jobs = list(given)
		case "user":
			q.analysis.Users = list(given)
		case "host":
			q.analysis.Hosts = list(given)
		case "who":
			q.analysis.Who = given[0]
		default:
			return q, fmt.Errorf("unknown parameter %q: use format, redact, since, until, job, user, host or who", name)
		}
	}
	return q, nil
}

// list takes a parameter that is repeated, or has commas. An empty one chooses everything.
func list(given []string) []string {
	return strings.FieldsFunc(strings.Join(given, ","), func(r rune) bool { return r == ',' })
}
