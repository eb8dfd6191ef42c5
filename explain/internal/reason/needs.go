package reason

import (
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Others take this many seconds to notice that something works again.
const lag = 60

// followNeeds folds a failure under that of an ability which it needs, if that
// was broken at the time, on whichever machine either was logged.
func (f *folder) followNeeds() {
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
