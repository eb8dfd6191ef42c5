package documents

import (
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/parser"
	"github.com/condorwhy/condorwhy/parser/document"
)

var (
	quotedText      = lazyRegexp(`"(?:\\.|[^"\\])*"`)
	takesExpression = lazyRegexp(`(?i)^\s*(?:request_|requirements|rank\b|periodic_|on_exit_|\+|my\.)`)
)

// blanks notices what passes for a space but is none, as copying from a web page leaves it.
// It is looked for only where HTCondor parses: any other value may hold any character.
func (o *observer) blanks(d *document.Document) {
	for _, line := range d.Lines {
		if !d.Exact || line.Opens || strings.HasPrefix(strings.TrimLeft(line.Written, " \t"), "#") || !strings.ContainsFunc(line.Written, isFalseBlank) {
			continue
		}
		parsed := quotedText().ReplaceAllString(line.Written, "")
		if d.Kind == document.ConfigFile || d.Kind != document.DAGFile && !takesExpression().MatchString(parsed) {
			parsed, _, _ = strings.Cut(parsed, "=")
		}
		for _, r := range parsed {
			if isFalseBlank(r) {
				o.note("bad-line", line, fieldsOf("slip", "blank", "odd", parser.NameOdd(r), "corrected", withTrueBlanks(line.Text)))
				break
			}
		}
	}
}

func isFalseBlank(r rune) bool { return r == '\u200b' || r != ' ' && unicode.Is(unicode.Zs, r) }

func withTrueBlanks(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\u200b", "")), " ")
}
