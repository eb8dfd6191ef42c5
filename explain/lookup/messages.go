package lookup

import (
	"slices"
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

const (
	maxMessages = 6
	minWords    = 3 // fewer are a subject, not a message
)

// Words is what is known of some words of a message.
type Words struct {
	Messages  []*rules.Message
	PrintedBy *explain.Origin
}

// FindWords takes a whole line, with or without its header, or a part of one.
func FindWords(base *knowledge.Base, query string) (found Words) {
	set := rules.Of(base)
	analysis, _ := explain.New(base, explain.Options{OnRecord: func(record explain.Record) { // which fails only on a filter
		if message := set.Message(record.Message); message != nil && !slices.Contains(found.Messages, message) {
			found.Messages = append(found.Messages, message)
		}
		if found.PrintedBy == nil && record.Time != "" { // so it is a whole line
			found.PrintedBy = record.PrintedBy
		}
	}})
	_ = analysis.Read("", strings.NewReader(query)) // a string cannot fail
	if len(strings.Fields(query)) < 2 {
		return found
	}
	if found.PrintedBy == nil && set.Catalogue != nil {
		found.PrintedBy = explain.OriginOf(set.Catalogue().Search(query))
	}
	if found.Messages == nil {
		found.Messages = messagesHolding(set, query)
	}
	return found
}

// messagesHolding lists the messages with a pattern that has these words, in order and side by side.
func messagesHolding(set *rules.Set, query string) (messages []*rules.Message) {
	wanted := phrase(query)
	if strings.Count(wanted, " ") <= minWords {
		return nil
	}
	for _, message := range set.Messages {
		if slices.ContainsFunc(message.Match, func(pattern string) bool { return strings.Contains(phrase(pattern), wanted) }) {
			messages = append(messages, message)
		}
	}
	return messages[:min(len(messages), maxMessages)]
}

func phrase(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}

// ArticlesOf lists the article that defines a message, then those whose finding it can anchor.
func ArticlesOf(set *rules.Set, message *rules.Message) []*rules.Article {
	articles := []*rules.Article{message.Article}
	for _, article := range set.Articles {
		for _, chain := range article.Rule.When {
			anchors := slices.ContainsFunc(chain[0].Atoms, func(atom rules.Atom) bool { return atom.Message == message })
			if anchors && !slices.Contains(articles, article) {
				articles = append(articles, article)
			}
		}
	}
	return articles
}
