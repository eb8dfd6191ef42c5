package explain

import (
	"fmt"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
)

// warnOfDates says where a log's order of day and month cannot be told. That the
// month is first needs no word, unless something in the input suggests otherwise.
func (r *Report) warnOfDates(files []*facts.File) {
	const untold = "The order of day and month in its dates cannot be told, since no number in them is over 12. "
	siteHasDayFirst := slices.ContainsFunc(files, func(file *facts.File) bool { return file.Summary.Dates.DayFirst })
	for _, file := range files {
		switch dates := file.Summary.Dates; {
		case dates.Changed > 0:
			r.warn("clock", file.Name, fmt.Sprintf("The order of day and month in its dates shows only at line %d, so earlier times have the two exchanged. "+
				"Give a part of the log that begins nearer to that line.", dates.Changed))
		case dates.Doubtful && dates.DayFirst:
			r.warn("clock", file.Name, untold+"They were read with the day first, because the first number counts up.")
		case dates.Doubtful:
			r.warn("clock", file.Name, untold+"They were read with the month first, as HTCondor writes them, but only the first number changes.")
		case dates.Assumed && siteHasDayFirst:
			r.warn("clock", file.Name, untold+"They were read with the month first, as HTCondor writes them, but another log has the day first.")
		}
	}
}
