package reason

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// search remembers which facts can satisfy each atom, so that a thousand anchors
// do not each test them all. It is not safe for concurrent use.
type search map[searchKey]*shelves

type searchKey struct {
	atom   *rules.Atom
	series *scopes.Series
}

// shelves holds the facts that pass an atom's own tests, by what the match must agree with.
type shelves struct {
	equal  *rules.Test // "field = other.field", if the atom has such a test
	series map[shelf]*scopes.Series
}

type shelf struct {
	source *scopes.Source // for the reach "log"
	value  string
}

// A series this short is not worth sorting out.
const fewCandidates = 50

// narrow leaves out of a series facts that cannot satisfy the atom for this match.
func (m *Match) narrow(series *scopes.Series, reach rules.Reach, atom *rules.Atom) *scopes.Series {
	if series == nil || len(series.Facts) <= fewCandidates {
		return series
	}
	own := m.search[searchKey{atom, series}]
	if own == nil {
		own = m.shelve(series, reach, atom)
		m.search[searchKey{atom, series}] = own
	}
	var wanted shelf
	if reach == rules.Log {
		wanted.source = m.Anchor().Source
	}
	if own.equal != nil {
		wanted.value = strings.ToLower(m.Value(own.equal.Values[0].Text))
	}
	return own.series[wanted]
}

func (m *Match) shelve(series *scopes.Series, reach rules.Reach, atom *rules.Atom) *shelves {
	own := &shelves{series: map[shelf]*scopes.Series{}}
	var fixed []rules.Test
	for i, test := range atom.Tests {
		ofMatch := slices.ContainsFunc(test.Values, func(o rules.Operand) bool { return o.IsField && isOfMatch(o.Text) })
		switch {
		case isOfMatch(test.Field):
		case !ofMatch:
			fixed = append(fixed, test)
		case test.Operator == "=" && len(test.Values) == 1:
			own.equal = &atom.Tests[i]
		}
	}
	lists := map[shelf][]*scopes.Fact{}
	for _, fact := range series.Facts {
		if !rules.AllHold(fixed, func(name string) string { return m.pool.Value(fact, name) }) {
			continue
		}
		var place shelf
		if reach == rules.Log {
			place.source = fact.Source
		}
		if own.equal != nil {
			place.value = strings.ToLower(m.pool.Value(fact, own.equal.Field))
		}
		lists[place] = append(lists[place], fact)
	}
	for place, list := range lists {
		own.series[place] = scopes.NewSeries(list)
	}
	return own
}

// isOfMatch says that a name looks at the match, not at the fact being tested.
func isOfMatch(name string) bool { return strings.ContainsAny(name, ".-") }

// mayPass tries the tests that look only at the match, which fail or hold for every fact alike.
func (m *Match) mayPass(atom *rules.Atom) bool {
	for i := range atom.Tests {
		test := &atom.Tests[i]
		if isOfMatch(test.Field) && !refersToMatch(atom.Tests[i:i+1]) && !test.Holds(m.Value) {
			return false
		}
	}
	return true
}
