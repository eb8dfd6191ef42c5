package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/condorwhy/condorwhy/internal/shape"
)

// The grammar of conditions. White space belongs to the token after it.
const (
	kindName    shape.Kind = shape.FirstNamed + iota // begins with a lower-case letter
	kindLiteral                                      // a number, a word in capitals, or quoted text
	kindOperator
	kindOr
	kindLink // and, then, after
	kindMood // not, maybe
	kindWithin
	kindTests // all that stands in the brackets after a name
	kindEnd
)

var (
	conditionKinds = map[string]shape.Kind{
		"Name": kindName, "Literal": kindLiteral, "Operator": kindOperator, "Or": kindOr,
		"Link": kindLink, "Mood": kindMood, "Within": kindWithin, "Tests": kindTests, "End": kindEnd,
	}
	keywords = map[string]shape.Kind{
		"or": kindOr, "and": kindLink, "then": kindLink, "after": kindLink, "not": kindMood, "maybe": kindMood, "within": kindWithin,
	}
	stepGrammar = shape.New[stepClause](conditionKinds)
	testGrammar = shape.New[testClause](conditionKinds)
)

// Steps make up a condition, and tests the "if" of a case or an atom's brackets.
// Each clause is parsed alone, since clauses have far fewer shapes than their sequences.
type stepClause struct {
	Step  stepSyntax  `parser:"@@"`
	Joint lexer.Token `parser:"(@(Or | Link) | End)"`
}

type testClause struct {
	Test testSyntax `parser:"@@"`
	More bool       `parser:"(@',' | End)"`
}

type stepSyntax struct {
	Mood   lexer.Token  `parser:"@Mood?"`
	Reach  lexer.Token  `parser:"(@Name ':')?"`
	Atoms  []atomSyntax `parser:"(@@ | '(' @@ (Or @@)* ')')"`
	Within lexer.Token  `parser:"(Within @Literal)?"`
}

type atomSyntax struct {
	ID    lexer.Token `parser:"@Name"`
	Tests lexer.Token `parser:"@Tests?"`
}

type testSyntax struct {
	Absent   bool            `parser:"@'!'?"`
	Field    lexer.Token     `parser:"@Name"`
	Operator lexer.Token     `parser:"(@Operator"`
	Values   []operandSyntax `parser:"(@@ | '[' @@ (',' @@)* ']'))?"`
}

type operandSyntax struct {
	Token lexer.Token `parser:"@(Name | Literal)"`
}

// lexClause reads through the first joint outside brackets, and returns the rest.
func lexClause(source string, tokens *shape.Tokens) (rest string) {
	tokens.Reset(source)
	depth := 0
	for kind, end := nextToken(source, 0); kind != kindEnd; {
		tokens.Add(kind, end)
		switch kind {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case kindOr, kindLink, ',':
			if depth == 0 {
				return source[end:]
			}
		}
		followsName := kind == kindName
		if kind, end = nextToken(source, end); kind == '(' && followsName {
			kind, end = lexTests(source, end)
		}
	}
	tokens.Add(kindEnd, len(source))
	return ""
}

func lexTests(source string, from int) (shape.Kind, int) {
	for at := from; ; {
		switch kind, end := nextToken(source, at); kind {
		case ')':
			return kindTests, end
		case kindEnd:
			return '(', from // which no grammar takes after a name
		default:
			at = end
		}
	}
}

