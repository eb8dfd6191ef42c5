package source

import (
	"regexp"
	"strings"
)

var (
	printers = regexp.MustCompile(`^(d?printf|fprintf|f?puts|perror|debug_(printf|dprintf|error)|EXCEPT|CLASSAD_EXCEPT|THROW_EX|` +
		`PyErr_(SetString|Format)|pushf?|push_(error|warning)|print_wrapped_text|vmprintf)$`)
	// These take names, descriptions, commands or expressions, and print none as a message.
	silent = regexp.MustCompile(`^(str(n?(case)?cmp|str)|[sf]scanf|r?find|starts_with|ends_with|compare|[Rr]egister_?[A-Z]\w*|def|` +
		`add_property|Parse\w+|Assign\w*|Insert\w*|param\w*|AppendArg|PRAGMA_REMIND|static_assert|sqlite3_\w+)$`)
	raisers   = regexp.MustCompile(`^(EXCEPT|CLASSAD_EXCEPT|THROW_EX|PyErr_(SetString|Format)|debug_error|abort)$`)
	exiters   = regexp.MustCompile(`^(_?exit|DC_Exit|my_exit|(print_?)?[uU]sage|ABORT_AND_RETURN|main_shutdown_rescue|StarterExit)$`)
	helpTexts = regexp.MustCompile(`(?i)(^|_|print|::)(usage|help)(_\w+)?$`)
	always    = regexp.MustCompile(`^(D_(ALWAYS|ERROR|FAILURE|STATUS)|DEBUG_(SILENT|QUIET|NORMAL|VERBOSE))$`)
	braces    = regexp.MustCompile(`\{(:[^{}]*)?\}`)
)

func scanC(text string) (messages []Message) {
	for _, b := range bodiesOf(lex(text, 1)) {
		if !helpTexts.MatchString(b.Name) {
			messages = append(messages, b.messages()...)
		}
	}
	return messages
}

// call is an open parenthesis.
type call struct {
	callee string
	at     int
	format bool // its format was seen, so further literals are values
}

func (b *body) messages() (messages []Message) {
	calls, joined := []call{{}}, map[int]bool{}
	for i, t := range b.tokens {
		within := &calls[len(calls)-1]
		switch {
		case t.is("(") && i > 0:
			calls = append(calls, call{callee: b.tokens[i-1].text, at: i})
		case t.is(")") && len(calls) > 1:
			calls = calls[:len(calls)-1]
			if within.callee == "ASSERT" {
				messages = append(messages, b.assertion(within.at, i)...)
			}
		case t.kind == literal && !joined[i] && !silent.MatchString(within.callee):
			pieces := b.piecesFrom(i, joined)
			like := Message{Function: b.Function, Exits: raisers.MatchString(within.callee) && !within.format || b.exitsAfter(i) && !within.format}
			if printers.MatchString(within.callee) && !within.format && !b.isSubsystem(within, i) && !b.writesFile(within) {
				like.Prints, like.Debug, within.format = true, b.isDebug(within, i), !b.at(i-1).is("?")
			}
			messages = append(messages, messagesOf(pieces, like)...)
		}
	}
	return messages
}

// at is the token at an index, or a semicolon outside the body.
func (b *body) at(i int) token {
	if i < 0 || i >= len(b.tokens) {
		return token{text: ";"}
	}
	return b.tokens[i]
}

// isSubsystem says whether a literal is the first argument of an error stack's push.
func (b *body) isSubsystem(c *call, i int) bool {
	return (c.callee == "push" || c.callee == "pushf") && i == c.at+1
}

func (b *body) writesFile(c *call) bool {
	return c.callee == "fprintf" && !b.at(c.at+1).is("stderr", "stdout", "out")
}

func (b *body) isDebug(c *call, format int) bool {
	level := b.at(c.at + 1).text
	for _, t := range b.tokens[c.at:format] {
		if t.is("D_VERBOSE", "D_FULLDEBUG") {
			return true
		}
	}
	return (strings.HasPrefix(level, "D_") || strings.HasPrefix(level, "DEBUG_")) && !always.MatchString(level)
}

// assertion is what ASSERT prints when its condition fails.
func (b *body) assertion(open, end int) []Message {
	var condition strings.Builder
	for _, t := range b.tokens[open+1 : end] {
		if t.kind == literal {
			condition.WriteString(`"` + t.text + `"`)
		} else {
			condition.WriteString(t.text)
		}
	}
	text := Assertion + "(" + strings.ReplaceAll(condition.String(), "%", "") + ")"
	return messagesOf([]piece{{text, b.tokens[open].line}}, Message{Function: b.Function, Prints: true, Exits: true})
}

// Assertion begins the message of every failed ASSERT.
const Assertion = "Assertion ERROR on "

// piecesFrom gathers the text that a literal begins: those beside it, and those
// joined to it by + or <<. Whatever stands between them is a value.
func (b *body) piecesFrom(start int, joined map[int]bool) (pieces []piece) {
	value := func(i int) {
		if last := len(pieces) - 1; last >= 0 && strings.HasSuffix(pieces[last].text, "%") {
			pieces[last].text += "d" // as in "%" PRIu64
		} else if last < 0 || pieces[last].text != "%s" {
			pieces = append(pieces, piece{"%s", b.tokens[i].line})
		}
	}
	before := b.at(start - 1)
	if before.is("+") || before.kind == name && isMacro(before.text) || before.is("<<") && !b.at(start-3).is(";", "{", "}", ")", "::") {
		value(start)
	}
	depth := 0
	for i := start; depth > 0 && i < len(b.tokens) || !b.at(i).is(";", ",", ")", "]", "}", "{", "?", ":", "="); i++ {
		switch t := b.tokens[i]; {
		case t.is("(", "["):
			depth++
		case t.is(")", "]"):
			depth--
		case depth == 0 && t.kind == literal:
			pieces, joined[i] = append(pieces, piece{braces.ReplaceAllString(t.text, "%s"), t.line}), true
		case depth == 0 && t.kind == name && !t.is("std", "endl"):
			value(i)
		}
	}
	return pieces
}

// maxStatements is how far an exit may stand from the message that announces it.
const maxStatements = 6

// exitsAfter says whether the statements that follow a token lead, with no
// branch between, to an exit whose status is not 0.
func (b *body) exitsAfter(i int) bool {
	for statements := 0; i < len(b.tokens) && statements <= maxStatements; i++ {
		t, argument := b.tokens[i], b.at(i+2)
		switch {
		case t.is(";"):
			statements++
		case t.is("{", "}", "if", "else", "for", "while", "switch", "case", "break", "continue", "goto"):
			return false
		case t.is("return"):
			return b.Name == "main" && b.at(i+1).is("1", "2", "-", "EXIT_FAILURE")
		case statements == 0 || t.kind != name || !b.at(i+1).is("("):
		case raisers.MatchString(t.text):
			return true
		case exiters.MatchString(t.text):
			return !argument.is("0", "EXIT_OKAY", "EXIT_SUCCESS", "STARTER_EXIT_NORMAL")
		}
	}
	return false
}
