package explain

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/condorwhy/condorwhy/explain/internal/dags"
	"github.com/condorwhy/condorwhy/explain/internal/documents"
	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/matchmaking"
	"github.com/condorwhy/condorwhy/explain/internal/outputs"
	"github.com/condorwhy/condorwhy/explain/internal/reason"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/input"
)

const (
	reportVersion = 1
	maxFindings   = 200
	// DefaultMaxMemory holds about three million runs.
	DefaultMaxMemory = 1536 << 20
)

// Options adjust an Analysis. The zero value analyses everything.
type Options struct {
	// SiteURL is where the articles are published. Without it, findings have no URL.
	SiteURL string

	// The next fields choose among the results, and change none.

	// Since and Until are inclusive, and as the logs wrote them: "2026-03-04",
	// "2026-03-04 10:11" or "03-04 10:11:12"; "10:11" on the logs' last day; or "24h" before now.
	Since, Until string
	// Jobs keeps only these jobs ("12.0") or clusters ("12"), and what concerns no job.
	Jobs []string
	// Users does the same by the jobs' owners.
	Users []string
	// Hosts keeps only what happened on these machines.
	Hosts []string
	// Who keeps only what an "admin", or a "user", can fix.
	Who string

	// MaxMemory is about the most bytes that the analysis may take; 0 means DefaultMaxMemory.
	MaxMemory int64
	// OnRecord is called for every record, as it is read.
	OnRecord func(Record)
	// Untraced leaves PrintedBy out of those records, which saves time.
	Untraced bool
	// Version is the release of HTCondor for which they are traced if their log does not tell it.
	Version string
	// OnBranch is how "condorwhy check" learns which branches of the rules a report rests on.
	OnBranch func(rules.Branch)
}

// Analysis gathers logs and diagnoses them together. It is not safe for
// concurrent use.
type Analysis struct {
	set      *rules.Set
	options  Options
	choice   standing.Choice
	store    *facts.Store
	files    []*facts.File
	outputs  *outputs.Collection
	warnings []Warning
	copies   copies
	unread   bool
	refusal  error
}

// New begins an analysis. It fails if an option cannot be read.
func New(base *knowledge.Base, options Options) (*Analysis, error) {
	if base == nil {
		return nil, errors.New("an analysis needs a knowledge base")
	}
	choice, err := newChoice(options)
	if err != nil {
		return nil, err
	}
	set := rules.Of(base)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	return &Analysis{copies: copies{}, set: set, options: options, choice: choice, store: facts.NewStore(set, options.MaxMemory), outputs: outputs.New(set)}, nil
}

func newChoice(o Options) (choice standing.Choice, err error) {
	if o.Who != "" && o.Who != "admin" && o.Who != "user" {
		return choice, fmt.Errorf("%q is nobody who can fix something: write admin or user", o.Who)
	}
	choice.Users, choice.Hosts, choice.Who = o.Users, o.Hosts, o.Who
	choice.Window, err = standing.NewWindow(o.Since, o.Until, time.Now())
	for _, job := range o.Jobs {
		err = cmp.Or(err, choice.AddJob(job))
	}
	return choice, err
}

// Read adds one file, as UTF-8 text with LF line ends; package input makes such
// text of any file. It keeps a digest, never the text. If the reader fails, its
// error is returned and what came before still counts. Input that needs more than
// Options.MaxMemory gives an error that is input.ErrTooLarge.
func (a *Analysis) Read(name string, text io.Reader) error {
	var options facts.Options
	if a.choice.IsSet() {
		options.Wants = a.choice.HasRecord
	}
	if a.options.OnRecord != nil {
		tracer := catalogue.NewTracer(a.set.Catalogue)
		options.Observe = func(record *parser.Record, hits []rules.Hit, track *facts.Track) {
			annotated := annotate(a.set, name, record, hits, track)
			if !a.options.Untraced && record.Kind != parser.Document {
				annotated.PrintedBy = trace(tracer, record, track.Source, a.options.Version, annotated.Tone == "" || annotated.Tone == "routine")
			}
			a.options.OnRecord(annotated)
		}
	}
	checksum := crc32.NewIEEE()
	file, err := a.outputs.Read(name, io.TeeReader(text, checksum), options, func(rest io.Reader, options facts.Options) (*facts.File, error) {
		return a.store.Read(name, rest, options)
	})
	matchmaking.Observe(a.set, file)
	if a.store.Full() {
		return a.tooLarge()
	}
	if original := a.copies.originalOf(file, checksum.Sum32()); original != "" {
		a.warnings = append(a.warnings, Warning{Kind: "notice", File: name, Text: fmt.Sprintf("It is a copy of %s, and is counted once.", original)})
	} else {
		a.files = append(a.files, file)
	}
	a.unread = a.unread || err != nil || file.Summary.Cut > 0
	return err
}

func (a *Analysis) tooLarge() error {
	return fmt.Errorf("%w: its jobs and messages need more than %d MB of memory", input.ErrTooLarge, a.options.MaxMemory>>20)
}

// Warn notes in the report that a file was skipped or damaged, which rules out
// the status "healthy" unless the problem is a mere notice of package input.
func (a *Analysis) Warn(name string, problem error) {
	warning := Warning{Kind: "input", File: name, Text: problem.Error()}
	var harmless interface{ Notice() bool }
	if errors.As(problem, &harmless) && harmless.Notice() {
		warning.Kind = "notice"
	} else {
		a.unread = true
	}
	a.warnings = append(a.warnings, warning)
}

