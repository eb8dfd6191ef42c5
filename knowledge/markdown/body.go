package markdown

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(codeBlocks{}, 100))),
	)
})

func (d document) tree() ast.Node { return converter().Parser().Parse(text.NewReader(d.Page.Body)) }

// each visits every node of one type, in the order of the text.
func each[N ast.Node](root ast.Node, visit func(N)) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if wanted, ok := node.(N); ok && entering {
			visit(wanted)
		}
		return ast.WalkContinue, nil
	})
}

// HTML renders an article's body. A link to another article or to a code keeps
// its form, href="article:ID" or href="code:ID", for the site to resolve.
func HTML(base *knowledge.Base, id string) (string, error) {
	d, err := find(base, id)
	if err != nil {
		return "", err
	}
	var html strings.Builder
	err = converter().Convert(d.Page.Body, &html)
	return html.String(), err
}

// codeBlocks marks samples, so that a page can offer to try them.
type codeBlocks struct{}

func (codeBlocks) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindFencedCodeBlock, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		block, open := node.(*ast.FencedCodeBlock), "<pre><code>"
		if sample, ok := readSample(block, source); ok {
			open = `<pre data-sample="` + string(util.EscapeHTML([]byte(sample.Kind))) + `"><code>`
		}
		_, err := w.WriteString(open + string(util.EscapeHTML(block.Lines().Value(source))) + "</code></pre>\n")
		return ast.WalkContinue, err
	})
}

// readSample reads a block fenced as "log fires", perhaps with words that the
// verdict must hold after it.
func readSample(block *ast.FencedCodeBlock, source []byte) (schema.Sample, bool) {
	if block.Info == nil {
		return schema.Sample{}, false
	}
	rest, ok := strings.CutPrefix(string(block.Info.Segment.Value(source)), "log ")
	kind, says, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return schema.Sample{
		Kind: kind, Says: strings.Trim(says, `" `), Text: string(block.Lines().Value(source)),
		Line: bytes.Count(source[:block.Info.Segment.Start], []byte("\n")) + 1,
	}, ok
}

// Samples lists the logs in an article's body.
func Samples(base *knowledge.Base, id string) []schema.Sample {
	d, err := find(base, id)
	if err != nil {
		return nil
	}
	return d.samples(d.tree())
}

func (d document) samples(tree ast.Node) []schema.Sample {
	var samples []schema.Sample
	frontLines := bytes.Count(d.Page.Source[:len(d.Page.Source)-len(d.Page.Body)], []byte("\n"))
	each(tree, func(block *ast.FencedCodeBlock) {
		if sample, ok := readSample(block, d.Page.Body); ok {
			sample.Line += frontLines
			samples = append(samples, sample)
		}
	})
	return samples
}

// rows reads the first table of the body as codes.
func (d document) rows() []schema.Row {
	var first *tables.Table
	each(d.tree(), func(table *tables.Table) {
		if first == nil {
			first = table
		}
	})
	if first == nil {
		return nil
	}
	var rows []schema.Row
	headings := cells(first.FirstChild(), d.Page.Body)
	for line := first.FirstChild().NextSibling(); line != nil; line = line.NextSibling() {
		var row schema.Row
		columns := map[string]*string{
			"Code": &row.Code, "Name": &row.Name, "Says": &row.Says, "Meaning": &row.Meaning, "Text": &row.Text, "Article": &row.Article,
		}
		for i, cell := range cells(line, d.Page.Body) {
			if column := columns[headings[i]]; column != nil {
				*column = cell
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func cells(row ast.Node, source []byte) []string {
	var texts []string
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		texts = append(texts, plain(cell, source))
	}
	return texts
}

// plain is a node's inline text without its markup.
func plain(node ast.Node, source []byte) string {
	var words strings.Builder
	each(node, func(inner ast.Node) {
		switch inner := inner.(type) {
		case *ast.Text:
			value := inner.Segment.Value(source)
			if !inner.IsRaw() {
				value = util.UnescapePunctuations(value)
			}
			if words.Write(value); inner.SoftLineBreak() || inner.HardLineBreak() {
				words.WriteByte(' ')
			}
		case *ast.RawHTML:
			words.Write(inner.Segments.Value(source))
		case *ast.AutoLink:
			words.Write(inner.URL(source))
		}
	})
	return words.String()
}
