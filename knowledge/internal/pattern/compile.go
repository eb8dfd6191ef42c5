package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/internal/shape"
)

// Type is the kind of text that a field takes.
type Type uint8

// The types of field.
const (
	Word   Type = iota // no white space
	Int                // digits, perhaps signed
	Number             // perhaps with a fraction
	Job                // 12.0, or xx.x when masked
	Addr               // <...>
	Text               // anything, as little as will do; at the end, the rest of the line
	skip               // {*}: like Text, but it may be empty
)

var typeNames = map[string]Type{"word": Word, "int": Int, "number": Number, "job": Job, "addr": Addr, "text": Text}

// impliedTypes spares the commonest fields their annotation.
var impliedTypes = map[string]Type{
	"job": Job, "startd": Addr, "own_address": Addr, "errno": Int, "code": Int, "subcode": Int, "status": Int,
	"signal": Int, "pid": Int, "shadow_pid": Int, "starter_pid": Int, "own_pid": Int,
}

type operation uint8

const (
	opLiteral operation = iota
	opField
	opLineStart
	opLineEnd
	opSplit // try the next instruction, then the one at target
	opJump
	opOpen // a named choice begins
	opClose
	opAccept
)

type instruction struct {
	op      operation
	typ     Type
	spaced  bool   // the pattern has a space before it, so it cannot begin mid-word
	last    bool   // nothing that takes text follows
	literal string // without white space
	field   int    // index into Pattern.fields, or -1
	target  int
}

// Pattern is a compiled pattern.
type Pattern struct {
	program []instruction
	fields  []Field
	anchors anchors
	marks   uint64 // of its obligatory text
	weight  int
}

// Field declares a named capture.
type Field struct {
	Name string
	Type Type
}

// Fields lists what the pattern captures.
func (p *Pattern) Fields() []Field { return p.fields }

// Weight is the length of the pattern's obligatory text: a measure of how
// specific it is.
func (p *Pattern) Weight() int { return p.weight }

// AtLineStart says whether the pattern begins with ^.
func (p *Pattern) AtLineStart() bool { return p.program[0].op == opLineStart }

// IsRow says whether the pattern is for the rows of a table: it begins with ^
// and has no fixed letters, so an Index passes it over.
func (p *Pattern) IsRow() bool { return p.AtLineStart() && p.anchors.strength() < shortestAnchor }

// Compile reads a pattern.
func Compile(source string) (*Pattern, error) {
	c := compiler{spaced: true}
	c.program = make([]instruction, 0, 2+3*strings.Count(source, "{")+3*strings.Count(source, "|"))
	source = strings.TrimSpace(source)
	for at := 0; at == 0 || at < len(source); {
		parsed, end, err := parsePart(source, at, &c.tokens)
		if err == nil {
			err = c.part(parsed, true)
		}
		if err != nil {
			return nil, err
		}
		at = end
	}
	c.emit(instruction{op: opAccept})
	if c.anchors = findAnchors(c.program); c.anchors.strength() < shortestAnchor && !c.IsRow() {
		return nil, errors.New("it needs a few fixed letters to be found by")
	}
	for i := range c.program {
		c.program[i].last = c.mayEndAt(i + 1)
	}
	return &c.Pattern, nil
}

type compiler struct {
	Pattern
	tokens shape.Tokens
	spaced bool
}

func (c *compiler) emit(in instruction) int {
	c.program = append(c.program, in)
	return len(c.program) - 1
}

func (c *compiler) part(p *part, obligatory bool) error {
	switch text := c.tokens.Text(&p.Atom); {
	case p.Group != nil:
		return c.group(p.Group)
	case shape.Kind(p.Atom.Type) == kindField:
		return c.field(text[1 : len(text)-1])
	case shape.Kind(p.Atom.Type) == kindText:
		c.literal(text, obligatory)
	case text == "^":
		c.emit(instruction{op: opLineStart})
	default:
		c.emit(instruction{op: opLineEnd})
	}
	return nil
}

func (c *compiler) literal(text string, obligatory bool) {
	squeezed := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if isEscape(text, i) {
			i++
		}
		if text[i] > ' ' {
			squeezed = append(squeezed, text[i])
		}
	}
	if len(squeezed) > 0 {
		c.emit(instruction{op: opLiteral, literal: string(squeezed), spaced: c.spaced || text[0] <= ' '})
	}
	c.spaced = text[len(text)-1] <= ' '
	if obligatory {
		c.weight += len(squeezed)
		for _, b := range squeezed {
			c.marks |= markOf[b]
		}
	}
}

func (c *compiler) field(declaration string) error {
	name, typeName, typed := strings.Cut(declaration, ":")
	typ, known := typeNames[typeName]
	switch {
	case declaration == "*":
		name, typ = "", skip
	case typed && !known || strings.Contains(name, "*"):
		return fmt.Errorf("{%s} has no type that is known: use word, int, number, job, addr or text", declaration)
	case !typed:
		typ = impliedTypes[name]
	}
	c.emit(instruction{op: opField, typ: typ, field: c.declare(name, typ), spaced: c.spaced})
	c.spaced = false
	return nil
}

func (c *compiler) declare(name string, typ Type) int {
	if name == "" {
		return -1
	}
	at := slices.IndexFunc(c.fields, func(f Field) bool { return f.Name == name })
	if at < 0 {
		at, c.fields = len(c.fields), append(c.fields, Field{name, typ})
	}
	return at
}

func (c *compiler) group(g *group) error {
	optional := shape.Kind(g.Opener.Type) == kindOptional
	field := c.declare(strings.Trim(c.tokens.Text(&g.Opener), "{?="), Text)
	if field >= 0 {
		c.emit(instruction{op: opOpen, field: field})
	}
	spaced := c.spaced
	var exits []int
	for i := range g.Choices {
		split := -1
		if optional || i < len(g.Choices)-1 {
			split = c.emit(instruction{op: opSplit})
		}
		c.spaced = spaced
		for j := range g.Choices[i].Parts {
			if err := c.part(&g.Choices[i].Parts[j], false); err != nil {
				return err
			}
		}
		if split >= 0 {
			exits = append(exits, c.emit(instruction{op: opJump}))
			c.program[split].target = len(c.program)
		}
	}
	for _, exit := range exits {
		c.program[exit].target = len(c.program)
	}
	if field >= 0 {
		c.emit(instruction{op: opClose, field: field})
	}
	c.spaced = c.spaced && spaced
	return nil
}

// mayEndAt says whether the match can be complete at pc without taking text.
func (c *compiler) mayEndAt(pc int) bool {
	for pc < len(c.program) {
		switch in := c.program[pc]; in.op {
		case opLiteral, opField, opLineStart, opLineEnd:
			return false
		case opJump, opSplit:
			pc = in.target
		default:
			pc++
		}
	}
	return true
}
