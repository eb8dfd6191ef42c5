package explain

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/internal/rules"
)

// Caps on the overview.
const (
	maxJobs           = 2000
	maxTimelineCauses = 8
	maxTimelineRuns   = 3
)

func (r *Report) addOverview(pool *scopes.Pool, groups []*group) {
	r.Sources, r.Hosts = []Source{}, []Host{}
	for _, source := range pool.Sources {
		r.Sources = append(r.Sources, Source{
			File: source.File, Line: source.Line, EndLine: source.EndLine, Log: logName(pool.Set, source.Log), Host: source.Host,
			Version: source.Version, First: source.First.String(), Last: source.Last.String(), Records: source.Records,
		})
	}
	slices.SortStableFunc(r.Sources, func(a, b Source) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	r.Sources = r.Sources[:min(len(r.Sources), maxListed)]
	for name, tally := range pool.Hosts {
		r.Hosts = append(r.Hosts, Host{Name: name, Succeeded: tally.Succeeded, Failed: tally.Failed})
	}
	slices.SortFunc(r.Hosts, func(a, b Host) int { return cmp.Or(b.Failed-a.Failed, cmp.Compare(a.Name, b.Name)) })
	r.Hosts = r.Hosts[:min(len(r.Hosts), maxListed)]
	r.Jobs, r.Timeline = listJobOutcomes(pool, groups), timeline(pool, groups)

	folded := 0 // each log folds the same jobs
	for _, source := range pool.Sources {
		folded = max(folded, source.Quiet+source.Dropped)
	}
	r.Counts.Jobs = len(pool.Jobs) + folded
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

func listJobOutcomes(pool *scopes.Pool, groups []*group) []Job {
	highest := map[*scopes.Job]*group{}
	for _, g := range slices.Backward(groups) {
		for _, job := range g.jobs {
			highest[job] = g
		}
	}
	byOutcome := map[string][]*scopes.Job{}
	for _, job := range pool.Jobs {
		outcome := outcomeOf(job, highest[job])
		byOutcome[outcome] = append(byOutcome[outcome], job)
	}
	jobs := []Job{}
	for _, outcome := range []string{"failed", "recovered", "unknown", "succeeded"} {
		for _, job := range byOutcome[outcome][:min(len(byOutcome[outcome]), maxJobs-len(jobs))] {
			summary := summarise(job)
			if summary.Outcome = outcome; highest[job] != nil {
				summary.Article = highest[job].roots[0].Article.ID
			}
			jobs = append(jobs, summary)
		}
	}
	return jobs
}

func outcomeOf(job *scopes.Job, g *group) string {
	switch {
	case g != nil && g.severity != "note" && g.states[job].failing:
		return "failed"
	case g != nil && g.severity != "note":
		return "recovered"
	case job.Runs[0].Recovered():
		return "succeeded"
	}
	return "unknown"
}

// summarise reads a job's memory from the fields memory_used, memory_peak and
// memory_request.
func summarise(job *scopes.Job) Job {
	summary := Job{ID: job.ID.String(), Hosts: []string{}, Memory: []MemorySample{}}
	var start int64
	var last *scopes.Fact
	for _, run := range job.Runs {
		if run.Started() {
			summary.Runs++
		}
		if run.Host != "" && len(summary.Hosts) < maxListed && !slices.Contains(summary.Hosts, run.Host) {
			summary.Hosts = append(summary.Hosts, run.Host)
		}
		for _, fact := range run.Facts {
			if request, ok := integer(rules.Get(fact.Fields, "memory_request")); ok {
				summary.MemoryRequestMB = request
			}
			if !fact.Timed {
				continue
			}
			if last = fact; summary.First == "" {
				summary.First = fact.Line.Time.String()
			}
			if used, ok := integer(cmp.Or(rules.Get(fact.Fields, "memory_used"), rules.Get(fact.Fields, "memory_peak"))); ok && len(summary.Memory) < maxListed {
				if len(summary.Memory) == 0 {
					start = fact.First
				}
				summary.Memory = append(summary.Memory, MemorySample{Time: fact.Line.Time.String(), Seconds: fact.First - start, MB: used})
			}
		}
	}
	if last != nil {
		summary.Last = lastTime(last)
	}
	return summary
}

// integer spares most facts, which lack the field, the cost of an error.
func integer(text string) (int, bool) {
	if text == "" {
		return 0, false
	}
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// timeline holds the evidence of the leading findings, with the beginnings and
// ends of the runs that they are about.
func timeline(pool *scopes.Pool, groups []*group) []Moment {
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
	for i, g := range groups[:min(len(groups), maxTimelineCauses)] {
		for _, c := range g.citations() {
			add(*c, i)
		}
		runs = append(runs, g.roots[0].Anchor().Scope)
	}
	if len(groups) == 0 && len(pool.Jobs) <= maxTimelineRuns {
		for _, job := range pool.Jobs {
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
	slices.SortStableFunc(entries, func(a, b entry) int { return scopes.Compare(a.fact, b.fact) })
	moments := []Moment{}
	for _, e := range entries {
		fact := e.fact
		moments = append(moments, Moment{
			Log: logName(pool.Set, fact.Source.Log), Host: fact.Source.Host, Job: fact.Scope.JobID(), Time: fact.Line.Time.String(),
			Seconds: fact.First - entries[0].fact.First, Count: e.count, Role: e.role.String(), Finding: e.finding,
			Meaning: e.meaning(pool), File: fact.Source.File, Line: fact.Line.Line,
		})
	}
	return moments
}
