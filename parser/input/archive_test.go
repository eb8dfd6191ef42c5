package input_test

import (
	"archive/zip"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"
)

func nestedGzip(levels int) string {
	s := logLine
	for range levels {
		s = gz(s)
	}
	return s
}

// oldTar rewrites the first header as V7 tar wrote it, with no magic.
func oldTar(archive string) string {
	b := []byte(archive)
	clear(b[257:512])
	copy(b[148:], "        ")
	sum := 0
	for _, c := range b[:512] {
		sum += int(c)
	}
	copy(b[148:], fmt.Sprintf("%6o\x00 ", sum))
	return string(b)
}

var (
	twoLogs  = []file{{"logs/", ""}, {"logs/ShadowLog", logLine}, {"./empty", ""}}
	twoTexts = []file{{"in!logs/ShadowLog", logLine}, {"in!empty", ""}}
)

var archiveCases = []walkCase{
	textCase("gzip", gz(logLine), logLine),
	textCase("empty gzip", gz(""), ""),
	textCase("gzips joined by cat", gz("a\n")+gz("b\n"), "a\nb\n"),
	textCase("xz", inXZ(logLine), logLine),
	textCase("xz files joined by cat", inXZ("a\n")+inXZ("b\n"), "a\nb\n"),
	textCase("bzip2", heldInBzip2, "held\n"),
	textCase("zstd", inZstd(logLine), logLine),
	{name: "five windows", in: inXZ(inXZ(inZstd(inXZ(inXZ(logLine))))), warnings: []file{{"in", "more than 4 times"}}},
	{name: "tar.xz", in: inXZ(tarOf(twoLogs...)), texts: twoTexts},
	{name: "text after gzip", in: gz(logLine) + logLine, texts: []file{{"in", logLine}}, warnings: []file{{"in", "the rest went unread"}}},
	{name: "tar cut between members", in: tarOf(file{"a", "1"}, file{"b", "2"})[:1024],
		texts: []file{{"in!a", "1"}}, warnings: []file{{"in", "cut short"}}},
	textCase("32 levels", nestedGzip(32), logLine),
	{name: "33 levels", in: nestedGzip(33), warnings: []file{{"in", "32 levels"}}},
	{name: "zip", in: zipOf(twoLogs...), texts: twoTexts},
	{name: "tar", in: tarOf(twoLogs...), texts: twoTexts},
	{name: "tar.gz", in: gz(tarOf(twoLogs...) + nuls(7168)), texts: twoTexts},
	{name: "V7 tar", in: oldTar(tarOf(twoLogs...)), texts: twoTexts},
	{name: "tars joined by cat", in: tarOf(twoLogs[1]) + tarOf(twoLogs[2]), texts: twoTexts},
	{name: "empty zip", in: zipOf()},
	{name: "nested, with misleading names", in: zipOf(file{"a.txt", gz(tarOf(file{"b", zipOf(file{"c.gz", inUTF16("\ufeffx\r\n", little)})}))}),
		texts: []file{{"in!a.txt!b!c.gz", "x\n"}}},
	{name: "odd names", in: tarOf(file{"../Zo\xeb", "1"}, file{"/" + strings.Repeat("x", 200), "2"}),
		texts: []file{{"in!../Zoë", "1"}, {"in!/" + strings.Repeat("x", 200), "2"}}},
	{name: "link and binary among logs", in: tarOf(file{"link@", ""}, file{"core", noise(100_000)}, file{"log", logLine}),
		texts: []file{{"in!log", logLine}}, warnings: []file{{"in!link@", "link"}, {"in!core", "binary"}}},
	{name: "unreadable zip members", in: rawZip("x", zip.FileHeader{Name: "secret", Flags: 1}, zip.FileHeader{Name: "lzma", Method: 14}),
		warnings: []file{{"in!secret", "password"}, {"in!lzma", "unsupported compression"}}},
	{name: "wrong zip checksum", in: rawZip("x", zip.FileHeader{Name: "log", CRC32: 1, UncompressedSize64: 1}),
		texts: []file{{"in!log", "x"}}, warnings: []file{{"in!log", "checksum"}}},
	{name: "overlapping zip members", in: rawZip("x", zip.FileHeader{Name: "log", CompressedSize64: 1000}), warnings: []file{{"in", "overlap"}}},
	{name: "zip with bytes after its end", in: zipOf(twoLogs...) + "a comment", texts: twoTexts},
	{name: "link in a zip", in: rawZip("x", zip.FileHeader{Name: "link", CreatorVersion: 3 << 8, ExternalAttrs: 0o120777 << 16}), warnings: []file{{"in!link", "a link"}}},
	{name: "damaged zip index", in: strings.Replace(zipOf(twoLogs...), "PK\x01\x02", "XXXX", 1), warnings: []file{{"in", "damaged"}}},
	{name: "damaged zip header", in: strings.Replace(zipOf(twoLogs...), "logs/PK\x03\x04", "logs/XXXX", 1),
		texts: twoTexts[1:], warnings: []file{{"in!logs/ShadowLog", "not a valid zip"}}},
	{name: "zip cut short", in: zipOf(twoLogs...)[:100], warnings: []file{{"in", "cut short"}}},
	{name: "gzip cut in its header", in: gz(logLine)[:5], warnings: []file{{"in", "cut short"}}},
	{name: "tar cut in a member", in: tarOf(file{"a", "1"}, file{"b", logLine})[:1536+8],
		texts: []file{{"in!a", "1"}, {"in!b", logLine[:8]}}, warnings: []file{{"in!b", "cut short"}}},
	{name: "tar cut in a header", in: tarOf(file{"a", "1"}, file{"b", "2"})[:1100],
		texts: []file{{"in!a", "1"}}, warnings: []file{{"in", "cut short"}}},
	{name: "tar.gz without its checksum", in: strings.TrimSuffix(gz(tarOf(twoLogs...)), "\x00"),
		texts: twoTexts, warnings: []file{{"in", "cut short"}}},
}

