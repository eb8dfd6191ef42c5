package catalogue

import (
	"strings"

	"github.com/condorwhy/condorwhy/internal/wordwise"
)

const maxRemembered = 1 << 14

// Tracer traces many lines, and looks up only once those that differ in nothing
// but their digits. It is not safe for concurrent use.
type Tracer struct {
	load    Loader
	answers map[question][]Origin
}

// question has a hash in place of the query's text, so that no log's text is kept.
type question struct {
	Query
	text uint64
}

// NewTracer loads nothing until a line is traced. The Loader may be nil.
func NewTracer(load Loader) *Tracer { return &Tracer{load, map[question][]Origin{}} }

// Trace is Catalogue.Trace. The result is read-only.
func (t *Tracer) Trace(q Query) []Origin {
	if t.load == nil {
		return nil
	}
	key := question{q, wordwise.Hash(q.Text)}
	key.Text = ""
	origins, known := t.answers[key]
	if !known || strings.HasPrefix(q.Text, fatalFrame) { // whose digits name the line
		if len(t.answers) == maxRemembered {
			clear(t.answers)
		}
		origins = t.load().Trace(q)
		t.answers[key] = origins
	}
	return origins
}
