package parser

import (
	"io"
	"strings"

	"github.com/condorwhy/condorwhy/internal/wordwise"
)

// Summary accounts for the lines of one input.
type Summary struct {
	Lines    int
	Cut      int // lines longer than MaxLine
	FirstCut int
	Dates    Dates
}

// Parse reads UTF-8 text with LF line ends and calls emit for each record, in
// order. The record is only valid during the call. Lines that are in no record
// are blank or mere separators. The error is the reader's; what came before it
// has been emitted.
func Parse(text io.Reader, emit func(*Record)) (Summary, error) {
	lines := lineReader{input: text}
	lines.fill()
	p := parser{record: assembler{emit: emit, open: &Record{}, spare: &Record{}}, hardWrap: hardWrapWidth(lines.block), prefix: commonPrefix(lines.block)}
	p.lines, p.record.calendar = &lines, &p.calendar
	for line, found, ok := lines.next(); ok; line, found, ok = lines.next() {
		p.number = lines.number
		p.physicalLine(line, found)
	}
	p.endStructured()
	p.record.flush()
	p.record.endAd()
	return Summary{Lines: lines.number, Cut: lines.cut, FirstCut: lines.cutFrom, Dates: p.calendar.Dates}, lines.failure()
}

// parser decides, line by line, where records begin and end.
type parser struct {
	lines      *lineReader
	scanner    headerScanner
	calendar   calendar
	spacing    spacing
	record     assembler
	structured structuredEvent
	prefix     prefix
	hardWrap   int

	number   int    // of the physical line
	previous string // the last line that was not blank, less its quoting
	quote    string // that quoting
	width    int    // of that line, with its trailing spaces
	indent   int    // of the open record's first line
	blanks   int    // since that line
}

func (p *parser) physicalLine(line string, found damage) {
	if mayHaveMarks(line) {
		line = withoutMarks(line)
	}
	if found != 0 {
		line = repair(p.structured.shield(line, found))
	}
	line = p.unquote(line)
	if found&backslashes != 0 && !p.structured.isJSON() && !beginsJSONEvent(line) {
		if holdsEscapedLines(line) {
			for _, inner := range unescapeLines(line) {
				p.line(unquote(inner))
			}
			return
		}
		line = unescaped(line)
	}
	p.line(line)
}

// unquote spares a ">" that a cut through "->" has put first on the line.
func (p *parser) unquote(line string) string {
	if line == "" || isDigit(line[0]) {
		p.quote = ""
		return line
	}
	if p.wasCut() && strings.HasPrefix(line, p.quote) {
		return line[len(p.quote):]
	}
	rest := unquote(line)
	p.quote = line[:len(line)-len(rest)]
	return rest
}

func (p *parser) wasCut() bool {
	return p.blanks == 0 && p.width > 0 && (p.width == p.hardWrap || p.endsInBackslash())
}

