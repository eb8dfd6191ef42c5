package input_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
)

var little, big = binary.LittleEndian, binary.BigEndian

func textCase(name, in, want string) walkCase {
	return walkCase{name: name, in: in, texts: []file{{"in", want}}}
}

var textCases = []walkCase{
	textCase("empty", "", ""),
	textCase("plain", logLine, logLine),
	textCase("no last line end", "Code 13 Subcode 2", "Code 13 Subcode 2"),
	textCase("UTF-8", "Zoë 日本 😀 \ufffd", "Zoë 日本 😀 \ufffd"),
	textCase("marks joined by cat", "\ufeffa\n\ufeffb\n", "a\nb\n"),
	textCase("Windows-1252 among UTF-8", "Zo\xeb \x93hi\x94 \x80 Zoë \x81 \xc3", "Zoë “hi” € Zoë \ufffd Ã"),
	textCase("line ends", "a\r\nb\r\r\nc\rd\n\re\r\rf\r", "a\nb\nc\nd\n\ne\n\nf\n"),
	textCase("blank CRLF lines", "\r\n\r\n\r\r\n", "\n\n\n"),
	textCase("CR that ends a name", "file /a\r: (errno 2)\n", "file /a␍: (errno 2)\n"),
	textCase("three CRs and an LF", "a\r\r\r\nb", "a\n\nb"),
	textCase("many CRs", "a\r\r\r\r\rb", "a\n\n\n\n\nb"),
	textCase("colour codes", strings.Repeat("\x1b[1mx\x1b[0m", 9), strings.Repeat("\x1b[1mx\x1b[0m", 9)),
	textCase("NULs after a crash", logLine+nuls(9001)+logLine, logLine+logLine),
	textCase("hole at the start", nuls(200_003)+logLine, logLine),
	textCase("only NULs", nuls(1024), ""),
	textCase("UTF-16LE", inUTF16("\ufeffZoë 😀\r\n", little), "Zoë 😀\n"),
	textCase("UTF-16BE", inUTF16("\ufeffZoë 😀\r\n", big), "Zoë 😀\n"),
	textCase("UTF-16LE unmarked", inUTF16("Zoë ok\r\n", little), "Zoë ok\n"),
	textCase("UTF-16BE unmarked", inUTF16("Zoë ok\r\n", big), "Zoë ok\n"),
	textCase("UTF-16BE after a hole", nuls(1002)+inUTF16("Zoë ok\n", big), "Zoë ok\n"),
	textCase("UTF-16 with a hole after its mark", inUTF16("\ufeff"+nuls(5)+logLine, little), logLine),
	textCase("UTF-16 cut short", inUTF16("\ufeffab", little)[:5], "a\ufffd"),
	textCase("lone surrogate", "\xff\xfe\x3d\xd8a\x00", "\ufffda"),
	textCase("UTF-16 appended to ASCII", logLine+inUTF16("\ufeffheld\r\n", little), logLine+"held\n"),
	textCase("UTF-32LE", inUTF32("\ufeffZoë 日本\r\n", little), "Zoë 日本\n"),
	textCase("UTF-32BE", inUTF32("\ufeffZoë 日本\r\n", big), "Zoë 日本\n"),
	textCase("begins like bzip2", "BZh9 is no archive\n", "BZh9 is no archive\n"),
}

func TestEncodings(t *testing.T) { runCases(t, textCases) }

func TestBinaryDataWithinTextIsTold(t *testing.T) {
	for _, before := range []string{logLine, numberedLines(2000)} {
		for name, junk := range map[string]string{"small gzip": gz("x"), "gzip": gz(numberedLines(3000)), "xz": inXZ(logLine), "noise": noise(400)} {
			got := walk(t, strings.NewReader(before+junk+"\n"+logLine))
			want := fmt.Sprintf("binary data in lines %d to", strings.Count(before, "\n")+1)
			if len(got.texts) != 1 || !strings.HasPrefix(got.texts[0].text, before) || !strings.HasSuffix(got.texts[0].text, "\n"+logLine) {
				t.Fatalf("%s: the text around it is lost: %.200q", name, got.texts)
			}
			got.check(t, got.texts, []file{{"in", want}})
		}
	}
}

func TestBinaryFilesAreNamed(t *testing.T) {
	var cases []walkCase
	for what, in := range map[string]string{
		"PDF":         "%PDF-1.7\n1 0 obj\n",
		"PNG":         "\x89PNG\r\n\x1a\n",
		"JPEG":        "\xff\xd8\xff\xe0",
		"core dump":   "\x7fELF\x02\x01",
		"journalctl":  "LPKSHHRH",
		"Office":      zipOf(file{"[Content_Types].xml", "<Types/>"}, file{"word/document.xml", "<w/>"}),
		"binary file": noise(3000),
		"not text":    nuls(70_000) + noise(3000),
	} {
		cases = append(cases, walkCase{name: what, in: in, warnings: []file{{"in", what}}})
	}
	runCases(t, cases)
}
