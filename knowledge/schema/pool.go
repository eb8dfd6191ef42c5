package schema

// Ability is one thing that a pool does. An article says which it breaks, and
// the ability says what shows it working again.
type Ability struct {
	// Again is a sentence that says so; the time is added to it.
	Again string `yaml:"again" json:"again,omitempty"`
	// Host and Subject name the fields of a fault that say where and for what it
	// is broken, as in "child/daemon".
	Host    string  `yaml:"host" json:"host,omitempty"`
	Subject string  `yaml:"subject" json:"subject,omitempty"`
	Proofs  []Proof `yaml:"proofs" json:"proofs,omitempty"`
	// ProvedAs names another ability, whose proofs serve in place of its own.
	ProvedAs string `yaml:"proved-as" json:"provedAs,omitempty"`
	// ProvedWhen is a condition, for a proof that lies in the fault's own run or log.
	ProvedWhen string `yaml:"proved-when" json:"provedWhen,omitempty"`
	// Absent is how long before the fault no proof may have been seen, if the fault may be another caller's.
	Absent string `yaml:"absent" json:"absent,omitempty"`
	// Passes is the silence that ends an episode, for faults that pass by themselves.
	Passes     string   `yaml:"passes" json:"passes,omitempty"`
	MendsCause bool     `yaml:"mends-cause" json:"mendsCause,omitempty"`
	Needs      []string `yaml:"needs" json:"needs,omitempty"`
}

// Proof is a message that shows an ability working, in whichever log.
type Proof struct {
	By      string `yaml:"by" json:"by"`
	Host    string `yaml:"host" json:"host,omitempty"`       // the field that names it; by default the line's own host
	Subject string `yaml:"subject" json:"subject,omitempty"` // likewise; by default it holds for any
	Lasts   string `yaml:"lasts" json:"lasts,omitempty"`     // how long its log must go on after it
}

// Tool is a command of HTCondor that acts on jobs, and takes several ids.
type Tool struct {
	// Needs lists the states in which a job must be for it to work.
	Needs []string `yaml:"needs" json:"needs,omitempty"`
	// Instead gives, for a job in another state, the step that replaces one with this tool.
	Instead map[string]string `yaml:"instead" json:"instead,omitempty"`
}
