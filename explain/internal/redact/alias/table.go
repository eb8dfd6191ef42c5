// Package alias finds the names of machines, users, people and folders in text,
// and replaces each with a stand-in that still looks like one.
//
// A name is found once by its place, its shape or the words before it. From then
// on it is known, and is replaced wherever it stands, even when wrapped mid-word.
package alias

import (
	"cmp"
	"strings"

	"github.com/condorwhy/condorwhy/internal/sorting"
)

// Kind is the sort of thing that a name names.
type Kind string

// The kinds of name.
const (
	Host    Kind = "host"
	Site    Kind = "site" // the telling part of a domain
	Address Kind = "address"
	User    Kind = "user"
	Person  Kind = "person"
	Folder  Kind = "folder"
	DN      Kind = "dn"
	Contact Kind = "contact" // a line of a mail's signature
)

// maxNames bounds memory. Further names share the number 0, and are found only
// by their place or their shape.
const maxNames = 60_000

// Entry is a name and its alias.
type Entry struct {
	Kind     Kind
	Original string
	Alias    string // empty until first used

	number    int
	sameAs    *Entry // whose number it shares: a host's short name, or a person's full one
	qualified bool   // a short host name that a full name has claimed
	related   bool
}

// Table remembers every name that it has seen. The zero value is ready to use.
type Table struct {
	names   map[key]*Entry
	domains map[string]bool // of the hosts seen
	known   trie
	macros  macros
	layout  layout // where Learn left off

	words map[string]bool // see Protect
	pairs map[[2]string]bool

	unnumbered []*Entry // in the order in which they were learnt
	numbered   map[Kind]int
	primary    *Entry // the domain that becomes example.org
	used       []*Entry
}

type key struct {
	kind Kind
	name string
}

// Voice says whose words a text is. Only in a log does "user X" make X a user.
type Voice bool

// The voices.
const (
	Log   Voice = true
	Prose Voice = false
)

// Learn finds the names in one part of the input. Give it the parts in order.
func (t *Table) Learn(text string) {
	f := t.finder(text, Log)
	f.layout = t.layout
	f.find()
	t.layout = f.layout
}

// LearnValue learns the names in a value that is known to hold names of one kind.
// It is for guesses too, so it passes over common words.
func (t *Table) LearnValue(kind Kind, value string) {
	if !strings.Contains(value, " ") && !t.isCommon(value) {
		t.finder(value, Log).list(kind, 0, len(value))
	}
}

// Replace returns text with an alias for each name. If kind is set, text is
// nothing but names of that kind.
func (t *Table) Replace(text string, voice Voice, kind Kind) string {
	f := t.finder(text, voice)
	if kind != "" {
		f.list(kind, 0, len(text))
	}
	f.find()
	f.findKnown()
	f.findAtEdges()
	if len(f.matches) == 0 {
		return text
	}
	isVague := func(m match) int {
		if m.entry.Kind == Folder {
			return 1
		}
		return 0
	}
	sorting.Stable(f.matches, func(a, b match) int {
		return cmp.Or(a.start-b.start, b.end-a.end, isVague(a)-isVague(b))
	})
	var out strings.Builder
	done := 0
	for _, m := range f.matches {
		if m.start >= done {
			out.WriteString(text[done:m.start])
			out.WriteString(t.spell(m.entry, text[m.start:m.end]))
		}
		done = max(done, m.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

// findAtEdges finds a known name that is a common word where it is the whole
// text, or starts or ends what was filled into one of our sentences.
func (f *finder) findAtEdges() {
	text := strings.TrimRight(f.text, " .,:;")
	first := nameEnd(text, 0)
	edges := [][2]int{{0, first}, {strings.LastIndexByte(text, ' ') + 1, len(text)}}
	if f.voice == Log && first < len(text) {
		return
	}
	for _, edge := range edges {
		name := text[edge[0]:edge[1]]
		if entry := cmp.Or(f.lookup(Host, name), f.lookup(User, name)); entry != nil && !f.isQuoted(text, edge[0], edge[1]) {
			f.matches = append(f.matches, match{edge[0], edge[1], entry})
		}
	}
}

// Used returns the entries that Replace has used, in that order.
func (t *Table) Used() []*Entry { return t.used }

func (t *Table) lookup(kind Kind, name string) *Entry { return t.names[keyOf(kind, name)] }

// add returns the entry for a name, and has the name looked for everywhere.
func (t *Table) add(kind Kind, name string) *Entry {
	entry, isNew := t.entry(kind, name)
	if folded := fold(name); isNew && isDistinctive(folded) && kind != Folder && kind != Contact {
		t.known.insert(folded, entry)
	}
	return entry
}

// addUnlisted is add for a name that must not spread to other words.
func (t *Table) addUnlisted(kind Kind, name string) *Entry {
	entry, _ := t.entry(kind, name)
	return entry
}

func (t *Table) entry(kind Kind, name string) (entry *Entry, isNew bool) {
	if entry := t.lookup(kind, name); entry != nil {
		return entry, false
	}
	if len(t.names) >= maxNames {
		return &Entry{Kind: kind, Alias: t.aliasFor(&Entry{Kind: kind, Original: name}, 0), related: true}, false
	}
	if t.names == nil {
		t.names, t.domains, t.numbered = map[key]*Entry{}, map[string]bool{}, map[Kind]int{}
	}
	entry = &Entry{Kind: kind, Original: strings.Clone(name)}
	t.names[keyOf(kind, entry.Original)] = entry
	t.unnumbered = append(t.unnumbered, entry)
	return entry, true
}

// relate learns what a full host name tells: that node7 is the same machine as
// node7.somelab.edu, and that somelab is the site. A server in a URL may be anyone's.
func (t *Table) relate(host *Entry, inURL bool) {
	short, domain, isFull := strings.Cut(host.Original, ".")
	if host.related || !isFull {
		return
	}
	host.related = true
	if short != "" && !services.has(short) && (!inURL || !t.isCommon(short)) && mayBeHost(short) {
		if entry := t.add(Host, short); !entry.qualified && entry.Original != "" {
			entry.qualified, host.sameAs = true, entry
		}
	}
	site := ""
	for domain = strings.ToLower(domain); strings.Contains(domain, ".") && !isRegistry(domain); {
		t.domains[domain] = true
		site, domain, _ = strings.Cut(domain, ".")
	}
	if len(site) > 3 && !inURL && !t.isCommon(site) && !services.has(site) {
		t.add(Site, site)
	}
}

func keyOf(kind Kind, name string) key {
	if kind == Address {
		name = strings.ReplaceAll(name, "-", ":") // as in a sinful string's addrs=
	}
	return key{kind, strings.ToLower(strings.ReplaceAll(name, " ", ""))}
}
