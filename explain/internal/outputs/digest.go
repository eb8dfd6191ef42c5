package outputs

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/joboutput"
)

const (
	keptLines  = 200     // at the end of an output: enough for a long stack trace
	keptBytes  = 2 << 10 // of each
	keptFrames = 30      // of a Java stack, which may have 1,024 after its error
)

// A line is one line of an output, or several that say one thing.
type line struct {
	first, last int
	text        string
	hits        []rules.Hit
	level       joboutput.Level
	handling    joboutput.Handling
	bare        bool // it is an exception that no pattern knows
}

func newLine(number int, text string) line {
	return line{first: number, last: number, text: strings.TrimRight(parser.Repair(strings.TrimSuffix(text, "\n")), " \t")}
}

// with is the line with one hit alone.
func (l *line) with(hit rules.Hit) line {
	return line{first: l.first, last: l.last, text: l.text, hits: []rules.Hit{hit}}
}

// unwrap rejoins the lines of a section that a mail program has broken.
func unwrap(section joboutput.Section) []line {
	const narrowest, widest = 60, 80
	width := 0
	for _, text := range section.Lines {
		if strings.Contains(strings.TrimSpace(text), " ") {
			width = max(width, len(text))
		}
	}
	var lines []line
	for i, text := range section.Lines {
		word, _, _ := strings.Cut(text, " ")
		if i == 0 || word == "" || width > widest || section.Lines[i-1] == "" || len(section.Lines[i-1])+1+len(word) <= max(width, narrowest+len("> wrapped")) ||
			joboutput.BeginsLine(text) || joboutput.EndsTraceback(section.Lines[i-1], text) {
			lines = append(lines, line{first: section.First + i, last: section.First + i, text: text})
			continue
		}
		last := &lines[len(lines)-1]
		if last.last = section.First + i; len(last.text) < keptBytes {
			last.text += string(parser.Wrap) + text
		}
	}
	return lines
}

// A digest streams an output's lines, and keeps the last ones.
type digest struct {
	set        *rules.Set
	file       *facts.File // whose counts it adds to
	observe    func(*parser.Record, []rules.Hit, *facts.Track)
	recogniser *rules.Recogniser
	guard      *facts.Guard
	tail       []line
	frames     int    // of a Java stack, in a row
	local      []line // the first with each of a site's own messages, wherever it stands
}

func newDigest(set *rules.Set, file *facts.File, options facts.Options) *digest {
	return &digest{set: set, file: file, observe: options.Observe, recogniser: rules.NewOutputRecogniser(set), guard: facts.NewGuard(file)}
}

var noTrack = &facts.Track{Source: &facts.Source{}}

func (d *digest) add(l line) {
	if d.frames++; !strings.HasPrefix(l.text, "\tat ") {
		d.frames = 0
	}
	if l.text == "" {
		return
	}
	text := strings.TrimLeft(l.text, " \t")
	record := parser.Record{Line: l.first, EndLine: l.last, Text: text}
	// What follows a logger's prefix begins a line of its own, unless the logger makes light of it.
	own, level := joboutput.Unprefix(text)
	parted := record
	if l.level = level; own != text && level != joboutput.Calm {
		parted.Text = text[:len(text)-len(own)] + "\n" + own
	}
	hits := d.guard.Check(&record, d.recogniser.Recognise(&parted))
	if d.file.Records++; len(hits) > 0 && !hits[0].Message.Partial {
		d.file.Recognised++
	}
	if d.observe != nil {
		d.observe(&record, hits, noTrack)
	}
	l.text = l.text[:len(l.text)-len(text)] + clip(record.Text)
	for _, hit := range hits {
		if !hit.Message.Article.Local {
			l.hits = append(l.hits, detach(hit))
		} else if !slices.ContainsFunc(d.local, func(other line) bool { return other.hits[0].Message == hit.Message }) {
			d.local = append(d.local, l.with(detach(hit)))
		}
	}
	if d.frames > keptFrames {
		return
	}
	if len(d.tail) == 2*keptLines {
		d.tail = slices.Delete(d.tail, 0, keptLines)
	}
	d.tail = append(d.tail, l)
}

// detach copies a hit, which the recogniser will overwrite.
func detach(hit rules.Hit) rules.Hit {
	hit.Fields = slices.Clone(hit.Fields)
	for i := range hit.Fields {
		hit.Fields[i].Value = clip(hit.Fields[i].Value)
	}
	return hit
}

// clip ends at a space, since half a secret would not be known for one.
func clip(text string) string {
	if len(text) <= keptBytes {
		return text
	}
	return text[:max(0, strings.LastIndexByte(text[:keptBytes], ' '))] + " [...]"
}
