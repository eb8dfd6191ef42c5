package explain

// Status sums up a report.
type Status string

// The statuses of a report.
const (
	StatusProblem      Status = "problem"      // something is still wrong
	StatusRecovered    Status = "recovered"    // something failed, then mended
	StatusHealthy      Status = "healthy"      // nothing in these logs is wrong
	StatusInconclusive Status = "inconclusive" // no problem named, but no all-clear either
	StatusNoLogs       Status = "no-logs"      // nothing could be analysed; Warnings say why
)

// Report is the diagnosis of everything that an Analysis read. Its lists are
// never nil, and its times are as the logs wrote them: "2026-03-04 10:11:12",
// or "03-04 10:11:12" for a log that gives no year.
//
// Redaction takes every string in it for text from the input, unless the field's
// redact tag says otherwise: see the marks in explain/internal/redact.
type Report struct {
	Version     int       `json:"version"`
	Status      Status    `json:"status" redact:"own"`
	Findings    []Finding `json:"findings"`    // in rank order
	Unexplained []Line    `json:"unexplained"` // alarming lines that no finding accounts for, or the unknown lines of an excerpt
	Next        []Request `json:"next"`        // what would tell about jobs that have neither finished nor failed
	Harmless    []Line    `json:"harmless"`    // alarming lines that never matter
	Warnings    []Warning `json:"warnings"`
	Sources     []Source  `json:"sources"`
	Jobs        []Job     `json:"jobs"`     // failed jobs first; capped, see Counts.Jobs
	Usage       []Usage   `json:"usage"`    // the clusters that ran longest first; capped, see Counts.Clusters
	DAGs        []DAG     `json:"dags"`     // those that succeeded last; capped, see Counts.DAGs
	Hosts       []Host    `json:"hosts"`    // execute machines, most failures first; capped
	Timeline    []Moment  `json:"timeline"` // in time order; capped
	Counts      Counts    `json:"counts"`
}

// Finding is one cause, with every job that it hit.
type Finding struct {
	Article    string `json:"article" redact:"own"`
	Title      string `json:"title" redact:"own"`
	Severity   string `json:"severity" redact:"own"`   // problem, recovered or note
	Confidence string `json:"confidence" redact:"own"` // certain, likely or possible
	Verdict    string `json:"verdict" redact:"prose"`  // at most 300 characters
	Advice     bool   `json:"advice,omitempty"`        // a note on what a job's owner could do better

	Jobs           []string `json:"jobs" redact:"own"` // capped, and then those that still fail come first; JobCount is exact
	JobCount       int      `json:"job_count"`
	RecoveredJobs  []string `json:"recovered_jobs" redact:"own"` // those of Jobs that got over it
	RecoveredCount int      `json:"recovered_count"`
	ProbableJobs   []string `json:"probable_jobs" redact:"own"` // those of Jobs tied to it only by failing alike
	Hosts          []string `json:"hosts" redact:"host"`        // capped, like Owners; their counts are exact
	HostCount      int      `json:"host_count"`
	Owners         []string `json:"owners" redact:"user"`
	OwnerCount     int      `json:"owner_count"`
	Who            string   `json:"who" redact:"own"` // who can fix it: user, admin or nobody
	First          string   `json:"first" redact:"own"`
	Last           string   `json:"last" redact:"own"`
	Mended         string   `json:"mended" redact:"own"` // when a line shows it over; else ""
	URL            string   `json:"url" redact:"own"`    // empty without Options.SiteURL

	Episodes     []Episode `json:"episodes"` // in time order; the latest of EpisodeCount
	EpisodeCount int       `json:"episode_count"`
	Variants     []Variant `json:"variants"` // empty if one verdict fits all its jobs; capped

	Evidence []Evidence `json:"evidence"` // causes first, the most telling at the top
	Fix      []Step     `json:"fix"`      // cheapest first
	Next     []Request  `json:"next"`     // the logs that would settle what is open
}

