// Package schema is an article as it is written: plain data, with nothing
// compiled. docs/article-reference.md describes every key.
package schema

// Article is the front matter of one Markdown file.
type Article struct {
	ID    string `yaml:"-" json:"id"`
	Topic string `yaml:"-" json:"topic"`
	Local bool   `yaml:"-" json:"local,omitempty"` // it is a site's own
	Page  Page   `yaml:"-" json:"-"`

	Title    string   `yaml:"title" json:"title"`
	Summary  string   `yaml:"summary" json:"-"`
	Versions string   `yaml:"versions" json:"-"`
	Sources  []string `yaml:"sources" json:"-"`
	Formerly []string `yaml:"formerly" json:"formerly,omitempty"`

	Table   string   `yaml:"table" json:"table,omitempty"`
	Aliases []string `yaml:"aliases" json:"aliases,omitempty"`

	Messages []*Message `yaml:"-" json:"messages,omitempty"`

	Abilities map[string]*Ability `yaml:"abilities" json:"abilities,omitempty"`
	States    map[string][]string `yaml:"states" json:"states,omitempty"` // the messages that put a job in each
	Tools     map[string]*Tool    `yaml:"tools" json:"tools,omitempty"`

	When          string   `yaml:"when" json:"when,omitempty"`
	Level         string   `yaml:"level" json:"level,omitempty"`
	Incidental    bool     `yaml:"incidental" json:"incidental,omitempty"`
	Spreads       bool     `yaml:"spreads" json:"spreads,omitempty"`
	Distinct      []string `yaml:"distinct" json:"distinct,omitempty"`
	Explains      []string `yaml:"explains" json:"explains,omitempty"`
	Harmless      []string `yaml:"harmless" json:"harmless,omitempty"`
	Supersedes    []string `yaml:"supersedes" json:"supersedes,omitempty"`
	Breaks        Strings  `yaml:"breaks" json:"breaks,omitempty"`
	RecoveredWhen string   `yaml:"recovered-when" json:"recoveredWhen,omitempty"`
	MendsCause    bool     `yaml:"mends-cause" json:"mendsCause,omitempty"`
	Adds          string   `yaml:"adds" json:"adds,omitempty"`

	Wording `yaml:",inline"`
	Cases   []*Case `yaml:"cases" json:"cases,omitempty"`

	// Rows reads the code table. It is a function because few runs need one.
	Rows func() []Row `yaml:"-" json:"-"`
}

// Page is the Markdown that an article was read from. A decoded article has none.
type Page struct {
	File   string
	Source []byte
	Body   []byte // the end of Source, after the front matter
}

// Wording is what a finding says. A Case overrides the parts that it sets.
type Wording struct {
	Verdict    Strings   `yaml:"verdict" json:"verdict,omitempty"` // the first that can be filled in
	Severity   string    `yaml:"severity" json:"severity,omitempty"`
	Confidence string    `yaml:"confidence" json:"confidence,omitempty"`
	Who        string    `yaml:"who" json:"who,omitempty"`
	Fix        []Fix     `yaml:"fix" json:"fix,omitzero"`
	Next       []Request `yaml:"next" json:"next,omitzero"`
}

// Case is the wording for one variant of a situation.
type Case struct {
	If      string `yaml:"if" json:"if"`
	Wording `yaml:",inline"`
}

// Fix is one thing to do.
type Fix struct {
	Do      string `yaml:"do" json:"do"`
	Command string `yaml:"command" json:"command,omitempty"`
	Windows string `yaml:"windows" json:"windows,omitempty"` // replaces Command if the log is from Windows
	On      string `yaml:"on" json:"on,omitempty"`
}

// Request asks for a log, unless the input has it.
type Request struct {
	Log     string `yaml:"log" json:"log"`
	Why     string `yaml:"why" json:"why"`
	On      string `yaml:"on" json:"on,omitempty"`
	Command string `yaml:"command" json:"command,omitempty"`
	Always  bool   `yaml:"always" json:"always,omitempty"`
}

// Message is one thing that HTCondor says.
type Message struct {
	ID       string   `yaml:"-" json:"id"`
	Match    Strings  `yaml:"match" json:"match,omitempty"`
	Observes string   `yaml:"observes" json:"observes,omitempty"` // in a document, instead of Match
	Where    string   `yaml:"where" json:"where,omitempty"`
	Event    *int     `yaml:"event" json:"event,omitempty"`
	NotEvent []int    `yaml:"not-event" json:"notEvent,omitempty"`
	Means    string   `yaml:"means" json:"means"`
	Tone     string   `yaml:"tone" json:"tone,omitempty"`
	In       Strings  `yaml:"in" json:"in,omitempty"`
	Run      string   `yaml:"run" json:"run,omitempty"`
	Outcome  string   `yaml:"outcome" json:"outcome,omitempty"`
	Joins    string   `yaml:"joins" json:"joins,omitempty"`
	Partial  bool     `yaml:"partial" json:"partial,omitempty"`
	Secret   bool     `yaml:"secret" json:"secret,omitempty"`
	DAG      string   `yaml:"dag" json:"dag,omitempty"`
	Manages  bool     `yaml:"manages" json:"manages,omitempty"`
	Decode   Decoders `yaml:"decode" json:"decode,omitempty"`
}

// Decoders maps a field to the code table that explains it.
type Decoders map[string]string

// Row is one code of a table.
type Row struct {
	ID      string `json:"-"`
	Code    string `json:"c"`
	Name    string `json:"n,omitempty"`
	Says    string `json:"s,omitempty"` // a clause for a verdict
	Meaning string `json:"m,omitempty"`
	Text    string `json:"t,omitempty"` // the system's own words for an errno; the command for a log
	Article string `json:"a,omitempty"`
}

// Sample is a log in an article's body that the tests run.
type Sample struct {
	Kind string // fires, also, silent or lines
	Text string
	Line int
	Says string // words that the verdict of a firing sample must hold
}

// Strings is a list that YAML may also give as one string.
type Strings []string

// UnmarshalYAML has the signature that needs no import of a YAML package, which
// must stay out of the browser build.
func (s *Strings) UnmarshalYAML(decode func(any) error) error {
	var one string
	if decode(&one) == nil {
		*s = Strings{one}
		return nil
	}
	return decode((*[]string)(s))
}
