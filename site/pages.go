package site

import (
	"cmp"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/condorwhy/condorwhy/explain/lookup"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

const glossaryTable = "term"

// A page is one address of the library: an article, a code or an index. The
// same pages become HTML files and, as JSON, the explainer's own copy.
// LibraryPage in web/types.d.ts describes the fields.
type page struct {
	Path     string   `json:"path"`
	Title    string   `json:"title"`
	Summary  string   `json:"summary,omitempty"`
	Table    string   `json:"table,omitempty"`
	Names    []string `json:"names,omitempty"`
	Leads    []string `json:"leads,omitempty"`
	Keys     []string `json:"keys,omitempty"`
	Messages []string `json:"messages,omitempty"`
	Term     string   `json:"term,omitempty"`
	Formerly []string `json:"formerly,omitempty"`
	HTML     string   `json:"html"`
}

func (g *generator) knowledgePages(base *knowledge.Base) ([]page, error) {
	set := rules.Of(base)
	pages, err := g.indexPages(set)
	if err != nil {
		return nil, err
	}
	leads := lookup.NewLeads(base)
	for _, article := range set.Articles {
		p, err := g.articlePage(base, article)
		if err != nil {
			return nil, err
		}
		pages = append(pages, p)
		// Codes follow their table, whose words they repeat, so that the library compresses well.
		table := set.Table(article.Table)
		for _, row := range table.Rows() {
			if p, err = g.codePage(table, row, leads.From(&row)); err != nil {
				return nil, err
			}
			pages = append(pages, p)
		}
	}
	return pages, nil
}

func (g *generator) articlePage(base *knowledge.Base, article *rules.Article) (p page, err error) {
	p = page{Path: "e/" + article.ID, Title: article.Title, Summary: article.Summary}
	if p.Table = article.Table; p.Table != "" {
		p.Names = append([]string{article.Table}, article.Aliases...)
	}
	for _, id := range article.Formerly {
		p.Formerly = append(p.Formerly, "e/"+id)
	}
	for _, message := range article.Messages {
		for _, pattern := range message.Match {
			p.Messages = append(p.Messages, notLiteral.ReplaceAllString(pattern, " "))
		}
	}
	body, err := articleBody(base, article)
	if err != nil {
		return p, err
	}
	p.HTML, err = g.render("article", map[string]any{
		"Article": article, "Topic": topicOf(article), "Body": template.HTML(body),
		"Sources": citations(article.Sources), "Permalink": g.Permalink(p.Path),
	})
	return p, err
}

// notLiteral finds a pattern's fields and optional parts.
var notLiteral = regexp.MustCompile(`\{[^}]*\}|\[[^\]]*\]`)

func (g *generator) codePage(table *rules.Table, row schema.Row, articles []*rules.Article) (p page, err error) {
	p = page{Path: "c/" + row.ID, Title: codeTitle(table, row), Summary: cmp.Or(sentence(row.Says), row.Meaning, row.Text, row.Name)}
	if table.Name == glossaryTable {
		p.Term = strings.ToLower(row.Code)
	}
	for _, article := range articles {
		p.Leads = append(p.Leads, "e/"+article.ID)
	}
	p.Table, p.Keys = table.Name, []string{row.Code}
	if row.Name != "" && row.Name != row.Code {
		p.Keys = append(p.Keys, row.Name)
	}
	names := append([]string{table.Name}, table.Aliases...)
	for _, name := range slices.Compact(names) {
		p.Keys = append(p.Keys, name+" "+row.Code)
	}
	p.HTML, err = g.render("code", map[string]any{
		"Page": p, "Row": row, "Table": table.Article, "Articles": articles, "Permalink": g.Permalink(p.Path),
	})
	return p, err
}

// codeTitle names a code as people ask for it, such as "hold code 13 (TransferInputError)".
func codeTitle(table *rules.Table, row schema.Row) string {
	if !strings.ContainsFunc(row.Code, unicode.IsDigit) {
		return cmp.Or(row.Name, row.Code)
	}
	title := append(slices.Clone(table.Aliases), table.Name)[0] + " " + row.Code
	if row.Name != "" && row.Name != row.Code {
		title += " (" + row.Name + ")"
	}
	return title
}

// A topic is one folder of articles.
type topic struct {
	ID, Title string
	Index     string // its place in an index
	Articles  []*rules.Article
}

// topicTitles holds the folders whose names do not read well as they are.
var topicTitles = map[string]string{
	"dagman": "DAGMan", "documents": "Submit, DAG and configuration files",
	"idle": "Idle jobs", "leases": "Leases and lost connections", "limits": "Limits on resources",
	"plugins": "Plugins for URLs", "policy": "Policy, holds and removals", "routine": "Routine messages", "running": "Running a job",
	"site": "This site's own", "starting": "Starting a job", "submit": "Submitting", "transfer": "Transferring files",
	"usage": "What to request",
}

func topicOf(article *rules.Article) topic {
	if article.Table != "" {
		return topic{ID: "tables", Title: "Code tables", Index: "c/index.html"}
	}
	id := strings.Join(strings.FieldsFunc(article.Topic, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
	title := cmp.Or(topicTitles[id], capitalised(strings.ReplaceAll(id, "-", " ")))
	return topic{ID: "topic-" + id, Title: title, Index: "e/index.html#topic-" + id}
}

func (g *generator) indexPages(set *rules.Set) ([]page, error) {
	articles := slices.Clone(set.Articles)
	slices.SortStableFunc(articles, func(a, b *rules.Article) int {
		return cmp.Or(cmp.Compare(topicOf(a).ID, topicOf(b).ID), cmp.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title)))
	})
	topics := map[string][]topic{}
	for _, article := range articles {
		t := topicOf(article)
		index, _, _ := strings.Cut(t.Index, "/")
		if n := len(topics[index]); n == 0 || topics[index][n-1].ID != t.ID {
			topics[index] = append(topics[index], t)
		}
		last := &topics[index][len(topics[index])-1]
		last.Articles = append(last.Articles, article)
	}
	pages := []page{{Path: "e", Title: "Articles"}, {Path: "c", Title: "Codes and terms"}}
	for i, p := range pages {
		var err error
		if pages[i].HTML, err = g.render("index", map[string]any{"Page": p, "Topics": topics[p.Path]}); err != nil {
			return nil, err
		}
	}
	return pages, nil
}

// sentence turns a clause into a sentence.
func sentence(clause string) string {
	if clause == "" {
		return ""
	}
	return capitalised(strings.TrimSuffix(clause, ".")) + "."
}

// capitalised leaves alone a first word that is a name in code, such as condor_q.
func capitalised(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || strings.ContainsFunc(first, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLower(r) && r != '\'' }) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
