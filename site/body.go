package site

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

var (
	knowledgeLink = regexp.MustCompile(`href="(article|code):([^"#]*)`)
	heading       = regexp.MustCompile(`(<h[23] id="([^"]+)">)((?:[^<]|</?code>)*)(</h[23]>)`)
	sampleStart   = regexp.MustCompile(`<pre data-sample="(fires|silent)">`)
	tableRow      = regexp.MustCompile(`(?s)<tr>\n<td>(.*?)</td>(.*?)</tr>`)
	codeSpan      = regexp.MustCompile("`([^`]+)`")
	repositoryRef = regexp.MustCompile(`^(htcondor(?:-ce)?) ([vV]?\d[\w.]*|[0-9a-f]{7,40}) ([\w./-]*\w)`)
	webAddress    = regexp.MustCompile(`^https?://\S*[\w/]`)
)

// articleBody renders an article's Markdown, with its links resolved from the site's root.
func articleBody(base *knowledge.Base, article *rules.Article) (string, error) {
	body, err := markdown.HTML(base, article.ID)
	if err != nil {
		return "", err
	}
	body = knowledgeLink.ReplaceAllStringFunc(body, func(link string) string {
		parts := knowledgeLink.FindStringSubmatch(link)
		return fmt.Sprintf(`href="%s/%s/index.html`, map[string]string{"article": "e", "code": "c"}[parts[1]], parts[2])
	})
	body = heading.ReplaceAllString(body, `$1<a href="#$2">$3</a>$4`)
	body = linkRows(labelSamples(body, article.ID), rules.Of(base), article)
	// A table may have to scroll sideways, which the keyboard can do only if it takes the focus.
	return strings.NewReplacer("<table>", `<div class="table" tabindex="0"><table>`, "</table>", "</table></div>").Replace(body), nil
}

func labelSamples(body, id string) string {
	tried := 0
	return sampleStart.ReplaceAllStringFunc(body, func(start string) string {
		if strings.Contains(start, "silent") {
			return `<p class="sample-label">A look-alike that is something else</p>` + start
		}
		tried++
		return fmt.Sprintf(`<p class="sample-label">A sample log <a href="index.html#try=%s/%d">Try this sample</a></p>%s`, id, tried-1, start)
	})
}

// linkRows links each code of the article's table to its own page, and to its article.
func linkRows(body string, set *rules.Set, article *rules.Article) string {
	rows := set.Table(article.Table).Rows()
	return tableRow.ReplaceAllStringFunc(body, func(line string) string {
		if len(rows) == 0 {
			return line
		}
		row, cells := rows[0], tableRow.FindStringSubmatch(line)
		rows = rows[1:]
		if about := set.Article(row.Article); about != nil {
			link := fmt.Sprintf(`<td><a href="e/%s/index.html">%s</a></td>`, about.ID, template.HTMLEscapeString(about.Title))
			cells[2] = strings.Replace(cells[2], "<td>"+row.Article+"</td>", link, 1)
		}
		return fmt.Sprintf(`<tr><td><a href="c/%s/index.html">%s</a></td>%s</tr>`, row.ID, cells[1], cells[2])
	})
}

// inline renders a sentence of front matter, in which only `code` is markup.
func inline(text string) template.HTML {
	return template.HTML(codeSpan.ReplaceAllString(template.HTMLEscapeString(text), "<code>$1</code>"))
}

// A citation is one of an article's sources: a link, where it begins with one, and the rest.
type citation struct{ Label, URL, Rest string }

func citations(sources []string) []citation {
	var cited []citation
	for _, source := range sources {
		address := webAddress.FindString(source)
		c := citation{Label: address, URL: address}
		if ref := repositoryRef.FindStringSubmatch(source); ref != nil {
			c = citation{Label: ref[0], URL: fmt.Sprintf("https://github.com/htcondor/%s/blob/%s/%s", ref[1], ref[2], ref[3])}
		}
		c.Rest = source[len(c.Label):]
		cited = append(cited, c)
	}
	return cited
}
