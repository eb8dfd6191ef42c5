// Package names knows what HTCondor's submit commands, configuration knobs and
// ClassAd attributes are called, and finds the one that a misspelling meant.
// scripts/names writes its lists.
package names

import (
	"slices"
	"strings"
	"sync"
)

// Texts are the lists as written. A native program embeds them. WebAssembly, whose
// size is limited, gets them with the rules.
type Texts struct{ Commands, Knobs, Attributes, Templates string }

var (
	texts    Texts
	supplied sync.Once
)

// Supply fills the lists, before they are used. Only its first call counts.
func Supply(written Texts) { supplied.Do(func() { texts = written }) }

// Written returns what was supplied.
func Written() Texts { return texts }

// The lists. Each holds the names of several releases.
var (
	Commands   = &List{text: &texts.Commands}
	Knobs      = &List{text: &texts.Knobs}
	Attributes = &List{text: &texts.Attributes}
	Templates  = &List{text: &texts.Templates} // of "use ROLE : Execute", as ROLE_Execute
)

// List is a set of names in which case does not matter.
type List struct {
	text *string

	once     sync.Once
	names    []string
	byLower  map[string]bool
	patterns [][2]string // what stands before and after a part that the user chooses
}

func (l *List) load() {
	l.once.Do(func() {
		l.byLower = map[string]bool{}
		for name := range strings.FieldsSeq(*l.text) {
			lower := strings.ToLower(name)
			if parts := strings.Split(lower, "*"); len(parts) > 1 {
				l.patterns = append(l.patterns, [2]string{parts[0], parts[len(parts)-1]})
			} else {
				l.names, l.byLower[lower] = append(l.names, name), true
			}
		}
	})
}

// Has says whether the list has exactly this name.
func (l *List) Has(name string) bool {
	l.load()
	return l.byLower[strings.ToLower(name)]
}

// Allows is Has, but also accepts a name with a part of the user's choosing,
// such as GROUP_QUOTA_physics.
func (l *List) Allows(name string) bool {
	lower := strings.ToLower(name)
	return l.Has(lower) || slices.ContainsFunc(l.patterns, func(ends [2]string) bool {
		rest, begins := strings.CutPrefix(lower, ends[0])
		return begins && strings.HasSuffix(rest, ends[1])
	})
}

// HasWord says whether some name has this word between its underscores.
func (l *List) HasWord(word string) bool {
	l.load()
	return slices.ContainsFunc(l.names, func(name string) bool {
		for own := range strings.SplitSeq(name, "_") {
			if strings.EqualFold(own, word) {
				return true
			}
		}
		return false
	})
}

// Nearest is the name of which this one is probably a misspelling, or "". A name
// that the list has is no misspelling.
func (l *List) Nearest(name string) string {
	if l.Has(name) {
		return ""
	}
	return Nearest(name, l.names)
}
