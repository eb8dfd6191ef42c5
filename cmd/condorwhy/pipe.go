package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

const maxHeld = 4 << 20 // bytes of a pipe in memory

// A pipe can be read again: what has come through is kept, its start in memory
// and the rest in a temporary file that only the user may read.
type pipe struct {
	source io.Reader
	start  []byte
	rest   *os.File
	size   int64 // of rest
	err    error
}

// reader starts from the beginning.
func (p *pipe) reader() io.Reader {
	return io.MultiReader(bytes.NewReader(p.start), io.NewSectionReader(p.rest, 0, p.size), p)
}

// Read reads on from the source. After its end it asks no more, as a terminal would wait.
func (p *pipe) Read(data []byte) (int, error) {
	n, err := p.source.Read(data)
	if err != nil {
		p.source = bytes.NewReader(nil)
	}
	if keepErr := p.keep(data[:n]); keepErr != nil {
		// Not wrapped: this is no fault of an input's path, which would only be a warning.
		p.err = fmt.Errorf("a pipe this large needs room in the temporary folder (%s); set TMPDIR, or name a file", keepErr.Error())
		return 0, p.err
	}
	return n, err
}

func (p *pipe) keep(data []byte) (err error) {
	if p.rest == nil && len(p.start)+len(data) <= maxHeld {
		p.start = append(p.start, data...)
		return nil
	}
	if p.rest == nil {
		if p.rest, err = os.CreateTemp("", "condorwhy"); err != nil {
			return err
		}
		_ = os.Remove(p.rest.Name()) // now, so that no crash leaves it; Windows lets only close do so
	}
	n, err := p.rest.Write(data)
	p.size += int64(n)
	return err
}

func (p *pipe) close() {
	if p.rest != nil {
		_ = p.rest.Close() // its content is no longer needed
		_ = os.Remove(p.rest.Name())
	}
}
