package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/lookup"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// show prints the article, code or message that the operands name, or a list.
func show(base *knowledge.Base, o *options) error {
	s := sheet{base: base, set: rules.Of(base), width: display(os.Stdout).Width, siteURL: o.analysis.SiteURL}
	query := strings.TrimSpace(strings.Join(o.operands, " "))
	id := strings.Join(strings.Fields(strings.ToLower(query)), "-")
	switch {
	case query == "":
		return output(articleIndex(s.set))
	case id == "messages":
		return output(messageIndex(s.set))
	case s.set.Article(id) != nil:
		return s.showArticle(s.set.Article(id))
	case s.set.Table(id) != nil:
		return s.showArticle(s.set.Table(id).Article)
	}
	reading := lookup.ReadCode(s.set, query)
	if message := s.set.Message(query); message != nil && len(reading.Codes) == 0 {
		return output(s.message(message) + s.definition(message))
	}
	var words lookup.Words
	if !reading.IsWhole {
		words = lookup.FindWords(base, query)
	}
	if text := s.words(words) + s.codes(reading); text != "" {
		return output(strings.TrimRight(text, "\n") + "\n")
	}
	return notFound(s.set, query, reading)
}

func notFound(set *rules.Set, query string, reading lookup.Reading) error {
	message := fmt.Sprintf("no article or code is called %q", query)
	switch {
	case reading.Table != nil:
		message = fmt.Sprintf("%s is an unknown code: it is not among the %s. condorwhy show %s lists them",
			reading.Unknown, reading.Table.Article.Title, reading.Table.Article.ID)
	case reading.Unknown != "" && len(reading.Others) == 0:
		message = query + " is an unknown code: no table has it"
	case reading.Unknown != "":
		message = query + " is a code in several tables"
	}
	var near []entry
	for _, code := range reading.Others {
		near = append(near, entry{name: code.ID, title: code.Table.Article.Title + ": " + cmp.Or(code.Name, code.Says, code.Code)})
	}
	if reading.Unknown == "" {
		near = append(near, suggestions(set, query)...)
	}
	if len(near) > 0 {
		message += "\nPerhaps one of these:\n" + columns(near)
	}
	return fmt.Errorf("%s\ncondorwhy show lists every article. To explain a log line, pipe it to condorwhy", message)
}

func articleIndex(set *rules.Set) string {
	byTopic := map[string][]entry{}
	var topics []string
	for _, article := range set.Articles {
		topic := cmp.Or(article.Topic, "site")
		if byTopic[topic] == nil {
			topics = append(topics, topic)
		}
		byTopic[topic] = append(byTopic[topic], entry{name: article.ID, title: article.Title})
	}
	slices.Sort(topics)
	var text strings.Builder
	for _, topic := range topics {
		text.WriteString(topic + "\n" + columns(byTopic[topic]) + "\n")
	}
	return text.String() + "condorwhy show ID prints an article, and condorwhy show errno 113 a code.\n" +
		"condorwhy show messages lists the message ids that a rule may use.\n"
}

// messageIndex gives each message one line, for grep.
func messageIndex(set *rules.Set) string {
	entries := make([]entry, len(set.Messages))
	for i, message := range set.Messages {
		entries[i] = entry{name: message.ID, title: message.Means}
		if fields := fieldsOf(message); len(fields) > 0 {
			entries[i].title += " {" + strings.Join(fields, "} {") + "}"
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.name, b.name) })
	return columns(entries)
}

func fieldsOf(message *rules.Message) (names []string) {
	for _, pattern := range message.Patterns {
		for _, field := range pattern.Fields() {
			if field.Name != "" && !slices.Contains(names, field.Name) {
				names = append(names, field.Name)
			}
		}
	}
	return names
}
