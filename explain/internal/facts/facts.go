// Package facts is the engine's first pass. It streams one file and reduces it
// to sources, tracks and facts, without keeping the input.
package facts

import (
	"github.com/condorwhy/condorwhy/internal/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// The codes of the log table to which the engine gives a meaning.
const (
	Events  = "events"
	Shadow  = "shadow"
	Schedd  = "schedd"
	Startd  = "startd"
	Starter = "starter"
	Output  = "output" // tool output and fragments; not in the table
)

// File is what remains of one input.
type File struct {
	Name       string
	Sources    []*Source
	Unknown    []*Unknown
	Summary    parser.Summary
	IsLog      bool // some record is surely from a log or a tool
	Records    int
	Recognised int
	ProseLines int
	Filtered   int // records outside the chosen time or jobs
	Unlisted   int // unknown alarming records past the cap on their shapes
	SecretLine int // the first line that holds a secret, or 0
}

// Source is one log within a file.
type Source struct {
	File          string
	Log           string // a code of the log table; "" if unknown
	Line, EndLine int
	Records       int
	First, Last   parser.Time
	Machine       Machine // that wrote it
	Version       string
	Platform      string
	Tracks        []*Track

	Folded    map[Machine]int // quiet runs past the cap, and how many of them succeeded
	Quiet     int             // all those runs, successful or not
	Successes []Success       // those successes that may mend an earlier failure
	Dropped   int             // other runs past the cap
}

// Success is all that is kept of a successful run past the cap.
type Success struct {
	Job   parser.JobID
	Start int64
}

// Machine is what a log says of a host. Either part may be empty.
type Machine struct{ Name, IP string }

// Track is what one source says about one run, or about no run in particular.
type Track struct {
	Source  *Source
	Ambient bool // the daemon's own lines, or a block of output
	Command bool // a block that begins with a shell prompt
	Facts   []*Fact

	Job                   parser.JobID
	Slot                  string  // without its host
	Machine               Machine // the execute machine
	ShadowPid, StarterPid int

	Start, End     int64
	Timed          bool
	IsRun          bool // it shows part of a run, not merely a mention of the job
	Opened, Closed bool // it shows the run's beginning, and its end
	Outcome        string

	retry       bool // the job had an earlier track in this source
	gone        bool
	hasLoudFact bool
}

// Line is a record that facts point at.
type Line struct {
	Source        *Source
	Line, EndLine int
	Number        int // among its source's records, of which a string may hold many on one line
	Kind          parser.Kind
	Event         int
	Text          string
	Time          parser.Time
	Fields        []rules.Field // of all its messages
	Meaning       string        // of its most telling message
}

// Fact is one message, with one set of values, on one track. Repeats that
// follow each other closely are counted into it.
type Fact struct {
	Message  *rules.Message
	Line     *Line // of the first time
	Fields   []rules.Field
	Weight   int
	Count    int
	Last     int64 // the time of the last repeat
	LastLine int
}

// Unknown stands for alarming records of one shape that no message knows.
type Unknown struct {
	Shape string
	Line  int
	Count int
	Text  string
}
