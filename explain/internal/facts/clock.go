package facts

import (
	"slices"

	"github.com/condorwhy/condorwhy/parser"
)

const hour = 3600

// count notes a record, and moves its time to the source's steady clock.
func (s *openSource) count(record *parser.Record) {
	s.Records++
	s.EndLine = record.EndLine
	when := &record.Time
	if when.Form == parser.NoTime {
		return
	}
	s.ShowsLeapDay = s.ShowsLeapDay || when.IsLeapDay()
	if when.Form == parser.NoYear && s.First.Form != parser.NoTime {
		if when.Seconds+s.years < s.Last.Seconds-parser.Year/2 {
			s.years += parser.Year
		}
		when.Seconds += s.years
	}
	if when.Form != parser.Epoch {
		when.Seconds = s.steady(when.Seconds)
	}
	if s.First.Form == parser.NoTime || when.Seconds < s.First.Seconds {
		s.First = *when
	}
	if s.Last.Form == parser.NoTime || when.Seconds > s.Last.Seconds {
		s.Last = *when
	}
}

// steady keeps time from running back when summer time ends. The repeated hour
// and the one after it pass at half speed, and the clock then agrees again with
// logs that were silent through the change.
func (s *openSource) steady(written int64) int64 {
	previous := s.written
	s.written = written
	// Clocks go back in the night, from the end of an hour to its beginning.
	const disorder = 120 // by which lines of several processes may be out of turn
	if written < previous-disorder && written/hour == previous/hour && (written/hour%24 < 4 || written/hour%24 == 23) {
		if end := (written/hour + 1) * hour; !slices.Contains(s.Changes, end) {
			s.Changes = append(s.Changes, end)
		}
	}
	if n := len(s.Changes); n > 0 {
		if end := s.Changes[n-1]; end-hour <= written && written < end+hour {
			return end + (written-(end-hour))/2
		}
	}
	return written
}

// Written gives a time on the steady clock as the log wrote it, to within a second.
func (s *Source) Written(seconds int64) parser.Time {
	for _, end := range s.Changes {
		if end <= seconds && seconds < end+hour {
			seconds = end - hour + 2*(seconds-end)
			break
		}
	}
	return parser.Time{Seconds: seconds, Form: s.First.Form}
}

// When is the line's time as it was written, or "".
func (l *Line) When() string {
	if l.Time.Form == parser.NoTime || len(l.Source.Changes) == 0 {
		return l.Time.String()
	}
	return l.Source.Written(l.Time.Seconds).String()
}
