package input

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
)

const (
	unpackFirst = "; unpack it first"
	dropHeader  = "; if the text was decoded already, give it without the header"
	copyText    = "; copy the log's text instead"
)

// signatures are long enough that no log begins with one. Leading NULs are gone.
var signatures = []struct {
	offset      int
	magic, what string
}{
	{0, "\x04\x22\x4d\x18", "an LZ4 file" + unpackFirst},
	{0, "\x1f\x9d", "a compress (.Z) file" + unpackFirst},
	{0, "7z\xbc\xaf\x27\x1c", "a 7-Zip archive" + unpackFirst},
	{0, "Rar!\x1a\x07", "a RAR archive" + unpackFirst},
	{0, "%PDF-", "a PDF document" + copyText},
	{0, "\x89PNG\r\n", "a PNG image" + copyText},
	{0, "\xff\xd8\xff", "a JPEG image" + copyText},
	{0, "GIF87a", "a GIF image" + copyText},
	{0, "GIF89a", "a GIF image" + copyText},
	{8, "WEBPVP8", "a WebP image" + copyText},
	{0, "II*\x00", "a TIFF image" + copyText},
	{0, "MM\x00*", "a TIFF image" + copyText},
	{1, "ftypheic", "a HEIC image" + copyText},
	{0, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an Outlook or Office file; save it as .eml or text"},
	{0, "LPKSHHRH", "a systemd journal; print it with journalctl --file"},
	{0, "ElfFile\x00", "a Windows event log; save it as text"},
	{0, "\x7fELF", "an ELF program or core dump"},
	{0, "MZ\x90\x00", "a Windows program"},
	{0, "SQLite format 3\x00", "an SQLite database"},
}

// notText says what a file is, if it is no text.
func notText(head []byte) error {
	for _, s := range signatures {
		if len(head) > s.offset && hasPrefix(head[s.offset:], s.magic) {
			return fmt.Errorf("skipped: %s", s.what)
		}
	}
	// A log that has binary data further on still begins with a line of text.
	const shortestLine = 20
	first, _, _ := bytes.Cut(head, []byte("\n"))
	switch {
	case hasPrefix(head, "\x05\x16\x07") || hasPrefix(head, "\x01Bud1"): // after their NULs
		return notice("skipped: macOS file metadata")
	case looksBinary(head[:min(len(head), 4096)]) && (len(first) < shortestLine || !isPlain(first) || slices.ContainsFunc(first, isControl)):
		return errors.New("skipped: a binary file, not text")
	}
	return nil
}

// isControl names the codes that no terminal output holds. They are 9% of random
// bytes. NULs count for nothing, since a crash leaves them in logs.
func isControl(b byte) bool { return b > 0 && b < '\a' || b > '\r' && b < ' ' && b != '\x1b' }

func looksBinary(data []byte) bool {
	controls := 0
	for _, b := range data {
		if isControl(b) {
			controls++
		}
	}
	return controls >= 4 && controls*25 > len(data)-bytes.Count(data, []byte{0})
}

// junkStart finds where binary data begins in a line that is not UTF-8, or gives
// -1. Such data has line ends by chance, so it goes on over every such line.
func junkStart(line []byte, afterJunk bool) int {
	odd := slices.IndexFunc(line, func(b byte) bool { return isControl(b) || b >= utf8.RuneSelf })
	switch {
	case afterJunk || compressionOf(line) != nil:
		return 0
	case compressionOf(line[odd:]) != nil || looksBinary(line[odd:]):
		return odd
	}
	return -1
}
