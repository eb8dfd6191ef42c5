package scopes

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"sort"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// In a large input, jobs that are alike in all that a rule can ask about are
// twins. A few of each kind are reasoned about, and the others share their verdict.

const (
	spokesmen    = 3  // from each end of a kind of jobs
	longStory    = 40 // runs of a job, past which its like runs are twins too
	joblessKept  = 20 // tracks from each end of a kind
	neighbouring = 900
)

type chooser struct {
	pool     *Pool
	signs    []runSign
	apart    func(job int32) facts.Sign
	upsets   map[string]*upsets // by execute machine; "" for all other logs
	compared [][]rules.Test
	measured [][]rules.Test
}

// choose picks the items to reason about, and lists the twins of the jobs that have some.
func (p *Pool) choose(items []item, signs []runSign, apart func(int32) facts.Sign) (chosen []*item, twins map[int32][]int32) {
	c := chooser{pool: p, signs: signs, apart: apart, compared: p.Set.Compared(), measured: p.Set.Measured()}
	c.findUpsets()
	wanted := make([]int32, len(signs)) // one more than the number of runs that it stands for
	twins = map[int32][]int32{}
	for _, kind := range c.kinds() {
		if len(kind) > 2*spokesmen {
			c.order(kind, 1)
			c.order(kind[spokesmen:], -1)
			twins[kind[spokesmen-1]] = kind[spokesmen : len(kind)-spokesmen]
			kind = slices.Concat(kind[:spokesmen], kind[len(kind)-spokesmen:])
		}
		for _, job := range kind {
			c.chooseRuns(job, wanted)
		}
	}
	jobless := 0
	for jobless < len(items) && !items[jobless].job.Known {
		jobless++
	}
	chosen = chooseJobless(items[:jobless])
	for i := jobless; i < len(items); i++ {
		if it := &items[i]; wanted[it.run-1] > 0 {
			it.like, wanted[it.run-1], chosen = wanted[it.run-1]-1, 1, append(chosen, it)
		}
	}
	return chosen, twins
}

// order sorts twins by the end of their first loud run, or going backwards their last.
// So the spokesmen show when a cause first and last struck, however late its jobs finished.
func (c *chooser) order(twins []int32, direction int32) {
	l, nth := c.pool.Ledger, int32(0)
	job := &l.Jobs[twins[0]]
	if direction < 0 {
		nth = job.RunCount - 1
	}
	for left := job.RunCount; left > 1 && !c.signs[job.FirstRun+nth].loud; left-- {
		nth += direction
	}
	end := func(job int32) int64 { return l.RunsOf(job)[nth].End }
	slices.SortFunc(twins, func(a, b int32) int { return cmp.Or(cmp.Compare(end(a), end(b)), cmp.Compare(a, b)) })
}

// kinds sorts the jobs by everything that could change their verdict.
func (c *chooser) kinds() map[facts.Sign][]int32 {
	kinds := map[facts.Sign][]int32{}
	for number := range int32(len(c.pool.Ledger.Jobs)) {
		job := &c.pool.Ledger.Jobs[number]
		sign := c.apart(number).With(int64(job.State)).With(int64(job.Owner)).With(int64(job.AccessPoint))
		for run := job.FirstRun; run < job.FirstRun+job.RunCount; run++ {
			sign = sign.With(int64(c.signInPlace(run)))
		}
		kinds[sign] = append(kinds[sign], number)
	}
	return kinds
}

// signInPlace adds to a run's own sign what happened around it.
func (c *chooser) signInPlace(number int32) facts.Sign {
	own, run := c.signs[number], &c.pool.Ledger.Runs[number]
	if own.whole {
		return facts.Sign(0).With(int64(number))
	}
	for _, tests := range c.measured {
		own.sign = own.sign.WithFlag(rules.AllHold(tests, func(name string) string { return c.pool.measured(number, name) }))
	}
	if !own.loud && run.Started { // a job that waits may be kept waiting by another's fault
		return own.sign
	}
	sign := own.sign.WithFlag(c.pool.Comparison.SucceedsLater(run))
	sign = c.upsets[""].sign(sign, run)
	if run.Host != 0 {
		sign = c.upsets[c.pool.Ledger.Text(run.Host)].sign(sign, run)
	}
	for _, tests := range c.compared {
		holds := rules.AllHold(tests, func(name string) string { return c.pool.compared(number, name) })
		if sign = sign.WithFlag(holds); holds {
			sign = sign.With(int64(run.Host))
			if streak := c.pool.Comparison.Streak(number); streak != nil {
				sign = sign.With(streak.Since.Seconds)
			}
		}
	}
	return sign
}

