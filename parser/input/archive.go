package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"
)

var (
	errLink    = errors.New("skipped: a link, with no content of its own")
	errSpecial = notice("skipped: a device, socket or pipe")
)

// archiveReader returns nil for a file that is neither compressed nor an archive.
func (w *Walker) archiveReader(head []byte) func(*stream) error {
	if compressionOf(head) != nil {
		return w.compressed
	}
	if hasPrefix(head, "PK\x03\x04") || hasPrefix(head, "PK\x05\x06") {
		return w.zip
	}
	// The oldest tar has no magic, but a header has a checksum.
	if header, _ := tar.NewReader(bytes.NewReader(head)).Next(); header != nil {
		return w.tar
	}
	return nil
}

// tar reads on past an archive's end: cat joins archives, and gzip's checksum comes last.
func (w *Walker) tar(s *stream) error {
	var cut error // package tar is content with an archive that stops between members
	source := readerFunc(func(p []byte) (int, error) {
		n, err := s.Read(p)
		if errors.Is(err, io.EOF) {
			err = damaged(io.ErrUnexpectedEOF)
		}
		cut = err
		return n, err
	})
	for archive := tar.NewReader(source); cut == nil; {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			if s.skipHole(); len(s.head()) == 0 {
				return nil
			}
			archive = tar.NewReader(source)
		case header == nil:
			return w.warn(s.name, damaged(err))
		case w.addMembers(s.name, 1) != nil:
			return w.refusal
		case header.Typeflag != tar.TypeXGlobalHeader && header.Typeflag != tar.TypeLink: // a hard link repeats an earlier member
			if err := w.member(s, header.Name, header.FileInfo(), archive); err != nil {
				return err
			}
		}
	}
	return w.warn(s.name, cut)
}

func (w *Walker) zip(s *stream) error {
	whole := s.whole
	if whole == nil {
		// The index is at the end, so a zip that arrives as a stream has to be held.
		room := w.maxHeld() - w.heldBytes
		held, _ := io.ReadAll(io.LimitReader(s, room+1)) // s keeps the error
		if int64(len(held)) > room {
			return w.warn(s.name, fmt.Errorf("skipped: a zip archive of more than %s can be read only as a file of its own", formatSize(w.maxHeld())))
		}
		whole = io.NewSectionReader(bytes.NewReader(held), 0, int64(len(held)))
		w.heldBytes += whole.Size()
		defer func() { w.heldBytes -= whole.Size() }()
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if archive == nil {
		return w.warn(s.name, fmt.Errorf("skipped: a zip archive that is cut short or damaged (%w)", err))
	}
	var size, packedSize int64
	for _, file := range archive.File {
		size += int64(min(file.UncompressedSize64, math.MaxInt64>>16))
		packedSize += int64(min(file.CompressedSize64, math.MaxInt64>>16))
		switch {
		case w.addMembers(s.name, 1) != nil || w.expectBytes(s.name, size) != nil:
			return w.refusal
		case file.Name == "[Content_Types].xml":
			return w.warn(s.name, errors.New("skipped: an Office document"+copyText))
		case packedSize > whole.Size():
			return w.warn(s.name, errors.New("skipped: a zip archive whose members overlap or overrun it"))
		}
	}
	for _, file := range archive.File {
		content, err := file.Open()
		if encrypted := file.Flags&1 != 0; encrypted {
			err = errors.New("protected by a password")
		}
		if err != nil {
			err = w.warn(memberName(s.name, file.Name), fmt.Errorf("skipped: %w%s", err, unpackFirst))
		} else {
			err = w.member(s, file.Name, file.FileInfo(), content)
			_ = content.Close() // nothing was written
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *Walker) member(archive *stream, path string, info fs.FileInfo, content io.Reader) error {
	switch name := memberName(archive.name, path); {
	case info.IsDir():
		return nil
	case info.Mode()&fs.ModeSymlink != 0:
		return w.warn(name, errLink)
	case !info.Mode().IsRegular() && info.Size() == 0: // "zip -" calls its input a pipe
		return w.warn(name, errSpecial)
	case w.expectBytes(name, info.Size()) != nil:
		return w.refusal
	default:
		return w.open(archive.inner(name, content), w.dispatch)
	}
}

func memberName(container, path string) string {
	return container + "!" + strings.TrimPrefix(string(appendUTF8(nil, []byte(path))), "./")
}
