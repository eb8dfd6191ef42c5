// Package wrapped scans text that a mail may have wrapped anywhere, even mid-word.
package wrapped

import "strings"

// AfterGap steps over what a line wrap leaves at i: one space, where lines
// were joined, or a line break and the next line's quoting.
func AfterGap(text string, i int) int {
	j := i
	for j < len(text) && j < i+2 && (text[j] == ' ' || text[j] == '\\' || text[j] == '\r') {
		j++
	}
	if j < len(text) && text[j] == '\n' {
		for j++; j < len(text) && isQuoting(text[j]); {
			j++
		}
		return j
	}
	if i < len(text) && isJoin(text[i]) {
		return i + 1
	}
	return i
}

// BeforeGap is AfterGap backwards: it steps over a gap that ends at i.
func BeforeGap(text string, i int) int {
	j := i
	for j > 0 && isQuoting(text[j-1]) {
		j--
	}
	if j > 0 && text[j-1] == '\n' {
		return len(strings.TrimRight(text[:j-1], " \\\r"))
	}
	if i > 0 && isJoin(text[i-1]) {
		return i - 1
	}
	return i
}

// After returns the end of word if it stands at i, perhaps wrapped, or else -1.
func After(text string, i int, word string) int {
	for k := range len(word) {
		if i < len(text) && text[i] != word[k] {
			gap := i
			if i = AfterGap(text, i); word[k] == '>' && i > gap && text[i-1] == '>' {
				i-- // not quoting after all
			}
		}
		if i >= len(text) || text[i] != word[k] {
			return -1
		}
		i++
	}
	return i
}

// Before returns the start of word if it ends at i, perhaps wrapped, or else -1.
func Before(text string, i int, word string) int {
	for k := len(word) - 1; k >= 0; k-- {
		if i > 0 && text[i-1] != word[k] {
			i = BeforeGap(text, i)
		}
		if i == 0 || text[i-1] != word[k] {
			return -1
		}
		i--
	}
	return i
}

// Skip returns the end of the run of bytes at i for which in is true.
func Skip(text string, i int, in func(byte) bool) int {
	for i < len(text) && in(text[i]) {
		i++
	}
	return i
}

func isQuoting(c byte) bool { return c == ' ' || c == '\t' || c == '>' }

// isJoin is true of a space, and of the parser's mark for a wrap.
func isJoin(c byte) bool { return c == ' ' || c == '\v' }

// Over returns the end of the run of bytes at i that are in set.
func Over(text string, i int, set string) int {
	for i < len(text) && strings.IndexByte(set, text[i]) >= 0 {
		i++
	}
	return i
}

// Until returns the index of the next c from i on, or else the end of text.
func Until(text string, i int, c byte) int {
	if i >= len(text) {
		return i
	}
	if length := strings.IndexByte(text[i:], c); length >= 0 {
		return i + length
	}
	return len(text)
}

// InWord is true of all but white space.
func InWord(c byte) bool { return c > ' ' }

// IsSpace is true of white space.
func IsSpace(c byte) bool { return c <= ' ' }

// ContainsOne reports whether text holds one of parts.
func ContainsOne(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
