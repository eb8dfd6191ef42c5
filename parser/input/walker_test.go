package input_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/condorwhy/condorwhy/parser/input"
)

func TestLimits(t *testing.T) {
	const limit = 1 << 20
	text := func(n int) string { return strings.Repeat("x", n) }
	four := slices.Repeat([]file{{"log", "x"}}, 4)
	for _, c := range []struct {
		name, in string
		refusal  string // empty if the input fits
		visits   int
	}{
		{"text at the limit", text(limit), "", 1},
		{"text past it", text(limit + 1), "1 MiB", 0},
		{"large binary file", noise(2 * limit), "", 0},
		{"gzip at the limit", gz(text(limit)), "", 1},
		{"gzip past it", gz(text(limit + 1)), "1 MiB", 1},
		{"gzip of NULs", gz(nuls(2 * limit)), "1 MiB", 0},
		{"tar.gz counts once", gz(tarOf(file{"a", text(limit - 5000)})), "", 1},
		{"declared in a tar", gz(tarOf(file{"a", text(limit + 1)})), "1 MiB", 0},
		{"skipped in a tar", gz(tarOf(slices.Repeat([]file{{"core", "\x7fELF" + nuls(limit/2)}}, 3)...)), "1 MiB", 0},
		{"declared in a zip", zipOf(file{"a", text(limit / 2)}, file{"b", text(limit/2 + 1)}), "1 MiB", 0},
		{"declared sizes that overflow", rawZip("x", slices.Repeat([]zip.FileHeader{{UncompressedSize64: 1 << 63}}, 2)...), "1 MiB", 0},
		{"members at the limit", zipOf(four[:3]...), "", 3},
		{"zip members", zipOf(four...), "3 archive members", 0},
		{"zip64 members", rawZip("", make([]zip.FileHeader, 70_000)...), "3 archive members", 0},
		{"tar members", tarOf(four...), "3 archive members", 3},
		{"messages", strings.Repeat(fromLine+mailHeader+"\nx\n", 4), "3 archive members", 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got result
			w := got.walker()
			w.MaxBytes, w.MaxMembers = limit, 3
			err := w.Reader("in", strings.NewReader(c.in))
			if c.refusal == "" && err != nil || c.refusal != "" && (!errors.Is(err, input.ErrTooLarge) || !strings.Contains(err.Error(), c.refusal)) {
				t.Errorf("got error %v, want refusal %q", err, c.refusal)
			}
			if len(got.texts) != c.visits {
				t.Errorf("got %d visits, want %d", len(got.texts), c.visits)
			}
		})
	}
}

func TestDefaultLimits(t *testing.T) {
	for refusal, in := range map[string]string{
		"more than 2 GiB": rawZip("x", zip.FileHeader{UncompressedSize64: 2<<30 + 1}),
		"more than 10000": rawZip("", make([]zip.FileHeader, 10_001)...),
	} {
		if err := new(result).walker().Reader("in", strings.NewReader(in)); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("got %v, want %q", err, refusal)
		}
	}
}

func TestLimitSpansCallsEvenIfVisitIgnoresIt(t *testing.T) {
	w := input.Walker{MaxBytes: 1500, Visit: func(_ string, text io.Reader) error {
		_, _ = io.Copy(io.Discard, text)
		return nil
	}}
	text := strings.Repeat("x", 1000)
	succeed(w.Reader("a", strings.NewReader(text)))
	if err := w.Reader("b", strings.NewReader(gz(text))); !errors.Is(err, input.ErrTooLarge) {
		t.Fatalf("got %v, want a refusal", err)
	}
}

func TestVisitMayStopReadingOrStopTheWalk(t *testing.T) {
	log := numberedLines(3000)
	for _, in := range []string{
		zipOf(file{"a", log}, file{"b", log}),
		gz(tarOf(file{"a", log}, file{"b", log})),
		mailHeader + multipart("mixed", "b", "\n"+log, attachment("b", log)),
	} {
		for result, want := range map[error]int{nil: 2, io.ErrUnexpectedEOF: 1} {
			visits := 0
			w := input.Walker{
				Visit: func(string, io.Reader) error { visits++; return result },
				Warn:  func(name string, problem error) { t.Error(name, problem) },
			}
			if err := w.Reader("in", strings.NewReader(in)); !errors.Is(err, result) || visits != want {
				t.Errorf("got %v after %d visits, want %v after %d", err, visits, result, want)
			}
		}
	}
}

func TestReadErrorIsAWarning(t *testing.T) {
	broken := iotest.ErrReader(errors.New("stale file handle"))
	walk(t, io.MultiReader(strings.NewReader(logLine), broken)).check(t, []file{{"in", logLine}}, []file{{"in", "stale file handle"}})
	walk(t, broken).check(t, nil, []file{{"in", "stale file handle"}})
}

func ExampleWalker() {
	w := input.Walker{Visit: func(name string, text io.Reader) error {
		content, err := io.ReadAll(text)
		fmt.Printf("%s: %q\n", name, content)
		return err
	}}
	mail := "Subject: held\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\nHoldReasonCode =3D 13\r\n"
	if err := w.Reader("held.eml", strings.NewReader(mail)); err != nil {
		fmt.Println(err)
	}
	// Output: held.eml!body: "HoldReasonCode = 13\n"
}

func BenchmarkWalk(b *testing.B) {
	log := numberedLines(100_000)
	for _, c := range []file{
		{"ASCII", log},
		{"UTF-8", strings.ReplaceAll(log, "slot1", "Zoë1")},
		{"CRLF", strings.ReplaceAll(log, "\n", "\r\n")},
		{"UTF-16", inUTF16(log, little)},
		{"tar.gz", gz(tarOf(file{"log", log}))},
		{"small-members", tarOf(slices.Repeat([]file{{"log", log[:len(log)/10_000]}}, 10_000)...)},
		{"base64", mailHeader + inBase64 + base64Lines(log)},
		{"quoted-printable", mailHeader + inQP + quotedPrintable(log)},
		{"HTML", mailHeader + inHTML + strings.ReplaceAll(log, "\n", "<br>")},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(log)))
			b.ReportAllocs()
			for b.Loop() {
				w := input.Walker{Visit: func(_ string, text io.Reader) error {
					_, err := io.Copy(io.Discard, text)
					return err
				}}
				succeed(w.Reader("in", strings.NewReader(c.text)))
			}
		})
	}
}
