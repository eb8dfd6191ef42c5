package diagnose

import (
	"bytes"
	"io"
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	maxAskers   = 3        // texts; a mail comes before its attachments
	maxQuestion = 16 << 10 // bytes of each
)

// question keeps the start of the first texts, where a mail has its subject
// and says which line worries its writer.
type question struct{ starts []*start }

type start struct{ bytes.Buffer }

func (s *start) Write(p []byte) (int, error) {
	s.Buffer.Write(p[:min(len(p), maxQuestion-s.Len())])
	return len(p), nil
}

func (q *question) watch(text io.Reader) io.Reader {
	if len(q.starts) == maxAskers {
		return text
	}
	q.starts = append(q.starts, &start{})
	return io.TeeReader(text, q.starts[len(q.starts)-1])
}

// mark says of each alarming record how closely the prose points at it.
func (q *question) mark(report *explain.Report) {
	if report.Counts.ProseLines == 0 {
		return
	}
	weights := q.weights()
	score := func(text string) (total int) {
		for phrase := range phrases(text) {
			total += weights[phrase]
		}
		if total < 3 {
			return 0 // a chance likeness
		}
		return total
	}
	for _, finding := range report.Findings {
		for i, e := range finding.Evidence {
			if e.Role == "consequence" || e.Role == "harmless" {
				finding.Evidence[i].Asked = score(e.Text)
			}
		}
	}
	for i, line := range report.Harmless {
		report.Harmless[i].Asked = score(line.Text)
	}
}

// weights counts the subject, and a code that is picked out, more than other words.
func (q *question) weights() map[string]int {
	weights := map[string]int{}
	for _, s := range q.starts {
		_, _ = parser.Parse(s, func(record *parser.Record) { // a buffer does not fail
			if record.Kind != parser.Text {
				return
			}
			isSubject := strings.HasPrefix(record.Text, "Subject:") || strings.HasPrefix(record.Text, "Re:")
			for phrase := range phrases(record.Text) {
				if weights[phrase] = max(weights[phrase], 1); isSubject || strings.HasPrefix(phrase, "errno ") {
					weights[phrase] = 3
				}
			}
		})
	}
	return weights
}

// phrases returns the pairs of neighbouring words in text, but those of a time or an address.
func phrases(text string) map[string]bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	pairs := map[string]bool{}
	for i := 1; i < len(words); i++ {
		if words[i-1][0] > '9' && len(words[i-1])+len(words[i]) > 6 {
			pairs[words[i-1]+" "+words[i]] = true
		}
	}
	return pairs
}
