package main

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/knowledge/rules"
)

const maxSuggestions = 10

// entry is something that show can print.
type entry struct {
	name, title string
	score       int
}

// suggestions lists the articles that share most words with the query.
func suggestions(set *rules.Set, query string) []entry {
	var found []entry
	wanted := wordsOf(query)
	if long := slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return len(word) < 4 }); len(long) > 0 {
		wanted = long // "out" and "of" are everywhere
	}
	for _, article := range set.Articles {
		names, text := wordsOf(article.ID+" "+article.Table), wordsOf(article.Title+" "+article.Summary)
		score := 0
		for _, word := range wanted {
			resembles := func(other string) bool { return alike(word, other) }
			if slices.ContainsFunc(names, resembles) {
				score += 3
			} else if slices.ContainsFunc(text, resembles) {
				score += 2
			}
		}
		if score > len(wanted) {
			found = append(found, entry{article.ID, article.Title, score})
		}
	}
	slices.SortStableFunc(found, func(a, b entry) int { return cmp.Compare(b.score, a.score) })
	return found[:min(len(found), maxSuggestions)]
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// alike allows a longer word one slip of the keys, or another ending.
func alike(a, b string) bool {
	if min(len(a), len(b)) < 4 {
		return a == b
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return true
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
	return swapped || a[1:] == b[1:] || a[1:] == b || a == b[1:]
}