// Episode is one outage of something that the pool does.
type Episode struct {
	First  string   `json:"first" redact:"own"`
	Last   string   `json:"last" redact:"own"`
	Mended string   `json:"mended" redact:"own"`
	Hosts  []string `json:"hosts" redact:"host"`
	Jobs   []string `json:"jobs" redact:"own"`
}

// Variant is the verdict for some of a finding's jobs, which have a limit or a file of their own.
type Variant struct {
	Verdict string   `json:"verdict" redact:"prose"`
	Jobs    []string `json:"jobs" redact:"own"`
}

// Evidence is one record that a finding rests on.
type Evidence struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Role    string `json:"role" redact:"own"` // cause, consequence, harmless or context
	Text    string `json:"text"`              // unquoted and unwrapped, without secrets
	Meaning string `json:"meaning" redact:"prose"`
	Time    string `json:"time" redact:"own"`
	Count   int    `json:"count"`           // how many like records it stands for
	Asked   int    `json:"asked,omitempty"` // how closely the prose around a paste points at it
}

// Step is one thing to do about a finding. Values from the log are quoted in
// Command for a POSIX shell.
type Step struct {
	Do      string `json:"do" redact:"prose"`
	Command string `json:"command" redact:"prose"`
	Machine string `json:"machine" redact:"prose"`
}

// Request asks for a log that the input lacks.
type Request struct {
	Machine string `json:"machine" redact:"prose"`
	Log     string `json:"log" redact:"prose"`
	Command string `json:"command" redact:"prose"`
	Why     string `json:"why" redact:"prose"`
}

// Line stands for Count records of one shape, and points at the first.
type Line struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Count   int    `json:"count"`
	Text    string `json:"text"`
	Meaning string `json:"meaning,omitempty" redact:"prose"` // when the message is known
	Article string `json:"article,omitempty" redact:"own"`   // the article that defines it
	Asked   int    `json:"asked,omitempty"`                  // as in Evidence

	PrintedBy *Origin `json:"printed_by,omitempty" redact:"own"` // of an unexplained line
}

// Warning says what was skipped, cut, folded or noticed in the input.
type Warning struct {
	Kind string `json:"kind" redact:"own"` // input (it went unread), notice, limit, clock, secret or redacted
	File string `json:"file"`
	Text string `json:"text" redact:"prose"`
}

// Source is one log within a file or a mail.
type Source struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Log     string `json:"log" redact:"prose"` // "ShadowLog", "job event log" and so on
	Host    string `json:"host" redact:"host"`
	Version string `json:"version"`
	First   string `json:"first" redact:"own"`
	Last    string `json:"last" redact:"own"`
	Records int    `json:"records"`
}

// Job is what became of one job.
type Job struct {
	ID          string    `json:"id" redact:"own"`
	Outcome     string    `json:"outcome" redact:"own"` // succeeded, failed, recovered or unknown
	State       string    `json:"state" redact:"own"`   // idle, running, held, done, removed or unknown
	Since       string    `json:"since" redact:"own"`   // when it entered that state
	Owner       string    `json:"owner" redact:"user"`
	AccessPoint string    `json:"access_point" redact:"host"`
	Submitted   string    `json:"submitted" redact:"own"`
	Attempts    []Attempt `json:"attempts"` // of a long story, the first and the last
	Runs        int       `json:"runs"`
	Hosts       []string  `json:"hosts" redact:"host"`
	Article     string    `json:"article" redact:"own"` // of its highest finding, if any
	First       string    `json:"first" redact:"own"`
	Last        string    `json:"last" redact:"own"`

	MemoryRequestMB int            `json:"memory_request_mb"` // 0 when unknown
	Memory          []MemorySample `json:"memory"`
}

