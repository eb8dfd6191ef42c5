package scopes

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
)

// span is a run's interval. An end that no log shows may lie further out.
type span struct {
	start, end     int64
	opened, closed bool
}

func (t *track) span() span {
	if t.IsDatedAd() {
		return span{start: cmp.Or(t.QueuedAt, t.End), end: t.End}
	}
	return t.source.spanOf(&t.Course)
}

func (s *Source) spanOf(c *facts.Course) span {
	return span{c.Start + s.Offset, c.End + s.Offset, c.Opened, c.Closed}
}

func (a span) gap(b span) int64 { return max(0, a.start-b.end, b.start-a.end) }

// isBefore says that b began only once a had ended, if both are on one clock.
func (a span) isBefore(b span) bool {
	return a.opened && a.closed && b.opened && a.start < a.end && a.end <= b.start && a.end < b.end
}

// fit measures how badly a track suits a run of its job, if it can be that run.
func (s *Scope) fit(t *track) (misfit int64, ok bool) {
	own := t.span()
	earlier, later := s.span, own
	if own.start < s.start {
		earlier, later = own, s.span
	}
	gap := earlier.gap(later)
	switch {
	case s.isOtherThan(t):
		// Only a reconnect, a parallel job or a log given twice overlaps a run so.
		if later.start >= earlier.end-1 && (own.start != s.start || own.end != s.end) {
			return 0, false
		}
	case t.source.onSubmitSide() && earlier.isBefore(later):
		return 0, false
	case gap <= nearby:
	case later.opened && (earlier.closed || gap > drift*10), gap > day, earlier.closed && gap > drift:
		return 0, false
	}
	misfit = gap * 4
	if own.opened && s.opened {
		misfit += abs(own.start - s.start)
	}
	if own.closed && s.closed {
		misfit += abs(own.end - s.end)
	}
	return misfit, true
}

// isOtherThan says that the run already has its own view from this log, or
// another host or shadow.
func (s *Scope) isOtherThan(t *track) bool {
	return !SameHost(s.Host, t.host) || slices.ContainsFunc(s.tracks, func(other *track) bool {
		return other.source == t.source || other.ShadowPid != 0 && t.ShadowPid != 0 && other.ShadowPid != t.ShadowPid
	})
}
