// Package secret removes credentials from log text.
//
// It scans by hand because it sees much text, nearly all of it clean, and
// because a mail may have wrapped a secret, or the words before it, anywhere.
package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
	"github.com/condorwhy/condorwhy/internal/sorting"
)

// mark replaces a secret. It is what HTCondor itself writes for the key of a
// claim id and the query of a URL, so a scrubbed line is still recognised.
const mark = "..."

// span is the half-open range of a secret. The zero span means none.
type span struct{ start, end int }

// Scrub replaces with "..." each secret in text, and what stands where one may:
// the user part and the query of a URL, and the values of an environment. It
// reports whether any of it looked like a secret. The text may have several
// lines, quoted as in a mail; a secret that was wrapped goes with its line breaks.
func Scrub(text string) (clean string, found bool) {
	secrets := secretsIn(text)
	values := environmentValues(text)
	found = len(secrets) > 0 || slices.ContainsFunc(values, func(s span) bool {
		value := text[s.start:s.end]
		return len(value) >= 6 && !isPath(value) && !strings.ContainsAny(value, ". ") && looksRandom(value)
	})
	if more := slices.Concat(values, repeats(text, secrets)); len(more) > 0 {
		secrets = append(secrets, more...)
		sorting.Stable(secrets, func(a, b span) int { return a.start - b.start })
	}
	return without(text, secrets), found
}

func secretsIn(text string) (secrets []span) {
	done := 0
	for i := 0; i < len(text); i++ {
		if !anchors[text[i]] {
			continue
		}
		if s := secretAt(text, i); s.end > max(s.start, done) {
			secrets, done, i = append(secrets, s), s.end, max(i, s.end-1)
		}
	}
	return secrets
}

// repeats finds the first few secrets again where a message names them out of their place.
func repeats(text string, secrets []span) (spans []span) {
	const few, shortest = 8, 8
	for _, s := range secrets[:min(len(secrets), few)] {
		word := text[s.start:s.end]
		for from := 0; len(word) >= shortest && looksRandom(word); {
			at := strings.Index(text[from:], word)
			if at < 0 {
				break
			}
			from += at + len(word)
			spans = append(spans, span{from - len(word), from})
		}
	}
	return spans
}

// without puts one mark for each of the spans, which are in order but may overlap.
func without(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, s := range spans {
		if s.start > done || done == 0 {
			out.WriteString(text[done:s.start])
			out.WriteString(mark)
		}
		done = max(done, s.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

// unquoted splits a range around its quotes and macros, which say nothing
// private and may be the very mistake in a submit description.
func unquoted(text string, start, end int) (parts []span) {
	add := func(from, to int) {
		part := strings.TrimLeft(text[from:to], " \t")
		from = to - len(part)
		if part = strings.TrimRight(part, " \t\\"); part != "" {
			parts = append(parts, span{from, from + len(part)})
		}
	}
	for i := start; i < end; i++ {
		kept := i
		if text[i] == '"' || text[i] == '\'' {
			kept++
		} else if strings.HasPrefix(text[i:end], "$(") {
			if name := wrapped.Skip(text[:end], i+2, isName); name < end && text[name] == ')' {
				kept = name + 1
			}
		}
		if kept > i {
			add(start, i)
			start, i = kept, kept-1
		}
	}
	add(start, end)
	return parts
}

// anchors are the bytes at which secretAt has something to look for.
var anchors = [256]bool{
	'#': true, ']': true, '=': true, ':': true, '?': true, '@': true,
	'-': true, '_': true, 'J': true, 'B': true, 'b': true, 'K': true, '\\': true, '|': true,
}

func secretAt(text string, i int) span {
	switch text[i] {
	case '#':
		return claimKey(text, i)
	case ']':
		return keyOfCutClaim(text, i)
	case '=':
		return assignedValue(text, i)
	case ':':
		if s := urlUser(text, i); s.end > 0 {
			return s
		}
		return labelledValue(text, i)
	case '\\':
		return sharePassword(text, i)
	case '|':
		return pipedPassword(text, i)
	case '@':
		return bareLogin(text, i)
	case '?':
		return urlQuery(text, i)
	case '-':
		for _, find := range []func(string, int) span{privateKey, flagValue, shortPassword, login} {
			if s := find(text, i); s.end > 0 {
				return s
			}
		}
		return prefixedToken(text, i)
	case 'B', 'b':
		return authorization(text, i)
	case 'K':
		if s := printedKey(text, i); s.end > 0 {
			return s
		}
	}
	return prefixedToken(text, i)
}
