package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/scripts/internal/source"
)

// listChanged names the articles to reread when HTCondor goes from one release to another.
func listChanged(out io.Writer, clone *source.Clone, oldTag, newTag string) error {
	older, err := clone.Messages(oldTag)
	if err != nil {
		return err
	}
	newer, err := clone.Messages(newTag)
	if err != nil {
		return err
	}
	articles, err := newReader()
	if err != nil {
		return err
	}
	byWording, stillKnown := map[string][]source.Message{}, map[*rules.Message]bool{}
	for _, m := range newer {
		byWording[m.Wording.Key()] = append(byWording[m.Wording.Key()], m)
		stillKnown[articles.recognise(m)] = true
	}
	notes, told := map[string][]string{}, map[[2]string]bool{}
	for _, m := range older {
		known := articles.recognise(m)
		if known == nil {
			continue
		}
		subject, note := describeChange(m, byWording[m.Wording.Key()], stillKnown[known])
		if key := [2]string{known.ID, subject}; note != "" && !told[key] {
			article := known.Article.Topic + "/" + known.Article.ID
			told[key], notes[article] = true, append(notes[article], fmt.Sprintf("  %s\t%s\n", known.ID, note))
		}
	}
	for _, article := range slices.Sorted(maps.Keys(notes)) {
		fmt.Fprintf(out, "%s\n%s", article, strings.Join(notes[article], ""))
	}
	fmt.Fprintf(out, "\n%d articles to reread from %s to %s\n", len(notes), oldTag, newTag)
	return nil
}

// describeChange compares a message with the places that print its words in the newer release.
func describeChange(old source.Message, successors []source.Message, stillKnown bool) (subject, note string) {
	if len(successors) == 0 {
		fate := "reworded or removed, and nothing matches now"
		if stillKnown {
			fate = "reworded or removed, but another wording matches"
		}
		return old.Template, fmt.Sprintf("%s\t%s:%d\t%s", fate, old.File, old.Line, old.Template)
	}
	nearest := slices.MinFunc(successors, func(a, b source.Message) int {
		return changedLines(old.Function, a.Function) - changedLines(old.Function, b.Function)
	})
	if changed := changedLines(old.Function, nearest.Function); changed > 0 {
		note = fmt.Sprintf("function changed by %d lines\t%s:%d\t%s", changed, nearest.File, nearest.Line, nearest.Function.Name)
	}
	return old.Function.Name, note
}

// changedLines counts the lines of code that only one of two functions has.
func changedLines(a, b *source.Function) (changed int) {
	surplus := map[string]int{}
	for _, line := range a.Code {
		surplus[line]++
	}
	for _, line := range b.Code {
		surplus[line]--
	}
	for _, count := range surplus {
		changed += max(count, -count)
	}
	return changed
}
