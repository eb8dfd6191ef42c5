package scopes

import (
	"iter"
	"slices"
	"sort"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/internal/parallel"
	"github.com/condorwhy/condorwhy/internal/rules"
)

// Series is a list of facts that can be searched by time.
type Series struct {
	Facts  []*Fact
	latest []int64 // the greatest Last up to each timed fact
}

// NewSeries sorts the facts in place.
func NewSeries(list []*Fact) *Series {
	slices.SortStableFunc(list, Compare)
	series := &Series{Facts: list, latest: make([]int64, 0, len(list))}
	for i := 0; i < len(list) && list[i].Timed; i++ {
		series.latest = append(series.latest, max(list[i].Last, list[0].Last))
		series.latest[i] = max(series.latest[i], series.latest[max(0, i-1)])
	}
	return series
}

// Near yields the facts within a window of another, those nearest in time
// first, then those without a time.
func (s *Series) Near(other *Fact, window int64) iter.Seq[*Fact] {
	return func(yield func(*Fact) bool) {
		if s == nil {
			return
		}
		timed := len(s.latest)
		bounded := window != rules.NoWindow && other.Timed
		up := sort.Search(timed, func(i int) bool { return s.Facts[i].First >= other.First })
		for down := up - 1; ; {
			hasUp := up < timed && (!bounded || s.Facts[up].First <= other.Last+window)
			hasDown := down >= 0 && (!bounded || s.latest[down] >= other.First-window)
			var next *Fact
			if !hasUp && !hasDown {
				break
			}
			if hasUp && (!hasDown || Gap(s.Facts[up], other) <= Gap(s.Facts[down], other)) {
				next, up = s.Facts[up], up+1
			} else {
				next, down = s.Facts[down], down-1
			}
			if (!bounded || Gap(next, other) <= window) && !yield(next) {
				return
			}
		}
		for _, fact := range s.Facts[timed:] {
			if !yield(fact) {
				return
			}
		}
	}
}

// Series is every fact of one message, or nil.
func (p *Pool) Series(message *rules.Message) *Series { return p.byMessage[message.Number] }

func (p *Pool) index() {
	p.dropCopies()
	p.dropQuotations()
	var names facts.Names
	byMessage := make([][]*Fact, len(p.Set.Messages))
	for index, scope := range p.Scopes {
		scope.Index = index
		slices.SortStableFunc(scope.Facts, Compare)
		for i, fact := range scope.Facts {
			fact.Index = p.FactCount
			p.FactCount++
			if i > 0 && fact.Line == scope.Facts[i-1].Line {
				fact.Host = scope.Facts[i-1].Host
			} else {
				fact.Host = p.hostOf(fact, &names)
			}
			byMessage[fact.Message.Number] = append(byMessage[fact.Message.Number], fact)
		}
	}
	p.byMessage = parallel.Map(byMessage, func(list []*Fact) *Series {
		if list == nil {
			return nil
		}
		return NewSeries(list)
	})
	p.Hosts, p.clusters, p.shares = map[string]*Tally{}, map[int32]*Tally{}, map[share]*Tally{}
	for _, job := range p.Jobs {
		for _, run := range job.Runs {
			if run.Host != "" {
				count(p.Hosts, run.Host, run.Outcome, 1)
				count(p.clusters, job.ID.Cluster, run.Outcome, 1)
				count(p.shares, share{job.ID.Cluster, run.Host}, run.Outcome, 1)
			}
		}
	}
	// The event log and the ShadowLog fold the same runs, so the larger count stands.
	folded := map[string]int{}
	for _, source := range p.Sources {
		for machine, n := range source.Folded {
			folded[p.hostName(machine)] = max(folded[p.hostName(machine)], n)
		}
	}
	for host, n := range folded {
		if host != "" {
			count(p.Hosts, host, rules.Success, n)
		}
	}
}

func count[K comparable](tallies map[K]*Tally, key K, outcome string, n int) {
	if tallies[key] == nil {
		tallies[key] = &Tally{}
	}
	switch outcome {
	case rules.Success:
		tallies[key].Succeeded += n
	case rules.Failure:
		tallies[key].Failed += n
	}
}

// A log that ends this many seconds before a fact may just have been quiet since.
const longestSilence = 6 * 3600

// Covers says whether the input has the named log for the fact's time and
// place, so that a message's absence from it means something.
func (p *Pool) Covers(log string, fact *Fact) bool {
	scope := fact.Scope
	if scope.HasLog(log) && scope.Kind != Run {
		return true
	}
	if scope.Kind == Run && (log == facts.Events || log == facts.Shadow || log == facts.Starter) {
		return scope.HasLog(log)
	}
	row := p.Set.Table("log").Find(log)
	local := row != nil && (row.Says == ExecuteMachine || row.Says == ThatMachine)
	for _, source := range p.Sources {
		inTime := !fact.Timed || source.First.Seconds+source.Offset <= fact.First && fact.First <= source.Last.Seconds+source.Offset+longestSilence
		if inTime && source.Log == log && (!local || SameHost(source.Host, fact.Host)) {
			return true
		}
	}
	// Tool output is known by its messages.
	return slices.ContainsFunc(scope.Facts, func(f *Fact) bool { return f.Source.Log == facts.Output && slices.Contains(f.Message.In, log) })
}

// Where the log table says that a log is kept.
const (
	AccessPoint    = "access point"
	ExecuteMachine = "execute machine"
	CentralManager = "central manager"
	ThatMachine    = "that machine"
)
