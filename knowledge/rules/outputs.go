package rules

import (
	"slices"

	"github.com/condorwhy/condorwhy/parser"
)

// NewOutputRecogniser is for a job's own output. It finds no message of HTCondor's.
func NewOutputRecogniser(set *Set) *Recogniser { return &Recogniser{set: set, inOutput: true} }

// InOutput says that a job's own program may write the message.
func (m *Message) InOutput() bool { return slices.Contains(m.In, "stderr") }

// seeks keeps HTCondor's words and a program's apart. A program's errors are also sought in a bare paste, but not its
// warnings and complaints, which any text may hold. A site's own message may be its wrapper's, unless it names its log.
func (r *Recogniser) seeks(m *Message, record *parser.Record) bool {
	if r.inOutput {
		return m.InOutput() || m.Secret || m.Article.Local && len(m.In) == 0
	}
	return len(m.In) != 1 || !m.InOutput() || m.Article.Local || record.Kind == parser.Text && m.Loudness >= Symptom && !m.Partial
}
