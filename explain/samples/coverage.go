package samples

import (
	"bytes"
	"fmt"

	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Untaken returns one error for each branch of the article that none of the
// samples run so far has taken.
func (r *Runner) Untaken(article *rules.Article) []error {
	var failures []error
	for _, branch := range article.Branches() {
		if !r.taken[branch] {
			failures = append(failures, fmt.Errorf("%s:%d: no sample takes %s", article.Page.File, lineOf(branch), branch))
		}
	}
	return failures
}

// lineOf is the line of the branch's case, or else of its key.
func lineOf(branch rules.Branch) int {
	source := branch.Article.Page.Source
	at := bytes.Index(source, []byte("\n"+branch.Key+":")) + 1
	if branch.Ability != nil {
		at = bytes.Index(source, []byte(" "+branch.Ability.ID+":\n")) + 1
	} else if branch.Key == rules.Cases {
		at += max(0, bytes.Index(source[at:], []byte(branch.Article.Cases[branch.Number].If)))
	}
	return 1 + bytes.Count(source[:at], []byte("\n"))
}
