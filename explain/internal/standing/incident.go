package standing

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Incident is one match that nothing explains, with the runs that it hit.
type Incident struct {
	*reason.Match
	Severity string
	hits     []hit
	episode  int  // from 1, if it has one
	recurs   bool // its fault has other episodes
}

// hit is one way in which a run is tied to an incident.
type hit struct {
	fact *scopes.Fact
	Tie
}

// Tie is how a job is tied to a cause.
type Tie struct {
	Anchored bool // an incident is about it
	Certain  bool // it is more than probable
	Failing  bool
}

func newIncident(pool *scopes.Pool, root *reason.Match) *Incident {
	in := &Incident{Match: root, Severity: root.Wording.Severity}
	recovered, stranded := root.Recovered, false
	mended := map[*scopes.Scope]bool{}
	root.Walk(func(m *reason.Match) {
		recovered = recovered || m.MendsCause()
		if run := m.Anchor().Scope; m.Recovered && run.Outcome != rules.Failure {
			mended[run] = true
		}
	})
	own := root.Anchor().Scope.Job
	eachFact(root, false, func(fact *scopes.Fact, probable bool) {
		run := fact.Scope
		if run.Job == nil || own != nil && run.Job != own && manages(run) {
			return
		}
		tie := Tie{Anchored: run.Job == own, Certain: !probable, Failing: !recovered}
		if run.Job != own {
			// A job that went back to the queue needs nothing more once the pool works again.
			tie.Failing = !mended[run] && !run.Recovered() && (!root.IsProvedOver() || pool.IsStopped(run.Job))
			stranded = stranded || tie.Failing && own == nil && run.Outcome == rules.Failure
		}
		in.hits = append(in.hits, hit{fact, tie})
	})
	if in.Severity == Problem && recovered && !stranded {
		in.Severity = Recovered
	}
	return in
}

// manages reports whether a run is that of a job which only passes on how others fared.
func manages(run *scopes.Scope) bool {
	return slices.ContainsFunc(run.Facts, func(fact *scopes.Fact) bool { return fact.Message.Manages })
}

// eachFact visits the facts by which a match ties runs to itself.
func eachFact(m *reason.Match, probable bool, visit func(*scopes.Fact, bool)) {
	for _, fact := range m.Facts {
		if fact == m.Anchor() || m.Anchor().Scope.Job == nil {
			visit(fact, probable)
		}
	}
	for _, claim := range m.Claims {
		visit(claim.Fact, probable || claim.Probable)
	}
	for _, child := range m.Children {
		if child.Role != reason.Context {
			eachFact(child, probable || child.Probable, visit)
		}
	}
}

// A match that lacks a value is tried against so many groups of its article.
const maxCompared = 200

// groupAlike brings together the incidents of one article and case.
func groupAlike(incidents []*Incident) [][]*Incident {
	type key struct {
		article  *rules.Article
		variant  int
		identity string
	}
	type group struct {
		incidents []*Incident
		identity  []string
	}
	var groups []*group
	byKey, byArticle := map[key]*group{}, map[*rules.Article][]*group{}
	for _, in := range incidents {
		identity, scope, earlier := in.Identity(), in.Anchor().Scope, byArticle[in.Article]
		k := key{in.Article, -1, strings.ToLower(strings.Join(identity, "\x00"))}
		// Two daemons may word one fault differently, but two jobs in different
		// cases have different faults.
		if scope.Kind != scopes.Daemon {
			k.variant = in.Case
		}
		g := byKey[k]
		if g == nil && len(earlier) > 0 && (scope.Job == nil && scope.Kind != scopes.Block || slices.Contains(identity, "") || in.restates(earlier[0].incidents[0])) {
			if at := slices.IndexFunc(earlier, func(g *group) bool { return reason.Compatible(g.identity, identity) }); at >= 0 {
				g = earlier[at]
			}
		}
		if g == nil {
			g = &group{identity: identity}
			if groups = append(groups, g); len(earlier) < maxCompared {
				byArticle[in.Article] = append(earlier, g)
			}
		}
		byKey[k], g.incidents = g, append(g.incidents, in)
	}
	alike := make([][]*Incident, len(groups))
	for i, g := range groups {
		alike[i] = g.incidents
	}
	return alike
}

// restates says that a match without a job, such as a tool's error, most likely
// repeats what a log has shown.
func (in *Incident) restates(earlier *Incident) bool {
	own, other := in.Anchor().Scope, earlier.Anchor().Scope
	return own != other && (own.Job == nil || other.Job == nil)
}

// So many episodes, or kinds of particulars, get a finding each. More are listed within one.
const maxApart = 4

// kinds are the particulars met so far.
type kinds [][]string

// Past so many kinds, the rest are one.
const maxKinds = 100

func (k *kinds) numberOf(in *Incident) int {
	own := in.Particulars()
	number := slices.IndexFunc(*k, func(other []string) bool { return areAlike(own, other) })
	if number < 0 {
		if number = len(*k); number < maxKinds {
			*k = append(*k, own)
		}
	}
	return number
}

// areAlike takes the particulars of two wordings for alike, since they cannot be compared.
func areAlike(a, b []string) bool { return len(a) != len(b) || reason.Compatible(a, b) }

// splitByParticulars parts the clusters whose verdicts would name another limit or
// file, since their remedies differ too. One cluster's jobs stay together.
func splitByParticulars(incidents []*Incident) [][]*Incident {
	var kinds kinds
	var parts [][]*Incident
	ofCluster := map[int32]int{}
	for _, in := range incidents {
		part := 0 // a restatement goes with the first
		if job := in.Anchor().Scope.Job; job != nil && len(incidents) > 1 {
			var known bool
			if part, known = ofCluster[job.ID.Cluster]; !known {
				part = kinds.numberOf(in)
				ofCluster[job.ID.Cluster] = part
			}
		}
		if part == maxApart {
			return [][]*Incident{incidents}
		}
		if part == len(parts) {
			parts = append(parts, nil)
		}
		parts[part] = append(parts[part], in)
	}
	return parts
}
