// Package pattern recognises messages in log text. Patterns ignore white space,
// so a line matches wherever a mail program wrapped it. docs/article-reference.md
// describes the language.
package pattern

import (
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/condorwhy/condorwhy/internal/shape"
)

const (
	kindText     shape.Kind = shape.FirstNamed + iota
	kindField               // {name}, {name:type}, {:type}, {*}
	kindOptional            // {?
	kindChoice              // {name= or {
)

const maxDepth = 32

var grammar = shape.New[part](map[string]shape.Kind{
	"Text": kindText, "Field": kindField, "Optional": kindOptional, "Choice": kindChoice,
})

// A pattern is a sequence of parts. Each is parsed alone, since parts have far
// fewer shapes than whole patterns do.
type part struct {
	Atom  lexer.Token `parser:"  @(Text | Field | '^' | '$')"`
	Group *group      `parser:"| @@"`
}

type group struct {
	Opener  lexer.Token `parser:"@(Optional | Choice)"`
	Choices []choice    `parser:"@@ ('|' @@)* '}'"`
}

type choice struct {
	Parts []part `parser:"@@+"`
}

// lexPart reads the part that begins at start, and returns its end.
func lexPart(source string, start int, tokens *shape.Tokens) (int, error) {
	tokens.Reset(source[start:])
	i, depth := start, 0
	for i < len(source) && (i == start || depth > 0) {
		kind, end := source[i], i+1
		switch {
		case kind == '{':
			if kind, end = lexBrace(source, i); kind != kindField {
				depth++
			}
		case kind == '}':
			depth--
		case !isSyntax(source, i, depth):
			for kind, end = kindText, i; end < len(source) && !isSyntax(source, end, depth); end++ {
				if isEscape(source, end) {
					end++
				}
			}
		}
		if depth > maxDepth {
			return 0, fmt.Errorf("braces nest more than %d deep", maxDepth)
		}
		tokens.Add(kind, end-start)
		i = end
	}
	return i, nil
}

// isSyntax keeps |, ^ and $ literal where they can only be meant so: logs are
// full of them.
func isSyntax(source string, i, depth int) bool {
	switch source[i] {
	case '{', '}':
		return true
	case '|':
		return depth > 0
	case '^':
		return i == 0 || depth > 0 && (source[i-1] == '{' || source[i-1] == '|')
	case '$':
		return i == len(source)-1 || depth > 0 && (source[i+1] == '}' || source[i+1] == '|')
	}
	return false
}

func isEscape(source string, i int) bool {
	return source[i] == '\\' && i+1 < len(source) && strings.IndexByte("{}|^$", source[i+1]) >= 0
}

func lexBrace(source string, open int) (shape.Kind, int) {
	end := open + 1
	for end < len(source) && (source[end]-'a' < 26 || source[end] == '_' || source[end] == ':' || source[end] == '*') {
		end++
	}
	name := source[open+1 : end]
	switch rest := source[end:]; {
	case name != "" && strings.HasPrefix(rest, "}"):
		return kindField, end + 1
	case name == "" && strings.HasPrefix(rest, "?"):
		return kindOptional, end + 1
	case name != "" && strings.HasPrefix(rest, "="):
		return kindChoice, end + 1
	}
	return kindChoice, open + 1
}

func parsePart(source string, start int, tokens *shape.Tokens) (parsed *part, end int, err error) {
	if end, err = lexPart(source, start, tokens); err != nil {
		return nil, 0, err
	}
	if parsed = grammar.Parse(tokens); parsed == nil {
		return nil, 0, errors.New(`it is empty, its braces do not pair up, or a choice in them is empty (write a literal brace as \{)`)
	}
	return parsed, end, nil
}
