// Package scopes joins the tracks of all sources into runs, jobs and hosts, on
// one clock. The order in which files were read makes no difference to it.
package scopes

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
	"github.com/condorwhy/condorwhy/parser"
)

// Pool is everything that the input shows.
type Pool struct {
	Set        *rules.Set
	Sources    []*Source
	Ledger     *ledger.Ledger // of every job
	Comparison *ledger.Comparison
	Scopes     []*Scope
	FactCount  int           // in all of them
	Jobs       []*Job        // those that have scopes, in the order of their ids; the others are their twins
	SubmitHost string        // if the input shows just one
	End        ledger.Moment // of the log that ends last

	byMessage        []*Series         // by its Number
	names            map[string]string // of hosts, by IP address and by short name
	submitHosts      map[string]bool
	needs            *needs
	versions, builds trait
}

// Source is a log with its place and its clock.
type Source struct {
	*facts.Source                  // sums up the parts
	Parts          []*facts.Source // its rotated files, the oldest first
	Host           string
	Offset         int64 // added to its times to give the pool's
	Skew           int64 // the part of Offset that is not a borrowed year
	Aligned        bool  // Offset is known, not assumed
	Alone          bool  // it is the only log in its file, so its folder may say where it is from
	number         int
	noLeapDayUntil int64  // on its own clock; see Pool.Elapsed
	own            *Scope // of its lines about no run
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
	Number  int   // among its job's runs
	Index   int   // among the pool's scopes
	Entry   int32 // of a job's run: its number in the ledger
	Like    int   // how many of its job's runs it stands for, besides itself

	span
	tracks []*track
	index  *scopeIndex // if it is large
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

	From, To int64 // the positions in its log of its first and last lines

	place   int64 // in the input
	decoded sync.Once
	errno   *schema.Row
}

// NewPool places the files' logs, before they are joined. It does not change the
// files, so it can be called again when more have been read.
func NewPool(set *rules.Set, files []*facts.File) *Pool {
	pool := &Pool{Set: set, Sources: gatherLogs(files), Ledger: &ledger.Ledger{}}
	pool.needs = &needs{known: map[[2]int32][ledger.Resources]ledger.Need{}}
	slices.SortStableFunc(pool.Sources, func(a, b *Source) int {
		return cmp.Or(cmp.Compare(precedence(a.Log), precedence(b.Log)), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	for i, source := range pool.Sources {
		source.number = i
	}
	pool.nameHosts()
	pool.borrowYears()
	pool.findEnd()
	pool.versions = pool.findTrait(func(log *Source) string { return log.Version })
	pool.builds = pool.findTrait(func(log *Source) string { return log.Build })
	return pool
}

// Join makes the scopes and the ledger, in at most room bytes. Jobs to which apart
// gives different signs are never twins.
func (p *Pool) Join(room int64, apart func(job int32) facts.Sign) error {
	items := p.listItems()
	p.nameJobs(items)
	sort.Sort(itemsByJob(items))
	if slices.ContainsFunc(items, func(it item) bool { return it.whole == nil }) {
		if err := p.joinLarge(items, room, apart); err != nil {
			return err
		}
	} else {
		p.joinSmall(items)
	}
	p.findEnd()
	p.index()
	return nil
}

func (p *Pool) joinSmall(items []item) {
	all := make([]*item, len(items))
	for i := range items {
		all[i] = &items[i]
	}
	j := newJoiner(p)
	j.aligning = true
	j.join(p.tracksOf(all, (*item).bare))
	for _, job := range p.Jobs {
		p.record(job)
	}
	p.Ledger.ShareOwners()
	p.Comparison = p.Ledger.Compare()
}

func (p *Pool) joinLarge(items []item, room int64, apart func(int32) facts.Sign) error {
	for same := range byID(items, idOfItem) {
		if same[0].job.Known && int64(len(same))*sketchCost > room {
			return facts.ErrFull
		}
	}
	signs := p.survey(items)
	p.Ledger.ShareOwners()
	p.Comparison = p.Ledger.Compare()
	chosen, twins := p.choose(items, signs, apart)
	for i, it := range chosen {
		chosen[i] = new(*it) // so that the others can be freed
	}
	unsealed, err := unseal(chosen, room)
	if err != nil {
		return err
	}
	j := newJoiner(p)
	j.partial = true
	j.join(p.tracksOf(chosen, func(it *item) *facts.Track { return cmp.Or(it.whole, unsealed[it]) }))
	for _, job := range p.Jobs {
		p.link(job, twins)
	}
	return nil
}

func (p *Pool) findEnd() {
	p.End = ledger.Moment{}
	for _, source := range p.Sources {
		end := source.Ended()
		// Ads are on another clock, so they count only where no log has a time.
		if end.Known() && (!p.End.Known() || cmp.Or(rank(p.End.OfAd)-rank(end.OfAd), cmp.Compare(end.Seconds, p.End.Seconds)) > 0) {
			p.End = end
		}
	}
}

// Ended is the time of the log's last record, or the latest date in a tool's ClassAds.
func (s *Source) Ended() ledger.Moment {
	switch {
	case s.Last.Form != parser.NoTime:
		return s.moment(s.Last.Seconds)
	case s.AdsEnd != 0:
		return s.date(s.AdsEnd)
	}
	return ledger.Moment{}
}

// precedence puts first the logs that best tell one run from the next.
func precedence(log string) int {
	order := []string{facts.Events, facts.Shadow, facts.Schedd, facts.Startd, facts.Starter}
	if at := slices.Index(order, log); at >= 0 {
		return at
	}
	if at := slices.Index([]string{facts.Output, facts.Stderr, facts.Stdout}, log); at >= 0 {
		return len(order) + 1 + at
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
	return a.Source == b.Source || a.Timed && b.Timed && ShareClock(a.Source, b.Source)
}

// ShareClock says the same of two logs.
func ShareClock(x, y *Source) bool { return x.Aligned && y.Aligned || x.Host != "" && x.Host == y.Host }

// Recovered says whether the job got over this run: it or a later one succeeded,
// or the one that is going on has outlasted it.
func (s *Scope) Recovered() bool {
	return s.Outcome == rules.Success || s.Job != nil && s.Job.overcome > s.Number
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
