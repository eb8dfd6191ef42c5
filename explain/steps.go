package explain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// steps fits the article's steps to the state that the cause's jobs are in now.
func (w *writer) steps() []Step {
	steps := []Step{}
	for _, fix := range w.match.Wording.Fix {
		if fix.Windows != "" && w.field("platform") == "windows" {
			fix.Command = fix.Windows
		}
		own := *w
		if tool := w.pool.Set.Tool(fix.Command); tool != nil && len(w.cause.Jobs) > 0 {
			if own.jobs = w.jobsFor(tool); len(own.jobs) == 0 {
				state := w.pool.Ledger.Jobs[w.cause.Jobs[0].Entry].State
				instead := tool.Instead[state.String()]
				if instead != "" && w.cause.Jobs[0].Succeeded() {
					continue
				}
				fix = schema.Fix{Do: cmp.Or(instead, fix.Do)}
			}
		}
		if do := w.sentence(fix.Do); do != "" && !slices.ContainsFunc(steps, func(s Step) bool { return s.Do == do }) {
			steps = append(steps, Step{Do: do, Command: own.command(fix.Command), Machine: w.machine(fix.On)})
		}
	}
	return steps
}

// jobsFor lists the cause's jobs on which a tool can act.
func (w *writer) jobsFor(tool *schema.Tool) []int32 {
	jobs := w.cause.Entries(func(t standing.Tie) bool { return t.Certain && t.Failing })
	if len(jobs) == 0 {
		jobs = w.cause.Entries(func(t standing.Tie) bool { return t.Certain })
	}
	return slices.DeleteFunc(jobs, func(job int32) bool {
		state := w.pool.Ledger.Jobs[job].State
		return state != rules.Unknown && len(tool.Needs) > 0 && !slices.Contains(tool.Needs, state.String())
	})
}

// command quotes each value for the shell. With w.jobs, {job} is all of them, or a placeholder if they are too many.
func (w *writer) command(source string) string {
	return w.fill(source, func(slot *rules.Slot) string {
		switch {
		case slot.Fields[0] != "job" || len(w.jobs) == 0:
			return shellWord(w.value(slot))
		case len(w.jobs) > maxListed:
			return ""
		}
		return strings.Join(w.ids(w.jobs), " ")
	})
}

// shellWord quotes a log's value so that it stays one argument. It gives "" for
// a value that could pass for an option or upset a terminal.
func shellWord(value string) string {
	if strings.HasPrefix(value, "-") || strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return ""
	}
	isSpecial := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./@:+,", r)
	}
	if !strings.ContainsFunc(value, isSpecial) {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}

// machine names the host that plays a part, or the part if the logs name none.
func (w *writer) machine(part string) string {
	switch part {
	case scopes.AccessPoint:
		return cmp.Or(w.field("submit_host"), "the access point")
	case scopes.ExecuteMachine:
		if anchor := w.match.Anchor(); anchor.Scope.Kind == scopes.Daemon && anchor.Host == w.pool.SubmitHost {
			return "the execute machine"
		}
		return cmp.Or(w.field("host"), "the execute machine")
	case scopes.CentralManager:
		return "the central manager"
	case scopes.ThatMachine:
		return cmp.Or(w.field("host"), "the machine that wrote this")
	}
	return w.sentence(part)
}

// requests asks for the logs that the article names or a step lacked, unless
// the input has them.
func (w *writer) requests() []Request {
	wanted := slices.Clone(w.match.Wording.Next)
	for _, log := range w.match.Missing {
		if !slices.ContainsFunc(wanted, func(r schema.Request) bool { return r.Log == log }) {
			wanted = append(wanted, schema.Request{Log: log, Why: "Without it, another cause cannot be ruled out."})
		}
	}
	requests := []Request{}
	for _, request := range wanted {
		row := w.pool.Set.Table("log").Find(request.Log)
		if row == nil || !request.Always && w.pool.Covers(request.Log, w.match.Anchor()) {
			continue
		}
		name := row.Name
		if slot := w.field("slot"); request.Log == "starter" && strings.HasPrefix(slot, "slot") {
			name += "." + slot
		}
		requests = append(requests, Request{
			Machine: w.machine(cmp.Or(request.On, row.Says)), Log: name,
			Command: w.command(cmp.Or(request.Command, row.Text)), Why: w.sentence(request.Why),
		})
	}
	return requests
}
