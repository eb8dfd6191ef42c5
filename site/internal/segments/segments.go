// Package segments makes one data segment of a WebAssembly module's many. Go's
// linker leaves out runs of zeros by writing 100,000 of them, and gzip does far
// better with the zeros than with their headers. No code is touched.
package segments

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// From the binary format of WebAssembly.
const (
	headerSize       = 8
	dataSection      = 11
	dataCountSection = 12
	segmentStart     = "\x00\x41" // active, in memory 0, at an i32.const
	offsetEnd        = 0x0b
)

var errFormat = errors.New("the WebAssembly's data is not laid out as expected")

// Join returns a module that starts with the same memory.
func Join(module []byte) ([]byte, error) {
	r := reader{rest: module}
	joined := bytes.Clone(r.take(headerSize))
	for len(r.rest) > 0 && !r.failed {
		id := r.number()
		content := r.take(r.number())
		if id == dataSection {
			content = r.joinData(content)
		}
		r.failed = r.failed || id == dataCountSection // code may then name a segment by its number
		joined = append(binary.AppendUvarint(append(joined, byte(id)), uint64(len(content))), content...)
	}
	if r.failed {
		return nil, errFormat
	}
	return joined, nil
}

func (r *reader) joinData(section []byte) []byte {
	data := reader{rest: section}
	var memory []byte
	for left := data.number(); left > 0 && !data.failed; left-- {
		start, offset, end := string(data.take(len(segmentStart))), data.number(), data.number()
		content := data.take(data.number())
		if data.failed = data.failed || start != segmentStart || end != offsetEnd; !data.failed {
			memory = append(memory, make([]byte, max(0, offset+len(content)-len(memory)))...)
			copy(memory[offset:], content)
		}
	}
	r.failed = r.failed || data.failed
	header := append([]byte("\x01"+segmentStart), 0, offsetEnd)
	return slices.Concat(binary.AppendUvarint(header, uint64(len(memory))), memory)
}

type reader struct {
	rest   []byte
	failed bool
}

// number reads LEB128. An offset is signed, but never negative.
func (r *reader) number() int {
	n, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0
	r.take(max(0, size))
	return int(n)
}

func (r *reader) take(size int) (taken []byte) {
	if size < 0 || size > len(r.rest) {
		r.failed = true
		return nil
	}
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}
