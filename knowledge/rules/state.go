package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// State is where a job stands. Of two that one record shows, the greater holds.
type State uint8

// The states of a job.
const (
	Unknown State = iota
	Running
	Done
	Stopped // off its machine, and idle or held; a log of the run alone cannot tell which
	Idle    // a job that exits and is requeued is not done
	Held
	Removed
)

var stateNames = []string{"unknown", "running", "done", "stopped", "idle", "held", "removed"}

func (s State) String() string { return stateNames[s] }

// IsFinal says whether the job has left the queue.
func (s State) IsFinal() bool { return s == Done || s == Removed }

// Transition says that a message puts its job in a state, if the tests hold.
type Transition struct {
	To    State
	Tests []Test
}

// Tool finds the tool that a command begins with, or returns nil.
func (s *Set) Tool(command string) *schema.Tool {
	name, _, _ := strings.Cut(command, " ")
	return s.tools[name]
}

func (l *linker) compileStates(article *Article) {
	for _, name := range slices.Sorted(maps.Keys(article.States)) {
		state := State(l.choose(article, "states", &name, stateNames, ""))
		for _, source := range article.States[name] {
			if atom := l.messageAtom(article, source); atom.Message != nil {
				atom.Message.Transitions = append(atom.Message.Transitions, Transition{state, atom.Tests})
			}
		}
	}
	for name, tool := range article.Tools {
		if l.tools[name] = tool; tool == nil {
			continue
		}
		for _, state := range slices.AppendSeq(slices.Clone(tool.Needs), maps.Keys(tool.Instead)) {
			l.choose(article, "tools", &state, stateNames, "")
		}
	}
}
