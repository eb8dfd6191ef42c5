package scopes

import (
	"iter"
	"slices"
	"sort"
	"sync"

	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Series is a list of facts that can be searched by time.
type Series struct {
	Facts []*Fact
	// For each timed fact, the nearest earlier one that ends later, or -1. A search
	// backwards steps over all between, which one long fact would otherwise keep in view.
	outlasting []int32
}

// NewSeries sorts the facts in place.
func NewSeries(list []*Fact) *Series {
	slices.SortStableFunc(list, Compare)
	series := &Series{Facts: list, outlasting: make([]int32, 0, len(list))}
	for i := 0; i < len(list) && list[i].Timed; i++ {
		earlier := int32(i - 1)
		for earlier >= 0 && list[earlier].Last <= list[i].Last {
			earlier = series.outlasting[earlier]
		}
		series.outlasting = append(series.outlasting, earlier)
	}
	return series
}

// Near yields the facts within a window of another, those nearest in time
// first, then those without a time.
func (s *Series) Near(other *Fact, window int64) iter.Seq[*Fact] {
	return s.Between(other, window, window)
}

// Between is Near with one window before the other fact and one after it.
func (s *Series) Between(other *Fact, before, after int64) iter.Seq[*Fact] {
	return func(yield func(*Fact) bool) {
		if s == nil {
			return
		}
		timed := len(s.outlasting)
		openBefore, openAfter := before == rules.NoWindow || !other.Timed, after == rules.NoWindow || !other.Timed
		up := sort.Search(timed, func(i int) bool { return s.Facts[i].First >= other.First })
		for down := up - 1; ; {
			for down >= 0 && !openBefore && s.Facts[down].Last < other.First-before {
				down = int(s.outlasting[down])
			}
			hasUp := up < timed && (openAfter || s.Facts[up].First <= other.Last+after)
			hasDown := down >= 0
			var next *Fact
			if !hasUp && !hasDown {
				break
			}
			if hasUp && (!hasDown || Gap(s.Facts[up], other) <= Gap(s.Facts[down], other)) {
				next, up = s.Facts[up], up+1
			} else {
				next, down = s.Facts[down], down-1
			}
			if !yield(next) {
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

// A scope with more facts than this is searched by index.
const fewFacts = 100

// scopeIndex is made when a large scope is first searched.
type scopeIndex struct {
	once      sync.Once
	all       *Series
	byMessage map[*rules.Message]*Series
}

func (s *Scope) indexed() *scopeIndex {
	x := s.index
	x.once.Do(func() {
		lists := map[*rules.Message][]*Fact{}
		for _, fact := range s.Facts {
			lists[fact.Message] = append(lists[fact.Message], fact)
		}
		x.all, x.byMessage = NewSeries(slices.Clone(s.Facts)), map[*rules.Message]*Series{}
		for message, list := range lists {
			x.byMessage[message] = NewSeries(list)
		}
	})
	return x
}

// Large gives the series of a message in a large scope, which may be nil. For a small scope, ok is false.
func (s *Scope) Large(message *rules.Message) (series *Series, ok bool) {
	if s.index == nil {
		return nil, false
	}
	return s.indexed().byMessage[message], true
}

// Around lists in time order the scope's facts within a window of another, and perhaps more.
func (s *Scope) Around(other *Fact, window int64) []*Fact {
	if s.index == nil || window == rules.NoWindow {
		return s.Facts
	}
	return slices.SortedStableFunc(s.indexed().all.Near(other, window), Compare)
}
