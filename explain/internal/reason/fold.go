package reason

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/internal/parallel"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Result is the outcome of reasoning over a pool.
type Result struct {
	Roots []*Match // the matches that nothing explains
	// Loose holds the alarming facts that no root accounts for.
	Loose []*scopes.Fact
}

type folder struct {
	pool     *scopes.Pool
	matches  []*Match               // the deepest first
	byAnchor [][]*Match             // by the fact's Index
	byScope  [][]*Match             // by the scope's Index
	owner    map[*facts.Line]*Match // that accounts for the line
	citing   map[*facts.Line][]*Match
	anchors  map[*rules.Article]*scopes.Series
	loud     *scopes.Series
	done     map[sweep]bool
}

// Reason matches every article, then folds each match that another explains.
// What articles declare is applied first, and the general rules after it.
func Reason(pool *scopes.Pool) Result {
	f := folder{
		pool: pool, byAnchor: make([][]*Match, pool.FactCount), byScope: make([][]*Match, len(pool.Scopes)),
		owner: map[*facts.Line]*Match{}, citing: map[*facts.Line][]*Match{},
		anchors: map[*rules.Article]*scopes.Series{}, done: map[sweep]bool{},
	}
	f.matchAll()
	for _, step := range []func(*Match){f.mergeViews, f.supersede, f.explainArticles, f.explainMessages, f.shareRecord, f.explainShallower} {
		for _, m := range f.matches {
			step(m)
		}
	}
	f.spread()
	f.freeSurvivors()
	f.followNeeds()
	return f.result()
}

func (f *folder) matchAll() {
	byArticle := parallel.Map(f.pool.Set.Articles, func(article *rules.Article) []*Match {
		matches := matchArticle(f.pool, article)
		slices.SortStableFunc(matches, Telling)
		return matches
	})
	prover := newProver(f.pool)
	for i, article := range f.pool.Set.Articles {
		matches := byArticle[i]
		prover.prove(matches)
		anchors := make([]*scopes.Fact, len(matches))
		for i, m := range matches {
			anchors[i] = m.Anchor()
		}
		f.matches, f.anchors[article] = append(f.matches, matches...), scopes.NewSeries(anchors)
	}
	slices.SortStableFunc(f.matches, func(a, b *Match) int { return cmp.Compare(b.Article.Rule.Depth, a.Article.Rule.Depth) })
	for _, m := range f.matches {
		f.byAnchor[m.Anchor().Index] = append(f.byAnchor[m.Anchor().Index], m)
		f.byScope[m.Anchor().Scope.Index] = append(f.byScope[m.Anchor().Scope.Index], m)
		for _, fact := range m.Facts {
			f.citing[fact.Line] = append(f.citing[fact.Line], m)
			if f.owner[fact.Line] == nil && m.Article.Rule.Depth > rules.Lookup {
				f.owner[fact.Line] = m
			}
		}
	}
	var loud []*scopes.Fact
	for _, scope := range f.pool.Scopes {
		for _, fact := range scope.Facts {
			if fact.Message.Loudness >= rules.Symptom || len(f.byAnchor[fact.Index]) > 0 {
				loud = append(loud, fact)
			}
		}
	}
	f.loud = scopes.NewSeries(loud)
}

// fold puts a match under another, unless it has a parent or that makes a cycle.
func (f *folder) fold(child, parent *Match, role Role) bool {
	for child.parent != nil && child.parent.Article == child.Article && child.Role == Cause {
		child = child.parent // the views of one situation go together
	}
	// Like failures of two runs stand side by side; neither follows from the other.
	if root := parent.root(); child.parent != nil || root == child || root.Article == child.Article && role != Cause {
		return false
	}
	child.parent, child.Role, parent.Children = parent, role, append(parent.Children, child)
	return true
}

func (f *folder) claim(fact *scopes.Fact, by *Match, role Role) {
	if owner := f.owner[fact.Line]; owner == nil || role == Harmless && owner.root() == by.root() {
		f.owner[fact.Line], by.Claims = by, append(by.Claims, Claim{Fact: fact, Role: role})
	}
}

