package document

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/parser/classad"
)

// Only this many queue statements keep their settings. Later ones are counted.
const maxBatches = 100

// Submit is a submit description, read to its end.
type Submit struct {
	Reading
	Document *Document
	Batches  []*Batch
	Queues   int

	named  map[string][]*regexp.Regexp // by command
	byItem map[string]map[string]int   // by command, its processes
}

// Batch is the jobs of one queue statement.
type Batch struct {
	Line      *Line
	Macros    Macros
	Variables []string // that each item sets
	Jobs      int      // 0 if unknown
	Listed    bool     // it takes items, whose number may be unknown

	items []string // those that the description itself lists
}

// ReadSubmit reads a description. Its includes are sought among the given documents.
func ReadSubmit(document *Document, given []*Document) *Submit {
	return readSubmit(document, document.Lines, given)
}

func readSubmit(document *Document, lines []*Line, given []*Document) *Submit {
	s := &Submit{Document: document, named: map[string][]*regexp.Regexp{}, byItem: map[string]map[string]int{}, Reading: Reading{Macros: newMacros(), given: given, isSubmit: true}}
	s.onQueue = s.queue
	s.read(document, lines, 0)
	if s.Queues == 0 { // DAGMan or the command line may queue it
		s.Batches = []*Batch{{Macros: s.Macros}}
	}
	return s
}

var isVariable = lazyRegexp(`^[A-Za-z_][\w.]*$`)

func (s *Submit) queue(line *Line, q *queue) {
	if s.Queues++; s.Queues > maxBatches {
		return
	}
	batch := &Batch{Line: line, Macros: s.Macros.clone(), Listed: q.Source != ""}
	count := q.Words
	if batch.Listed {
		for len(count) > 0 && isVariable().MatchString(count[len(count)-1]) {
			count = count[:len(count)-1]
		}
		if batch.Variables = q.Words[len(count):]; len(batch.Variables) == 0 {
			batch.Variables = []string{"Item"}
		}
	}
	for _, name := range batch.Variables {
		batch.Macros.settings[Key(name)] = &Setting{Line: line, Name: name, Unsure: true}
	}
	each, valid := s.count(strings.Join(count, " "))
	if !valid {
		s.Flaws = append(s.Flaws, Flaw{Line: line, Kind: BadQueue, Word: strings.Join(count, " ")})
	}
	if s.reached() == yes {
		if batch.Jobs = each; batch.Listed {
			batch.items = q.items(line)
			batch.Jobs *= len(batch.items)
		}
	}
	s.Batches = append(s.Batches, batch)
}

// count works out the number after "queue", or gives 0.
func (s *Submit) count(text string) (jobs int, valid bool) {
	expanded := s.Macros.Expand(text)
	if !expanded.Known() {
		return 0, true
	}
	if expanded.Text == "" {
		return 1, true
	}
	expression, err := classad.ParseOld(expanded.Text)
	if err != nil {
		return 0, false
	}
	value := expression.Eval(classad.Env{})
	number, isNumber := value.Number()
	return int(max(0, min(number, 1<<30))), isNumber || value.Kind == classad.Unknown
}

// items returns the items that the description itself lists, if it does.
func (q *queue) items(line *Line) (items []string) {
	source := strings.ToLower(q.Source)
	if source == "matching" || strings.HasPrefix(q.Items, "[") || source == "from" && !strings.HasPrefix(q.Items, "(") {
		return nil
	}
	for _, row := range append([]*Line{{Text: strings.Trim(q.Items, "() ")}}, line.Body...) {
		switch {
		case row.Text == "" || row.Text[0] == '#':
		case source == "from":
			items = append(items, row.Text)
		default:
			items = append(items, listed(row.Text)...)
		}
	}
	return items
}

func listed(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// processes maps the base names that the listed items give to "output" or "error"
// to the processes that write them. A name that several share, or that holds no item, maps to -1.
func (s *Submit) processes(command string) map[string]int {
	byName, process, work := map[string]int{}, 0, 0
	for _, batch := range s.Batches {
		if batch.Jobs == 0 || batch.Macros.Get("executable") != s.Batches[0].Macros.Get("executable") {
			break // the later numbers are unknown, or may begin anew in another cluster
		}
		path, _ := batch.Path(command)
		for i, item := range batch.items {
			if work += len(path.Text) * (len(item) + len(batch.Variables)); work > maxExpanded {
				return nil
			}
			values := listed(item)
			name := Base(Reference().ReplaceAllStringFunc(path.Text, func(reference string) string {
				at := slices.IndexFunc(batch.Variables, func(variable string) bool { return strings.EqualFold(reference, "$("+variable+")") })
				if at < 0 || at >= len(values) {
					return reference
				}
				return values[at]
			}))
			if _, shared := byName[name]; shared || batch.Jobs > len(batch.items) || name == Base(path.Text) {
				byName[name] = -1
			} else {
				byName[name] = process + i
			}
		}
		process += batch.Jobs
	}
	return byName
}

// The other names under which a command that names a file may be written.
var fileCommands = map[string][]string{"output": {"stdout"}, "error": {"stderr"}, "log": {"userlog"}, "initialdir": {"initial_dir", "iwd"}}

// Path is the value of log, output, error or initialdir, if the batch sets it.
func (b *Batch) Path(command string) (Expansion, bool) {
	for _, name := range append([]string{command}, fileCommands[command]...) {
		if setting := b.Macros.Get(name); setting != nil {
			return b.Macros.Value(setting), true
		}
	}
	return Expansion{}, false
}

// Names says whether the command "log", "output" or "error" may name a file with
// this base name. If the name holds the job's cluster, its process or a listed
// item that only one process has, those numbers are returned, and otherwise -1.
func (s *Submit) Names(command, file string) (cluster, process int, ok bool) {
	for _, pattern := range s.patterns(command) {
		if found := pattern.FindStringSubmatch(Base(file)); found != nil {
			number := func(group string) int {
				if at := pattern.SubexpIndex(group); at > 0 {
					if n, err := strconv.Atoi(found[at]); err == nil {
						return n
					}
				}
				return -1
			}
			if process, ok := s.byItem[command][found[0]]; ok {
				return -1, process, true
			}
			return number("cluster"), number("process"), true
		}
	}
	return -1, -1, false
}

func (s *Submit) patterns(command string) []*regexp.Regexp {
	if known, ok := s.named[command]; ok {
		return known
	}
	var patterns []*regexp.Regexp
	var tried []string
	for _, batch := range s.Batches {
		if value, isSet := batch.Path(command); isSet && !slices.Contains(tried, value.Text) {
			tried = append(tried, value.Text)
			if pattern, err := regexp.Compile(namePattern(value.Text)); err == nil {
				patterns = append(patterns, pattern)
			}
		}
	}
	s.named[command], s.byItem[command] = patterns, s.processes(command)
	return patterns
}

// namePattern is a regular expression for the base names that a path may become.
func namePattern(path string) string {
	path, pattern, done := Base(path), "^", 0
	for _, at := range Reference().FindAllStringSubmatchIndex(path, maxHeadWords) {
		part := `.*`
		switch strings.ToLower(path[at[2]:at[1]]) {
		case "(cluster)", "(clusterid)":
			part = `(?P<cluster>\d+)`
		case "(process)", "(procid)":
			part = `(?P<process>\d+)`
		case "(jobid)":
			part = `(?P<cluster>\d+)\.(?P<process>\d+)`
		}
		pattern, done = pattern+regexp.QuoteMeta(path[done:at[0]])+part, at[1]
	}
	return pattern + regexp.QuoteMeta(path[done:]) + "$"
}
