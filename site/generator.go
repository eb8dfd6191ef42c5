package site

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/catalogue/builtin"
	"github.com/condorwhy/condorwhy/site/internal/project"
)

// policy is every page's Content-Security-Policy, given its sources of scripts
// and of styles. netlify.toml repeats it as a header.
const policy = "default-src 'none'; script-src %s 'wasm-unsafe-eval'; style-src %s; img-src data:; " +
	"worker-src blob:; connect-src 'none'; base-uri 'none'; form-action 'none'"

// A generator holds what the hosted site and the two offline copies share.
type generator struct {
	*project.Project
	SiteURL  string
	Licences []project.Licence

	templates                          *template.Template
	knowledge                          []page
	style, engine, explainer, enhancer asset
	catalogue                          asset // of HTCondor's source; it stays packed until a line needs it
	rootFinder                         asset // inline in 404.html, which cannot know where the assets are
}

func newGenerator(checkout *project.Project, base *knowledge.Base, siteURL, wasmPath string) (g *generator, err error) {
	g = &generator{Project: checkout, SiteURL: siteURL}
	g.templates = template.New("").Funcs(template.FuncMap{"inline": inline})
	if _, err = g.templates.ParseGlob(filepath.Join(checkout.Root, "site", "web", "templates", "*.html")); err != nil {
		return nil, err
	}
	if g.knowledge, err = g.knowledgePages(base); err != nil {
		return nil, err
	}
	if g.Licences, err = checkout.Licences(browserProgram); err != nil {
		return nil, err
	}
	if g.style, err = bundle(checkout, "style.css", `@import "./style/index.css";`); err != nil {
		return nil, err
	}
	if g.explainer, err = bundle(checkout, "explainer.js", `import "./explainer.js";`); err != nil {
		return nil, err
	}
	if g.enhancer, err = bundle(checkout, "page.js", `import "./page.js";`); err != nil {
		return nil, err
	}
	if g.rootFinder, err = bundle(checkout, "missing.js", `import "./missing.js";`); err != nil {
		return nil, err
	}
	if g.catalogue, err = dataAsset("catalogue.js", "condorwhyCatalogue", pack(builtin.File)); err != nil {
		return nil, err
	}
	g.engine, err = engineAsset(checkout, base, wasmPath)
	return g, err
}

func (g *generator) render(name string, data any) (string, error) {
	var out strings.Builder
	err := g.templates.ExecuteTemplate(&out, name+".html", data)
	return out.String(), err
}

// library returns every page but the explainer, and the script that carries them into it.
func (g *generator) library(offline bool) ([]page, asset, error) {
	about := page{Path: "about", Title: "Offline use, privacy and licences"}
	var err error
	if about.HTML, err = g.render("about", map[string]any{"Site": g, "Offline": offline}); err != nil {
		return nil, asset{}, err
	}
	pages := append([]page{about}, g.knowledge...)
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // it is packed, and mostly markup
	if err := encoder.Encode(pages); err != nil {
		return nil, asset{}, err
	}
	script, err := dataAsset("library.js", "condorwhyLibrary", pack(text.Bytes()))
	return pages, script, err
}

// downloads returns the two offline copies.
func (g *generator) downloads() (tree, error) {
	single, err := g.singleFile()
	if err != nil {
		return nil, err
	}
	folder, err := g.folder(nil)
	if err != nil {
		return nil, err
	}
	date, err := time.Parse(time.DateOnly, cmp.Or(g.Date, "1980-01-01")) // the earliest that zip can hold
	if err != nil {
		return nil, err
	}
	bundle, err := folder.zip("condorwhy", date)
	return tree{singleFileName: single, bundleName: bundle}, err
}

func (g *generator) singleFile() ([]byte, error) {
	_, library, err := g.library(true)
	if err != nil {
		return nil, err
	}
	d, err := g.explainerDocument()
	if err != nil {
		return nil, err
	}
	d.SingleFile, d.InlineStyle = true, template.CSS(g.style.text)
	var hashes []string
	for _, script := range []asset{library, g.engine, g.explainer, g.catalogue} {
		d.InlineScripts = append(d.InlineScripts, template.JS(script.text))
		hashes = append(hashes, script.hash())
	}
	d.Policy = fmt.Sprintf(policy, strings.Join(hashes, " "), g.style.hash())
	text, err := g.render("layout", d)
	return []byte(text), err
}

// folder returns the site as files. Without downloads, it is the offline copy.
func (g *generator) folder(downloads tree) (tree, error) {
	pages, library, err := g.library(downloads == nil)
	if err != nil {
		return nil, err
	}
	documents, err := g.documents(pages, library)
	if err != nil {
		return nil, err
	}
	files := tree{}
	maps.Copy(files, downloads)
	for _, a := range []asset{g.style, g.engine, g.catalogue, g.explainer, g.enhancer, library} {
		files[a.path()] = []byte(a.text)
	}
	for name, d := range documents {
		d.Style, d.Policy = g.style.path(), fmt.Sprintf(policy, "'self' "+g.rootFinder.hash(), "'self'")
		text, err := g.render("layout", d)
		if err != nil {
			return nil, err
		}
		files[name] = []byte(rootRelative.ReplaceAllString(text, "${1}"+strings.ReplaceAll(html.EscapeString(d.Root), "$", "$$")+"${2}"))
	}
	if g.SiteURL != "" {
		files["sitemap.xml"] = sitemap(g.SiteURL, pages)
		files["robots.txt"] = []byte("User-agent: *\nAllow: /\nSitemap: " + g.SiteURL + "sitemap.xml\n")
	}
	if downloads != nil {
		files[checksumsName] = downloads.checksums()
	}
	return files, checkLinks(files, g.sitePath())
}

// sitePath is where the site lies on its host, such as "/" or "/condorwhy/".
func (g *generator) sitePath() string {
	u, _ := url.Parse(g.SiteURL) // cleanSiteURL has checked it
	return cmp.Or(u.EscapedPath(), "/")
}

// Templates and pages write every internal address from the site's root, as
// e/ID/index.html. This finds them: they have no scheme and are no bare anchor.
var rootRelative = regexp.MustCompile(`(<(?:a|link|script) [^<>]*?(?:href|src)=")([\w-][\w./-]*(?:#[^"]*)?")`)

func sitemap(siteURL string, pages []page) []byte {
	list := []byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n")
	list = fmt.Appendf(list, "<url><loc>%s</loc></url>\n", html.EscapeString(siteURL))
	for _, p := range pages {
		list = fmt.Appendf(list, "<url><loc>%s/</loc></url>\n", html.EscapeString(siteURL+p.Path))
	}
	return append(list, "</urlset>\n"...)
}
