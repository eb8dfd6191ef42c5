package reason

import (
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// alias is the line after a fault that calls its subject by another name, under which
// the proofs know it. The line's field "delay" says in how many seconds a proof is due.
type alias struct {
	*scopes.Fact
	pool  *scopes.Pool
	field string
}

// findAlias looks for the line that the last of an ability's subjects names, as "message.field".
// It has to follow the fault at once, before any line about another subject.
func (m *Match) findAlias() *alias {
	subjects, anchor := rules.Alternatives(m.Ability.Subject), m.Anchor()
	id, field, qualified := strings.Cut(subjects[len(subjects)-1], ".")
	if !qualified || m.pool.Value(anchor, subjects[0]) == "" {
		return nil
	}
	var next *scopes.Fact
	var nearest int64
	for _, fact := range anchor.Scope.Around(anchor, slack) {
		place, subject := fact.From, m.pool.Value(fact, subjects[0])
		if place <= anchor.To {
			place = fact.To
		}
		tells := fact.Message.ID == id || subject != "" && !strings.EqualFold(subject, m.Subject)
		if tells && place > anchor.To && scopes.Gap(anchor, fact) <= slack && (next == nil || place < nearest) {
			next, nearest = fact, place
		}
	}
	if next == nil || next.Message.ID != id {
		return nil
	}
	return &alias{next, m.pool, field}
}

func (a *alias) names(s *showing) bool {
	return a != nil && s.Proof.Subject == a.field && strings.EqualFold(s.Subject, a.pool.Value(a.Fact, a.field))
}

// isAnothers says that a sighting is too early for this subject, and just when another of the same alias was due.
func (a *alias) isAnothers(log *scopes.Source, when int64) bool {
	if a == nil || log != a.Source || when >= a.Last+a.delay(a.Fact)-slack {
		return false
	}
	for _, other := range a.Scope.Around(a.Fact, when-a.First) {
		planned := when - a.delay(other)
		isDue := other.Message == a.Message && other != a.Fact && other.First-slack <= planned && planned <= other.Last+slack
		if isDue && a.pool.Value(other, a.field) == a.pool.Value(a.Fact, a.field) {
			return true
		}
	}
	return false
}

func (a *alias) delay(fact *scopes.Fact) int64 {
	seconds, _ := strconv.Atoi(a.pool.Value(fact, "delay"))
	return int64(seconds)
}
