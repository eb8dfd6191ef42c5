package input

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
)

// headSize is how much of a stream decides what it is. It has room for the
// tens of kilobytes of header that some mail servers write.
const headSize = 64 << 10

// An entry is a file, a member of an archive or a part of a mail.
type entry struct {
	name    string
	depth   int
	content io.Reader
	whole   *io.SectionReader // nil without random access
}

// A stream is an open entry: buffered, counted against MaxBytes, and with a
// record of the read error that ended it, if one did.
type stream struct {
	entry
	*bufio.Reader
	failure error
}

func (e entry) inner(name string, content io.Reader) entry {
	return entry{name: name, depth: e.depth + 1, content: content}
}

// open hands e to read as a stream, then reports any damage that reading met.
func (w *Walker) open(e entry, read func(*stream) error) error {
	if w.refusal != nil || e.depth > maxDepth {
		return w.warn(e.name, fmt.Errorf("skipped: nested more than %d levels deep", maxDepth))
	}
	if w.buffers[e.depth] == nil {
		w.buffers[e.depth] = bufio.NewReaderSize(nil, headSize)
	}
	s := &stream{entry: e, Reader: w.buffers[e.depth]}
	var end error // bufio forgets an error once it has returned it
	s.Reset(readerFunc(func(p []byte) (n int, err error) {
		if end != nil {
			return 0, end
		}
		if n, err = e.content.Read(p); errors.Is(err, io.EOF) && e.shrank() {
			err = errors.New("it shrank while it was read")
		}
		if err != nil && err != io.EOF { //nolint:errorlint // a library may wrap io.EOF to say that input is cut short
			s.failure = damaged(err)
		}
		end = cmp.Or(w.spend(e.name, &w.layerBytes[e.depth], n), s.failure, err)
		return n, end
	}))
	if err := read(s); err != nil || s.failure == nil {
		return cmp.Or(w.refusal, err)
	}
	return w.warn(e.name, s.failure)
}

func (e entry) shrank() bool {
	if e.whole == nil || e.whole.Size() == 0 {
		return false
	}
	n, _ := e.whole.ReadAt(make([]byte, 1), e.whole.Size()-1) // any error shows in n
	return n == 0
}

// head returns the next headSize bytes, or all that are left, without consuming them.
func (s *stream) head() []byte {
	head, _ := s.Peek(headSize) // the next Read meets the same error
	return head
}

// skipHole skips leading NULs.
func (s *stream) skipHole() {
	for s.skip("\x00") {
	}
}

// skip passes over a run of these characters in the head, if it begins with one.
func (s *stream) skip(characters string) bool {
	head := s.head()
	n, _ := s.Discard(len(head) - len(bytes.TrimLeft(head, characters))) // they have been peeked at
	return n > 0
}

// apply makes the stream go on through a reader of itself.
func (s *stream) apply(r io.Reader) { s.Reader = bufio.NewReaderSize(r, headSize) }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// generate reads the pieces that next gives, and never two at once.
func generate(next func() ([]byte, error)) io.Reader {
	var piece []byte
	var err error
	return readerFunc(func(p []byte) (int, error) {
		for len(piece) == 0 {
			if err != nil {
				return 0, err
			}
			piece, err = next()
		}
		n := copy(p, piece)
		piece = piece[n:]
		return n, nil
	})
}
