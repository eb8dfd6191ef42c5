package parser

import "strings"

// dateOrder is what one date tells of its log's order of day and month.
// HTCondor puts the month first, but DEBUG_TIME_FORMAT lets a site choose.
type dateOrder uint8

const (
	fixedOrder dateOrder = iota // no date, a job event's, or a form with only one reading
	eitherOrder
	monthThenDay
	dayThenMonth
)

// lookAhead is how far the parser looks for a date that settles the order. It
// holds a whole daemon log of the default size, 10 MiB.
const lookAhead = 11 << 20

// Dates says how an input's numeric dates were read.
type Dates struct {
	DayFirst bool // some were read with the day first
	Assumed  bool // some were read with the month first, and nothing in their log tells
	Doubtful bool // their sequence suggests that the day is first, and none proves it
	Changed  int  // the first line whose date belied the order in which earlier ones were read, or 0
}

// A calendar keeps one order of day and month for the log in hand.
type calendar struct {
	Dates
	known    bool // until a heading begins another log
	dayFirst bool
	guessed  bool // no date has proved the order yet
	foreseen int  // the last line that was looked at ahead of time
}

// orderDate settles the order at a log's first date, and applies it.
func (p *parser) orderDate(record *Record) {
	c := &p.calendar
	switch {
	case record.order != eitherOrder:
		dayFirst := record.order == dayThenMonth
		if c.known && c.guessed && dayFirst != c.dayFirst && c.Changed == 0 {
			c.Changed = p.number
		}
		c.dayFirst, c.guessed = dayFirst, false
	case !c.known && p.number > c.foreseen:
		p.foreseeOrder(record.Time)
	}
	c.known, c.DayFirst = true, c.DayFirst || c.dayFirst
	c.apply(record)
}

func (c *calendar) apply(record *Record) {
	if c.dayFirst && record.order == eitherOrder {
		record.Time, record.order = record.Time.swapped(), dayThenMonth
	}
}

// foreseeOrder reads on to a date that has one reading. Failing that, the number
// that counts up while the other stays is the day.
func (p *parser) foreseeOrder(last Time) {
	const night = 6 * 60 * 60
	c := &p.calendar
	var record Record
	var lastLine string // the latest with a date, of which last may be an earlier time
	steps, overnight := 0, false
	c.foreseen = p.number
	for line := range p.lines.peek(lookAhead) {
		if c.foreseen++; len(lastLine) > len("01/02/") && strings.HasPrefix(line, lastLine[:len("01/02/")]) {
			lastLine = line
			continue
		}
		if line = strings.TrimLeft(p.bare(line), " \t"); !p.scanner.scan(line, &record) {
			if isHeading(line) {
				break
			}
			continue
		}
		if record.order == fixedOrder {
			continue
		}
		if record.order != eitherOrder {
			c.dayFirst, c.guessed = record.order == dayThenMonth, false
			return
		}
		now := record.Time
		if p.scanner.scan(lastLine, &record) {
			last = record.Time
		}
		switch was, is := last.civil(), now.civil(); {
		case is.Month() == was.Month() && is.Day() > was.Day() && steps == 0:
			c.dayFirst, c.guessed = false, true
			return
		case is.Day() == was.Day() && is.Month() > was.Month():
			steps++
			overnight = overnight || now.swapped().Seconds-last.swapped().Seconds < night
		}
		last, lastLine = now, line
	}
	c.guessed, c.dayFirst = true, c.dayFirst || overnight || steps > 2
	c.Doubtful = c.Doubtful || steps > 0
	c.Assumed = c.Assumed || !c.dayFirst && last.swapped() != last
}

// bare gives a line to come without its damage, quoting or prefix.
func (p *parser) bare(line string) string {
	line = unquote(repaired(line))
	if p.prefix.text != "" {
		line, _ = p.prefix.strip(line)
	}
	return line
}

// swapped exchanges the day and the month, which are both at most 12.
func (t Time) swapped() Time {
	when := t.civil()
	t.Seconds = civilSeconds(when.Year(), when.Day(), int(when.Month()), when.Hour(), when.Minute(), when.Second())
	return t
}
