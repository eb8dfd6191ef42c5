package classad

import (
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// The binary operators, from the loosest to the tightest.
var precedence = [][]Op{
	{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!=", "=?=", "=!="}, {"<", "<=", ">", ">="}, {"<<", ">>", ">>>"}, {"+", "-"}, {"*", "/", "%"},
}

// A builder turns what the grammar read into an Expr.
type builder struct {
	text     string
	unescape func(string) string
}

// between returns the text from the first token of one run to the last of another.
func (b builder) between(first, last []lexer.Token) string {
	end := last[len(last)-1]
	return b.text[first[0].Pos.Offset : end.Pos.Offset+len(end.Value)]
}

func (b builder) expression(e *expression) *Expr {
	test := b.row(append([]*binary{{Operand: e.First}}, e.Rest...), 0)
	if e.Else == nil {
		return test
	}
	text := b.between(e.First.Tokens, e.last())
	if e.Then == nil {
		return &Expr{Op: "?:", Args: []*Expr{test, b.expression(e.Else)}, Text: text}
	}
	return &Expr{Op: Choice, Args: []*Expr{test, b.expression(e.Then), b.expression(e.Else)}, Text: text}
}

func (e *expression) last() []lexer.Token {
	switch {
	case e.Else != nil:
		return e.Else.last()
	case len(e.Rest) > 0:
		return e.Rest[len(e.Rest)-1].Operand.Tokens
	}
	return e.First.Tokens
}

func (o *binary) op() Op {
	switch strings.ToLower(o.Op) {
	case "is":
		return "=?="
	case "isnt":
		return "=!="
	}
	return Op(o.Op)
}

// row splits operands at the operators of one level of precedence. The first operand's operator belongs to the level above.
func (b builder) row(operands []*binary, level int) *Expr {
	if len(operands) == 1 {
		return b.unary(operands[0].Operand)
	}
	var left, joined *Expr
	start := 0
	for end := 1; end <= len(operands); end++ {
		if end < len(operands) && !slices.Contains(precedence[level], operands[end].op()) {
			continue
		}
		part := b.row(operands[start:end], level+1)
		if start == 0 {
			left = part
		} else {
			if op := operands[start].op(); joined == nil || joined.Op != op {
				joined = &Expr{Op: op, Args: []*Expr{left}}
			}
			joined.Args = append(joined.Args, part)
			joined.Text = b.between(operands[0].Operand.Tokens, operands[end-1].Operand.Tokens)
			left = joined
		}
		start = end
	}
	return left
}

// unary binds ?: more tightly than a sign in front of its first operand.
func (b builder) unary(u *unary) *Expr {
	first := u.Operands[0]
	e := b.postfix(first.Operand)
	if len(u.Operands) > 1 {
		e = &Expr{Op: "?:", Args: []*Expr{e}, Text: b.between(first.Operand.Tokens, u.Tokens)}
		for _, other := range u.Operands[1:] {
			e.Args = append(e.Args, b.sign(b.postfix(other.Operand), other.Signs, other.Tokens))
		}
	}
	return b.sign(e, first.Signs, u.Tokens)
}

func (b builder) sign(e *Expr, signs []string, tokens []lexer.Token) *Expr {
	for i, sign := range slices.Backward(signs) {
		e = &Expr{Op: Op(sign), Args: []*Expr{e}, Text: b.between(tokens[i:], tokens)}
	}
	return e
}

func (b builder) postfix(p *postfix) *Expr {
	e := b.primary(p.Primary)
	for _, s := range p.Selectors {
		text := b.between(p.Tokens, s.Tokens)
		scope := strings.ToUpper(e.Name)
		switch {
		case s.Index != nil:
			e = &Expr{Op: Subscript, Args: []*Expr{e, b.expression(s.Index)}, Text: text}
		case e.Op == Attribute && e.Scope == "" && (scope == "MY" || scope == "TARGET"):
			e = &Expr{Op: Attribute, Scope: scope, Name: name(s.Name), Text: text}
		default:
			e = &Expr{Op: Subscript, Args: []*Expr{e, Constant(StringValue(name(s.Name)))}, Text: text}
		}
	}
	return e
}

func (b builder) primary(p *primary) *Expr {
	e := &Expr{Op: Literal, Text: b.between(p.Tokens, p.Tokens)}
	switch {
	case p.Group != nil:
		return b.expression(p.Group)
	case p.Number != "":
		e.Value = number(p.Number)
	case p.Keyword != "":
		e.Value = keywords[strings.ToLower(p.Keyword)]
	case p.Strings != nil:
		var joined strings.Builder
		for _, quoted := range p.Strings {
			joined.WriteString(b.unescape(quoted[1 : len(quoted)-1]))
		}
		e.Value = StringValue(joined.String())
	case p.Named != nil && p.Named.IsCall:
		e.Op, e.Name, e.Args = Call, name(p.Named.Name), b.each(p.Named.Args)
	case p.Named != nil:
		e.Op, e.Name = Attribute, name(p.Named.Name)
	case p.List != nil:
		e.Op, e.Args = MakeList, b.each(p.List.Items)
	default:
		e.Op = MakeAd
		for _, f := range p.Ad.Fields {
			e.Args = append(e.Args, &Expr{Op: Define, Name: name(f.Name), Args: []*Expr{b.expression(f.Value)}})
		}
	}
	return e
}

func (b builder) each(expressions []*expression) []*Expr {
	built := make([]*Expr, len(expressions))
	for i, e := range expressions {
		built[i] = b.expression(e)
	}
	return built
}

var keywords = map[string]Value{"true": BoolValue(true), "false": BoolValue(false), "undefined": undefined, "error": failed}

// number is Unknown for an integer that is too large, since releases differ on those.
func number(text string) Value {
	if strings.ContainsAny(text, ".eE") {
		x, _ := strconv.ParseFloat(text, 64) // out of range is infinite, as in C
		return RealValue(x)
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return unknown
	}
	return IntValue(n)
}

func name(text string) string {
	if strings.HasPrefix(text, "'") {
		return unescape(text[1 : len(text)-1])
	}
	return text
}

// unescape reads C's escapes. A backslash that begins none stands for itself.
func unescape(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		plain.WriteString(before)
		if !found || after == "" {
			return plain.String()
		}
		if strings.ContainsRune(`'"?`, rune(after[0])) {
			plain.WriteByte(after[0])
			text = after[1:]
		} else if r, _, rest, err := strconv.UnquoteChar(text[len(before):], 0); err == nil && !strings.ContainsRune("xuU", rune(after[0])) {
			plain.WriteByte(byte(r))
			text = rest
		} else {
			plain.WriteByte('\\')
			text = after
		}
	}
}
