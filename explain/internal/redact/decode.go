package redact

import (
	"io"
	"mime"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// decoded writes out the letters that JSON and a mail's header escape, since
// a name is known only by its plain spelling.
func decoded(text string) string {
	if !strings.Contains(text, `\u`) && !strings.Contains(text, "?=") {
		return text
	}
	var out strings.Builder
	for _, line := range strings.SplitAfter(text, "\n") {
		if strings.Contains(line, `":`) || strings.HasPrefix(strings.TrimLeft(line, "> \t"), `"`) { // and not C:\Users\u1234
			line = withoutEscapes(line)
		}
		if plain, err := headerDecoder.DecodeHeader(line); err == nil {
			line = plain
		}
		out.WriteString(line)
	}
	return out.String()
}

// headerDecoder guesses at a rare charset: a misspelt name still gets an alias.
var headerDecoder = mime.WordDecoder{CharsetReader: func(_ string, r io.Reader) (io.Reader, error) {
	return charmap.Windows1252.NewDecoder().Reader(r), nil
}}

// withoutEscapes leaves those of ASCII, which JSON may need.
func withoutEscapes(line string) string {
	var out strings.Builder
	for line != "" {
		r, _, rest, err := strconv.UnquoteChar(line, 0)
		if err != nil {
			rest = line[1:]
		}
		if r >= 0xa0 && strings.HasPrefix(line, `\u`) {
			out.WriteRune(r)
		} else {
			out.WriteString(line[:len(line)-len(rest)])
		}
		line = rest
	}
	return out.String()
}
