package pattern

import "strings"

// wrap is parser.Wrap: a break that may or may not have been meant.
const wrap = '\v'

// Backtracking is cut off after this many steps per byte, so that matching
// takes linear time whatever the text.
const stepsPerByte = 12

// Span is where a field stands in the text. It is empty if the field is absent.
type Span struct{ Start, End int }

// Matcher holds the working memory for matching. The zero value is ready.
type Matcher struct {
	// Spelled gathers the offsets at which a digit was compared with one that a
	// pattern spells out. No result depends on the value of any other digit.
	Spelled []int

	program []instruction
	text    string
	spans   []Span
	end     int
	steps   int
}

// Find looks for the pattern in text from an offset on. It returns where the
// match ends and one Span for each of the pattern's Fields, valid until the
// next call.
func (m *Matcher) Find(p *Pattern, text string, from int) (spans []Span, end int, ok bool) {
	m.program, m.text, m.steps = p.program, text, stepsPerByte*len(text)+256
	m.spans = append(m.spans[:0], make([]Span, len(p.fields))...)
	first := &p.program[0]
	for at := from; at < len(text) && m.steps > 0; at++ {
		switch {
		case first.op == opLiteral && !isDigit(first.literal[0]):
			found := strings.IndexByte(text[at:], first.literal[0])
			if found < 0 {
				return nil, 0, false
			}
			at += found
		case first.op == opLineStart && at > 0 && !isBreak(text[at-1]), text[at] <= ' ':
			continue
		case first.op == opField && (first.typ == Word || first.typ >= Text) && at > from && text[at-1] > ' ':
			continue
		}
		if m.run(0, at) {
			return m.spans, m.end, true
		}
	}
	return nil, 0, false
}

func (m *Matcher) run(pc, at int) bool {
	text := m.text
	for ; m.steps > 0; pc++ {
		m.steps--
		switch in := &m.program[pc]; in.op {
		case opLiteral:
			if at = m.skipSpace(at); in.spaced && midWord(text, at) {
				return false
			}
			if at = m.literal(in.literal, at); at < 0 {
				return false
			}
		case opField:
			if at = m.skipSpace(at); in.spaced && midWord(text, at) {
				return false
			}
			return m.field(pc, at)
		case opLineStart:
			if at > 0 && !isBreak(text[at-1]) && (at == len(text) || !isBreak(text[at])) {
				return false
			}
		case opLineEnd:
			for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
				at++
			}
			if at < len(text) && !isBreak(text[at]) {
				return false
			}
		case opSplit:
			if m.run(pc+1, at) {
				return true
			}
			pc = in.target - 1
		case opJump:
			pc = in.target - 1
		case opOpen:
			m.spans[in.field].Start = m.skipSpace(at)
		case opClose:
			return m.capture(pc, m.spans[in.field].Start, at)
		case opAccept:
			m.end = at
			return !midWord(text, at)
		}
	}
	return false
}

// literal returns the offset after the literal, or -1.
func (m *Matcher) literal(literal string, at int) int {
	text := m.text
	for i := 0; i < len(literal); at++ {
		if at == len(text) {
			return -1
		}
		if isDigit(literal[i]) && isDigit(text[at]) {
			m.Spelled = append(m.Spelled, at)
		}
		switch {
		case text[at] == literal[i]:
			i++
		case text[at] > ' ':
			return -1
		default:
			m.steps--
		}
	}
	return at
}

func (m *Matcher) field(pc, start int) bool {
	in, text := &m.program[pc], m.text
	switch in.typ {
	case Word:
		end := m.span(start, func(c byte) bool { return c > ' ' })
		for ; end > start && m.steps > 0; end-- {
			if m.capture(pc, start, end) {
				return true
			}
		}
		return false
	case Text, skip:
		return m.anyText(pc, start)
	case Addr:
		if !strings.HasPrefix(text[start:], "<") {
			return false
		}
		end := m.span(start, func(c byte) bool { return c != '>' && c != ' ' && c != '\n' })
		return end < len(text) && text[end] == '>' && m.capture(pc, start, end+1)
	}
	end := m.number(start, in.typ)
	return end > start && (start == 0 || !isDigit(text[start-1])) && m.capture(pc, start, end)
}

// anyText takes as little as lets the rest match. Where the rest may be empty,
// it first looks for a longer match, then takes the line.
func (m *Matcher) anyText(pc, start int) bool {
	in, text := &m.program[pc], m.text
	limit := len(text)
	if in.last {
		limit = m.span(start, func(c byte) bool { return c != '\n' })
	}
	end := start
	if in.typ == Text {
		end++
	}
	next := &m.program[pc+1]
	for ; end <= limit && m.steps > 0 && next.op != opAccept; end++ {
		if next.op == opLiteral && (end == len(text) || !mayBe(text[end], next.literal[0])) {
			m.steps--
			continue
		}
		if m.capture(pc, start, end) && (!in.last || m.end > end) {
			return true
		}
	}
	if in.last && in.field >= 0 {
		m.spans[in.field] = Span{}
	}
	return in.last && (limit > start || in.typ == skip) && m.capture(pc, start, limit)
}

// number returns the end of the Int, Number or Job at start, or start.
func (m *Matcher) number(start int, typ Type) int {
	text, digit, at := m.text, isDigit, start
	if typ == Job {
		digit = func(c byte) bool { return isDigit(c) || c|0x20 == 'x' }
	} else if strings.HasPrefix(text[at:], "-") {
		at++
	}
	end := m.span(at, digit)
	if end == at {
		return start
	}
	if typ != Int && strings.HasPrefix(text[end:], ".") {
		if fraction := m.span(end+1, digit); fraction > end+1 {
			return fraction
		}
	}
	if typ == Job {
		return start
	}
	return end
}

// capture records a field and matches the rest, or undoes the record.
func (m *Matcher) capture(pc, start, end int) bool {
	field := m.program[pc].field
	if field < 0 {
		return m.run(pc+1, end)
	}
	m.spans[field] = Span{start, end}
	if m.run(pc+1, end) {
		return true
	}
	m.spans[field].End = 0
	return false
}

func (m *Matcher) skipSpace(at int) int {
	for at < len(m.text) && m.text[at] <= ' ' {
		at++
		m.steps--
	}
	return at
}

func (m *Matcher) span(start int, takes func(byte) bool) int {
	end := start
	for end < len(m.text) && takes(m.text[end]) {
		end++
	}
	m.steps -= (end - start) / 4
	return end
}

func isDigit(c byte) bool { return c-'0' <= 9 }
func isBreak(c byte) bool { return c == '\n' || c == wrap }

// mayBe leaves it to literal to tell one digit from another.
func mayBe(a, b byte) bool { return a == b || isDigit(a) && isDigit(b) }

func midWord(text string, at int) bool {
	isWord := func(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 26 }
	return at > 0 && at < len(text) && isWord(text[at-1]) && isWord(text[at])
}
