package explain

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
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
		for _, step := range w.stepsFor(fix) {
			if step.Do != "" && !slices.ContainsFunc(steps, func(s Step) bool { return s.Do == step.Do && s.Machine == step.Machine }) {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// stepsFor gives a tool that acts on jobs a step for each of their access points.
func (w *writer) stepsFor(fix schema.Fix) (steps []Step) {
	tool, l := w.pool.Set.Tool(fix.Command), w.pool.Ledger
	if tool == nil || len(w.cause.Jobs) == 0 {
		return []Step{w.step(fix)}
	}
	jobs := w.jobsFor(tool)
	if len(jobs) == 0 {
		state := l.Jobs[w.cause.Jobs[0].Entry].State
		instead := tool.Instead[state.String()]
		if instead != "" && w.cause.Jobs[0].Succeeded() || state == rules.Held {
			return nil
		}
		return []Step{w.step(schema.Fix{Do: cmp.Or(instead, fix.Do)})}
	}
	byAccessPoint := map[string][]int32{}
	for _, job := range jobs {
		name := l.Text(l.Jobs[job].AccessPoint)
		byAccessPoint[name] = append(byAccessPoint[name], job)
	}
	if unknown := min(1, len(byAccessPoint[""])); len(byAccessPoint)-unknown < 2 {
		byAccessPoint = map[string][]int32{"": jobs}
	}
	for _, name := range slices.Sorted(maps.Keys(byAccessPoint)) {
		own := *w
		own.jobs = byAccessPoint[name]
		step := own.step(fix)
		step.Machine = cmp.Or(name, step.Machine)
		steps = append(steps, step)
	}
	return steps
}

func (w *writer) step(fix schema.Fix) Step {
	return Step{Do: w.sentence(fix.Do), Command: w.command(fix.Command), Machine: w.machine(fix.On)}
}

// jobsFor lists the cause's jobs on which a tool can act.
func (w *writer) jobsFor(tool *schema.Tool) []int32 {
	jobs, gotOver := w.cause.Entries(func(t standing.Tie) bool { return t.Certain && t.Failing }), false
	if len(jobs) == 0 {
		jobs, gotOver = w.cause.Entries(func(t standing.Tie) bool { return t.Certain }), w.cause.Severity == standing.Recovered
	}
	return slices.DeleteFunc(jobs, func(job int32) bool {
		state := w.pool.Ledger.Jobs[job].State
		heldByAnother := gotOver && state == rules.Held
		return len(tool.Needs) > 0 && (heldByAnother || state != rules.Unknown && !slices.Contains(tool.Needs, state.String()))
	})
}

// command quotes each value for the shell. With w.jobs, {job} is all of them.
func (w *writer) command(source string) string {
	return w.fill(source, func(slot *rules.Slot) string {
		switch {
		case slot.Fields[0] != "job" || len(w.jobs) == 0:
			return shellWord(w.value(slot))
		case len(w.jobs) > maxListed:
			return w.clusters()
		}
		return strings.Join(w.ids(w.jobs), " ")
	})
}

// clusters names too many jobs by their clusters, or gives "" if those have other jobs in the queue.
func (w *writer) clusters() string {
	var names []string
	l := w.pool.Ledger
	for rest := w.jobs; len(rest) > 0; {
		if names = append(names, strconv.Itoa(int(l.Jobs[rest[0]].ID.Cluster))); len(names) > maxListed {
			return ""
		}
		for _, job := range l.ClusterOf(rest[0]) {
			if len(rest) > 0 && rest[0] == job {
				rest = rest[1:]
			} else if !l.Jobs[job].State.IsFinal() {
				return ""
			}
		}
	}
	return strings.Join(names, " ")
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