// mergeViews joins the matches of one article within one run, as when the event
// log and the StarterLog both show the failure.
func (f *folder) mergeViews(m *Match) {
	if scope := m.Anchor().Scope; scope.Kind == scopes.Run {
		for _, other := range f.byScope[scope.Index] {
			if other == m {
				return
			}
			if other.Article == m.Article && other.parent == nil && Compatible(other.Identity(), m.Identity()) {
				other.Recovered = other.Recovered && m.Recovered
				f.fold(m, other, Cause)
				return
			}
		}
	}
}

func (f *folder) supersede(m *Match) {
	if len(m.Article.Rule.Supersedes) == 0 {
		return
	}
	for _, other := range f.beside(m.Anchor()) {
		if slices.Contains(m.Article.Rule.Supersedes, other.Article) && adjoins(m.Anchor(), other.Anchor()) {
			f.fold(other, m, Cause)
		}
	}
}

// A daemon's log spans months, so there a match speaks only for this many
// seconds around it.
const daemonWindow = 60

func adjoins(a, b *scopes.Fact) bool {
	return a.Scope.Kind != scopes.Daemon || scopes.Gap(a, b) <= daemonWindow
}

// adjoining lists the facts that adjoin one, and perhaps more.
func adjoining(fact *scopes.Fact) []*scopes.Fact {
	if fact.Scope.Kind != scopes.Daemon {
		return fact.Scope.Facts
	}
	return fact.Scope.Around(fact, daemonWindow)
}

// beside lists the matches whose anchors adjoin a fact, and perhaps more.
func (f *folder) beside(fact *scopes.Fact) []*Match {
	all := f.byScope[fact.Scope.Index]
	if len(all) <= fewCandidates {
		return all
	}
	var near []*Match
	for _, other := range adjoining(fact) {
		near = append(near, f.byAnchor[other.Index]...)
	}
	return near
}

// shareRecord keeps one finding per record: the deepest, then the most specific.
func (f *folder) shareRecord(m *Match) {
	var best *Match
	for _, other := range f.citing[m.Anchor().Line] {
		if other.Anchor().Scope == m.Anchor().Scope && other.root() != m && outranks(other, cmp.Or(best, m)) {
			best = other
		}
	}
	switch {
	case best == nil:
	case best.Article.Rule.Depth > m.Article.Rule.Depth:
		f.fold(m, best, Consequence)
	default:
		f.fold(m, best, Cause)
	}
}

func outranks(a, b *Match) bool {
	gravity := func(m *Match) int {
		if m.Wording.Severity == "note" {
			return 0
		}
		return 1
	}
	return cmp.Or(
		cmp.Compare(a.Article.Rule.Depth, b.Article.Rule.Depth),
		cmp.Compare(gravity(a), gravity(b)),
		cmp.Compare(len(a.Facts), len(b.Facts)),
		cmp.Compare(a.Anchor().Weight, b.Anchor().Weight),
		cmp.Compare(b.Article.ID, a.Article.ID),
	) > 0
}

// explainShallower lets a match account for the symptoms around it, and for the
// matches there that tell less.
func (f *folder) explainShallower(m *Match) {
	if m.Article.Incidental || m.Article.Rule.Depth == rules.Lookup {
		return
	}
	anchor := m.Anchor()
	isNote := m.Wording.Severity == "note"
	if isNote && anchor.Scope.Kind != scopes.Run {
		return // a harmless thing excuses only the lines that its article names
	}
	for _, fact := range adjoining(anchor) {
		tooLate := m.Mend != nil && m.Mend.Scope == anchor.Scope && !precedes(fact, m.Mend, false)
		tooEarly := isNote && fact.Timed && fact.Last < anchor.First-slack
		if adjoins(anchor, fact) && !tooLate && !tooEarly {
			f.explainSymptom(fact, m)
		}
	}
}

func (f *folder) explainSymptom(fact *scopes.Fact, by *Match) {
	for _, other := range f.byAnchor[fact.Index] {
		overBefore := other.Mend != nil && other.Mend.Timed && other.Mend.Last < by.Anchor().First-slack
		if other.Article.Rule.Depth < by.Article.Rule.Depth && !overBefore && !other.Article.Incidental {
			f.fold(other, by, Consequence)
		}
	}
	if fact.Message.Loudness == rules.Symptom {
		f.claim(fact, by, Consequence)
	}
}
