package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// Macros holds the statements, as written, whose values reach nothing but a job's
// arguments and environment. One that is quoted alone would not show that.
// The zero value knows none.
type Macros struct{ private map[string]bool }

// A statement is a line of a submit description, with its value at text[start:end].
type statement struct {
	name string // in lower case
	from int    // where the name starts
	span
}

var (
	privateCommands = []string{"arguments", "args", "environment", "env", "shell"}
	publicCommands  = []string{"executable", "input", "output", "error", "log", "request_cpus", "request_memory", "request_disk"}
)

// Learn follows the macros in text. One that another command uses too is a
// file's name or an amount, on which a verdict may rest.
func (m *Macros) Learn(text string) {
	const maxDepth, maxStatements = 4, 5000
	if !strings.Contains(text, "$(") || len(m.private) > maxStatements {
		return
	}
	if m.private == nil {
		m.private = map[string]bool{}
	}
	statements := statementsIn(text)
	var private, public map[string]bool
	for range maxDepth {
		known := private
		private, public = map[string]bool{}, map[string]bool{}
		for _, s := range statements {
			uses := public
			if known[s.name] || slices.Contains(privateCommands, strings.TrimPrefix(s.name, "my.")) {
				uses = private
			}
			for _, use := range strings.Split(strings.ToLower(text[s.start:s.end]), "$(")[1:] {
				uses[use[:wrapped.Skip(use, 0, isName)]] = true
			}
		}
	}
	for _, s := range statements {
		names := []string{s.name}
		if s.name == "queue" {
			names = strings.FieldsFunc(strings.ToLower(text[s.start:itemsStart(text, s.span)])+" item", isBetweenItems)
		}
		for _, name := range names {
			if private[name] && !public[name] && !slices.Contains(publicCommands, name) {
				m.private[strings.Clone(text[s.from:s.end])] = true
			}
		}
	}
}

// WithoutValues empties those statements. Each item of a queue gets a mark, so that their number stays.
func (m *Macros) WithoutValues(text string) string {
	if len(m.private) == 0 {
		return text
	}
	var values []span
	for _, s := range statementsIn(text) {
		if !m.private[text[s.from:s.end]] {
			continue
		}
		parts := unquoted(text, s.start, s.end)
		if s.name == "queue" {
			parts = nil
			at := itemsStart(text, s.span)
			for _, item := range strings.FieldsFunc(text[at:s.end], isBetweenItems) {
				at += strings.Index(text[at:], item) + len(item)
				parts = append(parts, span{at - len(item), at})
			}
		}
		for _, part := range parts {
			if unlessPublic(text, part).end > 0 {
				values = append(values, part)
			}
		}
	}
	return without(text, values)
}

func statementsIn(text string) (statements []statement) {
	for i := 0; i < len(text); i++ {
		i = wrapped.Over(text, i, ">+ \t\r\n")
		start, end := wrapped.Skip(text, i, inServer), wrapped.LineEnd(text, i)
		name, line := strings.ToLower(text[i:start]), text[start:end]
		if sign := wrapped.Over(line, 0, " \t"); strings.HasPrefix(line[sign:], "=") {
			start += sign + 1
		} else if name != "queue" {
			i = end
			continue
		} else if strings.Count(line, "(") > strings.Count(line, ")") {
			end = wrapped.Until(text, end, ')')
		}
		statements = append(statements, statement{name, i, span{start, start + len(strings.TrimRight(text[start:end], " \t\r\n"))}})
		i = end
	}
	return statements
}

// itemsStart returns where the items are in "queue a,b from (x y)" and "queue a in x".
func itemsStart(text string, s span) int {
	line := text[s.start:s.end]
	if at := strings.Index(line, " in "); at >= 0 && at < wrapped.Until(line, 0, '(') {
		return s.start + at + len(" in ")
	}
	return s.start + wrapped.Until(line, 0, '(')
}

func isBetweenItems(r rune) bool { return r <= ' ' || strings.ContainsRune(",()>", r) }
