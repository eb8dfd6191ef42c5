package site

import (
	"cmp"
	"html/template"
	"strings"
)

// A document is one HTML file, as web/templates/layout.html takes it.
type document struct {
	Site        *generator
	Title       string
	Description string
	Canonical   string
	Content     template.HTML
	Root        string // from the document to the site's root
	Explainer   bool
	Policy      string

	Style   string
	Scripts []string

	SingleFile    bool
	InlineStyle   template.CSS
	InlineScripts []template.JS
}

// Link returns the address of a page of the library, or of the explainer for "".
func (d document) Link(path string) string {
	if d.SingleFile {
		return strings.TrimSuffix("#/"+path, "/")
	}
	return strings.TrimPrefix(path+"/index.html", "/")
}

func (g *generator) explainerDocument() (document, error) {
	content, err := g.render("explainer", nil)
	return document{
		Site:        g,
		Title:       "Explain an HTCondor log",
		Description: "Paste HTCondor logs and get the cause, the lines that prove it and what to do next. Your logs stay in your browser.",
		Canonical:   g.SiteURL,
		Content:     template.HTML(content),
		Explainer:   true,
	}, err
}

// documents returns the HTML files of a folder, by name.
func (g *generator) documents(pages []page, library asset) (map[string]document, error) {
	explainer, err := g.explainerDocument()
	if err != nil {
		return nil, err
	}
	explainer.Scripts = []string{library.path(), g.engine.path(), g.explainer.path(), g.catalogue.path()}
	missing, err := g.render("404", nil)
	documents := map[string]document{
		"index.html": explainer,
		// A host serves this one at any depth, so its links start from the host's root.
		"404.html": {
			Site: g, Title: "No such page", Content: template.HTML(missing), Root: g.sitePath(),
			InlineScripts: []template.JS{template.JS(g.rootFinder.text)},
		},
	}
	for _, p := range pages {
		d := document{
			Site:        g,
			Title:       p.Title,
			Description: strings.ReplaceAll(cmp.Or(p.Summary, p.Title), "`", ""),
			Canonical:   g.Permalink(p.Path),
			Content:     template.HTML(p.HTML),
			Root:        strings.Repeat("../", 1+strings.Count(p.Path, "/")),
			Scripts:     []string{g.enhancer.path()},
		}
		if strings.Contains(p.HTML, "<div data-search>") {
			d.Scripts = []string{library.path(), g.enhancer.path()}
		}
		documents[p.Path+"/index.html"] = d
		// A former address holds the whole article, since a redirect would lose a link's anchor.
		for _, former := range p.Formerly {
			documents[former+"/index.html"] = d
		}
	}
	return documents, err
}

// Permalink returns a page's public address, or "" if the site has none.
func (g *generator) Permalink(path string) string {
	if g.SiteURL == "" {
		return ""
	}
	return g.SiteURL + path + "/"
}
