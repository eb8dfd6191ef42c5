package input_test

import (
	"errors"
	"html"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/condorwhy/condorwhy/parser/input"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomLog is sometimes longer than the walker's buffers.
func randomLog(random *rand.Rand) string {
	var b strings.Builder
	b.WriteString(logLine)
	for range pick(random, 0, 30, 20_000) {
		b.WriteString(pick(random, "\n", "\n", " ", "\t", "=20", "--", "Zoë", "“held”", "<192.0.2.1:9618?a&b>", "日本", "😀", logLine))
	}
	return b.String()
}

func savedAgain(random *rand.Rand, log string) string {
	log = strings.ReplaceAll(log, "\n", pick(random, "\n", "\r\n", "\r\r\n", "\r"))
	log = strings.ReplaceAll(log, "日", pick(random, "日", "\ufeff日", nuls(3)+"日"))
	mark := "\ufeff"
	return nuls(pick(random, 0, 0, 4, 70_000)) + pick(random,
		log, mark+log, strings.NewReplacer("ë", "\xeb", "“", "\x93").Replace(log),
		inUTF16(mark+log, little), inUTF16(mark+log, big))
}

func packed(random *rand.Rand, content string) string {
	return pick(random,
		gz, inXZ, inZstd,
		func(s string) string { return tarOf(file{"a", s}) },
		func(s string) string { return zipOf(file{"a", s}) },
		func(s string) string { return mailHeader + inQP + quotedPrintable(s) },
		func(s string) string { return mailHeader + multipart("mixed", "b", attachment("a", s)) },
	)(content)
}

func TestTextSurvivesAnyEncodingAndContainer(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 0))
		log := randomLog(random)
		in := savedAgain(random, log)
		if random.IntN(8) == 0 {
			in = mailHeader + inHTML + "<pre>" + html.EscapeString(log)
		}
		for range random.IntN(4) {
			in = packed(random, in)
		}
		got := walk(t, chunked(in, seed, pick(random, 3, 100, 100_000)))
		if len(got.texts) != 1 || got.texts[0].text != log || got.warnings != nil {
			t.Fatalf("seed %d: got %.200q with warnings %q, want %.200q", seed, got.texts, got.warnings, log)
		}
	}
}

// checkAnyInput holds for all bytes: the text is clean, and chunks change nothing.
func checkAnyInput(t *testing.T, in string, seed uint64) {
	run := func(r io.Reader, wrap func(io.Reader) io.Reader) (got result, err error) {
		w := got.walker()
		visit := w.Visit
		w.Visit = func(name string, text io.Reader) error { return visit(name, wrap(text)) }
		w.MaxBytes, w.MaxMembers = 4<<20, 50
		err = w.Reader("in", r)
		return got, err
	}
	whole, err := run(strings.NewReader(in), func(r io.Reader) io.Reader { return r })
	if errors.Is(err, input.ErrTooLarge) {
		return
	}
	succeed(err)
	for _, f := range whole.texts {
		if !utf8.ValidString(f.name+f.text) || strings.ContainsAny(f.text, "\r\x00\ufeff") {
			t.Fatalf("unclean text %.300q", f)
		}
	}
	if pieces, err := run(iotest.DataErrReader(chunked(in, seed, 9)), iotest.HalfReader); err != nil || !reflect.DeepEqual(whole, pieces) {
		t.Fatalf("seed %d:\nwhole     %.300q\nin chunks %.300q, %v", seed, whole, pieces, err)
	}
}

// Short input is buffered whole, so only long input tests the converters' state between chunks.
func TestChunksChangeNothing(t *testing.T) {
	pieces := []string{"=", "=3D", "=0D", " ", "\t", "\r", "\n", "\n", "\x00", ">", "-- ", "\xef\xbb", "\xbf", "\xc2", "\xa0", "\xff\xfe", "\xf0\x9f\x98", "\xd8",
		"<br>", "<p a='", "'>", "<pre>", "</pre>", "<!--", "-->", "<style>", "</style>", "&", "amp;", "&#13;", "word", "QUJD", strings.Repeat(" ", 90)}
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		var body strings.Builder
		for body.Len() < 150_000 {
			body.WriteString(pick(random, pieces...))
		}
		for _, start := range []string{"", "\xfe\xff", mailHeader + inQP + strings.Repeat("=\n", 9000), mailHeader + inBase64 + "QUJD\n", mailHeader + inHTML, mailHeader + inFlowed} {
			checkAnyInput(t, start+body.String(), seed)
		}
	}
}

func fuzz(f *testing.F, seeds []walkCase) {
	for _, c := range seeds {
		if len(c.in) < 5000 {
			f.Add(c.in)
		}
	}
	f.Fuzz(func(t *testing.T, in string) { checkAnyInput(t, in, uint64(len(in))) })
}

func FuzzArchive(f *testing.F) { fuzz(f, archiveCases) }

func FuzzMail(f *testing.F) { fuzz(f, mailCases) }

// FuzzText compares the walker with a plain statement of the rules. The input
// follows a long log, which settles the encoding and puts it across a buffer's end.
func FuzzText(f *testing.F) {
	for _, c := range slices.DeleteFunc(slices.Clone(textCases), func(c walkCase) bool { return len(c.in) > 5000 }) {
		f.Add(c.in)
	}
	log := numberedLines(1000)[:64<<10-3]
	f.Fuzz(func(t *testing.T, in string) {
		checkAnyInput(t, in, 0)
		got := walk(t, io.MultiReader(strings.NewReader(log), chunked(in, 0, 3)))
		if utf8.ValidString(in) {
			want := strings.NewReplacer("\x00", "", "\ufeff", "").Replace(in)
			got.check(t, []file{{"in", log + strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r: ", "␍: ", "\r' ", "␍' ", "\r': ", "␍': ", "\r", "\n").Replace(want)}}, nil)
		}
	})
}
