package facts

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
)

// Options are the callbacks of a Read. Either may be nil.
type Options struct {
	// Wants says whether a record, said to be about this job, is among those chosen.
	// The others are analysed too, but neither counted, listed nor observed.
	Wants func(record *parser.Record, job parser.JobID) bool
	// Observe sees every chosen record.
	Observe func(record *parser.Record, hits []rules.Hit, track *Track)
}

// reader holds the state of one file's pass.
type reader struct {
	Options
	store  *Store
	set    *rules.Set
	file   *File
	tracer *catalogue.Tracer

	events, daemon, output *openSource
	writers                map[writer]*openSource
	syslogs                []*openSource // the same, in order
	keyLines               int           // left of a private key, at most
	hint                   hint          // from the file's name, or the last heading
	afterProse             bool
	inOutput               bool // unrecognised text is a tool's, not prose
	label                  string
	lastLine               int
	shapes                 map[string]*Unknown
	fields                 []rules.Field    // of the record in hand
	gathered               []rules.Field    // room for them
	statements             []*document.Line // of documents, not yet passed
}

// Read reduces one file. If reading fails, the File holds what came before.
func (s *Store) Read(name string, text io.Reader, options Options) (*File, error) {
	set := s.set
	r := reader{
		Options: options, store: s, set: set, tracer: catalogue.NewTracer(set.Catalogue),
		file: &File{Name: name}, shapes: map[string]*Unknown{}, writers: map[writer]*openSource{},
	}
	r.hint = r.readName(name)
	text, refusal := r.takeDocuments(text)
	summary, err := recognise(set, untilFull{text, s}, r.record)
	r.passStatements(math.MaxInt)
	for _, source := range append(r.syslogs, r.events, r.daemon, r.output) {
		r.finish(source)
	}
	r.file.Summary = summary
	r.file.ProseLines += summary.Lines
	return r.file, cmp.Or(err, refusal)
}

func (r *reader) record(record *parser.Record, hits []rules.Hit) {
	if len(r.statements) > 0 {
		r.passStatements(record.Line)
	}
	hits = r.noteSecrets(record, hits)
	r.gatherFields(hits)
	recognised := len(hits) > 0 && !hits[0].Message.Partial // whole messages come first
	if record.Kind == parser.Text && !r.isOutput(record, hits) {
		r.prose(record)
		return
	}
	r.file.ProseLines -= record.EndLine - max(r.lastLine, record.Line-1)
	r.lastLine = record.EndLine

	source := r.sourceOf(record, hits)
	source.identify(record, r.fields)
	job := record.Job
	if !job.Known && len(r.fields) > 0 {
		job = parser.ParseJobID(rules.Get(r.fields, "job"))
	}
	if job.Cluster < 0 { // written for an event that has no job
		job = parser.JobID{}
	}
	r.file.IsLog = r.file.IsLog || provesLog(record, hits) || r.isLastWords(record)
	written := record.Time
	source.count(record)
	track := source.take(&entry{record, job, hits, r.fields})
	if record.Time = written; r.Wants != nil && !r.Wants(record, cmp.Or(job, track.Job)) {
		r.file.Filtered++
		return
	}
	r.file.Records++
	if recognised {
		r.file.Recognised++
	} else {
		r.admit(record, hits, source.Source)
	}
	if r.Observe != nil {
		r.Observe(record, hits, track)
	}
}

func (r *reader) gatherFields(hits []rules.Hit) {
	if len(hits) == 1 {
		r.fields = hits[0].Fields
		return
	}
	r.gathered = r.gathered[:0]
	for i := range hits {
		r.gathered = append(r.gathered, hits[i].Fields...)
	}
	r.fields = r.gathered
}

// isOutput tells what a tool printed from what a person wrote.
func (r *reader) isOutput(record *parser.Record, hits []rules.Hit) bool {
	if record.Command {
		r.inOutput = true
		return true
	}
	if len(hits) > 0 || isToolError(record.Text) || r.isLastWords(record) {
		return true
	}
	if record.Line > r.lastLine+3 || r.readHeading(record.Text).named {
		r.inOutput = false
	}
	return r.inOutput
}

// provesLog says whether a record shows that the file is a log or a tool's
// output. Any text may hold "A = 1", or a few routine words.
func provesLog(record *parser.Record, hits []rules.Hit) bool {
	const distinctive = 16 // letters
	return record.Kind == parser.Daemon || record.Kind == parser.Event || record.Command || isToolError(record.Text) ||
		slices.ContainsFunc(hits, func(hit rules.Hit) bool {
			return !hit.Message.Partial && (hit.Message.Kept || hit.Weight >= distinctive || record.Kind == parser.Ad)
		})
}

func isToolError(text string) bool {
	_, stack := parser.ParseStackCode(text)
	return stack || strings.HasPrefix(text, "ERROR")
}

func (r *reader) prose(record *parser.Record) {
	r.afterProse = true
	r.admitProse(record)
	if heading := r.readHeading(record.Text); heading.named {
		r.newHeading(heading)
	}
}

// newHeading ends the sources that a heading can end.
func (r *reader) newHeading(heading hint) {
	r.finish(r.daemon)
	r.hint, r.daemon = heading, nil
	if r.output != nil {
		r.output.ambient, r.output.block, r.output.schedd = nil, heading.job, Machine{}
	}
}

func (r *reader) finish(source *openSource) {
	if source != nil && source.Records > 0 {
		source.settle()
		r.file.Sources = append(r.file.Sources, source.Source)
	}
}
