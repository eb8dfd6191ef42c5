package scopes

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/parser"
)

// borrowYears moves logs without years next to one that has them, or else next to
// each other. The year is only used for comparing, and is never shown.
func (p *Pool) borrowYears() {
	at := slices.IndexFunc(p.Sources, func(s *Source) bool { return s.First.Form >= parser.Dated })
	var first *Source // of those without a year
	var adsEnd int64
	leapDay := false
	for _, source := range p.Sources {
		adsEnd = max(adsEnd, source.AdsEnd)
		leapDay = leapDay || slices.ContainsFunc(source.Parts, func(part *facts.Source) bool { return part.ShowsLeapDay })
	}
	for _, source := range p.Sources {
		if source.First.Form != parser.NoYear {
			continue
		}
		last := source.Last.Seconds
		first = cmp.Or(first, source)
		var dated int64 // its end, if something tells the year
		until := last
		if at >= 0 {
			dated = inYearOf(source.Last, p.Sources[at].Last.Seconds)
			source.Offset = dated - last
		} else {
			source.Offset, until = nearest(first.Last.Seconds, last, last-parser.Year, last+parser.Year)-last, math.MaxInt64
			if adsEnd != 0 {
				dated = inYearOf(source.Last, adsEnd)
			}
		}
		const untilMarch = 59 * day
		if !leapDay && (dated == 0 || yearOf(dated-untilMarch)%4 != 0) {
			source.noLeapDayUntil = until
		}
	}
}

func yearOf(seconds int64) int { return time.Unix(seconds, 0).UTC().Year() }

func inYearOf(when parser.Time, near int64) int64 {
	year := yearOf(near)
	return nearest(near, when.InYear(year), when.InYear(year-1), when.InYear(year+1))
}

func nearest(to int64, times ...int64) int64 {
	return slices.MinFunc(times, func(a, b int64) int { return cmp.Compare(abs(a-to), abs(b-to)) })
}

// Elapsed is the number of seconds from a moment to a time on the pool's clock. That clock has
// a 29 February in every year of a log without years, which counts only if the input bears it out.
func (p *Pool) Elapsed(from ledger.Moment, to int64) int64 {
	if !from.Known() {
		return to - from.Seconds
	}
	return p.Sources[from.Source-1].elapsed(from.Seconds, to)
}

func (s *Source) elapsed(from, to int64) int64 {
	return to - from - parser.LeapDaysBetween(from-s.Offset, min(to-s.Offset, s.noLeapDayUntil))
}
