package source

import (
	"regexp"
	"strings"
)

type kind uint8

const (
	punctuation kind = iota
	name             // or a number, or a character
	literal
	directive // #if, #else or #endif
	macro     // the whole of a #define
)

type token struct {
	kind kind
	text string
	line int
}

var (
	quoted      = regexp.MustCompile(`^(?s:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.){1,4}')`)
	rawOpening  = regexp.MustCompile(`^R"(\w*)\(`)
	conditional = regexp.MustCompile(`^#\s*(if\s+0\b|if|el|endif)`)
)

// lex splits C or C++ into tokens, from a line's number on. It drops comments, and what #if 0 hides.
func lex(text string, line int) (tokens []token) {
	hidden := 0 // the depth of conditionals within an #if 0
	for text != "" {
		t, size := nextToken(text)
		t.line, line, text = line, line+strings.Count(text[:size], "\n"), text[size:]
		isDirective := t.kind == directive
		switch {
		case isDirective && (t.text == "if 0" || hidden > 0 && t.text == "if"):
			hidden++
		case isDirective && hidden == 1 && t.text == "el":
			hidden, tokens = 0, append(tokens, token{directive, "if", t.line})
		case isDirective && hidden > 0 && t.text == "endif":
			hidden--
		case hidden == 0 && (t.text != "" || t.kind == literal):
			tokens = append(tokens, t)
		}
	}
	return tokens
}

func nextToken(text string) (t token, size int) {
	c := text[0]
	switch {
	case c <= ' ':
		return token{}, 1
	case strings.HasPrefix(text, "//"):
		return token{}, through(text, "\n")
	case strings.HasPrefix(text, "/*"):
		return token{}, 2 + through(text[2:], "*/")
	case c == '#':
		return lexDirective(text)
	case c == '"' || c == '\'':
		if found := quoted.FindString(text); found != "" && c == '"' {
			return token{kind: literal, text: escapes.Replace(found[1 : len(found)-1])}, len(found)
		} else if found != "" {
			return token{kind: name, text: found}, len(found)
		}
	case strings.HasPrefix(text, `R"`) && rawOpening.MatchString(text):
		opening := rawOpening.FindStringSubmatch(text)
		body, _, _ := strings.Cut(text[len(opening[0]):], ")"+opening[1]+`"`)
		return token{kind: literal, text: body}, through(text, ")"+opening[1]+`"`)
	case isNamePart(c):
		for size < len(text) && isNamePart(text[size]) {
			size++
		}
		return token{kind: name, text: text[:size]}, size
	case strings.HasPrefix(text, "::"), strings.HasPrefix(text, "<<"), strings.HasPrefix(text, "->"):
		return token{text: text[:2]}, 2
	}
	return token{text: text[:1]}, 1
}

func lexDirective(text string) (t token, size int) {
	for continued := true; continued && size < len(text); {
		size += through(text[size:], "\n")
		continued = strings.HasSuffix(strings.TrimRight(text[:size], "\r\n"), `\`) && !strings.HasSuffix(text[:size], "\n\n")
	}
	if comment := strings.LastIndex(text[:size], "/*"); comment > strings.LastIndex(text[:size], "*/") && !strings.Contains(text[:comment], `"`) {
		size = comment // it goes on past this line
	}
	if found := conditional.FindStringSubmatch(text[:size]); found != nil {
		t = token{kind: directive, text: strings.Join(strings.Fields(found[1]), " ")}
	} else if definition, ok := strings.CutPrefix(strings.TrimLeft(text[1:size], " \t"), "define"); ok {
		t = token{kind: macro, text: strings.ReplaceAll(definition, "#", " ")}
	}
	return t, size
}

// through is the length of the text up to the end of a mark, or all of it.
func through(text, mark string) int {
	if at := strings.Index(text, mark); at >= 0 {
		return at + len(mark)
	}
	return len(text)
}

func isNamePart(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' <= 9 || c == '_' }

func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if t.text == text && t.kind != literal {
			return true
		}
	}
	return false
}
