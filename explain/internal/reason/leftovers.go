package reason

import (
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// A daemon's symptom this close to a failure is shown with it, as context.
const coincidence = 120

// spread ties other runs to a shared cause, as probable, when they show nothing
// but the same consequences in the same seconds.
func (f *folder) spread() {
	type instant struct {
		message     *rules.Message
		first, last int64
	}
	tried, searched := map[*scopes.Scope]bool{}, map[instant]bool{}
	for _, m := range f.matches {
		own := m.Anchor().Scope
		if !m.Article.Spreads || m.parent != nil || own.Kind != scopes.Run {
			continue
		}
		for _, sign := range own.Facts {
			now := instant{sign.Message, sign.First, sign.Last}
			if sign.Message.Loudness < rules.Symptom || !sign.Timed || searched[now] {
				continue
			}
			searched[now] = true
			for fact := range f.pool.Series(sign.Message).Near(sign, slack) {
				if run := fact.Scope; run != own && run.Kind == scopes.Run && run.Job != nil && fact.Timed && !tried[run] {
					if tried[run] = true; f.failsAlike(run, m) {
						f.adopt(run, m)
					}
				}
			}
		}
	}
}

func (f *folder) failsAlike(run *scopes.Scope, m *Match) bool {
	for _, fact := range run.Facts {
		shared := slices.ContainsFunc(m.Anchor().Scope.Facts, func(own *scopes.Fact) bool { return own.Message == fact.Message })
		if fact.Message.Loudness >= rules.Symptom && !shared {
			return false
		}
	}
	return run.Outcome != rules.Success && !slices.ContainsFunc(f.byScope[run.Index], func(other *Match) bool {
		return other.root().Article.Rule.Depth == rules.Cause
	})
}

func (f *folder) adopt(run *scopes.Scope, m *Match) {
	for _, other := range f.byScope[run.Index] {
		if other.parent == nil && f.fold(other, m, Consequence) {
			other.Probable = true
		}
	}
	for _, fact := range run.Facts {
		if fact.Message.Loudness >= rules.Symptom && f.owner[fact.Line] == nil {
			f.owner[fact.Line], m.Claims = m, append(m.Claims, Claim{Fact: fact, Role: Consequence, Probable: true})
		}
	}
}

func (f *folder) result() (result Result) {
	causes := f.causes()
	explained := slices.ContainsFunc(f.matches, func(m *Match) bool {
		return m.Article.Rule.Depth > rules.Lookup && m.root().Wording.Severity != "note"
	})
	for _, m := range f.matches {
		anchor := m.Anchor()
		switch {
		case m.parent != nil:
		case m.Article.Rule.Depth == rules.Lookup && (explained || f.owner[anchor.Line] != nil || anchor.Scope.Outcome == rules.Success):
		case m.Article.Rule.Depth < rules.Cause && isStray(anchor) && f.foldAsContext(m, causes):
		default:
			result.Roots = append(result.Roots, m)
			if m.Article.Rule.Depth == rules.Lookup {
				f.claimAround(m)
			}
		}
	}
	result.Loose = f.cutShort()
	for _, fact := range f.loud.Facts {
		if f.accountsFor(fact) || fact.Message.Loudness < rules.Symptom || fact.Message.Partial {
			continue
		}
		if fact.Message.Loudness == rules.Symptom {
			if cause := f.coinciding(fact, causes); cause != nil && isStray(fact) {
				f.claim(fact, cause, Context)
				continue
			}
			if fact.Scope.Recovered() || fact.Line.Kind == parser.Text && explained {
				continue
			}
		}
		result.Loose = append(result.Loose, fact)
	}
	return result
}

// accountsFor says whether a match took a fact in. A note that only decodes a number in a fault does not account for it.
func (f *folder) accountsFor(fact *scopes.Fact) bool {
	m := f.owner[fact.Line]
	return m != nil && (fact.Message.Loudness != rules.Fault || m.Article.Rule.Depth != rules.Lookup || m.Wording.Severity != "note" || m.parent != nil)
}

// cutShort lists the records that should have gone on to say how a run ended.
func (f *folder) cutShort() (cut []*scopes.Fact) {
	for _, scope := range f.pool.Scopes {
		for _, fact := range scope.Facts {
			if scope.Outcome == "" && fact.Message.Outcome == rules.Follows && f.owner[fact.Line] == nil {
				cut = append(cut, fact)
			}
		}
	}
	return cut
}

// claimAround gives a lookup, once it is shown, the unclaimed symptoms beside it.
func (f *folder) claimAround(m *Match) {
	anchor := m.Anchor()
	f.owner[anchor.Line] = m
	for _, fact := range adjoining(anchor) {
		if fact.Message.Loudness == rules.Symptom && !fact.Message.Partial && adjoins(anchor, fact) {
			f.claim(fact, m, Context)
		}
	}
}

// isStray says that a fact is a mere symptom, and of no known job.
func isStray(fact *scopes.Fact) bool {
	return fact.Message.Loudness == rules.Symptom && fact.Scope.Job == nil
}

// causes lists the facts of every failure whose cause is known.
func (f *folder) causes() *scopes.Series {
	var known []*scopes.Fact
	for _, fact := range f.loud.Facts {
		if owner := f.owner[fact.Line]; owner != nil {
			if root := owner.root(); root.Article.Rule.Depth == rules.Cause && root.Wording.Severity != "note" {
				known = append(known, fact)
			}
		}
	}
	return scopes.NewSeries(known)
}

func (f *folder) coinciding(fact *scopes.Fact, causes *scopes.Series) *Match {
	for other := range causes.Near(fact, coincidence) {
		return f.owner[other.Line].root()
	}
	return nil
}

func (f *folder) foldAsContext(m *Match, causes *scopes.Series) bool {
	for other := range causes.Near(m.Anchor(), coincidence) {
		if cause := f.owner[other.Line].root(); mayBeOneStory(m, cause, other) {
			return f.fold(m, cause, Context)
		}
	}
	return false
}

// mayBeOneStory says whether a symptom can go with a cause, of which a fact is near it or has no time.
func mayBeOneStory(symptom, cause *Match, near *scopes.Fact) bool {
	if symptom.Anchor().Timed && near.Scope.Facts[0].Timed {
		return near.Timed // else the run's other lines tell when it was
	}
	// A user's mistake breaks nothing of the pool, and without a time only being in one file ties the two.
	return cause.Wording.Who != "user" || !symptom.Ability.HasEpisodes() && near.Scope.DrawsOn(symptom.Anchor().Line.Source.File)
}
