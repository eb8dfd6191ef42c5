package main

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/condorwhy/condorwhy/explain/lookup"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/internal/visible"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// sheet lays out what show has found.
type sheet struct {
	base    *knowledge.Base
	set     *rules.Set
	width   int
	siteURL string
}

func (s sheet) showArticle(article *rules.Article) error {
	body, err := markdown.Text(s.base, article.ID, s.width)
	if err != nil {
		return err
	}
	text := heading(article.Title, "=") + s.paragraph("", article.Summary) + s.steps(article) + body + "\n"
	if article.Versions != "" {
		text += s.paragraph("", "Versions: "+article.Versions)
	}
	if len(article.Sources) > 0 {
		text += heading("Sources", "-") + "- " + strings.Join(article.Sources, "\n- ") + "\n"
	}
	return output(strings.TrimRight(text, "\n") + "\n" + s.link("e", article.ID))
}

func (s sheet) steps(article *rules.Article) (text string) {
	for i, step := range lookup.Steps(article) {
		if step.On != "" {
			step.Do += " (" + step.On + ")"
		}
		text += strings.TrimSuffix(s.paragraph(fmt.Sprintf("%d. ", i+1), step.Do), "\n")
		for line := range strings.Lines(step.Command) {
			text += "     " + strings.TrimSuffix(line, "\n") + "\n"
		}
	}
	if text == "" {
		return ""
	}
	return heading("Steps", "-") + text + "\n"
}

func (s sheet) codes(reading lookup.Reading) (text string) {
	if len(reading.Codes) == 0 {
		return ""
	}
	for _, code := range reading.Codes {
		text += s.code(code)
	}
	if reading.Unknown != "" {
		text += s.paragraph("", fmt.Sprintf("The subcode of %s is unknown: condorwhy show %s lists those with a fixed meaning.",
			reading.Unknown, reading.Table.Article.ID))
	}
	first := reading.Codes[0]
	articles := lookup.NewLeads(s.base).From(first.Row, reading.Codes[1:]...)
	return text + articleList(articles) + "The whole table: condorwhy show " + first.Table.Article.ID + "\n" + s.link("c", first.ID)
}

func (s sheet) code(code lookup.Code) string {
	title := code.Table.Article.Title + ": " + code.Code
	if code.Name != "" && !strings.EqualFold(code.Name, code.Code) {
		title += " (" + code.Name + ")"
	}
	text := heading(title, "=")
	if code.Says != "" {
		text += s.paragraph("", "In short: "+code.Says+".")
	}
	return text + s.paragraph("", code.Text) + s.paragraph("", code.Meaning)
}

func (s sheet) words(found lookup.Words) (text string) {
	for _, message := range found.Messages {
		text += s.message(message)
	}
	if found.PrintedBy == nil {
		return text
	}
	if text == "" {
		text = "No article knows these words.\n\n"
	}
	text += heading("In HTCondor's source", "-") + s.paragraph("", render.PrintedBy(found.PrintedBy))
	for _, other := range found.PrintedBy.Also {
		text += s.paragraph("", render.PrintedBy(&other))
	}
	return text
}

func (s sheet) message(message *rules.Message) string {
	return heading("Message "+message.ID+" ("+message.Tone+")", "=") + s.paragraph("", message.Means) + articleList(lookup.ArticlesOf(s.set, message))
}

// definition is what the writer of a rule needs to know of a message.
func (s sheet) definition(message *rules.Message) string {
	text := s.paragraph("Fields: ", cmp.Or(strings.Join(fieldsOf(message), ", "), "none"))
	for _, pattern := range message.Match {
		text += "Pattern: " + pattern + "\n"
	}
	return text
}

func articleList(articles []*rules.Article) string {
	if len(articles) == 0 {
		return ""
	}
	entries := make([]entry, len(articles))
	for i, article := range articles {
		entries[i] = entry{name: article.ID, title: article.Title}
	}
	return "Articles, for condorwhy show ID:\n" + columns(entries) + "\n"
}

func (s sheet) link(kind, id string) string {
	if s.siteURL == "" {
		return ""
	}
	return fmt.Sprintf("\n%s/%s/%s/\n", strings.TrimRight(s.siteURL, "/"), kind, id)
}

func heading(title, rule string) string {
	return title + "\n" + strings.Repeat(rule, utf8.RuneCountInString(title)) + "\n\n"
}

// paragraph wraps a text, with lead before its first line and as many spaces before the others.
func (s sheet) paragraph(lead, text string) string {
	if text == "" {
		return ""
	}
	return lead + strings.Join(visible.Wrap(text, s.width-len(lead)), "\n"+strings.Repeat(" ", len(lead))) + "\n\n"
}

// columns lists what can be shown, with the titles aligned.
func columns(entries []entry) string {
	width := 0
	for _, e := range entries {
		width = max(width, len(e.name))
	}
	var text strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&text, "  %-*s  %s\n", width, e.name, e.title)
	}
	return text.String()
}
