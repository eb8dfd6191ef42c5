package rules

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// textFilters and numberFilters reword a value within a template. Any other
// filter is the name of a code table.
var textFilters = map[string]func(string) string{
	"lower": strings.ToLower,
	"upper": strings.ToUpper,
	"base": func(path string) string {
		path = strings.TrimRight(path, `/\`)
		return path[strings.LastIndexAny(path, `/\`)+1:]
	},
	"dir": func(path string) string {
		if slash := strings.LastIndexAny(path, `/\`); slash >= 0 {
			return path[:max(slash, 1)]
		}
		return ""
	},
}

var numberFilters = map[string]func(float64) string{
	"bytes":    Size,
	"kb":       func(kb float64) string { return Size(kb * (1 << 10)) },
	"mb":       func(mb float64) string { return Size(mb * (1 << 20)) },
	"duration": Duration,
	"plain":    func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) },
	"headroom": func(used float64) string { return strconv.FormatFloat(Headroom(used), 'f', 0, 64) },
	"exitcode": func(status float64) string { // of a raw wait status
		if int(status)%256 == 0 {
			status /= 256
		}
		return strconv.Itoa(int(status))
	},
}

// Filter applies a template's filter. It returns "" if the value does not suit it.
func (s *Set) Filter(filter, value string) string {
	if filter == "" || value == "" {
		return value
	}
	if apply := textFilters[filter]; apply != nil {
		return apply(value)
	}
	if apply := numberFilters[filter]; apply != nil {
		number, err := strconv.ParseFloat(value, 64)
		if err != nil || number < 0 || number > 1e18 {
			return ""
		}
		return apply(number)
	}
	name, column, _ := strings.Cut(filter, ".")
	row := s.Decode(name, value)
	switch {
	case row == nil:
		return ""
	case column == "name":
		return row.Name
	}
	return row.Says
}

// Decode finds a value in the named table, or returns nil.
func (s *Set) Decode(table, value string) *schema.Row {
	if table == "errno" {
		return s.FindErrno(value, "", "")
	}
	row := s.Table(table).Find(value)
	if unsigned, err := strconv.ParseUint(value, 10, 32); row == nil && err == nil {
		// Windows' codes are printed both signed and unsigned.
		row = s.Table(table).Find(strconv.Itoa(int(int32(unsigned))))
	}
	return row
}

func (s *Set) isFilter(filter string) bool {
	name, _ := strings.CutSuffix(filter, ".name")
	return filter == "" || textFilters[filter] != nil || numberFilters[filter] != nil || s.Table(name) != nil
}

// Size writes bytes in a readable unit.
func Size(bytes float64) string {
	units := []string{"bytes", "KB", "MB", "GB", "TB"}
	for bytes >= 1024 && len(units) > 1 {
		bytes, units = bytes/1024, units[1:]
	}
	return strconv.FormatFloat(math.Round(bytes*10)/10, 'f', -1, 64) + " " + units[0]
}

// Duration writes seconds in a readable unit.
func Duration(seconds float64) string {
	count, unit := seconds, "second"
	switch {
	case seconds >= 2*86400:
		count, unit = seconds/86400, "day"
	case seconds >= 2*3600:
		count, unit = seconds/3600, "hour"
	case seconds >= 120:
		count, unit = seconds/60, "minute"
	}
	if count = math.Round(count*10) / 10; count != 1 {
		unit += "s"
	}
	return fmt.Sprintf("%g %s", count, unit)
}

// Headroom is a figure to request next: half as much again, rounded up to two
// digits. A job that was stopped at its limit never showed its full need.
func Headroom(used float64) float64 {
	step := math.Pow(10, math.Max(0, math.Floor(math.Log10(math.Max(used*1.5, 1)))-1))
	return math.Ceil(used*1.5/step) * step
}
