// Package markdown reads the knowledge base's articles: their front matter as
// rules, and their bodies as HTML, terminal text and samples.
package markdown

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/condorwhy/condorwhy/internal/parallel"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/articles"
	"github.com/condorwhy/condorwhy/knowledge/catalogue/builtin"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// document is an article with the methods that read its Markdown.
type document struct{ *schema.Article }

// Load compiles the built-in articles and those of any site folders. It finds
// the mistakes that would stop a rule from running; Check finds the rest.
func Load(site ...fs.FS) (*knowledge.Base, error) {
	var all []*schema.Article
	for i, folder := range append([]fs.FS{articles.Files}, site...) {
		found, err := list(folder)
		if err != nil {
			return nil, err
		}
		for _, article := range found {
			article.Local = i > 0
		}
		all = append(all, found...)
	}
	if err := errors.Join(parallel.Map(all, read)...); err != nil {
		return nil, err
	}
	if err := renameTakenIDs(all); err != nil {
		return nil, err
	}
	set, err := rules.Link(all)
	if err != nil {
		return nil, locate(err)
	}
	set.Catalogue = builtin.Load
	return rules.Wrap(set), nil
}

func list(folder fs.FS) ([]*schema.Article, error) {
	var found []*schema.Article
	err := fs.WalkDir(folder, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(file) != ".md" || entry.Name() == "README.md" {
			return err
		}
		source, err := fs.ReadFile(folder, file)
		found = append(found, &schema.Article{Page: schema.Page{File: file, Source: source}})
		return err
	})
	return found, err
}

type frontMatter struct {
	schema.Article `yaml:",inline"`
	Messages       map[string]*schema.Message `yaml:"messages"`
}

// read fills in an article from its page.
func read(article *schema.Article) error {
	d := document{article}
	d.Page.Source = bytes.TrimPrefix(d.Page.Source, []byte("\ufeff"))
	if bytes.IndexByte(d.Page.Source, '\r') >= 0 {
		d.Page.Source = bytes.ReplaceAll(d.Page.Source, []byte("\r\n"), []byte("\n"))
	}
	head, body, closed := bytes.Cut(d.Page.Source, []byte("\n---\n"))
	if !closed || !bytes.HasPrefix(head, []byte("---\n")) {
		return fmt.Errorf("%s:1: an article begins with front matter between two lines of ---", d.Page.File)
	}
	written := recall(head)
	if written == nil {
		var err error
		if written, err = parseFrontMatter(head); err != nil {
			return d.yamlError(err)
		}
	}
	written.Page, written.Local = article.Page, article.Local
	*article = *written
	article.ID, article.Topic = strings.TrimSuffix(path.Base(d.Page.File), ".md"), path.Base(path.Dir(d.Page.File))
	if article.Topic == "." {
		article.Topic = "site"
	}
	if slices.Contains(article.Cases, nil) {
		return fmt.Errorf("%s:%d: a case is empty", d.Page.File, d.lineOf("cases:"))
	}
	article.Rows, article.Page.Body = d.rows, body
	return nil
}

func parseFrontMatter(head []byte) (*schema.Article, error) {
	var front frontMatter
	decoder := yaml.NewDecoder(bytes.NewReader(head))
	decoder.KnownFields(true)
	if err := decoder.Decode(&front); err != nil {
		return nil, err
	}
	article := &front.Article
	for _, id := range slices.Sorted(maps.Keys(front.Messages)) {
		message := cmp.Or(front.Messages[id], &schema.Message{})
		message.ID, article.Messages = id, append(article.Messages, message)
	}
	return article, nil
}

func (d document) yamlError(err error) error {
	line, text := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if found := regexp.MustCompile(`line (\d+): (.*)`).FindStringSubmatch(text); found != nil {
		line, _ = strconv.Atoi(found[1])
		text = regexp.MustCompile(`field (\S+) not found in type .*`).ReplaceAllString(found[2], "$1 is not a key that belongs here")
	}
	return fmt.Errorf("%s:%d: %s", d.Page.File, line, text)
}

// lineOf finds text in the file. YAML may have folded or escaped it, so ever
// shorter beginnings are tried.
func (d document) lineOf(text string) int {
	for ; len(text) > 2; text = text[:len(text)*2/3] {
		if at := bytes.Index(d.Page.Source, []byte(text)); at >= 0 {
			return 1 + bytes.Count(d.Page.Source[:at], []byte("\n"))
		}
	}
	return 1
}

// locate gives each of the joined mistakes its file and line.
func locate(err error) error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return err
	}
	var located []error
	for _, one := range joined.Unwrap() {
		if mistake, ok := errors.AsType[*rules.Mistake](one); ok {
			d := document{mistake.Article.Article}
			one = fmt.Errorf("%s:%d: %w", d.Page.File, d.lineOf(mistake.Near), mistake.Err)
		}
		located = append(located, one)
	}
	return errors.Join(located...)
}

func find(base *knowledge.Base, id string) (document, error) {
	if article := rules.Of(base).Article(id); article != nil && article.Page.Source != nil {
		return document{article.Article}, nil
	}
	return document{}, fmt.Errorf("no article has the id %q", id)
}
