package scopes

import (
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/internal/parallel"
)

func (p *Pool) index() {
	p.dropCopies()
	p.dropQuotations()
	var names facts.Names
	byMessage := make([][]*Fact, len(p.Set.Messages))
	for index, scope := range p.Scopes {
		scope.Index = index
		if slices.SortStableFunc(scope.Facts, Compare); len(scope.Facts) > fewFacts {
			scope.index = &scopeIndex{}
		}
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
}

// A log that ends this many seconds before a fact may just have been quiet since.
const longestSilence = 6 * 3600

// Covers says whether the input has the named log for the fact's time and
// place, so that a message's absence from it means something.
func (p *Pool) Covers(log string, fact *Fact) bool {
	scope := fact.Scope
	if log == facts.Stderr {
		return p.hasStderr(scope)
	}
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
