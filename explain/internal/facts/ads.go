package facts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// AdSays is what a job's ClassAd says of its program's last exit.
type AdSays uint8

// What a track holds of a ClassAd. A later one overrules an earlier.
const (
	NoAd AdSays = iota
	AdOfNoExit
	AdOfSuccess
	AdOfFailure
)

// openAd is a job's ClassAd that is being read. Its attributes come in any order, so it is summed up at its end.
type openAd struct {
	track *Track
	state rules.State // by JobStatus, which overrules what other attributes suggest
	dates [len(rules.AdDates)]int64
}

// readAd notes an attribute of a job's ClassAd. ExitCode is stale if a signal ended the program.
func (s *openSource) readAd(t *Track, e *entry) {
	says := AdOfNoExit
	switch status := e.value("status"); {
	case strings.EqualFold(e.value("by_signal"), "true"), status != "" && status != "0":
		says = AdOfFailure
	case status == "0":
		says = AdOfSuccess
	}
	t.Ad = max(t.Ad, says)
	for i := 0; t == s.ad.track && i < len(e.fields); i++ {
		field := &e.fields[i]
		if field.Name == "ad_status" {
			s.ad.state = t.State
		} else if at := slices.Index(rules.AdDates[:], field.Name); at >= 0 {
			if date, _ := strconv.ParseInt(field.Value, 10, 64); parser.IsEpoch(date) {
				s.ad.dates[at] = date
			}
		}
	}
}

// endAd gives the ad's track its state, outcome and dates. The track stays
// untimed: the dates are in UTC, so no log's runs may be joined by them.
func (s *openSource) endAd() {
	ad, t := s.ad, s.ad.track
	if t == nil {
		return
	}
	s.ad = openAd{}
	// The reason for an earlier hold or eviction stays in the ad, and is not how its last run went.
	switch t.State = cmp.Or(ad.state, t.State); {
	case t.State == rules.Done && t.Ad == AdOfSuccess:
		t.Outcome = rules.Success
	case t.State == rules.Running:
		t.Outcome = ""
	}
	queued, started, completed, entered, printed := ad.dates[0], ad.dates[1], ad.dates[2], ad.dates[3], ad.dates[4]
	if t.State == rules.Done {
		entered = cmp.Or(completed, entered)
	}
	date := max(queued, started, completed, entered)
	if date == 0 {
		return
	}
	t.QueuedAt, t.Start, t.StateAt, t.End, s.AdsEnd = queued, started, entered, date, max(s.AdsEnd, date, printed)
	if t.State == rules.Idle || t.State == rules.Running {
		t.End = max(date, printed)
	}
	for _, fact := range t.Facts {
		fact.Line.Time, fact.Last = parser.Time{Seconds: date, Form: parser.Epoch}, t.End
	}
}

// IsDatedAd says that the track is one job's ClassAd with dates, which are in UTC.
// Start is then that of its last run, and each date but End may be 0.
func (c *Course) IsDatedAd() bool { return !c.Timed && c.End != 0 }
