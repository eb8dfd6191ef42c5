package markdown

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"

	"github.com/condorwhy/condorwhy/knowledge"
)

var sampleCaptions = map[string]string{"fires": "A log that shows it:", "also": "A log that shows it beside another finding:", "mends": "A log in which it is over:", "silent": "A look-alike that is something else:"}

// Text renders an article's body for a terminal of the given width.
func Text(base *knowledge.Base, id string, width int) (string, error) {
	d, err := find(base, id)
	if err != nil {
		return "", err
	}
	return strings.Join(blocks(d.tree(), d.Page.Body, width), "\n\n") + "\n", nil
}

func blocks(parent ast.Node, source []byte, width int) []string {
	var texts []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			heading := plain(node, source)
			texts = append(texts, heading+"\n"+strings.Repeat("-", utf8.RuneCountInString(heading)))
		case *ast.FencedCodeBlock:
			if sample, _ := readSample(node, source); sampleCaptions[sample.Kind] != "" {
				texts = append(texts, sampleCaptions[sample.Kind])
			}
			texts = append(texts, hang("    ", string(node.Lines().Value(source))))
		case *ast.CodeBlock:
			texts = append(texts, hang("    ", string(node.Lines().Value(source))))
		case *ast.List:
			texts = append(texts, listItems(node, source, width))
		case *tables.Table:
			texts = append(texts, tableRows(node, source, width))
		default:
			texts = append(texts, wrap(plain(node, source), width))
		}
	}
	return texts
}

func listItems(list *ast.List, source []byte, width int) string {
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "- "
		if list.IsOrdered() {
			marker = strconv.Itoa(list.Start+len(items)) + ". "
		}
		items = append(items, hang(marker, strings.Join(blocks(item, source, width-len(marker)), "\n")))
	}
	return strings.Join(items, "\n")
}

// tableRows gives each row a paragraph, since the cells are too long for columns.
func tableRows(table *tables.Table, source []byte, width int) string {
	var rows []string
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		texts := cells(row, source)
		rest := strings.FieldsFunc(strings.Join(texts[1:], "\n"), func(r rune) bool { return r == '\n' })
		rows = append(rows, texts[0]+"\n"+hang("    ", wrap(strings.Join(rest, " - "), width-4)))
	}
	return strings.Join(rows, "\n")
}

// hang puts a marker before the first line, and as many spaces before the rest.
func hang(marker, text string) string {
	return marker + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+strings.Repeat(" ", len(marker)))
}

func wrap(text string, width int) string {
	var wrapped strings.Builder
	column := 0
	for _, word := range strings.Fields(text) {
		length := utf8.RuneCountInString(word)
		if column > 0 && column+1+length > width {
			wrapped.WriteByte('\n')
			column = 0
		} else if column > 0 {
			wrapped.WriteByte(' ')
			column++
		}
		wrapped.WriteString(word)
		column += length
	}
	return wrapped.String()
}
