package input

import (
	"bufio"
	"errors"
	"io"
)

// headSize is how much of a stream decides what it is. It has room for the
// tens of kilobytes of header that some mail servers write.
const headSize = 64 << 10

// A stream is an open entry: buffered, counted against MaxBytes, and with a
// record of the read error that ended it, if one did.
type stream struct {
	entry
	*bufio.Reader
	failure error
}

func (w *Walker) newStream(e entry) *stream {
	s := &stream{entry: e}
	if last := len(w.spare) - 1; last >= 0 {
		s.Reader, w.spare = w.spare[last], w.spare[:last]
	} else {
		s.Reader = bufio.NewReaderSize(nil, headSize)
	}
	var end error // bufio forgets an error once it has returned it
	s.Reset(readerFunc(func(p []byte) (int, error) {
		if end != nil {
			return 0, end
		}
		n, err := e.content.Read(p)
		if end = w.spend(e.name, &w.layerBytes[e.depth], n); end != nil {
			return 0, end
		}
		if end = err; err != nil && !errors.Is(err, io.EOF) {
			s.failure = asDamage(err)
			end = s.failure
		}
		return n, end
	}))
	return s
}

// head returns the next headSize bytes, or all that are left, without consuming them.
func (s *stream) head() []byte {
	head, _ := s.Peek(headSize) // the next Read meets the same error
	return head
}

func (s *stream) skip(n int) {
	_, _ = s.Discard(n) // callers skip only what they have peeked at
}

// skipHole skips leading NULs, by fours so that UTF-16 and UTF-32 stay aligned.
func (s *stream) skipHole() {
	for hole := zeroPrefix(s.head()); hole >= 4; hole = zeroPrefix(s.head()) {
		s.skip(hole &^ 3)
	}
}

// apply passes the rest of the stream through convert.
func (s *stream) apply(convert converter) {
	s.Reader = bufio.NewReaderSize(newFilter(s.Reader, convert), headSize)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// A converter appends the conversion of in to out. It may leave a short tail
// of in for the next call, unless last is set.
type converter func(out, in []byte, last bool) (converted, rest []byte)

// A filter reads through a converter.
type filter struct {
	source  io.Reader
	convert converter
	spares  func(in []byte) bool // says that convert would change nothing; may be nil
	in      []byte               // not yet converted
	out     []byte
	sent    int // how much of out has been read
	err     error
}

func newFilter(source io.Reader, convert converter) *filter {
	return &filter{source: source, convert: convert, in: make([]byte, 0, 1024)}
}

func (f *filter) Read(p []byte) (int, error) {
	for f.sent == len(f.out) {
		if f.err != nil {
			return 0, f.err
		}
		var n int
		var rest []byte
		if f.spares != nil && len(f.in) == 0 && len(p) >= headSize {
			if n, f.err = f.source.Read(p); n > 0 && f.spares(p[:n]) {
				return n, nil
			}
			f.out, rest = f.convert(f.out[:0], p[:n], f.err != nil)
			f.in, f.sent = append(f.in, rest...), 0
			continue
		}
		n, f.err = f.source.Read(f.in[len(f.in):cap(f.in)])
		f.out, rest = f.convert(f.out[:0], f.in[:len(f.in)+n], f.err != nil)
		if len(f.in)+n == cap(f.in) && cap(f.in) < headSize {
			f.in = make([]byte, 0, 4*cap(f.in))
		}
		f.in, f.sent = append(f.in[:0], rest...), 0
	}
	n := copy(p, f.out[f.sent:])
	f.sent += n
	return n, nil
}
