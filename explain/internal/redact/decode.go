package redact

import (
	"io"
	"mime"
	"strconv"
	"strings"
	"unicode/utf8"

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
	for {
		at := strings.IndexByte(line, '\\')
		if at < 0 || at+len(`\u0000`) > len(line) {
			return out.String() + line
		}
		code, err := strconv.ParseUint(line[at+2:at+6], 16, 16)
		if r := rune(code); line[at+1] == 'u' && err == nil && r >= 0xa0 && utf8.ValidRune(r) {
			out.WriteString(line[:at] + string(r))
			line = line[at+6:]
		} else {
			out.WriteString(line[:at+2])
			line = line[at+2:]
		}
	}
}
