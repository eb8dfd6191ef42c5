package parser

import "time"

// Form is the way in which a time was written.
type Form uint8

// The forms of a time.
const (
	NoTime Form = iota
	NoYear      // Seconds counts from the leap year 2000, which is never shown
	Dated
	Epoch
)

// Time is a reading of the writer's clock. No zone is applied: Seconds is the
// Unix time that the reading would be in UTC.
type Time struct {
	Seconds int64
	Form    Form
}

const placeholderYear = 2000

// Year is the length in seconds of every year of a log that gives none.
const Year = 366 * 86400

const (
	dayLength = 86400
	leapDay   = 951782400 // when 29 February begins in the placeholder year
)

// IsLeapDay says whether a reading without a year is of 29 February.
func (t Time) IsLeapDay() bool { return t.Form == NoYear && uint64(t.Seconds-leapDay) < dayLength }

// LeapDaysBetween is the length in seconds of the 29 Februaries that end between two readings without a year.
func LeapDaysBetween(from, to int64) int64 {
	const origin = leapDay + dayLength - 4*Year
	return max(0, (to-origin)/Year-(from-origin)/Year) * dayLength
}

// IsEpoch says whether a number can be the Unix time of something that HTCondor did.
func IsEpoch(seconds int64) bool { return 1e9 <= seconds && seconds <= 3e9 }

// InYear is the Unix time of a reading's month, day and time in the given year.
func (t Time) InYear(year int) int64 {
	when := t.civil()
	return when.AddDate(year-when.Year(), 0, 0).Unix()
}

func (t Time) civil() time.Time {
	if first := civilSeconds(placeholderYear, 1, 1, 0, 0, 0); t.Form == NoYear {
		return time.Unix(first+(t.Seconds-first)%Year, 0).UTC()
	}
	return time.Unix(t.Seconds, 0).UTC()
}

// String writes "2026-03-04 10:11:12", without the year if the log gave none.
func (t Time) String() string {
	switch t.Form {
	case NoTime:
		return ""
	case NoYear:
		return t.civil().Format("01-02 15:04:05")
	default:
		return t.civil().Format(time.DateTime)
	}
}

// ParseTime reads a time in any form that a log may use.
func ParseTime(text string) Time {
	var scanner headerScanner
	var record Record
	if !scanner.scan(text, &record) || record.Text != "" {
		return Time{}
	}
	return record.Time
}

// civilSeconds is time.Date(...).Unix() without its cost, which shows per line.
func civilSeconds(year, month, day, hour, minute, second int) int64 {
	if month <= 2 {
		year, month = year-1, month+12
	}
	days := 365*year + year/4 - year/100 + year/400 + (153*(month-3)+2)/5 + day - 719469
	return int64(days)*86400 + int64(hour*3600+minute*60+second)
}
