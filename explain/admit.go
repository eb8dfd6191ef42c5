package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/internal/sorting"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// This file holds what a report admits: lines that it cannot explain, and input
// that it did not use.

const maxLines = 200

// lineList folds lines by a key, and keeps the first of each.
type lineList struct {
	lines []Line
	index map[string]int
}

func (l *lineList) add(key string, count int, line func() Line) {
	at, seen := l.index[key]
	if !seen {
		if l.index == nil {
			l.index = map[string]int{}
		}
		at, l.index[key], l.lines = len(l.lines), len(l.lines), append(l.lines, line())
	}
	l.lines[at].Count += count
}

func (l *lineList) addFact(fact *scopes.Fact) {
	l.add(fact.Message.ID, fact.Total(), func() Line {
		return Line{
			File: fact.Line.Source.File, Line: fact.Line.Line, Text: scrub(fact.Line.Unwrapped()),
			Meaning: fact.Message.Means, Article: fact.Message.Article.ID,
		}
	})
}

func (l *lineList) sorted() []Line {
	lines := append([]Line{}, l.lines...)
	sorting.Stable(lines, func(a, b Line) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return lines
}

func (r *Report) listUnexplained(files []*facts.File, result reason.Result, view *standing.View) {
	type place struct {
		file string
		line int
	}
	// A line may be part of a finding though only a detail of it is known.
	cited := map[place]bool{}
	for _, root := range result.Roots {
		root.Walk(func(m *reason.Match) {
			for _, fact := range m.Facts {
				if fact.Message.Partial && m.Article.Rule.Depth > rules.Lookup {
					cited[place{fact.Line.Source.File, fact.Line.Line}] = true
				}
			}
		})
	}
	wouldClear := r.Counts.Recognised > r.Counts.Statements && !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == standing.Problem })
	var list lineList
	for _, fact := range result.Loose {
		if at := (place{fact.Line.Source.File, fact.Line.Line}); !cited[at] && view.HasFact(fact) {
			cited[at] = true
			list.addFact(fact)
		}
	}
	unlisted, isOpenExcerpt := 0, len(list.lines) == 0 && r.isOpenExcerpt(files)
	for _, file := range files {
		unlisted += file.Unlisted
		unknowns := file.Unknown
		if isOpenExcerpt {
			unknowns = slices.Concat(unknowns, file.Calm)
		}
		for _, unknown := range unknowns {
			if !view.HasUnknown(unknown) || unknown.InProse && !wouldClear {
				continue
			}
			if _, seen := list.index[unknown.Shape]; !seen && len(list.lines) >= maxLines {
				unlisted += unknown.Count
			} else if !cited[place{file.Name, unknown.Line}] {
				list.add(unknown.Shape, unknown.Count, func() Line { return Line{File: file.Name, Line: unknown.Line, Text: scrub(unknown.Text)} })
			}
		}
	}
	if r.Unexplained = list.sorted(); unlisted > 0 {
		r.warn("limit", "", fmt.Sprintf("%s of other shapes are not listed.", counted(unlisted, "more unexplained line")))
	}
}

// isOpenExcerpt says that the input is a few picked lines, and that nothing tells which of them
// worried its sender. It may then be any that is unknown, however calm its words.
func (r *Report) isOpenExcerpt(files []*facts.File) bool {
	records := 0
	for _, file := range files {
		if records += file.Records + file.Filtered; slices.ContainsFunc(file.Unknown, func(u *facts.Unknown) bool { return !u.InProse }) {
			return false
		}
	}
	return records <= facts.MaxExcerpt && len(r.Findings)+len(r.Harmless)+r.Counts.DoneJobs+r.Counts.RunningJobs == 0
}

func harmlessLines(pool *scopes.Pool, view *standing.View) []Line {
	var list lineList
	for _, message := range pool.Set.Messages {
		if series := pool.Series(message); series != nil && message.Loudness == rules.Harmless {
			for _, fact := range series.Facts {
				if fact.Line.Meaning == message.Means && view.HasFact(fact) { // nothing louder is in the same record
					list.addFact(fact)
				}
			}
		}
	}
	return list.sorted()
}

func (r *Report) warn(kind, file, text string) {
	r.Warnings = append(r.Warnings, Warning{Kind: kind, File: file, Text: text})
}

func (a *Analysis) allWarnings(files []*facts.File, pool *scopes.Pool, hasLogs bool) []Warning {
	r := Report{Warnings: append([]Warning{}, a.warnings...)}
	sorting.Stable(r.Warnings, func(x, y Warning) int { return cmp.Compare(x.File, y.File) })
	filtered := 0
	for _, file := range files {
		if filtered += file.Filtered; !hasLogs {
			r.warn("input", file.Name, whyNothing(file))
		} else if len(file.Sources) == 0 && file.Summary.Lines > 0 && !strings.Contains(file.Name, "!") { // a mail's body is often just words
			r.warn("notice", file.Name, whyNothing(file))
		}
		if cut := file.Summary; cut.Cut > 0 {
			r.warn("limit", file.Name, fmt.Sprintf("Only the first %d KiB of %s were read, from line %d on.",
				parser.MaxLine>>10, counted(cut.Cut, "long line"), cut.FirstCut))
		}
		if file.SecretLine > 0 {
			r.warn("secret", file.Name, fmt.Sprintf("Line %d holds a secret, such as a claim id or a token. "+
				"It is left out of this report, but redact the file before you share it.", file.SecretLine))
		}
	}
	if filtered > 0 && hasLogs {
		r.warn("notice", "", fmt.Sprintf("Left out, as outside the chosen time or jobs: %s.", counted(filtered, "record")))
	}
	r.warnOfDates(files)
	told := map[string]bool{}
	for _, source := range pool.Sources {
		if name := cmp.Or(source.Host, source.File); source.Skew != 0 && !told[name] && !pool.ClocksWentBack(source) {
			told[name] = true
			r.warn("clock", source.File, clockWarning(pool.Set, name, source.Skew))
		}
	}
	return r.Warnings
}

func whyNothing(file *facts.File) string {
	switch {
	case file.Summary.Lines == 0:
		return "It is empty."
	case slices.ContainsFunc(file.Sources, (*facts.Source).IsJobOutput):
		return "It seems to be a job's own output, and ends in no error that condorwhy knows. Give it together with the job's event log."
	}
	return "It holds no HTCondor log lines, job events or messages that condorwhy knows."
}

func clockWarning(set *rules.Set, name string, skew int64) string {
	direction := "behind"
	if skew < 0 {
		direction, skew = "ahead of", -skew
	}
	why := "Its clock may be wrong."
	if skew%(15*60) == 0 {
		why = "It is probably in another time zone."
	}
	return fmt.Sprintf("The times from %s are %s %s those of the other logs. %s They were aligned for the diagnosis, and are shown as written.",
		name, set.Filter("duration", fmt.Sprint(skew)), direction, why)
}
