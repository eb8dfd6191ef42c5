package secret

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// A statement is a line of a submit description, with its value at text[start:end].
type statement struct {
	name string // in lower case
	from int    // where the name starts
	span
}

// Macros remembers the statements that lose a macro's value, since one that is
// quoted alone does not show what the macro is for. The zero value knows none.
type Macros struct{ emptied map[string]string }

// Learn finds those statements in text.
func (m *Macros) Learn(text string) {
	const maxStatements = 5000
	eachMacroValue(text, func(s statement, values []span) {
		if m.emptied == nil {
			m.emptied = map[string]string{}
		}
		for i := range values {
			values[i] = span{values[i].start - s.from, values[i].end - s.from}
		}
		if written := text[s.from:s.end]; len(m.emptied) < maxStatements {
			m.emptied[strings.Clone(written)] = without(written, values)
		}
	})
}

// WithoutValue empties text if it is one of those statements.
func (m *Macros) WithoutValue(text string) string {
	return cmp.Or(m.emptied[strings.TrimSpace(text)], text)
}

func withoutMacroValues(text string) string {
	var spans []span
	eachMacroValue(text, func(_ statement, values []span) { spans = append(spans, values...) })
	return without(text, spans)
}

// eachMacroValue finds the macros, and the items of a queue statement,
// that reach nothing but the arguments and the environment. One that another
// command uses is a file's name or an amount, on which a verdict may rest.
func eachMacroValue(text string, visit func(statement, []span)) {
	if !strings.Contains(text, "$(") {
		return
	}
	statements := statementsIn(text)
	private, public := map[string]bool{}, map[string]bool{}
	const maxDepth = 4
	for range maxDepth {
		clear(public)
		for _, s := range statements {
			uses := public
			if private[s.name] || slices.ContainsFunc([]string{"arguments", "args", "environment", "env", "shell"}, func(end string) bool { return strings.HasSuffix(s.name, end) }) {
				uses = private
			}
			for _, use := range strings.Split(strings.ToLower(text[s.start:s.end]), "$(")[1:] {
				uses[use[:wrapped.Skip(use, 0, isName)]] = true
			}
		}
	}
	isPrivate := func(name string) bool {
		return private[name] && !public[name] && !strings.HasPrefix(name, "request") && !slices.Contains([]string{"executable", "input", "output", "error", "log"}, name)
	}
	for _, s := range statements {
		var values []span
		if s.name == "queue" {
			values = queueItems(text, s.span, isPrivate)
		} else if isPrivate(s.name) && unlessPublic(text, s.span).end > 0 {
			values = unquoted(text, s.start, s.end)
		}
		if len(values) > 0 {
			visit(s, values)
		}
	}
}

func statementsIn(text string) (statements []statement) {
	for i := 0; i < len(text); i++ {
		i = wrapped.Skip(text, i, func(c byte) bool { return c <= ' ' || c == '>' || c == '+' })
		nameEnd := wrapped.Skip(text, i, func(c byte) bool { return isName(c) || c == '.' })
		s := statement{strings.ToLower(text[i:nameEnd]), i, span{nameEnd, wrapped.LineEnd(text, i)}}
		s.end = nameEnd + len(strings.TrimRightFunc(text[nameEnd:s.end], unicode.IsSpace))
		value := strings.TrimLeft(text[s.start:s.end], " \t")
		if s.name == "queue" {
			if length := strings.Index(text[s.end:min(len(text), s.end+maxItems)], ")"); strings.Count(value, "(") > strings.Count(value, ")") && length >= 0 {
				s.end += length + 1
			}
			statements = append(statements, s)
		} else if strings.HasPrefix(value, "=") {
			s.start = s.end - len(value) + 1
			statements = append(statements, s)
		}
		i = s.end
	}
	return statements
}

const maxItems = 64 << 10 // bytes

// queueItems finds each item in "queue a,b in (x y)", so that their number stays.
func queueItems(text string, whole span, isPrivate func(string) bool) (items []span) {
	text = text[:whole.end]
	isGap := func(c byte) bool { return c <= ' ' || strings.IndexByte(",()>", c) >= 0 }
	isWanted, isListed := isPrivate("item"), false
	for start, end := 0, whole.start; end < len(text); {
		start = wrapped.Skip(text, end, isGap)
		end = wrapped.Skip(text, start, func(c byte) bool { return !isGap(c) })
		switch word := strings.ToLower(text[start:end]); {
		case !isListed:
			isWanted = isWanted || isPrivate(word)
			isListed = word == "in" || word == "from" && strings.HasPrefix(strings.TrimSpace(text[end:]), "(")
		case isWanted && unlessPublic(text, span{start, end}).end > 0:
			items = append(items, span{start, end})
		}
	}
	return items
}
