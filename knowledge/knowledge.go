// Package knowledge is the compiled knowledge base. Package markdown builds one
// from articles. Encode and Decode carry it to programs that link no Markdown
// reader, such as the browser build.
package knowledge

import (
	"encoding/json"
	"fmt"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
	"github.com/condorwhy/condorwhy/parser/names"
)

// Base is a compiled knowledge base. It is opaque, and safe for concurrent use.
type Base = rules.Base

type encodedBase struct {
	Articles []encodedArticle
	Names    names.Texts
}

type encodedArticle struct {
	*schema.Article
	Codes json.RawMessage `json:"codes,omitempty"`
}

// Encode writes the rules, code tables and lists of names, without the articles'
// prose. Only the same build of condorwhy can Decode them.
func Encode(base *Base) ([]byte, error) {
	set := rules.Of(base)
	encoded := make([]encodedArticle, len(set.Articles))
	for i, article := range set.Articles {
		encoded[i].Article = article.Article
		if article.Table != "" {
			var err error
			if encoded[i].Codes, err = json.Marshal(set.Table(article.Table).Rows()); err != nil {
				return nil, err
			}
		}
	}
	return json.Marshal(encodedBase{encoded, names.Written()})
}

// UseCatalogue lets a decoded base trace lines to HTCondor's source. Call it
// before the base is used.
func UseCatalogue(base *Base, load catalogue.Loader) { rules.Of(base).Catalogue = load }

// Decode reads what Encode wrote.
func Decode(data []byte) (*Base, error) {
	var encoded encodedBase
	if err := json.Unmarshal(data, &encoded); err != nil {
		return nil, fmt.Errorf("the compiled rules are damaged: %w", err)
	}
	names.Supply(encoded.Names)
	var articles []*schema.Article
	for _, entry := range encoded.Articles {
		if entry.Article == nil {
			return nil, fmt.Errorf("the compiled rules are damaged: entry %d is empty", len(articles)+1)
		}
		entry.Rows = func() (rows []schema.Row) {
			_ = json.Unmarshal(entry.Codes, &rows) // valid JSON from Encode, or absent
			return rows
		}
		articles = append(articles, entry.Article)
	}
	set, err := rules.Link(articles)
	if err != nil {
		return nil, err
	}
	return rules.Wrap(set), nil
}
