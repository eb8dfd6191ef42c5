// Package shape runs a participle grammar once per distinct sequence of token
// kinds. participle needs tens of microseconds for a parse, but a log of a
// million lines has only a few dozen such shapes.
//
// A grammar captures lexer.Token values, which say where in the sequence a
// token stood. The caller reads the text at that place in its own Tokens.
package shape

import (
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Kind classifies a token. Punctuation is its own byte, and a grammar names it
// as a literal. Named kinds begin at FirstNamed.
type Kind = byte

// FirstNamed is the lowest kind that is not punctuation.
const FirstNamed Kind = 128

// maxShapes bounds the memo against input in which every line differs.
const maxShapes = 1 << 13

// Tokens is a lexed text. Reuse one to avoid allocation.
type Tokens struct {
	text  string
	kinds []Kind
	ends  []int32
}

// Reset starts on a new text.
func (t *Tokens) Reset(text string) {
	t.text = text
	t.kinds = t.kinds[:0]
	t.ends = t.ends[:0]
}

// Add appends the token that reaches from the previous one to end.
func (t *Tokens) Add(kind Kind, end int) {
	t.kinds = append(t.kinds, kind)
	t.ends = append(t.ends, int32(end))
}

// Len is the number of tokens.
func (t *Tokens) Len() int { return len(t.kinds) }

// Start is the offset in the text of the token at a grammar's position.
func (t *Tokens) Start(at lexer.Position) int {
	if at.Offset == 0 {
		return 0
	}
	return int(t.ends[at.Offset-1])
}

// Text is what a captured token stands for, or "" if none was captured.
func (t *Tokens) Text(captured *lexer.Token) string {
	if captured.Type == 0 {
		return ""
	}
	return t.text[t.Start(captured.Pos):t.ends[captured.Pos.Offset]]
}

// Grammar parses the start of a token sequence into a G. It is safe for
// concurrent use, and is built when first used.
type Grammar[G any] struct {
	parser func() *participle.Parser[root]
	mu     sync.RWMutex
	known  map[string]*G
}

// New declares a grammar over the named kinds.
func New[G any](names map[string]Kind) *Grammar[G] {
	return &Grammar[G]{
		known:  map[string]*G{},
		parser: lazyParser(new(G), names),
	}
}

// root stands for any grammar's root, so that the WebAssembly holds one copy of participle's generic code.
type root any

func lazyParser(grammar root, names map[string]Kind) func() *participle.Parser[root] {
	return sync.OnceValue(func() *participle.Parser[root] {
		return participle.MustBuild[root](participle.Union(grammar), participle.Lexer(definition(names)), participle.UseLookahead(participle.MaxLookahead))
	})
}

// Parse returns the shared, read-only result for the tokens' shape, or nil if
// the grammar rejects it.
func (g *Grammar[G]) Parse(tokens *Tokens) *G {
	g.mu.RLock()
	result, ok := g.known[string(tokens.kinds)]
	g.mu.RUnlock()
	if ok {
		return result
	}
	result, _ = g.ParseAfresh(tokens)
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.known) >= maxShapes {
		clear(g.known)
	}
	g.known[string(tokens.kinds)] = result
	return result
}

// ParseAfresh runs the grammar without the memo. Its error is a
// participle.Error whose position Tokens.Start understands.
func (g *Grammar[G]) ParseAfresh(tokens *Tokens) (*G, error) {
	result, err := g.parser().ParseBytes("", tokens.kinds, participle.AllowTrailing(true))
	if err != nil {
		return nil, err
	}
	return (*result).(*G), nil
}

// definition lexes a shape: each byte is one token.
type definition map[string]Kind

func (d definition) Symbols() map[string]lexer.TokenType {
	symbols := map[string]lexer.TokenType{"EOF": lexer.EOF}
	for name, kind := range d {
		symbols[name] = lexer.TokenType(kind)
	}
	return symbols
}

func (d definition) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	kinds, err := io.ReadAll(r)
	return &kindLexer{kinds: kinds}, err
}

type kindLexer struct {
	kinds []Kind
	next  int
}

func (l *kindLexer) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: l.next}
	if l.next == len(l.kinds) {
		return lexer.EOFToken(at), nil
	}
	kind := l.kinds[l.next]
	l.next++
	return lexer.Token{Type: lexer.TokenType(kind), Value: string(rune(kind)), Pos: at}, nil
}
