// Package facts is the engine's first pass. It streams one file and reduces it
// to sources, tracks and facts, and keeps no other line of it.
package facts

import (
	"cmp"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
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
	Documents  []*document.Document
	Unknown    []*Unknown
	Calm       []*Unknown // a daemon's unknown lines among the first MaxExcerpt, which have no alarming word
	Summary    parser.Summary
	IsLog      bool // some record is surely from a log or a tool
	Records    int
	Recognised int
	Statements int // the records that are lines of its documents
	ProseLines int
	Filtered   int // records outside the chosen time or jobs, which are not among the others
	Unlisted   int // unknown alarming records past the cap on their shapes
	SecretLine int // the first line that holds a secret, or 0
}

// Source is one log within a file.
type Source struct {
	File          string
	heading       string // the name that tail or grep gave it within the file
	Log           string // a code of the log table; "" if unknown
	Line, EndLine int
	Records       int
	First, Last   parser.Time
	AdsEnd        int64   // the latest date in its jobs' ClassAds, or 0
	ShowsLeapDay  bool    // it has a 29 February without a year
	Machine       Machine // that wrote it
	Version       string
	Platform      string
	Build         string     // the processor and system that its HTCondor was built for
	Changes       []int64    // the ends of the hours that were repeated when the clocks went back
	Settings      []*Setting // of a document

	Beside  string // of a job's output: the event log that shows its job
	Foreign bool   // of a job's output: none of the input's jobs wrote it

	Tracks []*Track
	Sealed []Seal
	Places []Place // of those
	DAGs   []*DAG  // one for each start of DAGMan
	Proofs map[Showing]*[]Sighting

	store *Store
}

// Path names the log itself, which is the file unless that holds several with their names.
func (s *Source) Path() string { return cmp.Or(s.heading, s.File) }

// Machine is what a log says of a host. Either part may be empty.
type Machine struct{ Name, IP string }

// Track is what one source says about one run, or about no run in particular.
type Track struct {
	Source    *Source
	Ambient   bool // the daemon's own lines, or a block of output
	Command   bool // a block that begins with a shell prompt
	isBlock   bool // a tool's account of one job, which is read as a whole and so never sealed
	gone      bool
	wasClosed bool // at the last sweep

	Job     parser.JobID
	Outcome string
	Place
	Course

	Facts    []*Fact
	Readings []Reading
	bursts   map[Sign]*burst

	transferring int64 // since when, if files are on their way
}

// Place is where a run took place, and for whom.
type Place struct {
	Slot        string  // without its host
	Machine     Machine // the execute machine
	AccessPoint Machine
	Owner       string
}

// Course is how a run went, as far as one source shows.
type Course struct {
	Start, End            int64
	QueuedAt, StateAt     int64
	Number                int32 // among its source's tracks
	ShadowPid, StarterPid int32
	Figures               Figures
	openers               uint32 // the bits of the messages that opened it

	State          rules.State // the last that it shows its job in
	Ad             AdSays
	Timed          bool
	Submitted      bool // it shows its job enter the queue
	IsRun          bool // it shows part of a run, not merely a mention of the job
	Opened, Closed bool // it shows the run's beginning, and its end
	Loud           bool // it holds a symptom or a fault
	Spreads        bool // it may hold the cause of other runs' symptoms; known once it is sealed
	Sealed         bool // so a later track of its source may go on with its run
}

// Line is a record that facts point at.
type Line struct {
	Source        *Source
	Line, EndLine int
	Number        int // among its source's records, of which a string may hold many on one line
	Kind          parser.Kind
	Event         int
	Text          string
	Time          parser.Time   // on its source's steady clock
	Fields        []rules.Field // of all its messages
	Meaning       string        // of its most telling message

	lead       *rules.Message // that message
	headerSize int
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
	Ends     *Source // holds the last repeat, if the log was rotated before it

	firstField int // of Fields, among the line's
}

// Unknown stands for records of one shape that no message knows.
type Unknown struct {
	Shape   string
	Line    int
	Count   int
	Text    string
	Last    parser.Time
	Source  *Source // nil for prose
	InProse bool    // it may well be nobody's error, so it counts only against an all-clear
}
