package input

import (
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

const gzipMagic = "\x1f\x8b\x08"

// A decompressor refuses data that asks for a larger window of memory.
type decompressor func(r io.Reader, window int) (io.Reader, error)

func (w *Walker) compressed(s *stream) error {
	if !hasPrefix(s.head(), gzipMagic) { // whose window is small
		if w.windows == maxWindows {
			return w.warn(s.name, fmt.Errorf("skipped: compressed more than %d times over%s", maxWindows, unpackFirst))
		}
		w.windows++
		defer func() { w.windows-- }()
	}
	content, err := compressionOf(s.head())(s.Reader, w.maxWindow())
	if errors.Is(err, errors.ErrUnsupported) {
		return w.warn(s.name, errors.New("skipped: an xz or zstd file, which only the command line reads"+unpackFirst))
	} else if err != nil {
		return w.warn(s.name, damaged(err))
	}
	return w.open(s.inner(s.name, content), w.dispatch)
}

// compressionOf returns nil for data that does not begin as a compressed file.
func compressionOf(head []byte) decompressor {
	switch {
	case hasPrefix(head, gzipMagic):
		return func(r io.Reader, _ int) (io.Reader, error) { return gzip.NewReader(r) }
	case hasPrefix(head, "\xfd7zXZ"):
		return newXZReader
	case hasPrefix(head, "BZh") && len(head) > 4 && (hasPrefix(head[4:], "1AY&SY") || hasPrefix(head[4:], "\x17rE8P\x90")):
		return func(r io.Reader, _ int) (io.Reader, error) { return bzip2.NewReader(r), nil }
	case hasPrefix(head, "\x28\xb5\x2f\xfd"):
		return newZstdReader
	}
	return nil
}
