package input

import (
	"encoding/binary"
	"io"
	"unicode/utf8"
)

const byteOrderMark = '\uFEFF'

// newText returns r as UTF-8 with LF line ends, and no BOM or NUL. Bytes past
// ASCII are read in the given code page. With none, they are UTF-8 where that
// is valid and Windows-1252 elsewhere, because one log can hold both.
func newText(r io.Reader, page codePage) io.Reader {
	c := &cleaner{page: page}
	text := newFilter(r, c.convert)
	text.spares = func(in []byte) bool { return c.returns == 0 && plainPrefix(in) == len(in) }
	return text
}

type cleaner struct {
	page    codePage
	returns int // CRs that an LF may yet follow
}

func (c *cleaner) convert(out, in []byte, last bool) (converted, rest []byte) {
	for len(in) > 0 {
		size := 1
		switch b := in[0]; {
		case b == 0:
			size = zeroPrefix(in)
		case b == '\r' && c.returns < 2:
			c.returns++
		case b == '\r':
			out = append(out, '\n')
		case b < utf8.RuneSelf:
			if b == '\n' {
				c.returns = 0
			}
			size = plainPrefix(in)
			out = append(c.endLines(out), in[:size]...)
		case !last && len(in) < utf8.UTFMax:
			return out, in
		default:
			var r rune
			if r, size = c.decodeRune(in); r != byteOrderMark {
				out = utf8.AppendRune(c.endLines(out), r)
			}
		}
		in = in[size:]
	}
	if last {
		out = c.endLines(out)
	}
	return out, nil
}

func (c *cleaner) endLines(out []byte) []byte {
	for ; c.returns > 0; c.returns-- {
		out = append(out, '\n')
	}
	return out
}

func (c *cleaner) decodeRune(in []byte) (r rune, size int) {
	if c.page != nil {
		return c.page[in[0]-utf8.RuneSelf], 1
	}
	if r, size = utf8.DecodeRune(in); size > 1 {
		return r, size
	}
	// UTF-16 appended to an 8-bit file: without its mark and its NULs, the ASCII in it is intact.
	if hasPrefix(in, "\xff\xfe") || hasPrefix(in, "\xfe\xff") {
		return byteOrderMark, 2
	}
	return windows1252[in[0]-utf8.RuneSelf], 1
}

// plainPrefix counts the leading bytes that are ASCII and neither NUL nor CR.
// Nearly all input passes through here, so it tests eight bytes at a time.
func plainPrefix(b []byte) int {
	const ones = 0x0101010101010101
	rest := b
	for len(rest) >= 8 {
		// Subtracting one sets the high bit of a zero byte.
		word := binary.LittleEndian.Uint64(rest)
		if (word|(word-ones)|((word^('\r'*ones))-ones))&(0x80*ones) != 0 {
			break
		}
		rest = rest[8:]
	}
	for len(rest) > 0 && rest[0] != 0 && rest[0] != '\r' && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(b) - len(rest)
}

func zeroPrefix(b []byte) int {
	n := 0
	for n+8 <= len(b) && binary.LittleEndian.Uint64(b[n:]) == 0 {
		n += 8
	}
	for n < len(b) && b[n] == 0 {
		n++
	}
	return n
}

func hasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}
