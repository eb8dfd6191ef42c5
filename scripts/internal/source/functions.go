package source

import (
	"slices"
	"strings"
)

// body is a function with the tokens between its braces.
type body struct {
	*Function
	tokens []token
}

// block is an open brace.
type block struct {
	class    string
	function *body // nil at the level of a file, a namespace or a class
}

// bodiesOf finds the functions. Every branch of an #if is read, each from the
// braces that were open before it, since two branches may open the same one.
func bodiesOf(tokens []token) (bodies []*body) {
	open, saved := []block{{}}, [][]block{}
	var heading []token // since the last declaration ended
	for _, t := range tokens {
		within := open[len(open)-1]
		switch {
		case t.kind == macro:
			bodies = append(bodies, macroBody(t))
			continue
		case t.kind == directive && t.text == "if":
			saved = append(saved, slices.Clone(open))
		case t.kind == directive && len(saved) == 0:
		case t.kind == directive && t.text == "el":
			open = slices.Clone(saved[len(saved)-1])
		case t.kind == directive:
			saved = saved[:len(saved)-1]
		case t.is("}") && len(open) > 1:
			open, heading = open[:len(open)-1], nil
		case t.is("{") && within.function == nil:
			opened := opens(heading, within.class)
			if open, heading = append(open, opened), nil; opened.function != nil {
				bodies = append(bodies, opened.function)
			}
		case t.is("{"):
			open = append(open, within)
		case t.is(";") || within.function != nil:
			heading = nil
		default:
			heading = append(heading, t)
		}
		if within.function != nil && t.kind != directive {
			within.function.add(t)
		}
	}
	return bodies
}

// macroBody treats a macro as a function.
func macroBody(definition token) *body {
	b := &body{Function: &Function{}}
	for _, t := range lex(definition.text, definition.line) {
		if b.Name == "" {
			b.Name = t.text
		} else if !t.is(`\`) {
			b.add(t)
		}
	}
	return b
}

func (b *body) add(t token) {
	if last := len(b.tokens) - 1; last < 0 || b.tokens[last].line != t.line {
		b.Code = append(b.Code, "")
	}
	b.Code[len(b.Code)-1] += t.text
	b.tokens = append(b.tokens, t)
}

// opens says what the brace after a heading begins.
func opens(heading []token, class string) block {
	for i, t := range heading {
		if i == 0 || !t.is("(") || isMacro(heading[i-1].text) && slices.ContainsFunc(heading[i+1:], isParenthesis) || heading[i-1].is("__attribute__", "__declspec") {
			continue
		}
		start := i - 1
		if operator := slices.IndexFunc(heading[:i], func(t token) bool { return t.is("operator") }); operator >= 0 {
			start = operator
		}
		for start > 0 && (heading[start-1].is("::", "~") || heading[start].is("::") && heading[start-1].kind == name) {
			start--
		}
		var qualified strings.Builder
		if class != "" {
			qualified.WriteString(class + "::")
		}
		for _, part := range heading[start:i] {
			qualified.WriteString(part.text)
		}
		return block{function: &body{Function: &Function{Name: qualified.String()}}}
	}
	if at := slices.IndexFunc(heading, func(t token) bool { return t.is("class", "struct") }); at >= 0 && at+1 < len(heading) {
		return block{class: heading[at+1].text}
	}
	return block{class: class}
}

func isParenthesis(t token) bool { return t.is("(") }

func isMacro(word string) bool {
	return len(word) > 2 && strings.Contains(word, "_") && word == strings.ToUpper(word)
}
