package redact

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// Consult teaches r the articles: which fields of a message are names, and which
// words are HTCondor's or our own, and so must never give way to an alias.
func (r *Redactor) Consult(set *rules.Set) {
	r.recogniser, r.phrases = rules.NewRecogniser(set), phrases{}
	for _, message := range set.Messages {
		r.phrases.add(message.Means)
		for _, pattern := range message.Match {
			r.Names.Protect(withoutFieldNames(pattern))
		}
	}
	for _, article := range set.Articles {
		r.addTemplate(article.Adds)
		r.addWording(&article.Wording)
		for _, variant := range article.Cases {
			r.addWording(&variant.Wording)
		}
		if article.Table != "" {
			for _, row := range set.Table(article.Table).Rows() {
				r.phrases.add(row.Says)
				r.phrases.add(row.Meaning)
				r.addTemplate(row.Text)
			}
		}
	}
}

func (r *Redactor) addWording(w *schema.Wording) {
	for _, verdict := range w.Verdict {
		r.addTemplate(verdict)
	}
	for _, fix := range w.Fix {
		r.addTemplate(fix.Do)
		r.addTemplate(fix.Command)
		r.addTemplate(fix.On)
	}
	for _, request := range w.Next {
		r.addTemplate(request.Why)
		r.addTemplate(request.Command)
		r.addTemplate(request.On)
	}
}

func (r *Redactor) addTemplate(source string) {
	template, _ := rules.ParseTemplate(source) // nil for a row's text that is none
	for _, words := range template.FixedWords() {
		if !r.phrases.add(words) {
			r.Names.Protect(words)
		}
	}
}

// withoutFieldNames drops the {name} and {name:type} of a pattern.
func withoutFieldNames(pattern string) string {
	parts := strings.Split(pattern, "{")
	for i, part := range parts[1:] {
		rest := strings.TrimLeft(part, "abcdefghijklmnopqrstuvwxyz_:")
		if strings.HasPrefix(rest, "}") || strings.HasPrefix(rest, "=") {
			parts[i+1] = rest
		}
	}
	return strings.Join(parts, " ")
}

// minPhrase is so long that no name, and no cue for one, is taken for a phrase.
const minPhrase = 18

// phrases are the long runs of our own words, by their first bytes.
type phrases map[string][]string

func (p phrases) add(words string) bool {
	if len(words) < minPhrase || !strings.Contains(words, " ") {
		return false
	}
	if start := words[:minPhrase]; !slices.Contains(p[start], words) {
		p[start] = append(p[start], words)
	}
	return true
}

// around passes through edit the parts of text that are not our own words.
func (p phrases) around(text string, edit func(string) string) string {
	var out strings.Builder
	done := 0
	for i := 0; i+minPhrase <= len(text); i++ {
		longest := ""
		for _, phrase := range p[text[i:i+minPhrase]] {
			if len(phrase) > len(longest) && strings.HasPrefix(text[i:], phrase) {
				longest = phrase
			}
		}
		if longest != "" {
			out.WriteString(edit(text[done:i]))
			out.WriteString(longest)
			done = i + len(longest)
			i = done - 1
		}
	}
	out.WriteString(edit(text[done:]))
	return out.String()
}
