package parser

import (
	"slices"
	"strings"
	"testing"
)

func TestOneOrderOfDayAndMonth(t *testing.T) {
	busyDay := strings.Repeat("12/03/26 10:00:00 "+strings.Repeat("x", 2000)+"\n", 500)
	for _, c := range []struct {
		name, log, days string
		dates           Dates
	}{
		{"one ordinary day", "03/04/26 10:00:00 a\n03/04/26 11:00:00 b", "03-04", Dates{Assumed: true}},
		{"ordinary days", "03/04/26 10:00:00 a\n03/05/26 10:00:00 b\n04/05/26 10:00:00 c", "03-04 03-05 04-05", Dates{}},
		{"proof comes later", busyDay + "13/03/26 00:01:00 b\n01/04/26 00:01:00 c", "03-12 03-13 04-01", Dates{DayFirst: true}},
		{"proof comes first", "31/03 10:00:00 a\n01/04 10:00:00 b", "03-31 04-01", Dates{DayFirst: true}},
		{"quoted, from grep", "> 7:12/03/26 23:59:00 (pid:1) a\n> 9:13/03/26 00:01:00 (pid:1) b", "03-12 03-13", Dates{DayFirst: true}},
		{"over midnight", "01/03/26 01:00:00 a\n01/03/26 23:59:00 a\n02/03/26 00:01:00 b", "03-01 03-02", Dates{DayFirst: true, Doubtful: true}},
		{"a day or a month apart", "03/04/26 10:00:00 a\n04/04/26 10:00:00 b", "03-04 04-04", Dates{Doubtful: true}},
		{"events are month first", "13/03/26 10:00:00 a\n001 (1.0.0) 04/01 10:00:00 b", "03-13 04-01", Dates{DayFirst: true}},
		{"two sites", "==> a <==\n13/03/26 10:00:00 a\n\n==> b <==\n03/12/26 10:00:00 b\n03/14/26 10:00:00 c", "03-13 03-12 03-14", Dates{DayFirst: true}},
		{"proof comes too late", strings.Repeat(busyDay, 13) + "13/03/26 00:01:00 b", "12-03 03-13", Dates{DayFirst: true, Assumed: true, Changed: 6501}},
	} {
		records, summary := parseAll(t, strings.NewReader(c.log))
		var days []string
		for _, r := range records {
			if r.Time.Form != NoTime {
				days = append(days, r.Time.civil().Format("01-02"))
			}
		}
		if got := strings.Join(slices.Compact(days), " "); got != c.days || summary.Dates != c.dates || summary.Lines != strings.Count(c.log, "\n")+1 {
			t.Errorf("%s: got %s, %+v", c.name, got, summary)
		}
	}
}
