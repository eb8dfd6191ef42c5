package render

import (
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/visible"
)

const mailWidth = 72

// plain is the markup of a mail.
type plain struct{ page }

func (p *plain) verdict(text string) { p.paragraph(text) }

func (p *plain) paragraph(text string) {
	p.gap()
	p.fill("", text)
}

func (p *plain) bullets(texts []string) {
	for _, text := range texts {
		p.fill("- ", text)
	}
}

func (p *plain) item(marker string, step instruction) {
	p.fill(marker, step.text)
	if step.command != "" {
		p.verbatim("      ", step.command)
	}
}

func (p *plain) log(text string) {
	p.gap()
	p.verbatim("    ", text)
}

func (p *plain) article(f explain.Finding) {
	if f.URL == "" {
		p.paragraph(articleInWords(f) + " (condorwhy show " + f.Article + ").")
		return
	}
	p.paragraph("More on this:")
	p.add(visible.Line(f.URL))
}

// articleInWords is for a reader who has no link, and perhaps no condorwhy.
func articleInWords(f explain.Finding) string {
	return `More on this is in the article "` + f.Title + `" of condorwhy, an explainer of HTCondor logs`
}

// markdown is the markup of a ticket. It does not wrap, because ticket systems
// keep line breaks.
type markdown struct{ page }

func (m *markdown) verdict(text string) {
	m.gap()
	m.add("**" + inert(text) + "**")
}

func (m *markdown) paragraph(text string) {
	if text = inert(text); text != "" {
		m.gap()
		m.add(text)
	}
}

func (m *markdown) bullets(texts []string) {
	m.gap()
	for _, text := range texts {
		m.add("- " + inert(text))
	}
}

func (m *markdown) item(marker string, step instruction) {
	m.gap()
	m.add(marker + inert(step.text))
	if step.command != "" {
		m.fenced(strings.Repeat(" ", len(marker)), "sh", step.command)
	}
}

func (m *markdown) log(text string) { m.fenced("", "text", text) }

func (m *markdown) fenced(indent, language, text string) {
	fence := fenceFor(text, "```")
	m.add(indent + fence + language)
	m.verbatim(indent, text)
	m.add(indent + fence)
}

func (m *markdown) article(f explain.Finding) {
	m.gap()
	if f.URL == "" {
		m.add(inert(articleInWords(f)) + " (" + codeSpan(visible.Line("condorwhy show "+f.Article)) + ").")
		return
	}
	target := strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E").Replace(visible.Line(f.URL))
	m.add("More on this: [" + inert(f.Title) + "](" + target + ")")
}

// inert puts into a code span each word that Markdown or a ticket system could
// act on. A backslash would not stop @mentions, #references or bare links.
func inert(text string) string {
	words := strings.Fields(visible.Text(text))
	for i, word := range words {
		core := strings.TrimRight(word, ".,;:?")
		startsBlock := i == 0 && strings.Trim(word, "0123456789.)+-=") == ""
		if startsBlock {
			core = word
		}
		if startsBlock || strings.ContainsAny(core, "\\`*_[]<>&|~@#$:") && strings.Trim(core, "0123456789:") != "" || strings.Contains(strings.ToLower(core), "www.") {
			words[i] = codeSpan(core) + word[len(core):]
		}
	}
	return strings.Join(words, " ")
}

func codeSpan(text string) string {
	fence := fenceFor(text, "`")
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// fenceFor lengthens fence until text cannot close it.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence
}
