package reason

import (
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Others take this many seconds to notice that something works again.
const lag = 60

// followNeeds folds a failure under that of an ability which it needs, if that
// was broken at the time, on whichever machine either was logged.
func (f *folder) followNeeds() {
	f.freeSurvivors()
	broken := map[*rules.Ability][]*Match{}
	for _, m := range f.matches {
		if m.Ability != nil && m.Anchor().Timed && m.root().Wording.Severity != "note" {
			broken[m.Ability] = append(broken[m.Ability], m)
		}
	}
	for _, m := range f.matches {
		if m.Ability == nil || m.parent != nil || !m.Anchor().Timed {
			continue
		}
		for _, need := range m.Ability.Needs {
			for _, cause := range broken[need.Ability] {
				if m.parent == nil && cause.outlasts(m) && cause.denies(need, m) {
					f.fold(m, cause, Consequence)
				}
			}
		}
	}
}

// outlasts says whether the outage covers all of another's time.
func (m *Match) outlasts(other *Match) bool {
	own, theirs := m.Anchor(), other.Anchor()
	end := max(own.Last, own.Source.Ended().Seconds) + lag // after that, nobody knows
	if m.Mend != nil {
		end = m.Mend.First + lag
	}
	return own.First <= theirs.First+slack && theirs.First <= end && (m.Mend == nil || theirs.Last <= end)
}

func (m *Match) denies(need rules.Need, other *Match) bool {
	if need.Reach == rules.Host && (m.Host == "" || m.Host != other.Host) {
		return false
	}
	return m.Article.Rule.Depth >= other.Article.Rule.Depth && rules.AllHold(need.Tests, func(string) string { return m.Subject })
}

// freeSurvivors takes a live failure out from under a cause that is over, where it would pass for recovered.
// Live causes may then take it in.
func (f *folder) freeSurvivors() {
	freed := false
	for _, m := range f.matches {
		if parent := m.parent; parent != nil && m.Role == Consequence && m.Ability != nil && !m.Recovered && m.survives(parent) {
			others := parent.Children[:0]
			for _, child := range parent.Children {
				if child != m {
					others = append(others, child)
				}
			}
			parent.Children = others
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
