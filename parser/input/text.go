package input

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"runtime"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/condorwhy/condorwhy/internal/wordwise"
)

// decodeByMark turns UTF-16 with a byte order mark into UTF-8.
func (s *stream) decodeByMark() {
	if hasPrefix(s.head(), "\xff\xfe") || hasPrefix(s.head(), "\xfe\xff") {
		s.apply(transform.NewReader(s.Reader, unicode.BOMOverride(transform.Nop)))
	}
}

// A cleaner undoes what crashes, cat and other systems do to a log. It gives
// UTF-8 with LF line ends, and no BOM, NUL or binary data.
type cleaner struct {
	source              *bufio.Reader
	lines               int
	firstJunk, lastJunk int // lines, from 1
}

func (c *cleaner) next() ([]byte, error) {
	block, err := nextBlock(c.source)
	if !isPlain(block) {
		if block = withLF(block); !utf8.Valid(block) {
			block = c.repair(block)
		}
	}
	if runtime.GOARCH == "wasm" { // where the library takes bytes singly
		c.lines += wordwise.CountLineFeeds(block)
	} else {
		c.lines += bytes.Count(block, []byte("\n"))
	}
	return block, err
}

func (c *cleaner) repair(block []byte) []byte {
	out, number := make([]byte, 0, len(block)), c.lines
	for line := range bytes.Lines(block) {
		if number++; utf8.Valid(line) {
			out = append(out, line...)
		} else if start := junkStart(line, c.lastJunk > 0 && c.lastJunk == number-1); start < 0 {
			out = appendUTF8(out, line)
		} else {
			c.firstJunk, c.lastJunk = cmp.Or(c.firstJunk, number), number
			out = append(append(out, line[:start]...), line[len(bytes.TrimSuffix(line, []byte("\n"))):]...)
		}
	}
	return out
}

// nextBlock takes whole lines, or of a very long line whole characters.
func nextBlock(source *bufio.Reader) ([]byte, error) {
	block, err := source.Peek(headSize)
	if err == nil {
		end := bytes.LastIndexByte(block, '\n') + 1
		if end == 0 {
			end = max(0, bytes.LastIndexFunc(block, func(r rune) bool { return r > '\r' && r != utf8.RuneError }))
		}
		block = block[:cmp.Or(end, len(block))]
	}
	_, _ = source.Discard(len(block)) // it has been peeked at
	return block, err
}

// lineChanges are made in order. A CR that a message's own punctuation follows
// ends a file's name, not a line, so its picture is left for the verdict to tell.
var lineChanges = [][2]string{
	{"\x00", ""}, {"\ufeff", ""}, {"\r\n", "\n"}, {"\r\n", "\n"}, // twice, for CR CR LF
	{"\r: ", "␍: "}, {"\r' ", "␍' "}, {"\r': ", "␍': "}, {"\r", "\n"},
}

func withLF(block []byte) []byte {
	for _, change := range lineChanges {
		if from := []byte(change[0]); bytes.Contains(block, from) {
			block = bytes.ReplaceAll(block, from, []byte(change[1]))
		}
	}
	return block
}

// appendUTF8 reads each byte that is not UTF-8 as Windows-1252. HTCondor copies
// names into a log as bytes, so no one encoding holds for all of it.
func appendUTF8(out, text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if hasPrefix(text, "\xff\xfe") || hasPrefix(text, "\xfe\xff") {
			r, size = '\ufeff', 2 // of UTF-16 that ">>" appended: without its NULs, the ASCII in it is intact
		} else if size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		if text = text[size:]; r != '\ufeff' {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// isPlain says that all is ASCII, with no NUL or CR. Nearly all input passes
// through here, so it tests eight bytes at a time.
func isPlain(text []byte) bool {
	const ones = 0x0101010101010101
	for ; len(text) >= 8; text = text[8:] {
		// Subtracting one sets the high bit of a zero byte.
		if word := binary.LittleEndian.Uint64(text); (word|(word-ones)|((word^('\r'*ones))-ones))&(0x80*ones) != 0 {
			return false
		}
	}
	return !bytes.ContainsFunc(text, func(r rune) bool { return r == 0 || r == '\r' || r >= utf8.RuneSelf })
}

func hasPrefix(b []byte, prefix string) bool { return bytes.HasPrefix(b, []byte(prefix)) }
