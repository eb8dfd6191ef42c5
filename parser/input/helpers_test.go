package input_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"mime/quotedprintable"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/condorwhy/condorwhy/parser/input"
)

const logLine = "03/04/26 10:11:12 (4.0) (811): Job 4.0 terminated: exited with status 1\n"

// A file is a name with its content, or with a warning about it.
type file struct{ name, text string }

type result struct{ texts, warnings, notices []file }

func (r *result) walker() *input.Walker {
	return &input.Walker{
		Visit: func(name string, text io.Reader) error {
			content, err := io.ReadAll(text)
			r.texts = append(r.texts, file{name, string(content)})
			return err
		},
		Warn: func(name string, problem error) {
			var n interface{ Notice() bool }
			if errors.As(problem, &n) && n.Notice() {
				r.notices = append(r.notices, file{name, problem.Error()})
			} else {
				r.warnings = append(r.warnings, file{name, problem.Error()})
			}
		},
	}
}

func walk(t testing.TB, r io.Reader) result {
	t.Helper()
	var got result
	if err := got.walker().Reader("in", r); err != nil {
		t.Fatal(err)
	}
	return got
}

// check wants these very texts, and warnings that contain the given words.
func (r result) check(t testing.TB, texts, warnings []file) {
	t.Helper()
	ok := len(r.texts) == len(texts) && len(r.warnings) == len(warnings)
	for i := 0; ok && i < len(texts); i++ {
		ok = r.texts[i] == texts[i]
	}
	for i := 0; ok && i < len(warnings); i++ {
		ok = r.warnings[i].name == warnings[i].name && strings.Contains(r.warnings[i].text, warnings[i].text)
	}
	if !ok {
		t.Fatalf("got  %.400q, warnings %q\nwant %.400q, warnings %q", r.texts, r.warnings, texts, warnings)
	}
}

func (r result) checkNotices(t testing.TB, notices ...file) {
	t.Helper()
	result{warnings: r.notices}.check(t, nil, notices)
}

type walkCase struct {
	name, in        string
	texts, warnings []file
}

// runCases reads each input with random access, and as a stream in several sizes of chunk.
func runCases(t *testing.T, cases []walkCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			walk(t, strings.NewReader(c.in)).check(t, c.texts, c.warnings)
			for _, most := range []int{1, 7, 5000} {
				walk(t, chunked(c.in, 1, most)).check(t, c.texts, c.warnings)
			}
		})
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func chunked(s string, seed uint64, most int) io.Reader {
	r, random := strings.NewReader(s), rand.New(rand.NewPCG(seed, 0))
	return readerFunc(func(p []byte) (int, error) { return r.Read(p[:min(len(p), 1+random.IntN(most))]) })
}

func must[T any](v T, err error) T {
	succeed(err)
	return v
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

func encoded(s string, wrap func(io.Writer) io.WriteCloser) string {
	var b bytes.Buffer
	w := wrap(&b)
	must(io.WriteString(w, s))
	succeed(w.Close())
	return b.String()
}

func gz(s string) string {
	return encoded(s, func(w io.Writer) io.WriteCloser { return must(gzip.NewWriterLevel(w, gzip.BestSpeed)) })
}

func inXZ(s string) string {
	return encoded(s, func(w io.Writer) io.WriteCloser { return must(xz.WriterConfig{DictCap: 1 << 16}.NewWriter(w)) })
}

func inZstd(s string) string {
	return encoded(s, func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w, zstd.WithEncoderConcurrency(1))) })
}

// heldInBzip2 is "held\n". Go has no writer of the format.
const heldInBzip2 = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x28\x19\x8b\x93\x00\x00\x01\xc1\x00\x00\x10\x06\x44\x20\x00\x30\xcd\x00\xc1\xa4\x0c\x71\x77\x24\x53\x85\x09\x02\x81\x98\xb9\x30"

func quotedPrintable(s string) string {
	return encoded(s, func(w io.Writer) io.WriteCloser {
		q := quotedprintable.NewWriter(w)
		q.Binary = true
		return q
	})
}

func base64Lines(s string) string {
	var b strings.Builder
	for text := base64.StdEncoding.EncodeToString([]byte(s)); text != ""; text = text[min(76, len(text)):] {
		b.WriteString(text[:min(76, len(text))] + "\n")
	}
	return b.String()
}

// tarOf makes a name that ends in "/" a folder, and one that ends in "@" a link.
func tarOf(files ...file) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Size: int64(len(f.text)), Format: tar.FormatGNU}
		if strings.HasSuffix(f.name, "@") {
			header.Typeflag, header.Linkname = tar.TypeSymlink, "/etc/passwd"
		}
		succeed(w.WriteHeader(header))
		must(io.WriteString(w, f.text))
	}
	succeed(w.Close())
	return b.String()
}

func zipOf(files ...file) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, f := range files {
		must(io.WriteString(must(w.Create(f.name)), f.text))
	}
	succeed(w.Close())
	return b.String()
}

// rawZip writes members as their headers describe them, true or not.
func rawZip(content string, headers ...zip.FileHeader) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, h := range headers {
		h.CompressedSize64 = max(h.CompressedSize64, uint64(len(content)))
		must(io.WriteString(must(w.CreateRaw(&h)), content))
	}
	succeed(w.Close())
	return b.String()
}

func inUTF16(s string, order binary.ByteOrder) string {
	return string(must(binary.Append(nil, order, utf16.Encode([]rune(s)))))
}

func inUTF32(s string, order binary.ByteOrder) string {
	return string(must(binary.Append(nil, order, []rune(s))))
}

func numberedLines(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "03/04/26 10:11:12 (%d.0) (%d): Request to run on slot1@ep%d.example.org was ACCEPTED\n", i, i*7919%32768, i%50)
	}
	return b.String()
}

func noise(n int) string {
	b := make([]byte, n)
	must(rand.NewChaCha8([32]byte{}).Read(b))
	return string(b)
}

func nuls(n int) string { return strings.Repeat("\x00", n) }

const mailHeader = "From: Alice <alice@example.org>\nTo: list@example.org\nSubject: held jobs\n"

func multipart(kind, boundary string, parts ...string) string {
	s := "Content-Type: multipart/" + kind + ";\n\tboundary=\"" + boundary + "\"\n\nThis is a MIME message.\n"
	for _, p := range parts {
		s += "--" + boundary + "\n" + p + "\n"
	}
	return s + "--" + boundary + "--\n"
}

func attachment(name, content string) string {
	return "Content-Type: application/octet-stream\nContent-Disposition: attachment; filename=\"" + name +
		"\"\nContent-Transfer-Encoding: base64\n\n" + base64Lines(content)
}
