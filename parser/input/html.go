package input

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/net/html"
)

// A page lays out the text of an HTML mail, with the line breaks that a reader would see.
type page struct {
	tokens  *html.Tokenizer
	pre     string // the element that made white space significant
	preOpen int    // how many of those are open
	hidden  bool   // the next text is a script, a style sheet or the title
	midLine bool
	gap     bool // collapsed white space is waiting for a word to follow
}

func htmlText(r io.Reader, maxHeld int64) io.Reader {
	p := page{tokens: html.NewTokenizer(r)}
	p.tokens.SetMaxBuf(int(maxHeld))
	return generate(p.next)
}

func (p *page) next() ([]byte, error) {
	switch kind := p.tokens.Next(); {
	case kind == html.ErrorToken:
		return nil, p.tokens.Err()
	case kind == html.TextToken && !p.hidden:
		return p.spaced(p.tokens.Text()), nil
	case kind != html.TextToken && p.breaksLine(kind == html.StartTagToken):
		p.gap, p.midLine = false, false
		return []byte("\n"), nil
	}
	return nil, nil
}

// spaced lays out a run of text. A run may be a whole log, so it is copied only once.
func (p *page) spaced(text []byte) []byte {
	out := make([]byte, 0, len(text)+1)
	for _, b := range text {
		if b <= ' ' && p.preOpen == 0 {
			p.gap = p.midLine
			continue
		} else if p.gap {
			out = append(out, ' ')
		}
		out, p.gap, p.midLine = append(out, b), false, b != '\n'
		// HTML has no other way to indent.
		if noBreak := []byte("\u00a0"); bytes.HasSuffix(out, noBreak) {
			out = append(out[:len(out)-len(noBreak)], ' ')
		}
	}
	return out
}

func (p *page) breaksLine(opens bool) bool {
	styled := strings.Contains(strings.ReplaceAll(strings.ToLower(string(p.tokens.Raw())), " ", ""), "white-space:pre")
	tag, _ := p.tokens.TagName()
	name := string(tag)
	switch {
	case p.preOpen > 0 && name == p.pre && opens:
		p.preOpen++
	case p.preOpen > 0 && name == p.pre:
		p.preOpen--
	case p.preOpen == 0 && opens && (name == "pre" || styled && name != "br" && name != "img" && name != "hr"):
		p.pre, p.preOpen = name, 1
	}
	p.hidden = opens && (name == "script" || name == "style" || name == "title")
	switch name {
	case "td", "th":
		p.gap = p.midLine
	case "p", "div", "pre", "blockquote", "tr", "table", "li", "ul", "ol", "dt", "dd", "hr", "h1", "h2", "h3", "h4", "h5", "h6":
		return p.midLine
	}
	return name == "br"
}
