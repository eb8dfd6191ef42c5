package parser

import "strings"

// Some mail programs put a blank line after every line, also where they wrapped
// one. This file tells such a spacer from a blank line that ends a record.

// shortestWrapped is about the least that is left before a long path is wrapped.
const shortestWrapped = 5

// spacing follows a run of lines that each stand between blank ones.
type spacing struct {
	last     int  // the number of the last line that was not blank
	adjacent bool // the last line came straight after another
	proved   bool // a blank in this run stood where none is ever written
}

func (s *spacing) note(line int) {
	const gap = 2
	s.adjacent, s.proved = s.last > 0 && line < s.last+gap, s.proved && line == s.last+gap
	s.last = line
}

// isSpacer judges the blank line in hand, which is the first after p.previous.
func (p *parser) isSpacer() bool {
	const gaps = 4 // how far to look for proof
	s := &p.spacing
	if open := p.record.open; !p.record.started || s.adjacent && (open.Header == "" || open.Line != s.last) {
		return false
	}
	var run []string // the lines to come that a blank one follows
	seen := 0
	for line := range p.lines.peek(MaxLine) {
		line = trimRight(p.bare(line))
		if seen++; seen%2 == 0 && line != "" {
			run = run[:len(run)-1]
		}
		if (line == "") != (seen%2 == 0) || seen > 2*gaps {
			break
		}
		if line != "" {
			run = append(run, line)
		}
	}
	previous := trimRight(p.previous)
	for i, line := range run {
		joins, proves := p.bridges(previous, line)
		if i == 0 && !joins {
			return false
		}
		if s.proved = s.proved || proves; s.proved {
			return true
		}
		previous = line
	}
	return false
}

// bridges says whether two lines could be of one record, and whether they must be.
func (p *parser) bridges(previous, line string) (joins, proves bool) {
	text, before := strings.TrimLeft(line, " \t"), strings.TrimLeft(previous, " \t")
	var header Record
	if p.scanner.scan(text, &header) && header.Text != "" || isRule(text) || isHeading(text) || isCommand(text) || strings.HasSuffix(text, "?") || strings.HasPrefix(text, "====") {
		return false, text == "..."
	}
	_, stack := ParseStackCode(text)
	_, _, isAttribute := parseAttribute(text)
	_, _, wasAttribute := parseAttribute(before)
	indented := len(line)-len(text) > len(previous)-len(before)
	if stack || isAttribute && wasAttribute || indented && p.record.isOpen(Event) {
		return true, true
	}
	if indented { // as tools set off a block
		return strings.HasSuffix(before, ":") && strings.Contains(strings.ToLower(before), "error"), isAttribute && strings.HasPrefix(before, "ERROR")
	}
	wrapped := looksWrapped(previous, text) && (len(previous) <= terminalWidth || !strings.Contains(before, " ")) && len(before) > shortestWrapped
	endsSentence := strings.HasSuffix(before, ".")
	word, _, _ := strings.Cut(text, " ")
	beginsSentence := isUpper(text[0]) && (len(word) == 1 || isLower(word[1]) && !strings.ContainsAny(word, ":/_"))
	return wrapped, wrapped && !beginsSentence && !beginsRow(text, len(text) < len(line)) && (!endsSentence || strings.HasSuffix(word, ":"))
}
