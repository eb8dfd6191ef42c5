package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// mappedVariables finds the values in Python's environ({'A': 'b'}) or JSON's "env": {"A": "b"}, given the e of the name.
func mappedVariables(text string, i int) (values []span, end int) {
	const gaps = "> \t\r\n\v"
	if !strings.HasPrefix(text[i+1:], "nv") || i > 0 && isAlnum(text[i-1]) {
		return nil, i
	}
	near := sample(text, i)
	word := wrapped.Skip(near, i, isAlnum)
	at := wrapped.Over(near, word, `'":=( `)
	if !slices.Contains([]string{"nv", "nviron", "nvironment"}, text[i+1:word]) || !strings.HasPrefix(text[at:], "{") {
		return nil, i
	}
	for end = at + 1; ; {
		name, isString := stringAt(text, wrapped.Over(text, end, gaps+","))
		if !isString || name.end == len(text) {
			return values, end
		}
		value, isString := stringAt(text, wrapped.Over(text, name.end+1, gaps+":"))
		if !isString {
			end = wrapped.Skip(text, value.start, isAlnum) // a number, or None
			continue
		}
		if value.end > value.start && !slices.Contains(safeVariables, text[name.start:name.end]) {
			values = append(values, value)
		}
		end = min(value.end+1, len(text))
	}
}

// stringAt is the inside of the quoted string at i. One that is cut short lasts to the line's end.
func stringAt(text string, i int) (inside span, found bool) {
	if i == len(text) || text[i] != '\'' && text[i] != '"' {
		return span{i, i}, false
	}
	end := i + 1
	for ; end < len(text) && text[end] != text[i] && (text[end] != '\n' || wrapped.Overflows(text, end)); end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return span{i + 1, min(end, len(text))}, true
}
