// Package scopes joins the tracks of all sources into runs, jobs and hosts, on
// one clock. The order in which files were read makes no difference to it.
package scopes

import (
	"cmp"
	"slices"
	"sync"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/internal/rules"
)

// Pool is everything that the input shows.
type Pool struct {
	Set        *rules.Set
	Sources    []*Source
	Scopes     []*Scope
	FactCount  int    // in all of them
	Jobs       []*Job // in the order of their ids
	Hosts      map[string]*Tally
	SubmitHost string // if the input shows just one

	byMessage []*Series // by its Number
	clusters  map[int32]*Tally
	shares    map[share]*Tally
	names     map[string]string // of hosts, by IP address and by short name
}

// Source is a log with its place and its clock.
type Source struct {
	*facts.Source
	Host    string
	Offset  int64 // added to its times to give the pool's
	Skew    int64 // the part of Offset that is not a borrowed year
	Aligned bool  // Offset is known, not assumed
	number  int
}

// Kind says what a Scope is.
type Kind uint8

// The kinds of scope.
const (
	Run    Kind = iota // one attempt of one job
	Daemon             // a daemon's lines about no run
	Block              // output or fragments that name no job
)

// Scope holds the facts that a rule sees without a reach.
type Scope struct {
	Kind    Kind
	Job     *Job // nil if unknown
	Host    string
	Slot    string
	Facts   []*Fact // in time order
	Outcome string
	Number  int // among its job's runs
	Index   int // among the pool's scopes

	span
	tracks []*track
}

// Tally counts runs by outcome.
type Tally struct{ Succeeded, Failed int }

type share struct {
	cluster int32
	host    string
}

// Fact is a fact in its scope, on the pool's clock.
type Fact struct {
	*facts.Fact
	Message     *rules.Message // as in Fact, but at hand: most searches look at nothing else
	Scope       *Scope
	Source      *Source
	Host        string // that it is about
	First, Last int64
	Timed       bool
	Index       int // among the pool's facts

	place   int64 // in the input
	decoded sync.Once
	errno   *rules.Row
}

// Join builds the pool. It does not change the files, so it can be called again
// when more have been read.
func Join(set *rules.Set, files []*facts.File) *Pool {
	pool := &Pool{Set: set}
	for _, file := range files {
		for _, source := range file.Sources {
			pool.Sources = append(pool.Sources, &Source{Source: source})
		}
	}
	slices.SortStableFunc(pool.Sources, func(a, b *Source) int {
		return cmp.Or(cmp.Compare(precedence(a.Log), precedence(b.Log)), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	for i, source := range pool.Sources {
		source.number = i
	}
	pool.nameHosts()
	pool.borrowYears()
	newJoiner(pool).join()
	pool.index()
	return pool
}

// precedence puts first the logs that best tell one run from the next.
func precedence(log string) int {
	order := []string{facts.Events, facts.Shadow, facts.Schedd, facts.Startd, facts.Starter}
	if at := slices.Index(order, log); at >= 0 {
		return at
	}
	if log == facts.Output {
		return len(order) + 1
	}
	return len(order)
}

// Compare orders facts by time, then by their place in the input. Facts without
// a time come last.
func Compare(a, b *Fact) int {
	if a.Timed != b.Timed {
		if a.Timed {
			return -1
		}
		return 1
	}
	if a.First != b.First {
		return cmp.Compare(a.First, b.First)
	}
	return cmp.Compare(a.place, b.place)
}

// Gap is the number of seconds between two facts: 0 if they overlap, or if
// either has no time.
func Gap(a, b *Fact) int64 {
	if !a.Timed || !b.Timed {
		return 0
	}
	return max(0, a.First-b.Last, b.First-a.Last)
}

// SameClock says whether the two facts' times can be trusted to compare.
func SameClock(a, b *Fact) bool {
	x, y := a.Source, b.Source
	return x == y || a.Timed && b.Timed && (x.Aligned && y.Aligned || x.Host != "" && x.Host == y.Host)
}

// Recovered says whether this run or a later one of its job succeeded.
func (s *Scope) Recovered() bool {
	return s.Outcome == rules.Success || s.Job != nil && s.Job.lastSuccess > s.Number
}

// JobID is the scope's job, written out, or "".
func (s *Scope) JobID() string {
	if s.Job == nil {
		return ""
	}
	return s.Job.ID.String()
}

// Started says whether the scope shows an attempt to run, rather than a job
// that was only mentioned.
func (s *Scope) Started() bool {
	return slices.ContainsFunc(s.tracks, func(t *track) bool { return t.IsRun })
}
