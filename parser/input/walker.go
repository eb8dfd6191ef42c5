// Package input turns files, folders, archives and saved mail into named
// streams of text. It recognises them by their content, never by name, leaves
// each format to a library, and writes nothing to disk.
package input

import (
	"bufio"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
)

// A Walker finds the text in its input. Its limits hold over all calls of Path
// and Reader together. It is not safe for concurrent use.
type Walker struct {
	// MaxBytes limits the input after decompression. Zero means 2 GiB.
	MaxBytes int64
	// MaxMembers limits the members of archives and the parts of mail. Zero means 10,000.
	MaxMembers int
	// Visit receives each text as UTF-8 with LF line ends, and no BOM or NUL.
	// The reader is valid until Visit returns. A damaged stream just ends early,
	// and Warn is told. An error from Visit stops the walk.
	Visit func(name string, text io.Reader) error
	// Warn, if set, is told of what went unread. The walk goes on. A problem that
	// has the method Notice() bool, giving true, lost no text.
	Warn func(name string, problem error)
	// Correspondents, if set, gets the lines that name people in the header of a
	// decoded mail. They are no part of any text.
	Correspondents func(lines string)

	textBytes  int64
	layerBytes [maxDepth + 1]int64
	members    int
	heldBytes  int64
	windows    int
	refusal    error
	buffers    [maxDepth + 1]*bufio.Reader // for reuse, as an archive may hold thousands of small files
}

// Reader walks one stream. If r also has the methods ReadAt and Size, a zip
// archive is read in place, and an oversized text is refused before it is read.
// The error wraps ErrTooLarge or comes from Visit.
func (w *Walker) Reader(name string, r io.Reader) error {
	w.layerBytes[0] = 0 // nothing has expanded yet, so textBytes is total enough
	e := entry{name: name, content: r}
	if sized, ok := r.(interface {
		io.ReaderAt
		Size() int64
	}); ok {
		e.whole = io.NewSectionReader(sized, 0, sized.Size()) // keeps an archive's wild offsets from r
	}
	return w.open(e, w.dispatch)
}

func (w *Walker) dispatch(s *stream) error {
	if read := w.archiveReader(s.head()); read != nil {
		return read(s)
	}
	s.skipHole() // rotation by copytruncate leaves one
	s.decodeByMark()
	if problem := notText(s.head()); problem != nil {
		return w.warn(s.name, problem)
	}
	if s.failure != nil && len(s.head()) == 0 {
		return nil // unreadable, which is not the same as empty
	}
	if read := w.mailReader(s); read != nil {
		return read(s)
	}
	if w.refusal != nil || s.whole != nil && w.expectBytes(s.name, s.whole.Size()) != nil {
		return w.refusal
	}
	return w.visit(s)
}

func (w *Walker) visit(s *stream) error {
	text := cleaner{source: s.Reader}
	lines := generate(text.next)
	err := w.Visit(s.name, readerFunc(func(p []byte) (int, error) {
		n, err := lines.Read(p)
		if w.spend(s.name, &w.textBytes, n) != nil {
			return 0, w.refusal
		}
		if err != nil {
			err = io.EOF // the stream keeps the cause, and open reports it
		}
		return n, err
	}))
	if err == nil && text.firstJunk > 0 {
		return w.warn(s.name, fmt.Errorf("binary data in lines %d to %d went unread; give a compressed log as a file of its own", text.firstJunk, text.lastJunk))
	}
	return err
}

// warn returns the refusal, if there is one, so that a reader can end with it.
func (w *Walker) warn(name string, problem error) error {
	if d, ok := errors.AsType[*damage](problem); ok {
		if d.reported { // by another of the layers that it passed through
			return w.refusal
		}
		d.reported = true
	}
	if w.Warn != nil && w.refusal == nil {
		w.Warn(name, problem)
	}
	return w.refusal
}

// A notice is a problem that lost no text.
type notice string

func (n notice) Error() string { return string(n) }
func (notice) Notice() bool    { return true }

// damage is a read error that ended a stream early.
type damage struct {
	cause    error
	reported bool
}

func damaged(err error) error {
	if d, ok := errors.AsType[*damage](err); ok {
		return d
	}
	return &damage{cause: err}
}

func (d *damage) Unwrap() error { return d.cause }

func (d *damage) Error() string {
	if errors.Is(d.cause, io.ErrUnexpectedEOF) {
		return "cut short: read as far as it goes, and its end is missing"
	}
	if _, ok := errors.AsType[base64.CorruptInputError](d.cause); ok {
		return "not all base64, as its header declares, so the rest went unread" + dropHeader
	}
	return fmt.Sprintf("damaged or unreadable (%.200v): read as far as possible, and the rest went unread", d.cause)
}
