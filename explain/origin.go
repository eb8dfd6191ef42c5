package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Origin is the place in HTCondor's source that prints a line. It is given for
// the log's own release where that is known, else for the newest that has it.
type Origin struct {
	Program  string   `json:"program"` // the daemon or tool; empty for shared code in a log of unknown kind
	File     string   `json:"file"`
	Function string   `json:"function"`
	Line     int      `json:"line"`
	Tag      string   `json:"tag"`   // the git tag at which Line holds
	First    string   `json:"first"` // the oldest catalogued release that has these words
	Last     string   `json:"last"`  // and the newest
	URL      string   `json:"url"`
	Exits    bool     `json:"exits"` // the program stops with an error after printing it
	Also     []Origin `json:"also"`  // other places that fit as well
}

// OriginOf makes one Origin of the places that fit a line, or nil of none.
func OriginOf(places []catalogue.Origin) *Origin {
	if len(places) == 0 {
		return nil
	}
	origins := make([]Origin, len(places))
	for i, p := range places {
		origins[i] = Origin{p.Program, p.File, p.Function, p.Line, p.Tag, p.First, p.Last, p.URL, p.Exits, []Origin{}}
	}
	origins[0].Also = origins[1:]
	return &origins[0]
}

// eventWriter is the file that words job events. Some tools echo its words.
const eventWriter = "condor_event.cpp"

// trace leaves out what no code prints as words: attributes, documents and shell commands.
// In an event that went wrong, the reason tells more than the heading.
func trace(tracer *catalogue.Tracer, record *parser.Record, source *facts.Source, version string, isRoutine bool) *Origin {
	if record.Kind == parser.Ad && isRoutine || record.Kind == parser.Document || record.Command {
		return nil
	}
	query := source.Query(record)
	query.Version = cmp.Or(query.Version, version)
	if _, body, _ := strings.Cut(record.Text, "\n"); record.Kind == parser.Event && !isRoutine {
		query.Text = body + "\n" + record.Text
	} else if record.Kind == parser.Event {
		query.File = eventWriter
	}
	return OriginOf(tracer.Trace(query))
}

// traceUnexplained runs last, when each log's daemon and version are settled.
func (r *Report) traceUnexplained(set *rules.Set, sources []*scopes.Source) {
	tracer := catalogue.NewTracer(set.Catalogue)
	for i := range r.Unexplained {
		line := &r.Unexplained[i]
		_, _ = parser.Parse(strings.NewReader(line.Text), func(record *parser.Record) { // a string cannot fail
			line.PrintedBy = cmp.Or(line.PrintedBy, trace(tracer, record, sourceOf(sources, line, record), "", false))
		})
	}
}

func sourceOf(sources []*scopes.Source, line *Line, record *parser.Record) *facts.Source {
	for _, log := range sources {
		isDaemon := log.Log != facts.Events && log.Log != facts.Output
		if isDaemon == (record.Kind == parser.Daemon) && slices.ContainsFunc(log.Parts, func(part *facts.Source) bool {
			return part.File == line.File && part.Line <= line.Line && line.Line <= part.EndLine
		}) {
			return log.Source
		}
	}
	return &facts.Source{}
}
