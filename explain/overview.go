package explain

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/internal/sorting"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Caps on the overview.
const (
	maxTimelineCauses = 8
	maxTimelineRuns   = 3
)

func (j *judged) listSources() []Source {
	sources := []Source{}
	for _, log := range j.pool.Sources {
		for _, part := range log.Parts {
			sources = append(sources, Source{
				File: part.File, Line: part.Line, EndLine: part.EndLine, Log: logName(j.pool.Set, log.Log), Host: log.Host, Version: log.Version,
				First: part.Written(part.First.Seconds).String(), Last: part.Written(part.Last.Seconds).String(), Records: part.Records,
			})
		}
	}
	sorting.Stable(sources, func(a, b Source) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return sources
}

// listHosts counts the chosen runs on each machine.
func (j *judged) listHosts() []Host {
	l, tallies := j.pool.Ledger, map[ledger.Name]*ledger.Tally{}
	for i := range l.Runs {
		if run := &l.Runs[i]; run.Host != 0 && (!j.view.IsSet() || j.view.Names(run.Job) && j.view.HasRun(run)) {
			if tallies[run.Host] == nil {
				tallies[run.Host] = &ledger.Tally{}
			}
			tallies[run.Host].Count(run)
		}
	}
	hosts := []Host{}
	for name, tally := range tallies {
		hosts = append(hosts, Host{Name: l.Text(name), Succeeded: tally.Succeeded, Failed: tally.Failed})
	}
	sorting.Stable(hosts, func(a, b Host) int { return cmp.Or(b.Failed-a.Failed, cmp.Compare(a.Name, b.Name)) })
	return hosts[:min(len(hosts), maxListed)]
}

func logName(set *rules.Set, log string) string {
	if row := set.Table("log").Find(log); row != nil {
		return row.Name
	}
	if log == facts.Output {
		return "tool output"
	}
	return "daemon log"
}

// timeline holds the evidence of the leading findings, with the beginnings and
// ends of the runs that they are about.
func (j *judged) timeline(causes []*standing.Cause) []Moment {
	pool := j.pool
	type entry struct {
		citation
		finding int
	}
	var entries []entry
	seen := map[*facts.Line]bool{}
	add := func(c citation, finding int) {
		if c.fact.Timed && !seen[c.fact.Line] {
			seen[c.fact.Line], entries = true, append(entries, entry{c, finding})
		}
	}
	var runs []*scopes.Scope
	for i, cause := range causes[:min(len(causes), maxTimelineCauses)] {
		for _, c := range j.citations(cause) {
			add(*c, i)
		}
		runs = append(runs, cause.Lead().Anchor().Scope)
	}
	chosen := slices.DeleteFunc(slices.Clone(pool.Jobs), func(job *scopes.Job) bool { return !j.view.HasJob(job.Entry) })
	if len(causes) == 0 && len(chosen) <= maxTimelineRuns {
		for _, job := range chosen {
			runs = append(runs, job.Runs[len(job.Runs)-1])
		}
	}
	for _, run := range runs {
		for _, fact := range run.Facts {
			if fact.Message.Run != "" && run.Kind == scopes.Run {
				add(citation{fact, reason.Context, fact.Count}, -1)
			}
		}
	}
	sorting.Stable(entries, func(a, b entry) int { return scopes.Compare(a.fact, b.fact) })
	moments := []Moment{}
	for _, e := range entries {
		fact := e.fact
		moments = append(moments, Moment{
			Log: logName(pool.Set, fact.Source.Log), Host: fact.Source.Host, Job: fact.Scope.JobID(), Time: fact.Line.When(),
			Seconds: pool.Elapsed(entries[0].fact.Began(), fact.First), Count: e.count, Role: e.role.String(), Finding: e.finding,
			Meaning: e.meaning(pool), File: fact.Line.Source.File, Line: fact.Line.Line,
		})
	}
	return moments
}
