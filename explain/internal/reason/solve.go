package reason

import (
	"iter"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Two logs may put one moment this many seconds apart.
const slack = 2

// matchArticle finds every anchor for which the article's condition holds.
func matchArticle(pool *scopes.Pool, article *rules.Article) []*Match {
	var matches []*Match
	var found search
	var anchored map[*scopes.Fact]bool
	for number, chain := range article.Rule.When {
		for i := range chain[0].Atoms {
			atom := &chain[0].Atoms[i]
			series := pool.Series(atom.Message)
			if series == nil {
				continue
			}
			if found == nil {
				found = search{}
			}
			trial := Match{Article: article, pool: pool, search: found, chain: number<<8 + i}
			for _, anchor := range series.Facts {
				trial.Facts, trial.Unsure, trial.Missing = append(trial.Facts[:0], anchor), false, nil
				if anchored[anchor] || !trial.passes(atom, anchor) || !trial.solve(chain[1:], anchor, false) {
					continue
				}
				if anchored == nil {
					anchored = map[*scopes.Fact]bool{}
				}
				match := trial
				match.Facts, anchored[anchor] = slices.Clone(trial.Facts), true
				match.word()
				match.findOutage()
				matches = append(matches, &match)
			}
		}
	}
	return matches
}

// passes runs an atom's tests on a fact. A qualified name looks at the match.
func (m *Match) passes(atom *rules.Atom, fact *scopes.Fact) bool {
	return len(atom.Tests) == 0 || rules.AllHold(atom.Tests, func(name string) string {
		if isOfMatch(name) {
			return m.Value(name)
		}
		return m.pool.Value(fact, name)
	})
}

// solve extends the match by the steps. With afterAll, "then" means after the
// last repeat of the previous fact, not just its first.
func (m *Match) solve(steps []rules.Step, previous *scopes.Fact, afterAll bool) bool {
	if len(steps) == 0 {
		return true
	}
	step, before := &steps[0], *m
	for fact := range m.candidates(step, previous, afterAll || step.Not) {
		if step.Not {
			return false
		}
		m.Facts = append(m.Facts, fact)
		next := fact
		if step.Maybe {
			next = previous
		} else if (step.Within != rules.NoWindow || step.Order != rules.And) && !scopes.SameClock(previous, fact) ||
			step.Reach == rules.Host && fact.Source != m.Anchor().Source && fact.Host != m.Anchor().Host {
			m.Unsure = true
		}
		if m.solve(steps[1:], next, afterAll) {
			return true
		}
		*m = before
	}
	if step.Not {
		m.noteAbsence(step)
	}
	return (step.Not || step.Maybe) && m.solve(steps[1:], previous, afterAll)
}

// noteAbsence marks the match as unsure unless the input has a log that would
// have held the absent message.
func (m *Match) noteAbsence(step *rules.Step) {
	for _, atom := range step.Atoms {
		logs := atom.Message.In
		switch {
		case step.Reach == rules.Record:
		case len(logs) == 0:
			m.Unsure = m.Unsure || m.Anchor().Line.Kind == parser.Text
		case !slices.ContainsFunc(logs, func(log string) bool { return m.pool.Covers(log, m.Anchor()) }):
			m.Unsure, m.Missing = true, append(slices.Clip(m.Missing), logs[0])
		}
	}
}

// candidates yields the facts that satisfy a step, for each atom the nearest first.
func (m *Match) candidates(step *rules.Step, previous *scopes.Fact, afterAll bool) iter.Seq[*scopes.Fact] {
	return func(yield func(*scopes.Fact) bool) {
		for i := range step.Atoms {
			atom := &step.Atoms[i]
			if m.pool.Series(atom.Message) == nil || !m.mayPass(atom) {
				continue
			}
			for fact := range m.inReach(step, previous, atom) {
				if fact != m.Anchor() && m.reaches(step.Reach, fact) && inOrder(step.Order, previous, fact, afterAll) && m.passes(atom, fact) && !yield(fact) {
					return
				}
			}
		}
	}
}

// inReach yields a message's facts in the step's window, and perhaps some that
// are out of its reach.
func (m *Match) inReach(step *rules.Step, previous *scopes.Fact, atom *rules.Atom) iter.Seq[*scopes.Fact] {
	message := atom.Message
	series, large := m.Anchor().Scope.Large(message)
	if step.Reach > rules.Job {
		series, large = m.pool.Series(message), true
	}
	if large && step.Reach != rules.Job {
		before, after := step.Within, step.Within
		switch {
		case step.Reach == rules.Record:
			previous, before, after = m.Anchor(), 0, 0
		case step.Order == rules.Then:
			before = slack
		case step.Order == rules.After:
			after = slack
		}
		return m.narrow(series, step.Reach, atom).Between(previous, before, after)
	}
	var own []*scopes.Fact
	for _, scope := range m.scopesIn(step.Reach) {
		for _, fact := range scope.Facts {
			if fact.Message == message && (step.Within == rules.NoWindow || scopes.Gap(fact, previous) <= step.Within) {
				own = append(own, fact)
			}
		}
	}
	if len(own) > 1 {
		distance := func(f *scopes.Fact) int64 {
			lines := int64(1 << 19)
			if f.Source == previous.Source {
				lines = min(lines, max(f.From-previous.From, previous.From-f.From))
			}
			return scopes.Gap(f, previous)<<20 + lines
		}
		slices.SortStableFunc(own, func(a, b *scopes.Fact) int { return int(max(-1, min(1, distance(a)-distance(b)))) })
	}
	return slices.Values(own)
}

func (m *Match) scopesIn(reach rules.Reach) []*scopes.Scope {
	scope := m.Anchor().Scope
	if reach != rules.Job || scope.Job == nil {
		return []*scopes.Scope{scope}
	}
	return scope.Job.Runs
}

func (m *Match) reaches(reach rules.Reach, fact *scopes.Fact) bool {
	anchor := m.Anchor()
	switch reach {
	case rules.Record:
		return fact.Line == anchor.Line
	case rules.Log:
		return fact.Source == anchor.Source
	case rules.Host:
		return fact.Scope == anchor.Scope || scopes.SameHost(anchor.Host, fact.Host) || anchor.Host == fact.Source.Host
	}
	return true
}

func inOrder(order rules.Order, previous, fact *scopes.Fact, afterAll bool) bool {
	switch order {
	case rules.Then:
		return precedes(previous, fact, afterAll)
	case rules.After:
		return precedes(fact, previous, false)
	}
	return true
}

// precedes says whether b occurs after a's first time, or with all its last.
// Within one log, lines break a tie.
func precedes(a, b *scopes.Fact, all bool) bool {
	when, line := a.First, a.From
	if all {
		when, line = a.Last, a.To
	}
	if a.Source == b.Source {
		return b.Last > when || b.Last == when && b.To >= line
	}
	return !a.Timed || !b.Timed || b.Last >= when-slack
}
