package main

import (
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/scripts/internal/source"
)

// minWeight keeps a pattern such as "ERROR: {text}" from knowing every error.
const minWeight = 10

// frames are what tools and Python put before a message.
var frames = []string{"ERROR: ", "HTCondorException: ", "RuntimeError: ", "TypeError: ", "ValueError: "}

// reader tells which of the articles' messages a message of the source is.
type reader struct {
	recogniser *rules.Recogniser
	samples    []string // the lines of all the articles' samples
}

func newReader() (*reader, error) {
	base, err := markdown.Load()
	if err != nil {
		return nil, err
	}
	set := rules.Of(base)
	r := &reader{recogniser: rules.NewRecogniser(set)}
	for _, article := range set.Articles {
		for _, sample := range markdown.Samples(base, article.ID) {
			r.samples = append(r.samples, strings.Split(sample.Text, "\n")...)
		}
	}
	return r, nil
}

// recognise fills the template with values of each type that a pattern can ask
// for. A pattern may also spell out a value, or span two templates, so it then
// tries the parts of samples that the template fits.
func (r *reader) recognise(m source.Message) *rules.Message {
	numbered := strings.ReplaceAll(m.Template, "%d", "1")
	for _, text := range specimens(numbered, 3) {
		if message := r.first(text); message != nil {
			return message
		}
	}
	for _, frame := range frames {
		// A message that takes anything in its frame does not know this one.
		if message := r.first(frame + strings.ReplaceAll(numbered, "%s", "1")); message != nil && message != r.first(frame+"anything") {
			return message
		}
	}
	for _, text := range r.sampled(m.Template) {
		if message := r.first(text); message != nil {
			return message
		}
	}
	return nil
}

func (r *reader) first(text string) *rules.Message {
	for _, hit := range r.recogniser.Recognise(&parser.Record{Kind: parser.Daemon, Text: text}) {
		if !hit.Message.Partial && hit.Weight >= minWeight {
			return hit.Message
		}
	}
	return nil
}

// specimens varies the first few values of a template.
func specimens(template string, varied int) (texts []string) {
	if varied == 0 || !strings.Contains(template, "%s") {
		return []string{strings.ReplaceAll(template, "%s", "1")}
	}
	for _, value := range []string{"1", "1.0", "<192.0.2.1:9618>", ""} {
		texts = append(texts, specimens(strings.Replace(template, "%s", value, 1), varied-1)...)
	}
	return texts
}

// sampled lists the samples' lines that hold all of a template's fixed text, each from where that begins.
func (r *reader) sampled(template string) (texts []string) {
	const distinctive = 20
	fixed := strings.Split(strings.ReplaceAll(template, "%d", "%s"), "%s")
	if len(strings.Join(fixed, "")) < distinctive {
		return nil
	}
	for _, line := range r.samples {
		rest, fits := line, true
		for i := 0; fits && i < len(fixed); i++ {
			_, rest, fits = strings.Cut(rest, fixed[i])
		}
		if fits {
			texts = append(texts, line[strings.Index(line, fixed[0]):len(line)-len(rest)*min(1, len(fixed[len(fixed)-1]))])
		}
	}
	return texts
}
