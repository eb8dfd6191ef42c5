package parser

import (
	"bytes"
	"strings"

	"github.com/condorwhy/condorwhy/internal/wordwise"
)

// An ad is held back until its job is known. No real one is this long.
const maxAdAttributes = 2000

// assembler gathers the lines of one record and emits it when it is whole.
type assembler struct {
	emit     func(*Record)
	scanner  headerScanner
	calendar *calendar

	started bool
	open    *Record // its Text is the first line's until it is flushed
	spare   *Record // to read the next header into, so that none is copied
	joined  []byte  // all its text, once it has a second line
	starts  []lineStart
	ad      []Record

	reflowed Record // found within the open one
}

// lineStart says where in the joined text a physical line begins.
type lineStart struct{ offset, line int }

func (a *assembler) isOpen(kind Kind) bool { return a.started && a.open.Kind == kind }

func (a *assembler) begin(record *Record, line int) {
	a.flush()
	if record.Kind != Ad {
		a.endAd()
	}
	if record == a.spare {
		a.open, a.spare = a.spare, a.open
	} else {
		*a.open = *record
	}
	a.open.Line, a.open.EndLine, a.started = line, line, true
}

// beginLike begins a record that has the open one's time and writer.
func (a *assembler) beginLike(text string, line int) {
	record := *a.open
	record.Header, record.Text = "", text
	if record.Kind == Event {
		record.Kind = Text
	}
	a.begin(&record, line)
}

func (a *assembler) extend(separator, text string, line int) {
	if len(a.joined) > MaxLine {
		a.beginLike(text, line)
		return
	}
	a.gather()
	if len(a.joined) > 0 {
		a.joined = append(a.joined, separator...)
	}
	a.starts = append(a.starts, lineStart{len(a.joined), line})
	a.joined = append(a.joined, text...)
	a.open.EndLine = line
}

func (a *assembler) gather() {
	if len(a.starts) == 0 {
		a.joined = append(a.joined, a.open.Text...)
		a.starts = append(a.starts, lineStart{0, a.open.Line})
	}
}

func (a *assembler) dropBackslash() {
	a.gather()
	a.joined = bytes.TrimSuffix(a.joined, []byte(`\`))
}

func (a *assembler) hasOpenQuote() bool {
	a.gather()
	return len(a.starts) < maxTextLines && bytes.Count(a.joined, []byte(`"`)) == 1
}

func (a *assembler) flush() {
	if !a.started {
		return
	}
	if len(a.starts) > 0 {
		a.open.Text = string(a.joined)
	}
	switch a.open.Kind {
	case Ad:
		if a.ad = append(a.ad, *a.open); len(a.ad) == maxAdAttributes {
			a.endAd()
		}
	case Daemon:
		a.emitEach()
	default:
		a.emit(a.open)
	}
	a.started, a.joined, a.starts = false, a.joined[:0], a.starts[:0]
}

// emitEach emits the open daemon record, and any that a mail program reflowed
// into it.
func (a *assembler) emitEach() {
	record, endLine, done := a.open, a.open.EndLine, 0
	for next := &a.reflowed; ; {
		at := a.nextHeader(record, next)
		if at < 0 {
			a.emit(record)
			return
		}
		record.Text, record.EndLine = strings.TrimRight(record.Text[:at], " \v\n"), a.lineAt(done+at-2)
		a.emit(record)
		next.Line, next.EndLine, next.Label = a.lineAt(done+at), endLine, record.Label
		done += at + len(next.Header)
		*record = *next
	}
}

// nextHeader finds a header in the record's text that begins as its own does.
func (a *assembler) nextHeader(record, next *Record) int {
	const shortest, day = len("1/1 1:00:00 x"), 24 * 60 * 60
	text := record.Text
	if len(record.Header) < 3 {
		return -1
	}
	for at := 1; at+shortest < len(text); at++ {
		found := wordwise.IndexTriple(text[at:], record.Header)
		if found < 0 {
			break
		}
		if at += found; text[at-1] > ' ' {
			continue
		}
		// The header itself may be wrapped.
		start := strings.Map(func(r rune) rune {
			if r == Wrap || r == '\n' {
				return ' '
			}
			return r
		}, text[at:min(len(text), at+maxPrefix)])
		if !a.scanner.scan(start, next) || next.Kind != Daemon || next.Text == "" || next.Time.Form != record.Time.Form {
			continue
		}
		a.calendar.apply(next)
		gap := next.Time.Seconds - record.Time.Seconds
		if tagged(next) || next.Time.Form != Epoch && gap >= 0 && gap < day {
			next.Text = text[at+len(next.Header):]
			return at
		}
	}
	return -1
}

func (a *assembler) lineAt(offset int) int {
	for i := len(a.starts) - 1; i > 0; i-- {
		if a.starts[i].offset <= offset {
			return a.starts[i].line
		}
	}
	if len(a.starts) > 0 {
		return a.starts[0].line
	}
	return a.open.Line
}

// endAd emits the attributes of one ClassAd, each with the ad's job; or one event,
// if the ad is an event as the Python bindings print it.
func (a *assembler) endAd() {
	if len(a.ad) == 0 {
		return
	}
	values := make(map[string]string, len(a.ad))
	for i := range a.ad {
		name, value, _ := parseAttribute(strings.ReplaceAll(a.ad[i].Text, string(Wrap), " "))
		values[name] = strings.Trim(strings.TrimRight(value, ";]\n "), `"`)
	}
	if event, ok := eventFromAttributes(values); ok {
		event.Line, event.EndLine = a.ad[0].Line, a.ad[len(a.ad)-1].EndLine
		a.emit(&event)
	} else {
		job := newJobID(values["ClusterId"], values["ProcId"])
		for i := range a.ad {
			a.ad[i].Job, a.ad[i].Begins = job, i == 0
			a.emit(&a.ad[i])
		}
	}
	a.ad = a.ad[:0]
}
