package parser

import "strings"

// An object that nests deeper than this is no event, and is read as plain text.
const maxNesting = 32

// structuredEvent gathers the lines of one XML or JSON object.
type structuredEvent struct {
	opener   byte // '<' or '{', or 0 when none is open
	lines    []numberedLine
	size     int
	depth    int
	deepest  int
	inString bool
}

type numberedLine struct {
	text   string
	number int
}

func (s *structuredEvent) isOpen() bool { return s.opener != 0 }
func (s *structuredEvent) isJSON() bool { return s.opener == '{' }

func beginsJSONEvent(line string) bool {
	text := strings.TrimSpace(line)
	return text == "{" || text == "[{" || (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[{")) &&
		(strings.Contains(text, `"EventTypeNumber"`) || strings.Contains(text, `"ClusterId"`))
}

// structuredLine takes a line that begins or continues an XML or JSON object.
func (p *parser) structuredLine(line, text string) bool {
	s := &p.structured
	if text[0] != '<' && text[0] != '{' && text[0] != '[' && !s.isOpen() {
		return false
	}
	beginsXML := strings.HasPrefix(text, "<c>") || strings.HasPrefix(text, "<a n=") && !s.isOpen()
	if s.isJSON() && text == "{" && line[0] == '{' && !strings.HasSuffix(trimRight(p.previous), ":") || s.opener == '<' && text == "<c>" && !strings.HasSuffix(trimRight(p.previous), `">`) {
		p.endStructured() // the last one was cut short
	}
	if !s.isOpen() {
		if !beginsXML && !beginsJSONEvent(text) || p.record.isOpen(Daemon) && p.blanks == 0 {
			return false
		}
		p.record.flush()
		p.record.endAd()
		if s.opener = '{'; beginsXML {
			s.opener = '<'
		}
	}
	if len(s.lines) > 0 && p.width == p.hardWrap {
		s.lines[len(s.lines)-1].text = p.previous + trimRight(line)
		text = ""
	}
	s.lines = append(s.lines, numberedLine{text, p.number})
	s.measure(strings.TrimSpace(line))
	if s.size += len(line); s.depth <= 0 && (s.isJSON() || strings.HasSuffix(trimRight(line), "</c>")) || s.size > MaxLine {
		p.endStructured()
	}
	return true
}

func (s *structuredEvent) measure(text string) {
	if !s.isJSON() {
		s.depth += strings.Count(text, "<c>") - strings.Count(text, "</c>")
		return
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			s.inString = !s.inString
		case s.inString:
		case c == '{' || c == '[':
			s.depth++
			s.deepest = max(s.deepest, s.depth)
		case c == '}' || c == ']':
			s.depth--
		}
	}
}

// shield keeps the repair of a line from what is its decoder's to undo: XML's
// entities, and curly quotes that would end a JSON string if they were straightened.
func (s *structuredEvent) shield(line string, found damage) (string, damage) {
	switch {
	case found&entities != 0 && (strings.Contains(line, "<a n=") || s.opener == '<' && !strings.Contains(line, "&lt;/") && !strings.Contains(line, "&lt;a ") && !strings.Contains(line, "&lt;c&gt;")):
		found &^= entities
	case found&oddCharacters != 0 && (s.isJSON() || beginsJSONEvent(line)) && strings.Contains(line, `"`):
		line = escapeCurlyQuotes.Replace(line)
	}
	return line, found
}

var escapeCurlyQuotes = strings.NewReplacer("“", `\u201c`, "”", `\u201d`, "„", `\u201e`, "″", `\u2033`)

// endStructured emits each gathered object as an event. If it is none, as with
// condor_q -json, its members are read as attributes or text.
func (p *parser) endStructured() {
	s := p.structured
	if !s.isOpen() {
		return
	}
	p.structured = structuredEvent{}
	objects := decodeObjects(s.lines, s.isJSON(), s.deepest > maxNesting)
	for i, members := range objects {
		if event, ok := eventOf(members); ok {
			first, last := members[0].line, members[len(members)-1].endLine
			if i == 0 {
				first = s.lines[0].number
			}
			if i == len(objects)-1 {
				last = s.lines[len(s.lines)-1].number
			}
			p.record.begin(&event, first)
			p.record.open.EndLine = last
		} else {
			p.attributes(members)
		}
		p.record.flush()
		p.record.endAd()
	}
}

// eventOf takes the outermost member of each name, and keeps what could not be decoded as text.
func eventOf(members []member) (Record, bool) {
	attributes, undecoded := make(map[string]string, len(members)), ""
	for _, m := range members {
		if _, seen := attributes[m.name]; m.name == "" {
			undecoded += "\n" + m.value
		} else if !seen || !m.nested {
			attributes[m.name] = m.value
		}
	}
	event, ok := eventFromAttributes(attributes)
	event.Text += undecoded
	return event, ok
}

func (p *parser) attributes(members []member) {
	for _, m := range members {
		record := Record{Text: repairedLines(m.String())}
		if name, _, ok := parseAttribute(record.Text); ok {
			record.Kind, record.Name = Ad, name
		} else if m.name == "" && p.record.isOpen(Text) {
			p.record.extend(string(Wrap), record.Text, m.line)
			continue
		}
		p.record.begin(&record, m.line)
		p.record.open.EndLine = m.endLine
	}
}
