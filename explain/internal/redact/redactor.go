package redact

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/explain/internal/redact/alias"
	"github.com/condorwhy/condorwhy/explain/internal/redact/secret"
	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// Redactor makes text fit to share: without secrets and arguments, and with
// aliases for its names. The zero value knows no names and no articles.
type Redactor struct {
	Names      alias.Table
	recogniser *rules.Recogniser
	phrases    phrases
	macros     secret.Macros
}

// Learn finds the names in UTF-8 text.
func (r *Redactor) Learn(src io.Reader) error {
	return eachChunk(src, func(text string) error {
		text, _ = secret.Scrub(decoded(text))
		r.Names.Learn(text)
		r.macros.Learn(text)
		if r.recogniser == nil {
			return nil
		}
		_, err := parser.Parse(strings.NewReader(text), r.learnFields)
		return err
	})
}

// The fields in which the articles capture a name, besides those that alias.KindOf knows.
var (
	userFields = []string{"actor", "stranger", "winner", "loser", "quota_group", "caller", "group"}
	hostFields = []string{"peer", "client", "remote", "broker", "claimant", "target_name", "dns_name", "looked_up", "certified", "advertiser", "startd", "access_point"}
	// A message that means one of these has a machine in {name}, and not, say, a keyword.
	machineWords = []string{"machine", "host", "address", "schedd", "collector", "look", "resol"}
)

// learnFields takes a message's word for what is a name, and syslog's.
func (r *Redactor) learnFields(record *parser.Record) {
	if record.Host != "" {
		r.Names.LearnValue(alias.Host, record.Host)
	}
	for _, hit := range r.recogniser.Recognise(record) {
		for _, field := range hit.Fields {
			if field.Numeric {
				continue
			}
			kind := alias.KindOf(field.Name)
			if slices.Contains(userFields, field.Name) {
				kind = alias.User
			} else if slices.Contains(hostFields, field.Name) ||
				field.Name == "name" && wrapped.ContainsOne(hit.Message.Means, machineWords) {
				kind = alias.Host
			}
			if kind != "" {
				r.Names.LearnValue(kind, field.Value)
			}
		}
	}
}

// Stream copies UTF-8 text, redacted.
func (r *Redactor) Stream(dst io.Writer, src io.Reader) error {
	return eachChunk(src, func(text string) error {
		_, err := io.WriteString(dst, r.Text(text, Input))
		return err
	})
}

// LearnField finds the names in one field of a report. It is an edit for Copy that changes nothing.
func (r *Redactor) LearnField(text string, mark Mark) string {
	switch mark {
	case Input:
		clean, _ := secret.Scrub(decoded(text))
		r.Names.Learn(clean + "\n\n")
	case Host, User:
		r.Names.LearnValue(alias.Kind(mark), text)
	}
	return text
}

// Text redacts one field of a report, or a part of the input.
func (r *Redactor) Text(text string, mark Mark) string {
	return r.redact(text, mark, secret.WithoutArguments)
}

// TextWithArguments is Text for a verdict that rests on a job's arguments.
func (r *Redactor) TextWithArguments(text string, mark Mark) string {
	return r.redact(text, mark, func(text string) string { return text })
}

func (r *Redactor) redact(text string, mark Mark, shorten func(string) string) string {
	replace := func(text string, voice alias.Voice, kind alias.Kind) string {
		text, _ = secret.Scrub(decoded(text))
		return r.Names.Replace(shorten(r.macros.WithoutValues(text)), voice, kind)
	}
	switch mark {
	case Prose:
		return r.phrases.around(text, func(value string) string { return replace(withoutCutWords(value), alias.Prose, "") })
	case Host, User:
		return replace(text, alias.Prose, alias.Kind(mark))
	}
	return replace(text, alias.Log, "")
}

// withoutCutWords drops what is left of a word where a long value was cut short
// with "...", since part of a name cannot be recognised as one.
func withoutCutWords(text string) string {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.", r) }
	parts := strings.Split(text, "...")
	for i := 1; i < len(parts); i++ {
		if rest := strings.TrimLeftFunc(parts[i], inWord); strings.IndexAny(rest, `/\@`) == 0 {
			parts[i] = rest
		}
		parts[i-1] = strings.TrimRightFunc(parts[i-1], inWord)
	}
	return strings.Join(parts, "...")
}

func eachChunk(src io.Reader, visit func(text string) error) error {
	var held strings.Builder
	for {
		_, err := io.Copy(&held, io.LimitReader(src, int64(chunkSize-held.Len())))
		text := held.String()
		if err != nil || text == "" {
			return err
		}
		end := chunkEnd(text)
		if err := visit(withoutColour(text[:end])); err != nil || len(text) < chunkSize {
			return err
		}
		held.Reset()
		held.Grow(chunkSize)
		held.WriteString(text[end:])
	}
}

// withoutColour removes the codes that grep --color puts in the middle of a name.
func withoutColour(text string) string {
	parts := strings.Split(text, "\x1b[")
	for i, part := range parts[1:] {
		if rest := strings.TrimLeft(part, "0123456789;"); strings.HasPrefix(rest, "m") || strings.HasPrefix(rest, "K") {
			parts[i+1] = rest[1:]
		} else {
			parts[i+1] = "\x1b[" + part
		}
	}
	return strings.Join(parts, "")
}

const chunkSize = 128 << 10

// chunkEnd cuts where no wrapped name or secret can be: before a line with
// a time near its start. Failing that it cuts at a line's end, or at a space.
func chunkEnd(data string) int {
	if len(data) < chunkSize {
		return len(data)
	}
	lastLine := strings.LastIndexByte(data, '\n') + 1
	for line := lastLine; line > chunkSize/2; line = strings.LastIndexByte(data[:line-1], '\n') + 1 {
		if wrapped.StartsWithTime(data[line:]) {
			return line
		}
	}
	for _, cut := range []int{lastLine, strings.LastIndexByte(data, ' ') + 1} {
		if cut > chunkSize/2 {
			return cut
		}
	}
	return len(data)
}