func (p *parser) endsInBackslash() bool {
	return len(p.previous) >= narrowestCut && strings.HasSuffix(trimRight(p.previous), `\`)
}

func (p *parser) line(line string) {
	width := len(line)
	header := p.record.spare
	line, hasHeader := p.findHeader(line, header)
	indent := skip(line, 0, isBlank)
	text := trimRight(line[indent:])
	if text == "" {
		p.blank(width)
		return
	}
	p.spacing.note(p.number)
	if hasHeader && header.Kind == Event && p.splitEvents(line) {
		return
	}
	switch {
	case hasHeader && p.continuesCopiedError(header):
		p.record.extend(string(Wrap), strings.TrimSpace(header.Text[len(copiedFromSubmit):]), p.number)
	case hasHeader && !p.isWrappedTime(header, text):
		p.endStructured()
		header.Text = trimRight(header.Text)
		if header.order != fixedOrder {
			p.orderDate(header)
		}
		p.record.begin(header, p.number)
		p.indent = indent
	case p.structuredLine(line, text):
	case p.continuesBrokenWord(line):
	case p.record.isOpen(Event) && p.eventLine(text, indent):
	default:
		p.looseLine(text, indent)
	}
	p.previous, p.width, p.blanks = line, width, 0
}

func (p *parser) blank(width int) {
	if width > 0 && p.width == p.hardWrap && p.blanks == 0 {
		p.width = width // only a space was left for the next line
		return
	}
	if p.number == p.spacing.last+1 && p.isSpacer() {
		return
	}
	if p.blanks++; p.blanks > 3 || p.blanks > 1 && !p.record.isOpen(Event) || p.record.isOpen(Ad) || !p.record.started {
		p.record.flush()
		p.record.endAd()
	}
}

// findHeader returns the line less any prefix, and whether a header begins it.
func (p *parser) findHeader(line string, header *Record) (string, bool) {
	if p.prefix.text != "" {
		if rest, ok := p.prefix.strip(line); ok {
			found := p.scanner.scan(strings.TrimLeft(rest, " \t"), header)
			// A bare count is also how many a log line begins.
			if found || !p.scanner.scan(line, header) || isDigit(p.prefix.text[0]) && len(p.prefix.text) > len(header.Header) || p.prefix.isStamp() {
				header.Label = p.prefix.label
				return rest, found
			}
		}
	}
	text := line[skip(line, 0, isBlank):]
	if p.scanner.scan(text, header) {
		if p.mayBeLogger(header) {
			var inner Record
			if p.prefix.find(text, &p.scanner, &inner) {
				inner.Host = header.Host
				*header = inner
				return text[len(p.prefix.text):], true
			}
		}
		p.prefix = prefix{}
		return line, true
	}
	inBody := p.record.isOpen(Event) && len(text) < len(line) && (p.blanks == 0 || followsBlankInEvent(text))
	if inBody && p.prefix.text == "" || p.structured.isOpen() {
		return line, false
	}
	if p.prefix.find(line, &p.scanner, header) {
		header.Label = p.prefix.label
		return line[len(p.prefix.text):], true
	}
	if p.prefix.label != "" { // grep has gone on to its next file
		if next := prefixOf(line); next.label != "" {
			p.prefix = next
			return line[len(next.text):], false
		}
	}
	return line, false
}

// mayBeLogger says whether a header may be another program's, with one of
// HTCondor's further on. HTCondor's default form never is.
func (p *parser) mayBeLogger(header *Record) bool {
	return header.Kind == Daemon && (header.Host != "" || !tagged(header) && header.Header[1] != '/' && header.Header[2] != '/')
}

// isWrappedTime recognises a time from within a message that a wrap has put at
// the start of a line.
func (p *parser) isWrappedTime(header *Record, text string) bool {
	if tagged(header) || header.Host != "" || p.blanks > 0 {
		return false
	}
	open := p.record.open
	if !p.record.isOpen(Daemon) {
		return header.Text == "" && p.record.started
	}
	// A stack dump has no header, and is never wrapped before a time.
	if open.Header == "" || open.Time.Form == header.Time.Form && isDigit(open.Header[0]) == isDigit(header.Header[0]) {
		return false
	}
	named := !isDigit(header.Header[0]) && len(p.previous) <= terminalWidth && looksWrapped(p.previous, text)
	return named || header.Text == "" || header.Time.Form == Epoch
}

// DAGMan copies each line that condor_submit prints under a header of its own.
const copiedFromSubmit = "From submit: "

// continuesCopiedError recognises a further line of the error that the open record copies.
func (p *parser) continuesCopiedError(header *Record) bool {
	rest, copied := strings.CutPrefix(header.Text, copiedFromSubmit)
	if !copied || !p.record.isOpen(Daemon) || !strings.HasPrefix(p.record.open.Text, copiedFromSubmit+"ERROR") {
		return false
	}
	rest = strings.TrimSpace(rest)
	_, stack := ParseStackCode(rest)
	_, _, isAttribute := parseAttribute(rest)
	return rest != "" && !stack && !isAttribute && !strings.HasPrefix(rest, "ERROR") && !strings.HasPrefix(rest, "WARNING")
}

// continuesBrokenWord joins a line that was cut at a fixed width.
func (p *parser) continuesBrokenWord(line string) bool {
	if !p.record.started || p.blanks > 0 {
		return false
	}
	switch {
	case p.endsInBackslash():
		p.record.dropBackslash()
		p.record.extend("", trimRight(line), p.number)
	case p.width == p.hardWrap && line[0] != '\t' && trimRight(line) != "..." && !beginsStackEntry(p.previous, line):
		p.record.extend(p.previous[len(trimRight(p.previous)):], trimRight(line), p.number)
	default:
		return false
	}
	return true
}

// splitEvents takes a line into which a web form has run several events.
func (p *parser) splitEvents(line string) bool {
	if wordwise.IndexTriple(line, "...") < 0 || !strings.Contains(line, " ... 0") {
		return false
	}
	for i, event := range strings.Split(strings.TrimSuffix(trimRight(line), " ..."), " ... 0") {
		if i > 0 {
			event = "0" + event
		}
		p.line(event)
	}
	return true
}

// eventLine takes a line that belongs to the open event.
func (p *parser) eventLine(text string, indent int) bool {
	if text == "..." {
		p.record.open.EndLine = p.number
		p.record.flush()
		return true
	}
	if indent > p.indent || p.blanks > 0 && followsBlankInEvent(text) { // even if no indentation is left
		p.record.extend("\n", text, p.number)
		return true
	}
	if p.blanks > 0 || isHeading(text) || isCommand(text) || isRule(text) {
		p.record.flush()
		return false
	}
	p.record.extend(p.separator(text), text, p.number)
	return true
}

// followsBlankInEvent recognises the one line that HTCondor writes after a blank one.
func followsBlankInEvent(text string) bool { return strings.HasPrefix(text, "Job terminated ") }

// looseLine takes a line with no header outside an event.
func (p *parser) looseLine(text string, indent int) {
	if endsHistoryAd(text) {
		p.record.flush()
		p.record.endAd()
		return
	}
	if isRule(text) {
		p.record.flush()
		return
	}
	if isHeading(text) {
		p.calendar.known = false
	}
	name, _, isAttribute := parseAttribute(text)
	command := isCommand(text)
	switch {
	case p.record.started && !command && !isHeading(text) && p.continues(text, indent, isAttribute):
		p.record.extend(p.separator(text), text, p.number)
		return
	case isAttribute:
		p.record.begin(&Record{Kind: Ad, Text: text, Name: name}, p.number)
	case beginsDump(text) && p.record.isOpen(Daemon):
		p.record.beginLike(text, p.number)
	default:
		p.record.begin(&Record{Text: text, Command: command, Job: rowJob(text), Label: p.prefix.label}, p.number)
	}
	p.indent = indent
}

func (p *parser) continues(text string, indent int, isAttribute bool) bool {
	open, previous := p.record.open, trimRight(p.previous)
	switch {
	case p.blanks > 0:
		_, stack := ParseStackCode(text)
		midSentence := !isUpper(text[0]) && !beginsRow(text, indent > 0) && !strings.HasSuffix(previous, ".")
		return stack && !open.Command || open.Kind == Daemon && midSentence && len(previous)-p.indent <= terminalWidth && looksWrapped(previous, text)
	case open.Kind == Ad:
		return !isAttribute && (looksWrapped(previous, text) || p.record.hasOpenQuote())
	case open.Kind == Daemon:
		if isAttribute {
			return len(previous) <= terminalWidth && looksWrapped(previous, text)
		}
		return !beginsDump(text) || open.Header == "" && strings.HasPrefix(text, "Stack")
	case isAttribute && strings.HasSuffix(previous, ":") && (indent > p.indent && strings.HasPrefix(open.Text, "ERROR") || statesError(previous)):
		return true // the line that the error is about
	case open.Command || isAttribute && !looksWrapped(previous, text) || p.number-open.Line >= maxTextLines || isHeading(previous):
		return false
	}
	return continuesText(open.Text, previous, text, indent > p.indent || indent > 0 && beginsRow(open.Text, true))
}

func (p *parser) separator(text string) string {
	previous := trimRight(p.previous)
	if _, stack := ParseStackCode(text); stack || !looksWrapped(previous, text) {
		return "\n"
	}
	if endsInHyphen(previous) {
		return ""
	}
	return string(Wrap)
}

func trimRight(text string) string {
	for text != "" && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}
