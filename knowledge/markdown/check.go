package markdown

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Check validates every article in full, and reports each mistake with its file
// and line. It does not run the samples.
func Check(base *knowledge.Base) error {
	set := rules.Of(base)
	if len(set.Articles) > 0 && set.Articles[0].Page.Source == nil {
		return errors.New("only a base that Load made can be checked")
	}
	mistakes := []error{locate(rules.Check(set))}
	for _, article := range set.Articles {
		mistakes = append(mistakes, document{article.Article}.checkBody(set)...)
	}
	return errors.Join(mistakes...)
}

func (d document) checkBody(set *rules.Set) (mistakes []error) {
	fail := func(line int, format string, arguments ...any) {
		mistakes = append(mistakes, fmt.Errorf("%s:%d: %s", d.Page.File, line, fmt.Sprintf(format, arguments...)))
	}
	tree := d.tree()
	var kinds []string
	for _, sample := range d.samples(tree) {
		if kinds = append(kinds, sample.Kind); !slices.Contains([]string{"fires", "also", "mends", "silent", "lines"}, sample.Kind) {
			fail(sample.Line, "a sample is fires, also, silent or lines, not %q", sample.Kind)
		}
	}
	if d.When != "" && (!slices.Contains(kinds, "fires") || !slices.Contains(kinds, "silent")) {
		fail(d.lineOf("when:"), "an article with when needs a sample that fires and one that stays silent")
	}
	each(tree, func(link *ast.Link) {
		scheme, id, _ := strings.Cut(string(link.Destination), ":")
		if _, row := set.FindCode(id); scheme == "article" && set.Article(id) == nil || scheme == "code" && (row == nil || row.ID != id) {
			fail(d.lineOf(string(link.Destination)), "no %s has the id %s", scheme, id)
		}
	})
	// Raw HTML is never rendered, so a bare <address> would vanish from the page.
	each(tree, func(raw *ast.RawHTML) {
		text := string(raw.Segments.Value(d.Page.Body))
		fail(d.lineOf(text), "%s would be dropped as HTML: put it in backticks", text)
	})
	each(tree, func(raw *ast.HTMLBlock) {
		fail(d.lineOf(string(raw.Lines().Value(d.Page.Body))), "HTML is not rendered: use Markdown")
	})
	return mistakes
}
