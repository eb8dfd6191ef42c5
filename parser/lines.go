package parser

import (
	"errors"
	"io"
	"iter"
	"strings"
)

const (
	firstBlock = 16 << 10 // also the sample in which hard wraps are looked for
	maxBlock   = 256 << 10
)

// lineReader splits a stream into lines that are substrings of large blocks,
// so that a line costs no allocation.
type lineReader struct {
	input   io.Reader
	buffer  []byte
	block   string   // read and not yet returned
	ahead   []string // read beyond the block, for peek
	err     error
	number  int // of the last line returned
	cut     int
	cutFrom int
}

// fill appends to the block.
func (l *lineReader) fill() {
	if len(l.ahead) > 0 {
		l.block += l.ahead[0]
		l.ahead[0], l.ahead = "", l.ahead[1:]
		return
	}
	l.block = l.read(l.block)
}

// peek gives the lines to come, up to about so many bytes of them, and keeps them for next.
func (l *lineReader) peek(limit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := l.block
		for i := 0; limit > 0; i++ {
			limit -= len(text)
			for end := strings.IndexByte(text, '\n'); end >= 0; end = strings.IndexByte(text, '\n') {
				if !yield(text[:end]) {
					return
				}
				text = text[end+1:]
			}
			if i == len(l.ahead) {
				if l.err != nil {
					yield(text)
					return
				}
				l.ahead = append(l.ahead, l.read(""))
			}
			first, rest, _ := strings.Cut(l.ahead[i], "\n")
			if !yield(text + first) {
				return
			}
			text, limit = rest, limit-len(first)
		}
	}
}

// read appends a whole buffer to a text, so that no result depends on how the
// input chunks its reads.
func (l *lineReader) read(text string) string {
	if size := min(max(firstBlock, 4*len(l.buffer)), maxBlock); size > len(l.buffer) {
		l.buffer = make([]byte, size)
	}
	n := 0
	for n < len(l.buffer) && l.err == nil {
		var read int
		read, l.err = l.input.Read(l.buffer[n:])
		n += read
	}
	var block strings.Builder
	block.Grow(len(text) + n)
	block.WriteString(text)
	block.Write(l.buffer[:n])
	return block.String()
}

// next returns a line, and what it may need undone.
func (l *lineReader) next() (line string, found damage, ok bool) {
	end, found := survey(l.block)
	if end < len(l.block) && end <= MaxLine {
		line, l.block = l.block[:end], l.block[end+1:]
		l.number++
		return line, found, true
	}
	line, ok = l.nextAcrossBlocks()
	_, found = survey(line)
	return line, found, ok
}

func (l *lineReader) nextAcrossBlocks() (string, bool) {
	kept := ""
	for {
		end := strings.IndexByte(l.block, '\n')
		if end < 0 && (l.err == nil || len(l.ahead) > 0) {
			if len(l.block) > MaxLine {
				if kept == "" {
					kept = l.block
				}
				l.block = ""
			}
			l.fill()
			continue
		}
		line := l.block
		if end >= 0 {
			line, l.block = l.block[:end], l.block[end+1:]
		} else if l.block = ""; line == "" && kept == "" {
			return "", false
		}
		l.number++
		if kept != "" {
			line = kept
		}
		if len(line) > MaxLine {
			if l.cut++; l.cut == 1 {
				l.cutFrom = l.number
			}
			line = strings.ToValidUTF8(line[:MaxLine], "")
		}
		return line, true
	}
}

func (l *lineReader) failure() error {
	if errors.Is(l.err, io.EOF) {
		return nil
	}
	return l.err
}