func nextToken(source string, from int) (kind shape.Kind, end int) {
	span := func(i int, takes func(c byte) bool) int {
		for i < len(source) && takes(source[i]) {
			i++
		}
		return i
	}
	isWord := func(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' <= 9 || c == '_' || c == '-' || c == '.' }
	start := span(from, func(c byte) bool { return c <= ' ' })
	if start == len(source) {
		return kindEnd, start
	}
	switch c := source[start]; {
	case c == '"' || c == '\'':
		if end = span(start+1, func(next byte) bool { return next != c }); end < len(source) {
			return kindLiteral, end + 1
		}
		return c, end
	case isWord(c):
		end = span(start, isWord)
		if keyword, ok := keywords[source[start:end]]; ok {
			return keyword, end
		} else if c-'a' < 26 {
			return kindName, end
		}
		return kindLiteral, end
	}
	for _, operator := range []string{"!=", "!~", "<=", ">=", "=", "<", ">", "~"} {
		if strings.HasPrefix(source[start:], operator) {
			return kindOperator, start + len(operator)
		}
	}
	return source[start], start + 1
}

func parseWith[G any](grammar *shape.Grammar[G], source string, tokens *shape.Tokens) (*G, error) {
	if parsed := grammar.Parse(tokens); parsed != nil {
		return parsed, nil
	}
	_, err := grammar.ParseAfresh(tokens)
	var syntax participle.Error
	if errors.As(err, &syntax) {
		if rest := strings.TrimSpace(source[tokens.Start(syntax.Position()):]); rest != "" {
			return nil, fmt.Errorf("it cannot be read from %q on", rest)
		}
	}
	return nil, errors.New("it ends too soon")
}

// conditionReader turns the grammar's result into a Condition, keeping the
// first error.
type conditionReader struct {
	tokens shape.Tokens
	err    error
}

func parseCondition(source string) (Condition, error) {
	var r conditionReader
	var condition Condition
	for joint := "or"; joint != ""; {
		rest := lexClause(source, &r.tokens)
		clause, err := parseWith(stepGrammar, source, &r.tokens)
		if err != nil {
			return nil, err
		}
		if step := r.step(&clause.Step); joint == "or" {
			condition = append(condition, Chain{step})
		} else {
			step.Order = Order(slices.Index([]string{"and", "then", "after"}, joint))
			condition[len(condition)-1] = append(condition[len(condition)-1], step)
		}
		source, joint = rest, r.text(&clause.Joint)
	}
	return condition, r.err
}

func parseTests(source string) ([]Test, error) {
	var r conditionReader
	var tests []Test
	for more := true; more; {
		rest := lexClause(source, &r.tokens)
		clause, err := parseWith(testGrammar, source, &r.tokens)
		if err != nil {
			return nil, err
		}
		tests, source, more = append(tests, r.test(&clause.Test)), rest, clause.More
	}
	return tests, r.err
}

func (r *conditionReader) text(token *lexer.Token) string {
	return strings.TrimSpace(r.tokens.Text(token))
}

func (r *conditionReader) fail(format string, arguments ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, arguments...)
	}
}

func (r *conditionReader) step(syntax *stepSyntax) Step {
	mood := r.text(&syntax.Mood)
	step := Step{Not: mood == "not", Maybe: mood == "maybe", Within: NoWindow}
	if name := r.text(&syntax.Reach); name != "" {
		reach := slices.Index(reaches, name)
		if reach < 0 {
			r.fail("%q is no reach: use one of %s", name, strings.Join(reaches, ", "))
		}
		step.Reach = Reach(reach)
	}
	if text := r.text(&syntax.Within); text != "" {
		window, err := time.ParseDuration(text)
		if err != nil || window < 0 {
			r.fail("%q is no window: write 30s, 5m or 2h", text)
		}
		step.Within = int64(window / time.Second)
	}
	for i := range syntax.Atoms {
		atom := Atom{ID: r.text(&syntax.Atoms[i].ID)}
		if bracketed := r.text(&syntax.Atoms[i].Tests); bracketed != "" {
			tests, err := parseTests(bracketed[1 : len(bracketed)-1])
			atom.Tests, r.err = tests, cmp.Or(r.err, err)
		}
		step.Atoms = append(step.Atoms, atom)
	}
	return step
}

func (r *conditionReader) test(syntax *testSyntax) Test {
	test := Test{Field: r.text(&syntax.Field), Operator: r.text(&syntax.Operator)}
	for i := range syntax.Values {
		token := &syntax.Values[i].Token
		operand := Operand{Text: r.text(token), IsField: shape.Kind(token.Type) == kindName}
		if quote := operand.Text[0]; quote == '"' || quote == '\'' {
			operand.Text = operand.Text[1 : len(operand.Text)-1]
		}
		test.Values = append(test.Values, operand)
	}
	switch {
	case syntax.Absent && test.Operator != "":
		r.fail("!%s cannot be compared: it only says that the field is absent", test.Field)
	case syntax.Absent:
		test.Operator = "!"
	case strings.HasSuffix(test.Operator, "~"):
		test.search = newSearch(test.Values[0].Text)
	}
	return test
}