func TestArchives(t *testing.T) { runCases(t, archiveCases) }

func TestTruncatedGzipYieldsWhatItHas(t *testing.T) {
	log := numberedLines(5000)
	for name, whole := range map[string]string{"in": gz(log), "in!log": gz(tarOf(file{"log", log}))} {
		got := walk(t, strings.NewReader(whole[:len(whole)/2]))
		if len(got.texts) != 1 || len(got.texts[0].text) < len(log)/3 {
			t.Fatalf("%s: got %.100q, want about half the log", name, got.texts)
		}
		got.check(t, []file{{name, log[:len(got.texts[0].text)]}}, []file{{name, "cut short"}})
	}
}

func TestEveryCutIsTold(t *testing.T) {
	log := numberedLines(20)
	for _, c := range []struct {
		name, whole string
		from        int // so many bytes show what it is
	}{
		{"gzip", gz(log), 3},
		{"xz", inXZ(log), 5},
		{"bzip2", heldInBzip2, 10},
		{"zstd", inZstd(log), 4},
		{"zip", zipOf(file{"a", log}), 4},
		{"tar", tarOf(file{"a", "1"}, file{"b", log}), 512},
		{"mail", strings.TrimSpace(mailHeader + multipart("mixed", "b", "\nsee\n", attachment("a", log))), len(mailHeader) + 50},
	} {
		for size := c.from; size < len(c.whole); size++ {
			if got := walk(t, strings.NewReader(c.whole[:size])); len(got.warnings) == 0 {
				t.Errorf("%s cut at %d of %d bytes gave no warning", c.name, size, len(c.whole))
			}
		}
	}
}

func TestWindowFollowsTheLimit(t *testing.T) {
	in := encoded(logLine, func(w io.Writer) io.WriteCloser { return must(xz.WriterConfig{DictCap: 12 << 20}.NewWriter(w)) })
	walk(t, strings.NewReader(in)).check(t, []file{{"in", logLine}}, nil)
	var got result
	w := got.walker()
	w.MaxBytes = 50 << 20
	succeed(w.Reader("in", strings.NewReader(in)))
	got.check(t, nil, []file{{"in", "dict"}})
}

func TestStreamedZipIsHeldOnlyUpToALimit(t *testing.T) {
	content := nuls(65<<20) + logLine
	archive := rawZip(content, zip.FileHeader{Name: "log", UncompressedSize64: uint64(len(content)), CRC32: crc32.ChecksumIEEE([]byte(content))})
	walk(t, strings.NewReader(archive)).check(t, []file{{"in!log", logLine}}, nil)
	walk(t, chunked(archive, 1, 1<<20)).check(t, nil, []file{{"in", "64 MiB"}})
}
