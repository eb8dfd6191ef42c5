package facts

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/secret"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
)

// What a document's line costs by the end of the second pass, in bytes.
const (
	statementCost     = 700
	statementByteCost = 4
)

// DocumentLog is the code of the log table for a kind of document.
func DocumentLog(kind document.Kind) string { return kind.Language() + "_file" }

// takeDocuments keeps a text's documents whole, and returns the rest of it.
func (r *reader) takeDocuments(text io.Reader) (rest io.Reader, refusal error) {
	if r.store.Full() {
		return text, nil
	}
	found, rest := document.Find(r.file.Name, text)
	for _, d := range found {
		if d.TooLarge {
			return rest, fmt.Errorf("it was not checked: a %s may have at most %d MiB", d.Kind, document.MaxSize>>20)
		}
		r.statements = append(r.statements, d.Lines...)
		for _, line := range d.Lines {
			r.store.spend(statementCost + statementByteCost*len(line.Written))
		}
	}
	r.file.Documents, r.file.IsLog = found, len(found) > 0
	return rest, nil
}

// passStatements counts the documents' lines up to a line, so that they are
// observed in their place among the records.
func (r *reader) passStatements(before int) {
	for ; len(r.statements) > 0 && r.statements[0].Number < before; r.statements = r.statements[1:] {
		line := r.statements[0]
		r.file.ProseLines -= line.End - line.Number + 1
		if r.file.SecretLine == 0 {
			if _, found := secret.Scrub(line.Written); found {
				r.file.SecretLine = line.Number
			}
		}
		if line.IsComment() {
			continue
		}
		r.file.Records++
		r.file.Recognised++
		r.file.Statements++
		if kind := line.Document.Kind; r.Observe != nil {
			record := &parser.Record{Kind: parser.Document, Line: line.Number, EndLine: line.End, Text: strings.TrimSpace(line.Written)}
			hits := r.set.Observe("statement", []rules.Field{{Name: "language", Value: kind.Language()}, {Name: "form", Value: line.Form()}})
			for i := range hits {
				hits[i].Fields = nil // they are not words of the line
			}
			r.Observe(record, hits, &Track{Source: &Source{File: r.file.Name, Log: DocumentLog(kind)}})
		}
	}
}

// Quote makes the Line with which facts cite a document's line.
func Quote(source *Source, line *document.Line, fields []rules.Field, meaning string) *Line {
	for i := range fields {
		fields[i].Value = clip(fields[i].Value)
	}
	return &Line{
		Source: source, Line: line.Number, EndLine: line.End, Number: line.Number, Kind: parser.Document,
		Text: clip(strings.TrimSpace(line.Written)), Fields: fields, Meaning: meaning,
	}
}

// HasDocumentAt says whether a line of the file lies within a document.
func (f *File) HasDocumentAt(line int) bool {
	return slices.ContainsFunc(f.Documents, func(d *document.Document) bool {
		return d.Lines[0].Number <= line && line <= d.Lines[len(d.Lines)-1].End
	})
}

// Setting is a knob or a submit command that is in force.
type Setting struct {
	Name      string // as the manual writes it
	Value     string // if it is short and plain enough for a sentence
	Place     string
	Overrides string // the place of the line that it replaces
	Line      *Line
	Jobs      []parser.JobID // of a submit description; nil for configuration
}

// Concerns says whether the setting may bear on a fault of these jobs and hosts.
func (s *Setting) Concerns(jobs, hosts []string) bool {
	if s.Jobs != nil {
		return slices.ContainsFunc(jobs, func(id string) bool { return slices.Contains(s.Jobs, parser.ParseJobID(id)) })
	}
	own := s.Line.Source.Machine.Name
	return own == "" || len(hosts) == 0 || len(jobs) > 0 || slices.Contains(hosts, own)
}
