package standing

import (
	"fmt"
	"strings"
	"time"

	"github.com/condorwhy/condorwhy/parser"
)

const day = 86400

// Window is a stretch of time as the logs wrote it. Both ends are inclusive, and either may be open.
type Window struct{ since, until bound }

type bound struct {
	parser.Time
	anyDay bool // only its time of day was given
}

// NewWindow reads two bounds: each a date, a date and time, a time of day, or a length of time before now.
func NewWindow(since, until string, now time.Time) (w Window, err error) {
	if w.since, err = parseBound(since, " 00:00:00", now); err != nil {
		return w, err
	}
	if w.until, err = parseBound(until, " 23:59:59", now); err != nil {
		return w, err
	}
	if w.since.isSet() && w.until.isSet() && w.since.anyDay == w.until.anyDay && difference(w.since.Time, w.until.Time) > 0 {
		return w, fmt.Errorf("the time %q is later than %q, so nothing lies between them", since, until)
	}
	return w, nil
}

// parseBound completes a time with the end of rest that it lacks.
func parseBound(text, rest string, now time.Time) (bound, error) {
	if text = strings.TrimSpace(text); text == "" {
		return bound{}, nil
	}
	if ago, ok := parseLength(text); ok {
		return bound{Time: parser.ParseTime(now.Add(-ago).Format(time.DateTime))}, nil
	}
	seconds := rest[len(" 00:00"):]
	for _, ending := range []string{seconds, ""} {
		if clock, err := time.Parse(time.TimeOnly, text+ending); err == nil {
			return bound{parser.Time{Seconds: int64(clock.Hour()*3600 + clock.Minute()*60 + clock.Second()), Form: parser.Dated}, true}, nil
		}
	}
	for _, ending := range []string{seconds, "", rest} {
		if when := parser.ParseTime(text + ending); when.Form != parser.NoTime {
			return bound{Time: when}, nil
		}
	}
	return bound{}, fmt.Errorf("%q is no time: write 2026-03-04, 2026-03-04 10:11, 10:11 or 24h", text)
}

// parseLength reads 90m, 24h or 7d.
func parseLength(text string) (time.Duration, bool) {
	scale := time.Duration(1)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		text, scale = days+"h", 24
	}
	length, err := time.ParseDuration(text)
	return length * scale, err == nil && length > 0
}

func (b bound) isSet() bool { return b.Form != parser.NoTime }

// IsSet says whether either end is.
func (w Window) IsSet() bool { return w.since.isSet() || w.until.isSet() }

// On puts each time of day on the other end's day, or else on the day of last.
// A start that is later than last is taken for the day before.
func (w Window) On(last parser.Time) Window {
	place := func(own, other bound, isStart bool) bound {
		on := last
		if other.isSet() && !other.anyDay {
			on = other.Time
		}
		if !own.anyDay {
			return own
		}
		own = bound{Time: parser.Time{Seconds: on.Seconds - on.Seconds%day + own.Seconds, Form: max(on.Form, parser.NoYear)}}
		if isStart && own.Seconds > on.Seconds && !other.anyDay {
			own.Seconds -= day
		}
		return own
	}
	return Window{place(w.since, w.until, true), place(w.until, w.since, false)}
}

// Overlaps says whether any of the time from first to last is in the window. A
// bound that is still a time of day holds on every day.
func (w Window) Overlaps(first, last parser.Time) bool {
	return (!w.since.isSet() || w.since.until(last) >= 0) && (!w.until.isSet() || w.until.until(first) <= 0)
}

// until is the number of seconds from the bound to a time.
func (b bound) until(when parser.Time) int64 {
	if b.anyDay {
		return when.Seconds%day - b.Seconds
	}
	return difference(when, b.Time)
}

// difference compares by month and day when either time has no year. Two such
// times that are close across New Year are taken to be so.
func difference(a, b parser.Time) int64 {
	const leapYear, near = 2000, 90 * day
	if a.Form != parser.NoYear && b.Form != parser.NoYear {
		return a.Seconds - b.Seconds
	}
	seconds := a.InYear(leapYear) - b.InYear(leapYear)
	switch {
	case seconds > parser.Year-near:
		return seconds - parser.Year
	case seconds < near-parser.Year:
		return seconds + parser.Year
	}
	return seconds
}