// Attempt is one run of a job. A figure that the logs do not give is 0.
type Attempt struct {
	Number  int    `json:"number"` // from 1
	Machine string `json:"machine" redact:"host"`
	Start   string `json:"start" redact:"own"`
	End     string `json:"end" redact:"own"`     // "" unless the logs show it
	Outcome string `json:"outcome" redact:"own"` // succeeded, failed, running or unknown
	Article string `json:"article" redact:"own"` // of its highest finding, if any

	StartSeconds int64 `json:"start_seconds"` // since the job's first attempt began
	Seconds      int64 `json:"seconds"`       // for which the logs show it

	MemoryRequestMB int     `json:"memory_request_mb"`
	MemoryPeakMB    int     `json:"memory_peak_mb"`
	DiskRequestKB   int64   `json:"disk_request_kb"`
	DiskPeakKB      int64   `json:"disk_peak_kb"`
	CpusRequest     float32 `json:"cpus_request"`
	CpusUsed        float32 `json:"cpus_used"`
	GpusRequest     float32 `json:"gpus_request"`
	GpusUsed        float32 `json:"gpus_used"`
}

// MemorySample is a job's memory use at one time.
type MemorySample struct {
	Time    string `json:"time" redact:"own"`
	Seconds int64  `json:"seconds"` // since the job's first attempt began
	Attempt int    `json:"attempt"` // its Number
	File    string `json:"file"`
	Line    int    `json:"line"`
	MB      int    `json:"mb"`
}

// Host counts the runs on one execute machine by outcome.
type Host struct {
	Name      string `json:"name" redact:"host"`
	Succeeded int    `json:"succeeded"`
	Failed    int    `json:"failed"`
}

// Moment is one entry of the timeline, with its repeats folded in.
type Moment struct {
	Log     string `json:"log" redact:"prose"` // with Host, its lane
	Host    string `json:"host" redact:"host"`
	Job     string `json:"job" redact:"own"`
	Time    string `json:"time" redact:"own"`
	Seconds int64  `json:"seconds"` // since the first moment, with clocks aligned
	Count   int    `json:"count"`
	Role    string `json:"role" redact:"own"` // as in Evidence
	Finding int    `json:"finding"`           // index into Findings, or -1
	Meaning string `json:"meaning" redact:"prose"`
	File    string `json:"file"`
	Line    int    `json:"line"`
}

// Counts accounts for the input.
type Counts struct {
	Records    int `json:"records"`
	Recognised int `json:"recognised"`
	Statements int `json:"statements"` // those of the recognised that are lines of a submit, DAG or configuration file
	ProseLines int `json:"prose_lines"`

	// These are exact at any size. A job whose state the logs do not show is in none of the last five.
	Clusters    int `json:"clusters"`
	DAGs        int `json:"dags"`
	Jobs        int `json:"jobs"`
	FailedJobs  int `json:"failed_jobs"` // whose last outcome is a failure
	IdleJobs    int `json:"idle_jobs"`
	RunningJobs int `json:"running_jobs"`
	HeldJobs    int `json:"held_jobs"`
	DoneJobs    int `json:"done_jobs"`
	RemovedJobs int `json:"removed_jobs"`
}

// Record is one record of the input with what it was recognised as.
type Record struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Text    string `json:"text"`
	Kind    string `json:"kind" redact:"own"` // daemon, event, ad, output or document
	Time    string `json:"time,omitempty" redact:"own"`
	Job     string `json:"job,omitempty" redact:"own"`
	Event   *int   `json:"event,omitempty"`

	Message string         `json:"message,omitempty" redact:"own"`
	Tone    string         `json:"tone,omitempty" redact:"own"` // routine, harmless, symptom or fault
	Meaning string         `json:"meaning,omitempty" redact:"prose"`
	Article string         `json:"article,omitempty" redact:"own"`
	Fields  map[string]any `json:"fields,omitempty" redact:"values"` // numbers are float64 or int64
	Decoded []Decoding     `json:"decoded,omitempty"`

	PrintedBy *Origin `json:"printed_by,omitempty" redact:"own"`
}

// Decoding explains a code, address or error stack entry within a record.
type Decoding struct {
	Text    string `json:"text"` // as it stands in the record
	Meaning string `json:"meaning" redact:"prose"`
	Code    string `json:"code,omitempty" redact:"own"` // the id of its row in a code table, such as "hold-13"
}