// judged is a whole input's results, with the choice among them.
type judged struct {
	pool     *scopes.Pool
	view     *standing.View
	result   reason.Result
	standing *standing.Standing
	cited    map[*standing.Cause][]*citation
}

func (a *Analysis) judge(files []*facts.File) (*judged, error) {
	pool := scopes.NewPool(a.set, files)
	view := a.choice.In(pool)
	redeemed := sync.OnceValue(func() dags.Jobs { return dags.Redeemed(pool) }) // once the ledger is filled
	apart := func(job int32) facts.Sign { return view.Apart(job).WithFlag(redeemed()[job]) }
	if a.store.Full() || pool.Join(a.store.Room(), apart) != nil {
		return nil, a.tooLarge()
	}
	result := reason.Reason(pool)
	return &judged{pool, view, result, standing.Judge(pool, result.Roots), map[*standing.Cause][]*citation{}}, nil
}

// Report diagnoses all that has been read so far.
func (a *Analysis) Report() *Report {
	files := slices.SortedStableFunc(slices.Values(a.files), func(x, y *facts.File) int { return cmp.Compare(x.Name, y.Name) })
	files = documents.Observe(a.set, a.outputs.Attach(files))
	j, err := a.judge(files)
	if a.refusal = err; err != nil {
		report := (&Analysis{set: a.set, store: facts.NewStore(a.set, 0), outputs: outputs.New(a.set)}).Report()
		report.warn("limit", "", err.Error())
		return report
	}
	causes := j.view.Causes(j.standing.Causes)
	report := &Report{Version: reportVersion, Findings: []Finding{}, Sources: j.listSources(), Hosts: j.listHosts()}
	for _, file := range files {
		report.Counts.Records += file.Records
		report.Counts.Recognised += file.Recognised
		report.Counts.Statements += file.Statements
		report.Counts.ProseLines += file.ProseLines
	}
	hasLogs := len(j.standing.Causes) > 0 || slices.ContainsFunc(files, func(file *facts.File) bool { return file.IsLog })
	report.Warnings = a.allWarnings(files, j.pool, hasLogs)
	a.addFindings(report, j, causes)
	report.citeSettings(files)
	report.Harmless = harmlessLines(j.pool, j.view)
	j.tellJobs(report)
	report.listUnexplained(files, j.result, j.view)
	report.traceUnexplained(a.set, j.pool.Sources)
	j.tellUsage(report)
	j.tellDAGs(report)

	isEmptyWindow := j.view.Window.IsSet() && report.Counts.Records == 0 || j.view.MissesTheLogs() && report.Counts.Jobs == 0
	doubts := j.standing.Unsettled(j.view)
	doubts.Unread, doubts.Unexplained = a.unread, len(report.Unexplained) > 0
	doubts.Unknown = isEmptyWindow || report.Counts.Recognised == report.Counts.Statements
	report.Status, report.Next = Status(standing.Status(causes, doubts)), j.openQuestions(doubts)
	if missing := j.missing(); missing != "" && hasLogs && len(causes) == 0 {
		report.warn("input", "", missing)
		hasLogs = false
	} else if hasLogs && isEmptyWindow && len(causes) == 0 {
		report.warn("notice", "", j.emptyWindow())
	}
	if !hasLogs {
		report.Status = StatusNoLogs
	}
	return report
}

// Refusal is the error, an input.ErrTooLarge, if the last Report needed more than
// Options.MaxMemory. That report has the status no-logs, and a warning that says why.
func (a *Analysis) Refusal() error { return a.refusal }

func (a *Analysis) addFindings(report *Report, j *judged, causes []*standing.Cause) {
	if len(causes) > maxFindings {
		report.warn("limit", "", fmt.Sprintf("Only the first %d of %d findings are listed.", maxFindings, len(causes)))
		causes = causes[:maxFindings]
	}
	for _, cause := range causes {
		if a.options.OnBranch != nil {
			branches(cause, a.options.OnBranch)
		}
		finding := j.finding(cause)
		if site := a.options.SiteURL; site != "" {
			finding.URL = strings.TrimRight(site, "/") + "/e/" + finding.Article + "/"
		}
		report.Findings = append(report.Findings, finding)
	}
	report.Timeline = j.timeline(causes)
}

// emptyWindow adds that the logs end on a problem, since a pool that is down writes nothing.
func (j *judged) emptyWindow() string {
	text := "Nothing in these logs is within the chosen time."
	if causes := j.standing.Causes; len(causes) > 0 && causes[0].Severity == standing.Problem && j.pool.End.Known() {
		text += fmt.Sprintf(" They end at %s, with a problem that is not shown to be over.", j.when(j.pool.End))
	}
	return text
}

// missing says that the logs hold, at no time, the jobs or machines that were chosen. That is most likely a slip.
func (j *judged) missing() string {
	l := j.pool.Ledger
	named := !j.view.NamesJobs()
	for job := 0; !named && job < len(l.Jobs); job++ {
		named = j.view.Names(int32(job))
	}
	isOnChosenMachine := func(run ledger.Run) bool { return j.view.HasHost(l.Text(run.Host)) || j.view.HasAccessPoint(run.Job) }
	switch {
	case !named:
		return "None of the chosen jobs is in these logs."
	case len(j.view.Hosts) > 0 && !slices.ContainsFunc(l.Runs, isOnChosenMachine) &&
		!slices.ContainsFunc(j.pool.Sources, func(log *scopes.Source) bool { return j.view.HasHost(log.Host) }):
		return "None of the chosen machines is in these logs."
	}
	return ""
}
