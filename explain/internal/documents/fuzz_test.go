package documents

import (
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// fuzz reads any text as a file of this name, after a first line that makes it a
// document. The samples of the documents' articles are the seeds.
func fuzz(f *testing.F, file, first, topic string) {
	base, err := markdown.Load()
	if err != nil {
		f.Fatal(err)
	}
	set := rules.Of(base)
	for _, article := range set.Articles {
		if article.Topic == "documents" && strings.HasPrefix(article.ID, topic) {
			for _, sample := range markdown.Samples(base, article.ID) {
				f.Add(sample.Text)
			}
		}
	}
	for _, awkward := range []string{
		"executable = a\nqueue\n\\\n# " + strings.Repeat("comment ", 9) + "\nnext", // a statement with no text of its own
		"VARS a x=\"1\" \u00a0 y", "VARS a x=\"1\" \u00a0\\\n", "arguments = $()",
	} {
		f.Add(awkward)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, _ := facts.NewStore(set, 1<<30).Read(file, strings.NewReader(first+text), facts.Options{})
		last := strings.Count(first+text, "\n") + 1
		for _, source := range Observe(set, []*facts.File{read})[0].Sources[len(read.Sources):] {
			for _, track := range source.Tracks {
				for _, fact := range track.Facts {
					if line := fact.Line; line.Line < 1 || line.EndLine < line.Line || line.EndLine > last {
						t.Errorf("%s cites lines %d to %d of %d", fact.Message.ID, line.Line, line.EndLine, last)
					}
				}
			}
		}
	})
}

func FuzzSubmit(f *testing.F) { fuzz(f, "a.sub", "executable = a\n", "submit") }
func FuzzDAG(f *testing.F)    { fuzz(f, "a.dag", "JOB a a.sub\n", "dag") }
func FuzzConfig(f *testing.F) { fuzz(f, "a.conf", "CONDOR_HOST = a\n", "config") }
func FuzzMail(f *testing.F)   { fuzz(f, "mail", "", "") }
