package reason

import (
	"iter"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// sweep identifies one search of the whole pool, so that a thousand matches in
// one second make it once.
type sweep struct {
	atom        *rules.Atom
	series      *scopes.Series
	source      *scopes.Source
	host        string
	first, last int64
}

// explainArticles applies what harmless and explains say of other articles. That
// is more precise than what they say of messages, so it goes first.
func (f *folder) explainArticles(m *Match) {
	f.eachTarget(m, func(step *rules.Step, atom *rules.Atom, role Role) {
		if atom.Article == nil || atom.Article == m.Article {
			return
		}
		for fact := range f.targets(m, step, atom, f.anchors[atom.Article]) {
			for _, other := range f.byAnchor[fact.Index] {
				if other.Article == atom.Article {
					f.fold(other, m, role)
				}
			}
		}
	})
}

func (f *folder) explainMessages(m *Match) {
	f.eachTarget(m, func(step *rules.Step, atom *rules.Atom, role Role) {
		switch {
		case atom.Message != nil:
			for fact := range f.targets(m, step, atom, f.pool.Series(atom.Message)) {
				if fact.Message == atom.Message {
					f.explainFact(fact, m, role)
				}
			}
		case atom.Article == nil:
			for fact := range f.targets(m, step, atom, f.loud) {
				// A run that has a cause of its own keeps its symptoms.
				if fact.Scope == m.Anchor().Scope || !f.hasOwnCause(fact, m) {
					f.explainSymptom(fact, m)
				}
			}
		}
	})
}

func (f *folder) explainFact(fact *scopes.Fact, by *Match, role Role) {
	for _, other := range f.byAnchor[fact.Index] {
		if other.Article != by.Article && (role == Harmless || other.Article.Rule.Depth <= by.Article.Rule.Depth) {
			f.fold(other, by, role)
		}
	}
	f.claim(fact, by, role)
}

func (f *folder) eachTarget(m *Match, visit func(*rules.Step, *rules.Atom, Role)) {
	each := func(steps []rules.Step, role Role) {
		for i := range steps {
			for j := range steps[i].Atoms {
				visit(&steps[i], &steps[i].Atoms[j], role)
			}
		}
	}
	each(m.Article.Rule.Harmless, Harmless)
	each(m.Article.Rule.Explains, Consequence)
}

func (f *folder) hasOwnCause(fact *scopes.Fact, but *Match) bool {
	return slices.ContainsFunc(f.beside(fact), func(other *Match) bool {
		return other.Article.Rule.Depth == rules.Cause && other.root() != but.root() && other.Article != but.Article &&
			!other.Article.Incidental && other.Wording.Severity != "note" && adjoins(other.Anchor(), fact)
	})
}

func (f *folder) isRepeat(m *Match, step *rules.Step, atom *rules.Atom, series *scopes.Series) bool {
	if step.Reach <= rules.Job || refersToMatch(atom.Tests) {
		return false
	}
	anchor, key := m.Anchor(), sweep{atom: atom, series: series}
	switch step.Reach {
	case rules.Log:
		key.source = anchor.Source
	case rules.Host:
		key.host = anchor.Host
	}
	if step.Within != rules.NoWindow {
		key.first, key.last = anchor.First, anchor.Last
	}
	seen := f.done[key]
	f.done[key] = true
	return seen
}

func refersToMatch(tests []rules.Test) bool {
	return slices.ContainsFunc(tests, func(test rules.Test) bool {
		return slices.ContainsFunc(test.Values, func(operand rules.Operand) bool { return operand.IsField })
	})
}

// targets yields the facts that a step of explains points at. Within a job it
// yields those of any message, and the caller picks.
func (f *folder) targets(m *Match, step *rules.Step, atom *rules.Atom, series *scopes.Series) iter.Seq[*scopes.Fact] {
	anchor := m.Anchor()
	return func(yield func(*scopes.Fact) bool) {
		if series == nil || len(series.Facts) == 0 || !m.mayPass(atom) || f.isRepeat(m, step, atom, series) {
			return
		}
		if step.Reach > rules.Job {
			for fact := range m.narrow(series, step.Reach, atom).Near(anchor, step.Within) {
				if m.reaches(step.Reach, fact) && m.passes(atom, fact) && !yield(fact) {
					return
				}
			}
			return
		}
		for _, scope := range m.scopesIn(step.Reach) {
			window := step.Within
			if window == rules.NoWindow && scope.Kind == scopes.Daemon {
				window = daemonWindow
			}
			for _, fact := range scope.Around(anchor, window) {
				inWindow := scopes.Gap(anchor, fact) <= step.Within || step.Within == rules.NoWindow && adjoins(anchor, fact)
				wanted := atom.Message == nil || atom.Article != nil || fact.Message == atom.Message
				if wanted && inWindow && m.reaches(step.Reach, fact) && m.passes(atom, fact) && !yield(fact) {
					return
				}
			}
		}
	}
}
