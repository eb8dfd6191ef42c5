package reason

import (
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/scopes"
)

// freeSurvivors takes a live failure out from under a cause that is over, where it would pass for recovered.
// Live causes may then take it in.
func (f *folder) freeSurvivors() {
	freed := false
	for _, m := range f.matches {
		if parent := m.parent; parent != nil && m.Role == Consequence && m.Ability != nil && !m.Recovered && m.survives(parent) {
			parent.Children = slices.DeleteFunc(parent.Children, func(child *Match) bool { return child == m })
			m.parent, m.Role, freed = nil, Cause, true
		}
	}
	clear(f.done)
	for _, m := range f.matches {
		if freed && !m.Recovered && !m.root().Recovered {
			f.explainArticles(m)
		}
	}
}

// survives says that in one log the failure came after the cause was mended, or is another subject's.
func (m *Match) survives(cause *Match) bool {
	anchor := m.Anchor()
	if cause.Mend == nil || cause.Mend.Source != anchor.Source || cause.Anchor().Source != anchor.Source {
		return false
	}
	if m.Ability.HasEpisodes() {
		return m.Ability == cause.Ability && m.Subject != cause.Subject && anchor.Scope.Kind == scopes.Daemon
	}
	return anchor.To > cause.Mend.To
}
