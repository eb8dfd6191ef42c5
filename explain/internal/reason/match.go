// Package reason applies the articles to a pool's facts, and works out which of
// the matches are causes and which merely follow from them.
package reason

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
	"github.com/condorwhy/condorwhy/parser"
)

// Role is the part that a fact plays in a finding. A lower one is more telling.
type Role uint8

// The roles of a fact.
const (
	Cause Role = iota
	Harmless
	Consequence
	Context
)

func (r Role) String() string { return [...]string{"cause", "harmless", "consequence", "context"}[r] }

// Match is one place where an article's condition holds.
type Match struct {
	Article *rules.Article
	Facts   []*scopes.Fact // the anchor, then what the other steps found
	Case    int            // len(Article.Cases) if none applies
	Wording schema.Wording // the article's, with the case's over it
	Unsure  bool           // a step could not be decided from these logs
	Missing []string       // the logs that would decide it

	Outage
	Recovered bool
	Mend      *scopes.Fact // what shows the recovery, if one fact does
	MendedBy  rules.Branch // that found it

	Role     Role // towards its parent
	Probable bool // it is tied to its parent only by failing alike
	Children []*Match
	Claims   []Claim

	pool   *scopes.Pool
	search search
	chain  int
	parent *Match
}

// Claim is a fact that a match accounts for.
type Claim struct {
	Fact     *scopes.Fact
	Role     Role
	Probable bool
}

// Anchor is the fact that the match is about.
func (m *Match) Anchor() *scopes.Fact { return m.Facts[0] }

func (m *Match) root() *Match {
	for m.parent != nil {
		m = m.parent
	}
	return m
}

// Alternative is the number of the alternative of "when" that holds.
func (m *Match) Alternative() int { return m.chain >> 8 }

// Walk visits the match and everything folded under it.
func (m *Match) Walk(visit func(*Match)) {
	visit(m)
	for _, child := range m.Children {
		child.Walk(visit)
	}
}

// Value finds a field among the match's facts. "id.field" names a message,
// which may also be elsewhere in the anchor's scope; so does a bare "id".
func (m *Match) Value(name string) string {
	id, field, qualified := strings.Cut(name, ".")
	if id == rules.Anchor {
		return m.pool.Value(m.Anchor(), field)
	}
	message := m.pool.Set.Message(id)
	if !qualified {
		for _, fact := range m.Facts {
			if value := m.pool.Value(fact, name); value != "" {
				return value
			}
		}
	}
	if message == nil {
		return ""
	}
	value := func(fact *scopes.Fact) string {
		if fact.Message != message {
			return ""
		} else if !qualified {
			return "true"
		}
		return m.pool.Value(fact, field)
	}
	for _, fact := range m.Facts {
		if found := value(fact); found != "" {
			return found
		}
	}
	if series, large := m.Anchor().Scope.Large(message); large {
		for fact := range series.Near(m.Anchor(), rules.NoWindow) {
			if found := value(fact); found != "" {
				return found
			}
		}
		return ""
	}
	best, nearest := "", int64(0)
	for _, fact := range m.Anchor().Scope.Facts {
		if found, gap := value(fact), scopes.Gap(fact, m.Anchor()); found != "" && (best == "" || gap <= nearest) {
			best, nearest = found, gap
			if fact.Line == m.Anchor().Line {
				break
			}
		}
	}
	return best
}

// word chooses the case, and with it the wording.
func (m *Match) word() {
	article := m.Article
	m.Wording = article.Wording
	m.Case = slices.IndexFunc(article.Rule.Cases, func(tests []rules.Test) bool { return rules.AllHold(tests, m.Value) })
	if m.Case < 0 {
		m.Case = len(article.Cases)
	} else {
		c, w := article.Cases[m.Case], &m.Wording
		w.Verdict = slices.Concat(c.Verdict, w.Verdict)
		w.Severity, w.Confidence, w.Who = cmp.Or(c.Severity, w.Severity), cmp.Or(c.Confidence, w.Confidence), cmp.Or(c.Who, w.Who)
		if c.Fix != nil {
			w.Fix = c.Fix
		}
		if c.Next != nil {
			w.Next = c.Next
		}
	}
	confidence := "possible"
	if article.Rule.Depth == rules.Cause {
		confidence = "certain"
	}
	m.Wording.Severity, m.Wording.Confidence = cmp.Or(m.Wording.Severity, "problem"), cmp.Or(m.Wording.Confidence, confidence)
	if m.Wording.Confidence == "certain" && (m.Unsure || m.isFragment()) {
		m.Wording.Confidence = "likely"
	}
}

// A pattern with this many fixed characters is no other program's by chance.
const distinctiveWeight = 40

// isFragment says that the match is a few words, with nothing around them to show that HTCondor printed them.
func (m *Match) isFragment() bool {
	anchor := m.Anchor()
	scope := anchor.Scope
	return len(m.Facts) == 1 && anchor.Line.Kind == parser.Text && anchor.Weight < distinctiveWeight &&
		scope.Job == nil && scope.Slot == "" && !scope.HasPrompt() && !strings.Contains(m.pool.Value(anchor, "text"), "condor")
}

// Telling orders two matches of one article: the one with the more specific
// case, the earlier alternative and the more values comes first.
func Telling(a, b *Match) int {
	if order := cmp.Or(a.Case-b.Case, a.chain-b.chain, len(b.Facts)-len(a.Facts), len(b.Anchor().Fields)-len(a.Anchor().Fields)); order != 0 {
		return order
	}
	return scopes.Compare(a.Anchor(), b.Anchor())
}

// Identity lists the values that keep two findings of one article apart. A
// value that a match lacks is "".
func (m *Match) Identity() []string {
	values := make([]string, len(m.Article.Distinct))
	for i, name := range m.Article.Distinct {
		values[i] = m.Value(name)
	}
	return values
}

// Particulars are the values, such as a limit or a file, that the verdict is about.
// Those of one case are Compatible if its jobs could share a verdict.
func (m *Match) Particulars() []string {
	var values []string
	for _, source := range m.Wording.Verdict {
		for _, field := range m.pool.Set.Particulars(source) {
			values = append(values, m.pool.Value(m.Anchor(), field))
		}
	}
	return values
}

// Compatible says that two identities differ in no value that both have.
func Compatible(a, b []string) bool {
	return slices.EqualFunc(a, b, func(x, y string) bool { return x == "" || y == "" || strings.EqualFold(x, y) })
}
