//go:build js && wasm

package main

import (
	"bufio"
	"errors"
	"io"
	"syscall/js"

	"github.com/condorwhy/condorwhy/parser/input"
)

// chunkSize is how much crosses to or from JavaScript at a time. Each read of
// a file is a round trip to another process, so small ones are slow.
const chunkSize = 8 << 20

// files is the JavaScript side of a call: site/web/worker/files.js.
type files struct{ value js.Value }

func (f files) count() int { return f.value.Get("inputs").Length() }

func (f files) open(index int) (name string, content *io.SectionReader) {
	in := f.value.Get("inputs").Index(index)
	size := int64(in.Get("blob").Get("size").Float())
	return in.Get("name").String(), io.NewSectionReader(&blob{files: f, index: index}, 0, size)
}

// walk visits every text of every input.
func (f files) walk(visit func(string, io.Reader) error, warn func(string, error)) error {
	walker := input.Walker{Visit: visit, Warn: warn}
	for i := range f.count() {
		if err := walker.Reader(f.open(i)); err != nil {
			return err
		}
	}
	return nil
}

// output returns a writer of the call's file. Flush it.
func (f files) output() *bufio.Writer { return bufio.NewWriterSize(f, chunkSize/8) }

func (f files) Write(p []byte) (int, error) {
	bytes := js.Global().Get("Uint8Array").New(len(p))
	js.CopyBytesToJS(bytes, p)
	f.value.Call("write", bytes)
	return len(p), nil
}

// A blob reads one input, holding one chunk of it on the JavaScript side.
type blob struct {
	files      files
	index      int
	chunk      js.Value
	start, end int64
}

func (b *blob) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at < b.start || at >= b.end {
			if err := b.fetch(at); err != nil {
				return n, err
			}
		}
		n += js.CopyBytesToGo(p[n:], b.chunk.Call("subarray", at-b.start))
	}
	return n, nil
}

func (b *blob) fetch(offset int64) error {
	chunk := b.files.value.Call("read", b.index, offset, chunkSize)
	if chunk.Type() == js.TypeString {
		return errors.New(chunk.String())
	}
	if chunk.Length() == 0 {
		return io.EOF
	}
	b.chunk, b.start, b.end = chunk, offset, offset+int64(chunk.Length())
	return nil
}
