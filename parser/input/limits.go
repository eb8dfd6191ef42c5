package input

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
)

// ErrTooLarge is wrapped by the error that refuses input past MaxBytes or MaxMembers.
var ErrTooLarge = errors.New("input too large")

const (
	defaultMaxBytes   = 2 << 30
	defaultMaxMembers = 10_000
	maxDepth          = 32
	// maxWindows bounds the xz, bzip2 and zstd streams that are open at one time.
	maxWindows = 4
)

// maxWindow lies between what xz takes by default and with -9. A program that
// sets a low MaxBytes has little memory.
func (w *Walker) maxWindow() int { return int(min(max(w.maxBytes()/8, 8<<20), 64<<20)) }

// maxHeld bounds the zip archives, or the run of HTML text, that are in memory at one time.
func (w *Walker) maxHeld() int64 { return min(max(w.maxBytes()/5, 10<<20), 64<<20) }

func (w *Walker) maxBytes() int64 { return cmp.Or(w.MaxBytes, defaultMaxBytes) }

// spend adds n to a total of bytes. The text has one total and each level of
// nesting another, so that a .tar.gz does not count twice, and yet bytes that
// are inflated only to be skipped have a limit too.
func (w *Walker) spend(name string, total *int64, n int) error {
	if *total += int64(n); *total > w.maxBytes() {
		return w.refuseBytes(name)
	}
	return w.refusal
}

// expectBytes refuses a declared size that cannot fit, before it is read.
func (w *Walker) expectBytes(name string, size int64) error {
	if size > w.maxBytes()-w.textBytes {
		return w.refuseBytes(name)
	}
	return nil
}

func (w *Walker) addMembers(name string, n int) error {
	if limit := cmp.Or(w.MaxMembers, defaultMaxMembers); n > limit-w.members {
		return w.refuse(name, strconv.Itoa(limit)+" archive members and mail parts")
	}
	w.members += n
	return nil
}

func (w *Walker) refuseBytes(name string) error {
	return w.refuse(name, formatSize(w.maxBytes())+" after decompression")
}

// refuse ends the walk for good, even if Visit swallows the error.
func (w *Walker) refuse(name, limit string) error {
	if w.refusal == nil {
		w.refusal = fmt.Errorf("%s: %w: more than %s", name, ErrTooLarge, limit)
	}
	return w.refusal
}

func formatSize(n int64) string {
	unit := "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB"} {
		if n%1024 != 0 {
			break
		}
		n, unit = n/1024, larger
	}
	return strconv.FormatInt(n, 10) + " " + unit
}
