package explain_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/condorwhy/condorwhy/explain"
)

func adjustedReport(t *testing.T, logs []txtar.File, adjust func(*explain.Analysis)) *explain.Report {
	t.Helper()
	analysis, err := explain.New(builtIn(t), explain.Options{})
	if err != nil {
		t.Fatal(err)
	}
	adjust(analysis)
	for _, log := range logs {
		if err := analysis.Read(log.Name, bytes.NewReader(log.Data)); err != nil {
			t.Fatal(err)
		}
	}
	return analysis.Report()
}

// timedGist adds to the gist when each cause struck.
func timedGist(report *explain.Report) string {
	var text strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintln(&text, f.Article, f.First, "to", f.Last, "mended", f.Mended, "episodes", f.EpisodeCount)
		for _, e := range f.Episodes {
			fmt.Fprintln(&text, "  ", e)
		}
	}
	return gist(report) + text.String()
}

func judgeBothWays(t *testing.T, name string, logs []txtar.File) {
	t.Helper()
	got, want := adjustedReport(t, logs, (*explain.Analysis).SealAtOnce), adjustedReport(t, logs, (*explain.Analysis).SealNever)
	if timedGist(got) != timedGist(want) || got.Counts != want.Counts || !slices.Equal(got.Hosts, want.Hosts) {
		t.Errorf("%s: got\n%s%+v\nwant\n%s%+v", name, timedGist(got), got.Counts, timedGist(want), want.Counts)
	}
}

func TestALargeInputIsJudgedAsASmallOne(t *testing.T) {
	for _, c := range append(loadLabCases(t), loadLabCase(t, busyArchive)) {
		judgeBothWays(t, c.name, c.logs)
	}
}

var movable = regexp.MustCompile(`(12/25/26 |2026-12-25[ T])(\d\d:\d\d:\d\d)|(\(00)([1-9])\.\d{3}\.\d{3}\)|([ (="])([1-9])\.\d{1,3}(?:\.0)?[^.\d%]|` +
	`(\(pid:|\) \(|pid[ =]+|PID = |dir_)(\d+)|(\bep)([12])\.example|(\b10\.20\.)(0)\.1[12]\b`)

// repeated gives each log a copy for each delay, with new clusters and pids, and perhaps new machines.
func repeated(logs []txtar.File, delays []time.Duration, newMachines bool) (copies []txtar.File) {
	for _, log := range logs {
		var text []byte
		places := movable.FindAllSubmatchIndex(log.Data, -1)
		for n, delay := range delays {
			done := 0
			for _, place := range places {
				at := 2 + slices.IndexFunc(place[2:], func(offset int) bool { return offset >= 0 })
				lead, value := string(log.Data[place[at]:place[at+1]]), string(log.Data[place[at+2]:place[at+3]])
				number, _ := strconv.Atoi(value)
				switch kind := at / 4; {
				case kind == 0:
					layout := strings.NewReplacer("12/25/26", "01/02/06", "2026-12-25", time.DateOnly).Replace(lead) + time.TimeOnly
					when, _ := time.Parse(layout, lead+value)
					lead, value = "", when.Add(delay).Format(layout)
				case kind == 1:
					lead, value = "(", fmt.Sprintf("%03d", number+10*n)
				case kind == 2 || newMachines && kind > 3:
					value = strconv.Itoa(number + 10*n)
				case kind == 3:
					value = strconv.Itoa(number + 30011*n)
				}
				text, done = fmt.Append(append(text, log.Data[done:place[at]]...), lead, value), place[at+3]
			}
			text = append(text, log.Data[done:]...)
		}
		copies = append(copies, txtar.File{Name: log.Name, Data: text})
	}
	return copies
}

// Nine failures within minutes of each other are one episode, and each later day is another.
func TestTwinsKeepTheirTimesAndEpisodes(t *testing.T) {
	var delays []time.Duration
	for n := range time.Duration(9) {
		delays = append(delays, n*7*time.Minute)
	}
	for n := range time.Duration(8) {
		delays = append(delays, (n+1)*24*time.Hour)
	}
	ofJobs, dated := regexp.MustCompile(`(ShadowLog|SchedLog|job\.log)$`), regexp.MustCompile(`12/25/26 |2026-12-25`)
	for _, c := range loadLabCases(t) {
		logs := slices.DeleteFunc(slices.Clone(c.logs), func(f txtar.File) bool {
			return !ofJobs.MatchString(f.Name) || !dated.Match(f.Data)
		})
		judgeBothWays(t, c.name, repeated(logs, delays, false))
		judgeBothWays(t, c.name+" on new machines", repeated(logs, delays, true))
	}
}
