package scopes

import (
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// dropCopies keeps one of a record that is found in two logs.
func (p *Pool) dropCopies() {
	type identity struct {
		message    *rules.Message
		scope      *Scope
		host, text string
	}
	seen := map[identity]*facts.Line{}
	for _, scope := range p.Scopes {
		if len(scope.tracks) < 2 && scope.Kind != Daemon {
			continue
		}
		scope.Facts = slices.DeleteFunc(scope.Facts, func(f *Fact) bool {
			id := identity{f.Message, scope, "", f.Line.Text}
			if scope.Kind == Daemon {
				id.scope, id.host = nil, f.Source.Host
			}
			if seen[id] == nil {
				seen[id] = f.Line
			}
			return seen[id] != f.Line
		})
	}
}

// statement is a message, or one of its values.
type statement struct {
	message *rules.Message
	field   rules.Field
}

// dropQuotations removes the prose of a mail that says nothing but what its logs
// show in full.
func (p *Pool) dropQuotations() {
	var logged map[statement]bool
	for _, scope := range p.Scopes {
		isQuotation := map[*facts.Line]bool{}
		for _, t := range scope.tracks {
			if !t.Ambient || t.Command || t.source.Log != facts.Output {
				continue
			}
			if logged == nil {
				logged = p.loggedStatements()
			}
			for _, fact := range t.Facts {
				known := logged[statement{message: fact.Message}] &&
					!slices.ContainsFunc(fact.Fields, func(field rules.Field) bool { return !logged[statement{fact.Message, field}] })
				so, seen := isQuotation[fact.Line]
				isQuotation[fact.Line] = (so || !seen) && (known || fact.Message.Partial && fact.Message.Loudness < rules.Fault && len(logged) > 0)
			}
		}
		if len(isQuotation) > 0 {
			scope.Facts = slices.DeleteFunc(scope.Facts, func(f *Fact) bool { return isQuotation[f.Line] })
		}
	}
}

func (p *Pool) loggedStatements() map[statement]bool {
	logged := map[statement]bool{}
	for _, scope := range p.Scopes {
		for _, fact := range scope.Facts {
			if !fact.Timed {
				continue
			}
			logged[statement{message: fact.Message}] = true
			for _, field := range fact.Fields {
				logged[statement{fact.Message, field}] = true
			}
		}
	}
	return logged
}

// HasPrompt says that the scope is the output of an HTCondor tool whose command is shown.
func (s *Scope) HasPrompt() bool {
	return slices.ContainsFunc(s.tracks, func(t *track) bool { return t.Command })
}
