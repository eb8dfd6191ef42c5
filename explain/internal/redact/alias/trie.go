package alias

import (
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// trie holds the known names, ignoring case and spaces.
type trie struct {
	first [256]*node
}

type node struct {
	label          byte
	child, sibling *node
	entry          *Entry
}

func (t *trie) insert(name string, entry *Entry) {
	first := &t.first[lower(name[0])]
	if *first == nil {
		*first = &node{}
	}
	at := *first
	for i := 1; i < len(name); i++ {
		if name[i] == ' ' {
			continue
		}
		next := at.next(name[i])
		if next == nil {
			next = &node{label: lower(name[i]), sibling: at.child}
			at.child = next
		}
		at = next
	}
	if at.entry == nil {
		at.entry = entry
	}
}

func (n *node) next(c byte) *node {
	child := n.child
	for child != nil && child.label != lower(c) {
		child = child.sibling
	}
	return child
}

// findKnown adds the names that are known, wherever they stand.
func (f *finder) findKnown() {
	text := f.text
	for i := 0; i < len(text); i++ {
		if f.known.first[lower(text[i])] == nil || i > 0 && isDigit(text[i]) && isDigit(text[i-1]) && !startsWord(text, i) {
			continue
		}
		if m := f.longest(i); m.entry != nil && !f.isQuoted(text, m.start, m.end) {
			f.matches = append(f.matches, m)
			i = m.end - 1
		}
	}
}

// longest returns the longest known name at start.
func (f *finder) longest(start int) (best match) {
	text := f.text
	at, length, lastGap := f.known.first[lower(text[start])], 1, 0
	for i := start + 1; at != nil; i, length = i+1, length+1 {
		if at.entry != nil && (best.entry == nil || !isOwnNumber(text, lastGap, i)) {
			if m := f.believe(match{start, i, at.entry}, length, lastGap > 0); m.entry != nil {
				best = m
			}
		}
		if next := wrapped.AfterGap(text, i); next > i {
			i, lastGap = next, next
		}
		if i >= len(text) {
			break
		}
		at = at.next(text[i])
	}
	return best
}

// believe returns a known name if it is meant as one. A long name may be split
// by a wrap, but a short one must be a word: "to a" is not user toa.
func (f *finder) believe(m match, length int, isSplit bool) match {
	const long = 5
	starts, ends := startsWord(f.text, m.start), endsWord(f.text, m.end)
	switch {
	case starts && ends && (length >= long || !isSplit):
		return m
	case length < long || isSplit || !starts && !ends:
		return match{}
	case m.entry.Kind == Address && !ends && isDigit(f.text[m.end]):
		return match{}
	case strings.ContainsAny(m.entry.Original, ".:="):
		return m
	}
	// Joined lines may have lost a space. Any other word that holds a name goes whole.
	start, end := m.start, skip(f.text, m.end, isAlnum)
	for start > 0 && m.start-start < maxName && !startsWord(f.text, start) {
		start--
	}
	switch rest := f.text[start:m.start] + f.text[m.end:end]; {
	case f.isCommon(f.text[start:end]), isInflection(rest):
		return match{}
	case len(rest) > 1 && commonWords.has(rest):
		return m
	}
	return match{start, end, f.addUnlisted(m.entry.Kind, f.original[start:end])}
}

func isInflection(ending string) bool { return ending == "ed" || ending == "ing" || ending == "ly" }

// isOwnNumber reports whether text[start:end], which follows a gap, is a number
// of its own, as in "10.0.0.1 2 times", and not the wrapped end of 10.0.0.12.
func isOwnNumber(text string, start, end int) bool {
	return start > 0 && wrapped.Skip(text, start, isDigit) == end &&
		(end == len(text) || text[end] != ':' && text[end] != '-' && text[end] != '>')
}
