//go:build js && wasm

package main

import (
	"bufio"
	"errors"
	"io"
	"syscall/js"

	"github.com/condorwhy/condorwhy/parser/input"
)

// files is the JavaScript side of a call: site/web/worker/files.js.
type files struct {
	value js.Value
	held  *chunk
}

func (f files) count() int { return f.value.Get("inputs").Length() }

func (f files) open(index int) (name string, content *io.SectionReader) {
	in := f.value.Get("inputs").Index(index)
	size := int64(in.Get("size").Float())
	return in.Get("name").String(), io.NewSectionReader(blob{index, f.held}, 0, size)
}

// each visits every text of every input.
func (f files) each(visit func(string, io.Reader) error) error {
	return f.walk(input.Walker{Visit: visit})
}

func (f files) walk(walker input.Walker) error {
	for i := range f.count() {
		name, content := f.open(i)
		reserveHeap(content.Size())
		if err := walker.Reader(name, content); err != nil {
			return err
		}
	}
	if walker.Warn != nil && sourceCatalogue.isMissing() {
		walker.Warn("", errNoCatalogue)
	}
	return nil
}

// output returns a writer of the call's file. Flush it.
func (f files) output() *bufio.Writer { return bufio.NewWriterSize(f, 1<<20) }

func (f files) Write(p []byte) (int, error) {
	bytes := js.Global().Get("Uint8Array").New(len(p))
	js.CopyBytesToJS(bytes, p)
	f.value.Call("write", bytes)
	return len(p), nil
}

// A chunk is the one piece of input that JavaScript holds for a call.
type chunk struct {
	bytes      js.Value
	index      int
	start, end int64
}

// fetch waits for the bytes of an input from an offset on.
func (c *chunk) fetch(index int, offset int64) error {
	steps <- map[string]any{"index": index, "offset": offset}
	bytes := <-fed
	if bytes.Type() == js.TypeString {
		*c = chunk{}
		return errors.New(bytes.String())
	}
	*c = chunk{bytes, index, offset, offset + int64(bytes.Length())}
	return nil
}

// A blob reads one input. It must not be asked for bytes past the end.
type blob struct {
	index int
	held  *chunk
}

func (b blob) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if b.held.index != b.index || at < b.held.start || at >= b.held.end {
			if err := b.held.fetch(b.index, at); err != nil {
				return n, err
			}
		}
		n += js.CopyBytesToGo(p[n:], b.held.bytes.Call("subarray", at-b.held.start))
	}
	return n, nil
}