// chooseRuns wants all of a job's runs or, of a long story, the first and the last few of each kind.
func (c *chooser) chooseRuns(number int32, wanted []int32) {
	job := &c.pool.Ledger.Jobs[number]
	kinds := map[facts.Sign][]int32{}
	for run := job.FirstRun; run < job.FirstRun+job.RunCount; run++ {
		if wanted[run] = 1; job.RunCount > longStory {
			sign := c.signInPlace(run)
			kinds[sign] = append(kinds[sign], run)
		}
	}
	for _, kind := range kinds {
		for i := spokesmen; i < len(kind)-spokesmen; i++ {
			wanted[kind[i]] = 0
			wanted[kind[spokesmen-1]]++
		}
	}
}

func chooseJobless(items []item) (chosen []*item) {
	type kind struct {
		log  *Source
		sign uint64
	}
	totals, seen := map[kind]int{}, map[kind]int{}
	for _, it := range items {
		if it.whole == nil {
			totals[kind{it.part.log, it.sign()}]++
		}
	}
	for i, it := range items {
		if it.whole == nil {
			k := kind{it.part.log, it.sign()}
			if seen[k]++; seen[k] > joblessKept && seen[k] <= totals[k]-joblessKept {
				continue
			}
		}
		chosen = append(chosen, &items[i])
	}
	return chosen
}

// upsets are the times at which something went wrong that may bear on other runs:
// a daemon's alarming line, or a run whose cause spreads.
type upsets struct{ starts, ends []int64 } // each sorted

func (c *chooser) findUpsets() {
	c.upsets = map[string]*upsets{}
	note := func(host string, start, end int64) {
		if c.upsets[host] == nil {
			c.upsets[host] = &upsets{}
		}
		u := c.upsets[host]
		u.starts, u.ends = append(u.starts, start), append(u.ends, end)
	}
	for _, log := range c.pool.Sources {
		host := ""
		if log.onExecuteSide() {
			host = log.Host
		}
		for _, part := range log.Parts {
			for _, t := range part.Tracks {
				for _, fact := range t.Facts {
					if t.Ambient && t.Timed && fact.Message.Loudness >= rules.Symptom {
						note(host, fact.Line.Time.Seconds+log.Offset, fact.Last+log.Offset)
					}
				}
			}
		}
	}
	for i, sign := range c.signs {
		if run := &c.pool.Ledger.Runs[i]; sign.spreads && run.Start.Known() {
			note("", run.End, run.End)
		}
	}
	for _, u := range c.upsets {
		slices.Sort(u.starts)
		slices.Sort(u.ends)
	}
}

// sign adds which upsets begin and end near the run's end, about how near, and whether one is going on.
func (u *upsets) sign(sign facts.Sign, run *ledger.Run) facts.Sign {
	if u == nil {
		return sign
	}
	passed := [2]int{}
	for i, times := range [][]int64{u.starts, u.ends} {
		at, gap := sort.Search(len(times), func(i int) bool { return times[i] > run.End }), int64(neighbouring)
		for _, when := range times[max(0, at-1):min(len(times), at+1)] {
			gap = min(gap, abs(when-run.End))
		}
		if passed[i] = at; gap < neighbouring {
			sign = sign.With(int64(at)).With(int64(bits.Len64(uint64(gap)) / 2))
		}
	}
	return sign.WithFlag(passed[0] > passed[1])
}

// Entries yields the ledger's numbers of the job and its twins.
func (job *Job) Entries() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if yield(job.Entry) {
			slices.Values(job.Twins)(yield)
		}
	}
}

// TwinRuns yields the runs of other jobs that a scope stands for.
func (p *Pool) TwinRuns(scope *Scope) iter.Seq[*ledger.Run] {
	return func(yield func(*ledger.Run) bool) {
		if scope.Job == nil {
			return
		}
		number := scope.Entry - p.Ledger.Jobs[scope.Job.Entry].FirstRun
		for _, twin := range scope.Job.Twins {
			if runs := p.Ledger.RunsOf(twin); number >= 0 && int(number) < len(runs) && !yield(&runs[number]) {
				return
			}
		}
	}
}

// Total is how many records the fact stands for, in its own run and in those like it.
func (f *Fact) Total() int {
	if f.Scope.Job == nil {
		return f.Count
	}
	return f.Count * (1 + f.Scope.Like) * (1 + len(f.Scope.Job.Twins))
}
