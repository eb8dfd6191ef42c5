//go:build !js

package input

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// With a concurrency of one, the decoder starts no goroutine and needs no Close.
func newZstdReader(r io.Reader, window int) (io.Reader, error) {
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(2*uint64(window))) // zstd -22 takes twice what xz -9 does
}

// newXZReader insists on the footer, since package xz is content with a file that is cut between blocks.
func newXZReader(r io.Reader, window int) (io.Reader, error) {
	tail := ""
	return xz.ReaderConfig{DictCap: window}.NewReader(bufio.NewReader(readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		tail = tail[max(0, len(tail)-2):] + strings.TrimRight(string(p[:n]), "\x00") // NULs may pad it
		if errors.Is(err, io.EOF) && !strings.HasSuffix(tail, "YZ") {
			err = io.ErrUnexpectedEOF
		}
		return n, err
	})))
}
