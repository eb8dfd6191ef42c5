// Package matchmaking works out what condor_q -better-analyze shows: which of a job's conditions nothing meets, and how much
// of the pool is open to the job. It gives these to the rules as observations.
package matchmaking

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Observe adds the observations to each block of a tool's output that holds an analysis.
func Observe(set *rules.Set, file *facts.File) {
	for _, source := range file.Sources {
		if source.Log != facts.Output {
			continue
		}
		for _, track := range source.Tracks {
			t := readTable(track.Facts)
			unmet := t.unmet()
			for i, condition := range unmet {
				// Each has its own weight, or a finding would cite one for them all.
				add(track, condition.line, set.Observe("unmet-condition", t.describe(condition, unmet)), len(unmet)-i)
			}
			if line, fields := share(track.Facts, t); line != nil {
				add(track, line, set.Observe("pool-share", fields), 0)
			}
		}
	}
}

func add(track *facts.Track, line *facts.Line, hits []rules.Hit, weight int) {
	for _, hit := range hits {
		track.Facts = append(track.Facts, &facts.Fact{Message: hit.Message, Line: line, Fields: hit.Fields, Weight: weight, Count: 1, LastLine: line.Line})
	}
}

// count returns the first value of one of the summary's fields, and its line.
func count(all []*facts.Fact, name string) (int, *facts.Line) {
	for _, fact := range all {
		if n, err := strconv.Atoi(rules.Get(fact.Fields, name)); err == nil {
			return n, fact.Line
		}
	}
	return 0, nil
}

// suitable adds up the rows of slots that accept the job.
func suitable(all []*facts.Fact) (sum int) {
	for i := range all {
		n, _ := count(all[i:i+1], "suitable")
		sum += n
	}
	return sum
}

// share reads the summary. Its line is the row that shuts the job out of more slots.
func share(all []*facts.Fact, t *table) (*facts.Line, []rules.Field) {
	total, heading := count(all, "total")
	rejected, line := count(all, "rejected")
	refusing, refusingLine := count(all, "refusing")
	suiting := total - rejected
	if heading == nil || line == nil { // the top of the summary is cut off
		suiting = refusing + suitable(all)
		total, line = rejected+suiting, cmp.Or(line, refusingLine)
	}
	if refusingLine == nil || suiting <= 0 || refusing > suiting {
		return nil, nil
	}
	if 2*refusing > suiting {
		line = refusingLine
	}
	narrowest := ""
	if met := slices.DeleteFunc(t.conditions(), func(c *condition) bool { return c.matched <= 0 }); len(met) > 0 {
		narrowest = t.text(slices.MinFunc(met, func(a, b *condition) int { return a.matched - b.matched }))
	}
	return line, rules.Fields(
		"slots", strconv.Itoa(total), "suiting", strconv.Itoa(suiting), "suiting_percent", strconv.Itoa(100*suiting/total),
		"accepting", strconv.Itoa(suiting-refusing), "refusing_percent", strconv.Itoa(100*refusing/suiting), "narrowest", narrowest,
	)
}
