package rules

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/condorwhy/condorwhy/internal/shape"
)

const (
	kindWords shape.Kind = kindEnd + 1 + iota
	kindSlot
)

var templateGrammar = shape.New[templateSyntax](map[string]shape.Kind{"Words": kindWords, "Slot": kindSlot, "End": kindEnd})

// templateSyntax is text with {slots} and [optional clauses].
type templateSyntax struct {
	Clauses []clauseSyntax `parser:"@@* End"`
}

type clauseSyntax struct {
	Optional []pieceSyntax `parser:"  '[' @@+ ']'"`
	Piece    *pieceSyntax  `parser:"| @@"`
}

type pieceSyntax struct {
	Token lexer.Token `parser:"@(Words | Slot)"`
}

// Template is a sentence or a command with places for a log's values.
type Template []clause

type clause struct {
	optional bool
	pieces   []piece
}

type piece struct {
	words string
	slot  *Slot
}

// Slot is one {name/other:filter|default} of a template.
type Slot struct {
	Fields     []string // the first that has a value is used
	Filter     string
	fallback   string
	hasDefault bool
}

// HasDefault says whether the slot can do without a value.
func (s *Slot) HasDefault() bool { return s.hasDefault }

var templateEscapes = strings.NewReplacer(`\{`, "{", `\}`, "}", `\[`, "[", `\]`, "]")

// ParseTemplate reads a template.
func ParseTemplate(source string) (Template, error) {
	var tokens shape.Tokens
	lexTemplate(source, &tokens)
	parsed, err := parseWith(templateGrammar, source, &tokens)
	if err != nil {
		return nil, err
	}
	var template Template
	for _, syntax := range parsed.Clauses {
		pieces := syntax.Optional
		if syntax.Piece != nil {
			pieces = []pieceSyntax{*syntax.Piece}
		}
		c := clause{optional: syntax.Piece == nil}
		for i := range pieces {
			text := tokens.Text(&pieces[i].Token)
			if shape.Kind(pieces[i].Token.Type) == kindWords {
				c.pieces = append(c.pieces, piece{words: templateEscapes.Replace(text)})
				continue
			}
			value, fallback, hasDefault := strings.Cut(text[1:len(text)-1], "|")
			names, filter, _ := strings.Cut(value, ":")
			c.pieces = append(c.pieces, piece{slot: &Slot{strings.Split(names, "/"), filter, fallback, hasDefault}})
		}
		template = append(template, c)
	}
	return template, nil
}

func lexTemplate(source string, tokens *shape.Tokens) {
	tokens.Reset(source)
	for i := 0; i < len(source); {
		kind, end := source[i], i+1
		if closing := strings.IndexByte(source[i:], '}'); kind == '{' && closing > 1 {
			kind, end = kindSlot, i+closing+1
		} else if !strings.ContainsRune("{}[]", rune(kind)) {
			for kind, end = kindWords, i; end < len(source) && !strings.ContainsRune("{}[]", rune(source[end])); end++ {
				if source[end] == '\\' && end+1 < len(source) {
					end++
				}
			}
		}
		tokens.Add(kind, end)
		i = end
	}
	tokens.Add(kindEnd, len(source))
}

// Slots lists the template's places.
func (t Template) Slots() []*Slot {
	var slots []*Slot
	for _, c := range t {
		for _, p := range c.pieces {
			if p.slot != nil {
				slots = append(slots, p.slot)
			}
		}
	}
	return slots
}

// Particulars lists the fields that may set one job's fault apart from another's:
// those that the sentence cannot do without, and any limit, request, file or user.
// What a job used is none, since no two use quite the same.
func (t Template) Particulars() []string {
	var fields []string
	for _, c := range t {
		for _, slot := range (Template{c}).Slots() {
			name := Unqualified(slot.Fields[0])
			kind := name[strings.LastIndexByte(name, '_')+1:]
			isNamed := slices.Contains([]string{"limit", "request", "file", "dir", "url", "user"}, kind)
			if isNamed || !c.optional && !isOfTheSetting(name) && !slices.Contains([]string{"peak", "used", "percent"}, kind) {
				fields = append(fields, name)
			}
		}
	}
	return fields
}

// Fill writes the template with at most maxOptional of its optional clauses.
// It drops an optional clause that lacks a value, and fails if any other does.
func (t Template) Fill(value func(*Slot) string, maxOptional int) (string, bool) {
	var text strings.Builder
	for _, c := range t {
		filled, ok := c.fill(value)
		switch {
		case !ok && !c.optional:
			return "", false
		case !c.optional:
			text.WriteString(filled)
		case ok && maxOptional > 0:
			text.WriteString(filled)
			maxOptional--
		}
	}
	return text.String(), true
}

func (c clause) fill(value func(*Slot) string) (string, bool) {
	var text strings.Builder
	for _, p := range c.pieces {
		words := p.words
		if p.slot != nil {
			if words = value(p.slot); words == "" && !p.slot.hasDefault {
				return "", false
			} else if words == "" {
				words = p.slot.fallback
			}
		}
		text.WriteString(words)
	}
	return text.String(), true
}
