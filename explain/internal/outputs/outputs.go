// Package outputs reads what jobs themselves printed, finds how each output ends, and ties it to its job. Only the messages
// that articles declare to be in a job's output are looked for, so no program's words are taken for HTCondor's.
package outputs

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/joboutput"
)

const (
	sampleSize = 16 << 10 // of a file that is named like an output, to see whether it is a log after all
	maxMail    = 1 << 20  // a longer text is not searched for outputs within it
)

// A Collection holds the outputs of one analysis.
type Collection struct {
	set     *rules.Set
	outputs []*output
}

// An output is what is kept of one.
type output struct {
	joboutput.Label
	file   *facts.File // that holds it
	ending ending
	// reserve says that the file was read as a log or as prose. Other files may yet show it to be an output.
	reserve bool
}

// New begins an empty collection.
func New(set *rules.Set) *Collection { return &Collection{set: set} }

// ReadLog reads a text in which any job's output has been replaced by empty lines.
type ReadLog func(text io.Reader, options facts.Options) (*facts.File, error)

// Read takes the outputs out of one input, and leaves the rest to readLog.
func (c *Collection) Read(name string, text io.Reader, options facts.Options, readLog ReadLog) (*facts.File, error) {
	var start strings.Builder
	_, err := io.CopyN(&start, text, maxMail)
	head, whole := start.String(), errors.Is(err, io.EOF)
	if err != nil {
		text = failedReader{err}
	}
	label := joboutput.LabelOf(name)
	if label.Stream != "" && !c.isLog(label, strings.Split(head[:min(len(head), sampleSize)], "\n")) {
		return c.readWhole(label, io.MultiReader(strings.NewReader(head), text), options)
	}
	if whole {
		if sections := joboutput.Sections(head, c.isLog); len(sections) > 0 {
			return c.readMail(name, head, sections, options, readLog)
		}
	}
	tail := &tailReader{text: io.MultiReader(strings.NewReader(head), text)}
	file, err := readLog(tail, options)
	if label.Stream != "" || holdsOnlyText(file) || 2*file.Recognised <= file.Records {
		c.reserve(name, file, tail.kept(), file.Summary.Lines)
	}
	return file, err
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// isLog lets content overrule a label. It takes more to overrule a firm one, since a program may print anything.
func (c *Collection) isLog(label joboutput.Label, lines []string) bool {
	recogniser := rules.NewRecogniser(c.set)
	records, known, structured := 0, 0, false
	_, _ = parser.Parse(strings.NewReader(strings.Join(lines, "\n")), func(record *parser.Record) { // a string's reader cannot fail
		records++
		structured = structured || record.Kind == parser.Event || record.Command
		for _, hit := range recogniser.Recognise(record) {
			if !hit.Message.Partial && !hit.Message.Secret && !hit.Message.InOutput() {
				structured = structured || record.Kind == parser.Daemon
				known++
				break
			}
		}
	})
	return structured || known > 0 && (!label.Firm || 3*known >= records)
}

func (c *Collection) readWhole(label joboutput.Label, text io.Reader, options facts.Options) (*facts.File, error) {
	file := &facts.File{Name: label.Name}
	d := newDigest(c.set, file, options)
	lines := bufio.NewReaderSize(text, parser.MaxLine)
	var err error
	for err == nil {
		var line []byte
		if line, err = lines.ReadSlice('\n'); len(line) > 0 {
			file.Summary.Lines++
			d.add(newLine(file.Summary.Lines, string(line)))
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
	}
	c.outputs = append(c.outputs, &output{Label: label, file: file, ending: d.finish()})
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return file, err
}

// readMail shows the outputs' lines to an observer in their places among the other records.
func (c *Collection) readMail(name, text string, sections []joboutput.Section, options facts.Options, readLog ReadLog) (*facts.File, error) {
	lines := strings.Split(text, "\n")
	for _, section := range sections {
		clear(lines[section.First-1:][:len(section.Lines)])
	}
	own := &facts.File{}
	var found []*output
	readUpTo := func(number int) {
		for ; len(sections) > 0 && sections[0].First <= number; sections = sections[1:] {
			d := newDigest(c.set, own, options)
			for _, line := range unwrap(sections[0]) {
				d.add(line)
			}
			found = append(found, &output{Label: sections[0].Label, ending: d.finish()})
			own.ProseLines -= len(sections[0].Lines)
		}
	}
	inOrder := options
	if options.Observe != nil {
		inOrder.Observe = func(record *parser.Record, hits []rules.Hit, track *facts.Track) {
			readUpTo(record.Line)
			options.Observe(record, hits, track)
		}
	}
	file, err := readLog(strings.NewReader(strings.Join(lines, "\n")), inOrder)
	readUpTo(len(lines) + 1)
	file.Records, file.Recognised, file.ProseLines = file.Records+own.Records, file.Recognised+own.Recognised, max(0, file.ProseLines+own.ProseLines)
	if file.SecretLine == 0 {
		file.SecretLine = own.SecretLine
	}
	for _, o := range found {
		o.file = file
	}
	if c.outputs = append(c.outputs, found...); file.Recognised == own.Recognised {
		c.reserve(name, file, text[max(0, len(text)-sampleSize):], strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1)
	}
	return file, err
}

// reserve keeps the ending of a file that may turn out to be an output, from the last bytes of its lines.
func (c *Collection) reserve(name string, file *facts.File, tail string, total int) {
	lines := strings.Split(strings.TrimSuffix(tail, "\n"), "\n")
	if len(lines) < total {
		lines = lines[1:] // it is cut short
	}
	d := newDigest(c.set, &facts.File{}, facts.Options{})
	for i, text := range lines {
		d.add(newLine(total-len(lines)+i+1, text))
	}
	label := joboutput.LabelOf(name)
	label.Name = name
	c.outputs = append(c.outputs, &output{Label: label, file: file, ending: d.finish(), reserve: true})
}

// A tailReader keeps the last bytes that were read through it.
type tailReader struct {
	text io.Reader
	last []byte
}

func (r *tailReader) Read(p []byte) (int, error) {
	n, err := r.text.Read(p)
	if len(r.last) > 4*sampleSize || n > sampleSize {
		r.last = append(r.last[:0], r.last[len(r.last)-min(len(r.last), max(0, sampleSize-n)):]...)
	}
	r.last = append(r.last, p[max(0, n-sampleSize):n]...)
	return n, err
}

func (r *tailReader) kept() string { return string(r.last[max(0, len(r.last)-sampleSize):]) }
