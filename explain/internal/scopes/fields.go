package scopes

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
	"github.com/condorwhy/condorwhy/parser"
)

// KindName is how reports and rules name a kind of record.
func KindName(kind parser.Kind) string {
	return [...]string{parser.Text: "output", parser.Daemon: "daemon", parser.Event: "event", parser.Ad: "ad", parser.Document: "document"}[kind]
}

// hostOf is the execute machine that a fact or its run names, else the machine
// whose daemon wrote it.
func (p *Pool) hostOf(f *Fact, names *facts.Names) string {
	var machine facts.Machine
	if slot := rules.Get(f.Line.Fields, "slot"); slot != "" {
		_, machine = names.Slot(slot)
	}
	if address := rules.Get(f.Line.Fields, "startd"); address != "" && machine.Name == "" {
		machine = names.Address(address)
	}
	named := p.HostName(machine)
	if f.Scope.Kind == Run && SameHost(named, f.Scope.Host) {
		return cmp.Or(f.Scope.Host, named)
	}
	return cmp.Or(named, f.Scope.Host)
}

// Value is a field of the fact's message, else of its record, else a built-in one.
func (p *Pool) Value(f *Fact, name string) string {
	switch name {
	case "job":
		return f.Scope.JobID()
	case "slot":
		slot, _ := facts.SplitSlot(rules.Get(f.Line.Fields, name))
		return cmp.Or(f.Scope.Slot, slot)
	}
	if value := rules.Get(f.Fields, name); value != "" {
		return value
	}
	if value := rules.Get(f.Line.Fields, name); value != "" {
		return value
	}
	return p.builtIn(f, name)
}

func (p *Pool) builtIn(f *Fact, name string) string {
	switch name {
	case "host":
		return f.Host
	case "submit_host":
		return p.SubmitHostOf(f)
	case "daemon":
		return f.Source.Log
	case "version":
		return f.ofWriter(func(s *Source) string { return s.Version })
	case "platform":
		return f.ofWriter(func(s *Source) string { return s.Platform })
	case "kind":
		return KindName(f.Line.Kind)
	case "event":
		if f.Line.Kind == parser.Event {
			return strconv.Itoa(f.Line.Event)
		}
	case "text":
		return f.Line.Unwrapped()
	case "time":
		return f.Line.When()
	case "err":
		if row := p.Errno(f); row != nil {
			return cmp.Or(row.Name, row.Code)
		}
	case "succeeded":
		if f.Scope.Outcome == rules.Success {
			return "true"
		}
	case "ended_by":
		if rules.Get(f.Fields, "signal") != "" || rules.Get(f.Fields, "by_signal") == "true" {
			return "signal"
		} else if rules.Get(f.Fields, "status") != "" {
			return "status"
		}
	case "memory_percent", "disk_percent":
		return f.percent(name)
	case "count":
		return strconv.Itoa(f.Count)
	case "job_count", "job_runs":
		return strconv.Itoa(f.jobCount(name == "job_runs"))
	case "job_state":
		if job := f.Scope.Job; job != nil && p.Ledger.Jobs[job.Entry].State != rules.Unknown {
			return p.Ledger.Jobs[job.Entry].State.String()
		}
	case "job_owner":
		if job := f.Scope.Job; job != nil {
			return p.Ledger.Text(p.Ledger.Jobs[job.Entry].Owner)
		}
	}
	if f.Scope.Job != nil && slices.Contains(rules.Comparisons, name) {
		return p.compared(f.Scope.Entry, name)
	}
	if f.Scope.Job != nil && slices.Contains(rules.UsageFields, name) {
		return p.measured(f.Scope.Entry, name)
	}
	return ""
}

// ofWriter prefers what the fact's own log says to what the run's others do.
func (f *Fact) ofWriter(read func(*Source) string) string {
	value := read(f.Source)
	for _, t := range f.Scope.tracks {
		value = cmp.Or(value, read(t.source))
	}
	return value
}

// Errno decodes the system error in the fields errno and error.
func (p *Pool) Errno(f *Fact) *schema.Row {
	f.decoded.Do(func() { f.errno = p.findErrno(f) })
	return f.errno
}

func (p *Pool) findErrno(f *Fact) *schema.Row {
	for _, fields := range [][]rules.Field{f.Fields, f.Line.Fields} {
		number, words := rules.Get(fields, "errno"), rules.Get(fields, "error")
		if number != "" {
			words = f.Line.Text
		}
		if words == "" {
			continue
		}
		if row := p.Set.FindErrno(number, words, p.builtIn(f, "platform")); row != nil {
			return row
		}
	}
	return nil
}

// jobCount is how many of the job's runs there are, or how many hold the message.
func (f *Fact) jobCount(all bool) int {
	job := f.Scope.Job
	if job == nil {
		return 1
	}
	var wanted *rules.Message
	if !all {
		wanted = f.Message
	}
	job.counting.Lock()
	defer job.counting.Unlock()
	if at := slices.IndexFunc(job.counts, func(c runCount) bool { return c.message == wanted }); at >= 0 {
		return job.counts[at].runs
	}
	runs := 0
	for _, run := range job.Runs {
		runs += (1 + run.Like) * rank(all && run.Started() || slices.ContainsFunc(run.Facts, func(other *Fact) bool { return other.Message == wanted }))
	}
	job.counts = append(job.counts, runCount{wanted, runs})
	return runs
}

func (f *Fact) percent(name string) string {
	var others [][]rules.Field
	for i := len(f.Scope.Facts) - 1; i >= 0 && f.Scope.Kind == Run; i-- {
		others = append(others, f.Scope.Facts[i].Line.Fields)
	}
	return facts.Percent(name, f.Line.Fields, others)
}
