package facts

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// packFacts writes a track's facts and readings, and returns their place.
func (v *vault) packFacts(t *Track) ref {
	place, line := v.begin(), &Line{}
	v.numbers(int64(len(t.Facts)))
	for _, fact := range t.Facts {
		if fact.Line == line {
			v.numbers(0)
		} else {
			v.numbers(1)
			v.packLine(fact.Line, line, t.Start)
			line = fact.Line
		}
		v.numbers(int64(fact.Message.Number), int64(fact.firstField), int64(len(fact.Fields)), int64(fact.Weight),
			int64(fact.Count), fact.Last-line.Time.Seconds, int64(fact.LastLine-line.Line))
	}
	v.numbers(int64(len(t.Readings)))
	for _, reading := range t.Readings {
		v.numbers(reading.Seconds-t.Start, int64(reading.Line-line.Line), int64(reading.MB))
	}
	return place
}

func (v *vault) unpackFacts(place ref, t *Track) {
	c, line := v.at(place), &Line{}
	t.Facts = make([]*Fact, c.int())
	for i := range t.Facts {
		if c.int() == 1 {
			line = v.unpackLine(&c, t.Source, line, t.Start)
		}
		fact := &Fact{Line: line, Message: t.Source.store.set.Messages[c.int()], firstField: c.int()}
		fact.Fields, fact.Weight, fact.Count = line.Fields[fact.firstField:][:c.int()], c.int(), c.int()
		fact.Last, fact.LastLine, t.Facts[i] = line.Time.Seconds+c.number(), line.Line+c.int(), fact
	}
	t.Readings = make([]Reading, c.int())
	for i := range t.Readings {
		t.Readings[i] = Reading{Source: t.Source, Seconds: t.Start + c.number(), Line: line.Line + c.int(), MB: c.int()}
	}
}

// packLine counts a line's numbers from those of the line before, so that they repeat from track to
// track and compress. A field is its name's number and, where it can be, its place in the text.
func (v *vault) packLine(l, before *Line, since int64) {
	v.numbers(int64(l.Line-before.Line), int64(l.Number-before.Number), l.Time.Seconds-since, int64(l.EndLine-l.Line), int64(l.Kind),
		int64(l.Event), int64(l.Time.Form), int64(l.lead.Number), int64(len(l.Fields)))
	v.text(l.Text)
	for _, field := range l.Fields {
		name := slices.Index(v.fieldNames, field.Name)
		if name < 0 {
			name, v.fieldNames = len(v.fieldNames), append(v.fieldNames, field.Name)
		}
		at := strings.Index(l.Text[l.headerSize:], field.Value)
		if v.numbers(int64(name)<<1 | bit(field.Numeric)); at < 0 {
			v.numbers(-1)
			v.text(field.Value)
		} else {
			v.numbers(int64(l.headerSize+at), int64(len(field.Value)))
		}
	}
}

func (v *vault) unpackLine(c *cursor, source *Source, before *Line, since int64) *Line {
	l := &Line{Source: source, Line: before.Line + c.int()}
	l.Number, l.Time.Seconds, l.EndLine = before.Number+c.int(), since+c.number(), l.Line+c.int()
	l.Kind, l.Event, l.Time.Form, l.lead = parser.Kind(c.int()), c.int(), parser.Form(c.int()), source.store.set.Messages[c.int()]
	l.Fields, l.Meaning, l.Text = make([]rules.Field, c.int()), l.lead.Means, c.text()
	for i := range l.Fields {
		name, at := c.int(), c.int()
		field := rules.Field{Name: v.fieldNames[name>>1], Numeric: name&1 == 1}
		if at < 0 {
			field.Value = c.text()
		} else {
			field.Value = l.Text[at:][:c.int()]
		}
		l.Fields[i] = field
	}
	return l
}
