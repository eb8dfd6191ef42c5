package secret

import (
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// tokenEnd returns the end of the token at i, with any wrapped remainder.
func tokenEnd(text string, i int, in func(byte) bool) int {
	end := wrapped.Skip(text, i, in)
	for {
		next := wrapped.AfterGap(text, end)
		stop := wrapped.Skip(text, next, in)
		startsOther := stop+1 < len(text) && (text[stop] == '@' || text[stop] == ':' && text[stop+1] > ' ')
		if next == end || startsOther || !continuesToken(text[next:stop]) {
			return end
		}
		end = stop
	}
}

// sample cuts text a little after i. Judging a candidate by its start keeps a
// long line of near misses linear.
func sample(text string, i int) string { return text[:min(len(text), i+128)] }

// continuesToken tells the rest of a wrapped token from the word after it.
func continuesToken(word string) bool {
	word, _, _ = strings.Cut(strings.TrimRight(word, ".,:)]"), "&")
	name, value, assigns := strings.Cut(word, "=")
	if assigns && strings.Trim(value, "=") != "" || isPath(word) || strings.ContainsAny(word, ":@") {
		return false
	}
	return looksRandom(name) || len(name) >= 6 && wrapped.Skip(name, 0, isHex) == len(name)
}

// looksRandom reports whether word mixes its characters as no English word does.
func looksRandom(word string) bool {
	var digits, lower, innerUpper int
	for i := range len(word) {
		switch c := word[i]; {
		case isDigit(c):
			digits++
		case isLower(c):
			lower++
		case isUpper(c) && i > 0:
			innerUpper++
		}
	}
	return digits > 0 && lower+innerUpper > 0 || lower > 0 && innerUpper*4 >= lower || len(word) >= 24
}

var pathStarts = []string{"./", "../", "~/", "$(", "${", "$$(", "$ENV(", "/Users/", `\\`}

// isPath reports whether value names a file, which may hold a secret but is none.
func isPath(value string) bool {
	for _, start := range pathStarts {
		if strings.HasPrefix(value, start) {
			return true
		}
	}
	if len(value) > 3 && value[1:3] == `:\` {
		return true
	}
	if name, _, _ := strings.Cut(value, "/"); len(name) > 2 && name[0] == '$' && strings.Trim(name[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" {
		return true // a variable
	}
	end := wrapped.Skip(value, 1, isLower)
	return end > 3 && value[0] == '/' && end < len(value) && value[end] == '/'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isAlnum(c byte) bool { return isDigit(c) || isLower(c) || isUpper(c) }
func isHex(c byte) bool   { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isName(c byte) bool  { return isAlnum(c) || c == '_' || c == '-' }
func isToken(c byte) bool { return isName(c) || strings.IndexByte(".+/=~%", c) >= 0 }

// isValue is true of what an unquoted value may hold.
func isValue(c byte) bool { return c > ' ' && strings.IndexByte("\"'`;<>|\\", c) < 0 }
