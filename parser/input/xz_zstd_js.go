package input

import (
	"errors"
	"io"
)

// These two decoders would add a tenth to the page's download.

func newXZReader(io.Reader, int) (io.Reader, error)   { return nil, errors.ErrUnsupported }
func newZstdReader(io.Reader, int) (io.Reader, error) { return nil, errors.ErrUnsupported }
