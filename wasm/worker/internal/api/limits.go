package api

import (
	"errors"
	"io"
	"net/http"
)

const (
	maxBody      = 10 << 20 // a daemon log rotates at this size
	maxUnpacked  = 5 * maxBody
	maxDiscarded = 5 * maxBody
	// maxAnalysis refuses by estimate, before the second pass takes its memory.
	maxAnalysis = 32 << 20

	sendLess = "; send its end with tail, or use the command line"
)

var (
	errBodyTooLarge = &refusal{http.StatusRequestEntityTooLarge, "the input is over 10 MB" + sendLess}
	errMemoryFull   = &refusal{http.StatusRequestEntityTooLarge, "the input needs more memory than a Worker has" + sendLess}
)

// body keeps its error, which a Walker would take for damage to the input.
type body struct {
	io.Reader
	size int
	err  error
}

func (b *body) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if b.size += n; b.size > maxBody {
		b.err = errBodyTooLarge
	} else if err != nil && !errors.Is(err, io.EOF) {
		b.err = &refusal{http.StatusBadRequest, "the input did not arrive whole: " + err.Error()}
	}
	if b.err != nil {
		return 0, b.err
	}
	return n, err
}

// finish reads what the Walker left, and says why the body is refused, if it is.
func (b *body) finish() error {
	if b.err == nil {
		_, _ = io.Copy(io.Discard, b)
	}
	return b.err
}

// whileRoom ends a text once the memory is full.
type whileRoom struct {
	io.Reader
	isFull func() bool
}

func (w whileRoom) Read(p []byte) (int, error) {
	if w.isFull() {
		return 0, errMemoryFull
	}
	return w.Reader.Read(p)
}
