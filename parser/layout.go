package parser

import (
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/condorwhy/condorwhy/internal/shape"
	"github.com/condorwhy/condorwhy/internal/wordwise"
)

// Startd events carry slot numbers where a job's id would stand.
const firstStartdEvent = 100

// span is a part of a line. An absent part is empty.
type span struct{ start, end int }

func (s span) in(line string) string { return line[s.start:s.end] }

// number is 0 if the part is absent, masked or too large.
func (s span) number(line string) int {
	n, _ := integer(line[s.start:s.end])
	return n
}

// layout is where the grammar found each part of one header.
type layout struct {
	end                           int
	event, cluster, proc, pid     span
	slot, host, program           span
	epoch, year, month, day       span
	hour, minute, second, halfDay span
	stamp                         span // covers all parts of the time
	isShadow, hasJobTag, isZoned  bool
	maySwap                       bool // day and month are numbers, in the order that the site chose
}

func newLayout(parsed *header, tokens *shape.Tokens) layout {
	b := layoutBuilder{tokens: tokens}
	b.end = tokens.Start(parsed.EndPos)
	if event := parsed.Event; event != nil {
		b.event, b.cluster, b.proc = b.at(&event.Number), b.signed(&event.Cluster), b.signed(&event.Proc)
	}
	b.addStamp(&parsed.Stamp)
	if syslog := parsed.Syslog; syslog != nil {
		b.host, b.program = b.at(&syslog.Host), b.at(&syslog.Program)
		b.addPid(syslog.Pid)
	}
	for i := range parsed.Tags {
		b.addTag(&parsed.Tags[i])
	}
	return b.layout
}

type layoutBuilder struct {
	layout
	tokens *shape.Tokens
}

func (b *layoutBuilder) at(token *lexer.Token) span {
	if token.Type == 0 {
		return span{}
	}
	start := b.tokens.Start(token.Pos)
	return span{start, start + len(b.tokens.Text(token))}
}

func (b *layoutBuilder) signed(number *id) span {
	s := b.at(&number.Digits)
	if number.Negative {
		s.start--
	}
	return s
}

func (b *layoutBuilder) addStamp(stamp *stamp) {
	b.stamp = span{b.tokens.Start(stamp.Pos), b.tokens.Start(stamp.EndPos)}
	if stamp.Civil == nil {
		b.epoch = b.at(&stamp.Epoch)
		return
	}
	switch d := &stamp.Civil.Date; {
	case d.MonthFirst != nil:
		b.year, b.month, b.day = b.at(&d.MonthFirst.Year), b.at(&d.MonthFirst.Month), b.at(&d.MonthFirst.Day)
		b.maySwap = isDigit(b.tokens.Text(&d.MonthFirst.Month)[0]) && b.event.end == 0
	case d.YearFirst != nil:
		b.year, b.month, b.day = b.at(&d.YearFirst.Year), b.at(&d.YearFirst.Month), b.at(&d.YearFirst.Day)
	default:
		b.year, b.month, b.day = b.at(&d.DayFirst.Year), b.at(&d.DayFirst.Month), b.at(&d.DayFirst.Day)
	}
	clock := &stamp.Civil.Clock
	if b.year.end == 0 {
		b.year = b.at(&clock.Year)
	}
	b.hour, b.minute, b.second = b.at(&clock.Hour), b.at(&clock.Minute), b.at(&clock.Second)
	b.halfDay, b.isZoned = b.at(&clock.HalfDay), clock.Zoned
}

func (b *layoutBuilder) addTag(t *tag) {
	switch {
	case t.Shadow != nil:
		b.cluster, b.proc = b.signed(&t.Shadow.Cluster), b.signed(&t.Shadow.Proc)
		b.hasJobTag, b.isShadow = true, t.Shadow.Pid != nil
		b.addPid(t.Shadow.Pid)
	case t.Slot.Type != 0:
		b.slot = b.at(&t.Slot)
	default:
		b.addPid(t.Pid)
		b.addPid(t.Grid)
	}
}

func (b *layoutBuilder) addPid(pid *id) {
	if pid != nil {
		b.pid = b.at(&pid.Digits)
	}
}

// fill overwrites the record with a line that has this layout, and says whether it is a log's.
func (l *layout) fill(line string, when Time, order dateOrder, record *Record) bool {
	*record = Record{}
	record.order = order
	record.Kind, record.Header, record.Text, record.Time, record.Shadow = Daemon, line[:l.end], line[l.end:], when, l.isShadow
	hasJob := l.hasJobTag
	if l.event.end > 0 {
		record.Kind, record.Event = Event, l.event.number(line)
		hasJob = hasJob || record.Event < firstStartdEvent || record.Event >= 2*firstStartdEvent
	}
	if hasJob {
		record.Job = newJobID(l.cluster.in(line), l.proc.in(line))
	}
	if l.pid.end > 0 {
		record.Pid = l.pid.number(line)
	}
	if l.slot.end > 0 || l.host.end > 0 {
		record.Slot, record.Host, record.Label = l.slot.in(line), l.host.in(line), l.program.in(line)
	}
	return l.second.end > 0 || l.epoch.end > 0 || l.isLogToTheMinute(record)
}

// isLogToTheMinute rules out what else begins with a time without seconds: a
// wrapped row of condor_q, which has no year, and a mail's "... wrote:".
func (l *layout) isLogToTheMinute(record *Record) bool {
	text := trimRight(record.Text)
	return tagged(record) || record.Host != "" || l.year.end > 0 && text != "" && !strings.HasSuffix(text, "wrote:") && !strings.HasSuffix(text, ">:")
}

// order is what the date alone tells of the log's order of day and month.
func (l *layout) order(line string) dateOrder {
	switch {
	case !l.maySwap:
		return fixedOrder
	case l.month.number(line) > 12:
		return dayThenMonth
	case l.day.number(line) > 12:
		return monthThenDay
	}
	return eitherOrder
}

// time has no Form if the numbers cannot be a time.
func (l *layout) time(line string) Time {
	if l.epoch.end > 0 {
		seconds, _ := strconv.ParseInt(l.epoch.in(line), 10, 64)
		if !IsEpoch(seconds) {
			return Time{}
		}
		return Time{Seconds: seconds, Form: Epoch}
	}
	year, month, day := l.year.number(line), l.month.number(line), l.day.number(line)
	hour, minute, second := l.hour.number(line), l.minute.number(line), l.second.number(line)
	if month == 0 {
		month = monthNumber(l.month.in(line))
	}
	switch l.halfDay.in(line) {
	case "AM":
		hour %= 12
	case "PM":
		hour = hour%12 + 12
	}
	if month > 12 { // a site that puts the day first
		month, day = day, month
	}
	if month < 1 || month > 12 || day < 1 || day > 31 || hour > 23 || minute > 59 || second > 60 {
		return Time{}
	}
	form := Dated
	switch {
	case l.year.end == 0:
		year, form = placeholderYear, NoYear
	case year < 70:
		year += 2000
	case year < 100:
		year += 1900
	}
	return Time{Seconds: civilSeconds(year, month, day, hour, minute, second), Form: form}
}

// monthNumber reads "Jan" as 1, and any other word as 0.
func monthNumber(word string) int {
	const months = "JanFebMarAprMayJunJulAugSepOctNovDec"
	if len(word) != 3 {
		return 0
	}
	if at := wordwise.IndexTriple(months, word); at%3 == 0 {
		return at/3 + 1
	}
	return 0
}
