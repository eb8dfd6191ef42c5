package classad

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The limits keep the parser's recursion within a browser's stack. A pool's longest policies are a tenth of them.
const (
	maxBytes   = 64 << 10
	maxTokens  = 8000
	maxNesting = 100
)

// ErrTooLarge refuses an expression for its length or nesting. It may well be valid.
var ErrTooLarge = fmt.Errorf("the expression is longer than %d bytes or %d tokens, or nested more than %d deep", maxBytes, maxTokens, maxNesting)

// A SyntaxError tells where a text stops being an expression.
type SyntaxError struct {
	Offset int    // in bytes
	Token  string // what stands there; empty if the text ends too soon
}

func (e *SyntaxError) Error() string {
	if e.Token == "" {
		return "the expression ends too soon"
	}
	return fmt.Sprintf("unexpected %q at byte %d", e.Token, e.Offset)
}

// The grammar leaves binary operators in a flat row, which tree.go orders by precedence.
type (
	expression struct {
		First *unary      `parser:"@@"`
		Rest  []*binary   `parser:"@@*"`
		Then  *expression `parser:"( '?' @@?"`
		Else  *expression `parser:"  ':' @@ )?"`
	}
	binary struct {
		Op      string `parser:"@( Binary | '+' | '-' )"`
		Operand *unary `parser:"@@"`
	}
	unary struct {
		Tokens   []lexer.Token
		Operands []*signed `parser:"@@ ( '?:' @@ )*"`
	}
	signed struct {
		Tokens  []lexer.Token
		Signs   []string `parser:"@( '+' | '-' | '!' | '~' )*"`
		Operand *postfix `parser:"@@"`
	}
	postfix struct {
		Tokens    []lexer.Token
		Primary   *primary    `parser:"@@"`
		Selectors []*selector `parser:"@@*"`
	}
	selector struct {
		Tokens []lexer.Token
		Name   string      `parser:"  '.' @Name"`
		Index  *expression `parser:"| '[' @@ ']'"`
	}
	primary struct {
		Tokens  []lexer.Token
		Number  string      `parser:"  @Number"`
		Strings []string    `parser:"| @String+"`
		Keyword string      `parser:"| @Keyword"`
		Named   *named      `parser:"| @@"`
		Group   *expression `parser:"| '(' @@ ')'"`
		List    *list       `parser:"| @@"`
		Ad      *record     `parser:"| @@"`
	}
	named struct {
		Name   string        `parser:"'.'? @Name"`
		IsCall bool          `parser:"( @'('"`
		Args   []*expression `parser:"  ( @@ ( ( ',' | ';' ) @@ )* )? ')' )?"`
	}
	list struct {
		Items []*expression `parser:"'{' ( @@ ( ',' @@? )* )? '}'"`
	}
	record struct {
		Fields []*field `parser:"'[' @@? ( ';' @@? )* ']'"`
	}
	field struct {
		Name  string      `parser:"@Name '='"`
		Value *expression `parser:"@@"`
	}
)

func newLexer(stringSyntax string) *lexer.StatefulDefinition {
	return lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `\s+|//[^\n]*|/\*(?s:.*?)\*/`},
		{Name: "Number", Pattern: `(?:\d*\.\d+|\d+)(?:[eE][-+]?\d+)?`},
		{Name: "String", Pattern: stringSyntax},
		{Name: "Keyword", Pattern: `(?i:true|false|undefined|error)\b`},
		{Name: "Binary", Pattern: `\|\||&&|=[?!]=|[=!<>]=|<<|>>>?|[|^&<>*/%]|(?i:isnt|is)\b`},
		{Name: "Name", Pattern: `[A-Za-z_]\w*|'(?:\\.|[^'\\])*'`},
		{Name: "Mark", Pattern: `\?:|(?s:.)`},
	})
}

var (
	newSyntax = sync.OnceValue(func() *lexer.StatefulDefinition { return newLexer(`"(?s:\\.|[^"\\])*"`) })
	oldSyntax = sync.OnceValue(func() *lexer.StatefulDefinition { return newLexer(`"(?:\\"|[^"])*"`) })
	grammar   = sync.OnceValue(func() *participle.Parser[expression] {
		// One token decides every choice, so the parser never backs up and an error is reported where it is.
		return participle.MustBuild[expression](participle.Lexer(newSyntax()), participle.UseLookahead(0))
	})
)

// Parse reads an expression in the syntax of the ClassAd library, in which a backslash in a string begins an escape.
// The error is a *SyntaxError or ErrTooLarge.
func Parse(text string) (*Expr, error) {
	return parse(newSyntax(), builder{text, unescape})
}

// ParseOld is Parse for the "old" syntax of submit descriptions, configuration and the tools' output, in which a backslash
// stands for itself unless a quote follows it.
func ParseOld(text string) (*Expr, error) {
	return parse(oldSyntax(), builder{text, strings.NewReplacer(`\"`, `"`).Replace})
}

func parse(syntax *lexer.StatefulDefinition, b builder) (*Expr, error) {
	if len(b.text) > maxBytes {
		return nil, ErrTooLarge
	}
	stream, err := syntax.LexString("", b.text)
	if err != nil {
		return nil, err
	}
	tokens, err := lexer.Upgrade(stream)
	if err != nil {
		return nil, err
	}
	if tooLarge(*tokens) {
		return nil, ErrTooLarge
	}
	parsed, err := grammar().ParseFromLexer(tokens)
	if err != nil {
		at := *tokens.Peek()
		if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
			at = unexpected.Unexpected
		}
		return nil, &SyntaxError{Offset: at.Pos.Offset, Token: at.Value}
	}
	return b.expression(parsed), nil
}

// tooLarge reads its own copy of the tokens. A choice nests like a bracket, until the bracket around it closes.
func tooLarge(tokens lexer.PeekingLexer) bool {
	var opened []int
	depth := 0
	for count := 0; !tokens.Peek().EOF(); count++ {
		switch tokens.Next().Value {
		case "(", "[", "{":
			opened = append(opened, depth)
			depth++
		case "?":
			depth++
		case ")", "]", "}":
			if last := len(opened) - 1; last >= 0 {
				depth, opened = opened[last], opened[:last]
			}
		}
		if depth > maxNesting || count >= maxTokens {
			return true
		}
	}
	return false
}
