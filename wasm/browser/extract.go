//go:build js && wasm

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	// maxUnpacked is the most of one text that the annotated log holds in memory.
	maxUnpacked = 16 << 20
	// maxCopied is the size past which a plain input is read in place.
	maxCopied = 8 << 20
	// contextLines is how many lines an excerpt has on either side of a wanted one.
	contextLines = 20
	headSize     = 64 << 10
)

type extractRequest struct {
	Name   string
	Wanted []int // the lines to keep of a text that is too large
}

type extracted struct {
	Plain    bool  `json:"plain"`    // the input is the text, so nothing was written
	Excerpts []int `json:"excerpts"` // the number of each line written; nil if all were
}

var errFound = errors.New("found")

// extract writes one text of the input for the annotated log to read: nothing
// if the input can be read in place, or else the text, or else excerpts of it.
func extract(r extractRequest, f files) (any, error) {
	var result extracted
	inputName, raw := f.open(0)
	out := f.output()
	err := f.each(func(name string, text io.Reader) error {
		if name != r.Name {
			return nil
		}
		lines := bufio.NewReaderSize(text, headSize)
		if result.Plain = name == inputName && raw.Size() > maxCopied && startsAlike(lines, raw); result.Plain {
			return errFound
		}
		start, err := io.ReadAll(io.LimitReader(lines, maxUnpacked+1))
		if err != nil {
			return err
		}
		if len(start) <= maxUnpacked {
			_, _ = out.Write(start) // Flush returns the error
		} else {
			result.Excerpts = writeExcerpts(out, io.MultiReader(bytes.NewReader(start), lines), r.Wanted)
		}
		return errFound
	})
	switch {
	case err == nil:
		return nil, fmt.Errorf("%s can no longer be read; if it has changed, add it again", r.Name)
	case !errors.Is(err, errFound):
		return nil, err
	}
	return result, out.Flush()
}

// startsAlike tells whether decoding left the lines of raw as they were,
// apart from line ends and characters past ASCII.
func startsAlike(text *bufio.Reader, raw io.Reader) bool {
	ascii := func(b []byte) []byte {
		return slices.DeleteFunc(bytes.Clone(b), func(c byte) bool { return c == '\r' || c >= 0x80 })
	}
	decodedHead, _ := text.Peek(headSize) // a short head just compares less
	rawHead, _ := bufio.NewReaderSize(raw, headSize).Peek(headSize / 4)
	return len(rawHead) > 0 && bytes.HasPrefix(ascii(decodedHead), ascii(rawHead))
}

func writeExcerpts(out *bufio.Writer, text io.Reader, wanted []int) (kept []int) {
	slices.Sort(wanted)
	lines := bufio.NewReaderSize(text, headSize)
	for number := 1; len(wanted) > 0; number++ {
		line, err := lines.ReadSlice('\n')
		if len(line) > 0 && number >= wanted[0]-contextLines {
			_, _ = out.Write(bytes.TrimSuffix(line, []byte("\n"))) // Flush returns the error
			_ = out.WriteByte('\n')
			kept = append(kept, number)
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		if err != nil {
			break
		}
		for len(wanted) > 0 && number >= wanted[0]+contextLines {
			wanted = wanted[1:]
		}
	}
	return kept
}
