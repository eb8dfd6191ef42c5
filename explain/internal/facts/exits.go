package facts

import (
	"slices"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/parser"
)

// Prose further than this many lines from any record is not searched for a tool's last words.
const maxProseTraced = 1000

// Query asks the catalogue about one of the source's records.
func (s *Source) Query(record *parser.Record) catalogue.Query {
	query := catalogue.Query{Text: record.Text, Version: s.Version}
	if record.Kind == parser.Daemon {
		query.Daemon = s.Log
	}
	return query
}

// precedesExit says whether HTCondor's source prints the record just before it
// stops with an error. Such a line is trouble, however calm its words.
func (r *reader) precedesExit(record *parser.Record, source *Source) bool {
	return record.Kind != parser.Event && r.exits(source.Query(record))
}

// isLastWords is precedesExit for text that would otherwise pass for prose.
func (r *reader) isLastWords(record *parser.Record) bool {
	return record.Kind == parser.Text && record.Line-r.lastLine <= maxProseTraced &&
		r.exits(catalogue.Query{Text: record.Text, MayBeProse: true})
}

func (r *reader) exits(query catalogue.Query) bool {
	return slices.ContainsFunc(r.tracer.Trace(query), func(origin catalogue.Origin) bool { return origin.Exits })
}
