// Package documents notices what stands in submit descriptions, DAG files and
// configuration, and gives it to the articles as facts beside those of the logs.
// It reports form only. Articles say which observations are mistakes.
package documents

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/redact/secret"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
)

// A document gives at most this many facts of one message.
const maxRepeats = 20

// fields are an observation's values by name. An empty one is absent.
type fields map[string]string

// fieldsOf takes names and values in turn. A call compiles to much less than a map's literal.
func fieldsOf(pairs ...string) fields {
	values := fields{}
	for i := 0; i < len(pairs); i += 2 {
		values[pairs[i]] = pairs[i+1]
	}
	return values
}

func flag(holds bool) string {
	if holds {
		return "true"
	}
	return ""
}

// observer gathers the facts of all documents.
type observer struct {
	set     *rules.Set
	given   []*document.Document
	logs    *logs
	sources map[*document.Document]*facts.Source
	tracks  map[owner]*facts.Track
	repeats map[repeat]int
	faulted map[*document.Line]bool
}

type owner struct {
	source *facts.Source
	job    parser.JobID
}

type repeat struct {
	source  *facts.Source
	message *rules.Message
}

// Observe returns the files with a source for each of their documents. It does
// not change them, so it can be called again when more have been read.
func Observe(set *rules.Set, files []*facts.File) []*facts.File {
	o := &observer{
		set: set, sources: map[*document.Document]*facts.Source{}, tracks: map[owner]*facts.Track{},
		repeats: map[repeat]int{}, faulted: map[*document.Line]bool{},
	}
	observed := slices.Clone(files)
	for i, file := range files {
		if len(file.Documents) > 0 {
			observed[i] = o.open(*file)
		}
	}
	if len(o.given) == 0 {
		return files
	}
	o.logs = surveyLogs(files)
	for _, d := range o.given {
		o.blanks(d)
	}
	o.submits(o.dags())
	for _, config := range document.ReadConfigs(o.given) {
		o.config(config)
	}
	return observed
}

func (o *observer) open(file facts.File) *facts.File {
	file.Sources = slices.Clip(file.Sources)
	for _, d := range file.Documents {
		source := &facts.Source{File: file.Name, Log: facts.DocumentLog(d.Kind), Line: d.Lines[0].Number, EndLine: d.Lines[len(d.Lines)-1].End}
		for _, line := range d.Lines {
			if !line.IsComment() {
				source.Records++
			}
		}
		o.given, o.sources[d], file.Sources = append(o.given, d), source, append(file.Sources, source)
	}
	return &file
}

// note gives an observation to the articles, as a fact of each of the jobs or of
// none. A line that one has called a fault is not observed again.
func (o *observer) note(kind string, line *document.Line, values fields, jobs ...parser.JobID) {
	if o.faulted[line] {
		return
	}
	d := line.Document
	if values["language"] == "" {
		values["language"] = d.Kind.Language()
	}
	if values["doc_place"] == "" {
		values["doc_place"] = placeOf(line, line.Number)
	}
	var list []rules.Field
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if values[name] != "" {
			list = append(list, rules.Field{Name: name, Value: values[name]})
		}
	}
	source := o.sources[d]
	var quoted *facts.Line
	for _, hit := range o.set.Observe(kind, list) {
		if o.repeats[repeat{source, hit.Message}]++; o.repeats[repeat{source, hit.Message}] > maxRepeats {
			continue
		}
		if quoted == nil {
			hideSecrets(list, cmp.Or(values["spelt"], values["key"]))
			quoted = facts.Quote(source, line, list, hit.Message.Means)
		}
		o.faulted[line] = o.faulted[line] || hit.Message.Loudness == rules.Fault && !hit.Message.Partial
		o.add(&facts.Fact{Message: hit.Message, Line: quoted, Fields: list, Weight: hit.Weight, Count: 1, LastLine: line.Number}, jobs)
	}
}

// hideSecrets scrubs the parts of a value while its name is still at hand, since
// that is often all that shows it to be a secret.
func hideSecrets(list []rules.Field, name string) {
	for i, field := range list {
		if slices.Contains([]string{"written", "expanded", "number", "word", "listed", "replaced", "dropped"}, field.Name) {
			list[i].Value = withoutSecrets(name, field.Value)
		}
	}
}

func withoutSecrets(name, value string) string {
	clean, _ := secret.Scrub(name + " = " + value)
	return strings.TrimPrefix(clean, name+" = ")
}

func (o *observer) add(fact *facts.Fact, jobs []parser.JobID) {
	if len(jobs) == 0 {
		jobs = []parser.JobID{{}}
	}
	for _, job := range jobs {
		at := owner{fact.Line.Source, job}
		if o.tracks[at] == nil {
			o.tracks[at] = &facts.Track{Source: at.source, Job: job, Ambient: !job.Known}
			at.source.Tracks = append(at.source.Tracks, o.tracks[at])
		}
		o.tracks[at].Facts = append(o.tracks[at].Facts, fact)
	}
}

// placeOf says where a line is, as far as its author would know it: a mail's line
// numbers are not the document's, and condor_config_val may name the true place.
func placeOf(line *document.Line, number int) string {
	d, file, row := line.Document, "", ""
	switch {
	case d.IsDump:
		file, row = line.Origin()
	case d.Name != d.File:
		file = d.Name
	case d.Exact:
		file, row = d.Name, strconv.Itoa(number)
	default:
		return "line " + strconv.Itoa(number)
	}
	if row == "" {
		return document.Base(file)
	}
	return "line " + row + " of " + document.Base(file)
}
