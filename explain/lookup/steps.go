package lookup

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// Steps lists an article's steps for a reader who has no log: a value is its
// default, or else its name in capitals. An article that has steps only in its
// cases gives them all.
func Steps(article *rules.Article) (steps []schema.Fix) {
	written := article.Fix
	for _, c := range article.Cases {
		if len(article.Fix) == 0 {
			written = append(written, c.Fix...)
		}
	}
	for _, step := range written {
		step.Do, step.Command = withoutValues(step.Do), withoutValues(step.Command)
		if step.Do != "" && !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	return steps
}

func withoutValues(source string) string {
	template, _ := rules.ParseTemplate(source) // Check reports a bad one
	text, _ := template.Fill(func(slot *rules.Slot) string {
		if slot.HasDefault() {
			return ""
		}
		name := slot.Fields[0]
		return strings.ToUpper(name[1+strings.LastIndex(name, "."):])
	}, 0)
	return text
}
