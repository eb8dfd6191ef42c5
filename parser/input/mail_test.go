package input_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/parser/input"
)

const (
	fromLine = "From alice@example.org Wed Mar  4 10:11:12 2026\n"
	inQP     = "Content-Transfer-Encoding: quoted-printable\n\n"
	inBase64 = "Content-Transfer-Encoding: base64\n\n"
	inHTML   = "Content-Type: text/html\n\n"
	inFlowed = "Content-Type: text/plain; format=flowed\n\n"
)

func bodyCase(name, in, want string) walkCase {
	return walkCase{name: name, in: mailHeader + in, texts: []file{{"in!body", want}}}
}

func unchanged(name, in string) walkCase { return textCase(name, in, in) }

var mailCases = []walkCase{
	unchanged("pasted mail", mailHeader+"\n"+logLine),
	unchanged("saved mail with nothing to decode", mailHeader+"MIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n\n"+logLine),
	unchanged("one message of a list's archive", fromLine+mailHeader+"\n"+logLine),
	unchanged("header above a log", mailHeader+logLine),
	unchanged("tool output", "ERROR: no schedd\nFrom: ap.example.org\n\nMemory=20\n"),
	unchanged("HTTP response", "Server: nginx\n"+inHTML+"<b>404</b>\n"),
	unchanged("log that quotes a mail", logLine+mailHeader+inQP+"a=3Db\n"),

	bodyCase("quoted-printable", inQP+"Memory=3D20 Zo=C3=AB lo=\nng=  \r\n, pad  \nkept=20\n= odd\n", "Memory=20 Zoë long, pad\nkept \n= odd\n"),
	bodyCase("base64", inBase64+base64Lines("Zoë\r\n"+logLine), "Zoë\n"+logLine),
	bodyCase("base64 with blanks", inBase64+"aGVs  \n\tZA==\n", "held"),
	bodyCase("colours in quoted-printable", inQP+"\x1b[1ma=3Db\n", "\x1b[1ma=b\n"),
	bodyCase("Latin-1", "Content-Type: text/plain; charset=ISO-8859-1\n"+inQP+"Zo=EB\n", "Zoë\n"),
	bodyCase("Latin-2", "Content-Type: text/plain; charset=\"iso-8859-2\"\n\n\xa3\xf3d\xbc\n", "Łódź\n"),
	bodyCase("KOI8-R", "Content-Type: text/plain; charset=KOI8-R\n\n\xcc\xcf\xc7\n", "лог\n"),
	bodyCase("UTF-16 body", "Content-Type: text/plain; charset=utf-16\n"+inBase64+base64Lines(inUTF16("\ufeffZoë\n", big)), "Zoë\n"),
	bodyCase("ASCII in another charset", "Content-Type: text/plain; charset=gb2312\n"+inQP+logLine, logLine),
	bodyCase("flowed", inFlowed+"Job was \nheld.\n>> Error \n>> from \n> slot1\n From here \n-- \nAlice \n", "Job was held.\n>> Error from \n> slot1\nFrom here \n-- \nAlice \n"),
	bodyCase("flowed with DelSp", "Content-Type: text/plain; format=Flowed; DelSp=yes\n\n/var/lo \ng is  \nfull\n", "/var/log is full\n"),
	bodyCase("flowed long line", inFlowed+strings.Repeat("> x ", 3000)+"\nb\n", strings.Repeat("> x ", 3000)+"\nb\n"),
	bodyCase("flowed line past the buffer", inFlowed+strings.Repeat(" x", 100_000)+"\nb \nc\n", strings.Repeat(" x", 100_000)[1:]+"\nb c\n"),
	bodyCase("flowed, then padded", "Content-Type: text/plain; format=flowed \n \na \nb \n", "a\nb\n"),
	bodyCase("HTML", inHTML+`<!DOCTYPE html><head><title>t</title><STYLE>p>a{}</STYLE></head><!-- <p>no --><p title="a>b">Job
  was <b>held</b>:<br>&lt;192.0.2.1:9618?a=1&amp;b&gt; <192.0.2.2?x></p><div>&nbsp;&nbsp;Code&#32;13<o:p></o:p></div><div><br></div>
<table><tr><td>a</td><td>b</td></tr></table>`, "Job was held:\n<192.0.2.1:9618?a=1&b> <192.0.2.2?x>\n  Code 13\n\na b\n"),
	bodyCase("HTML entities", inHTML+"Zo&euml;&rsquo;s&#xA0;&#147;&yuml;&#X1F600;&#99999999; &bogus; &#;", "Zoë’s “ÿ😀\ufffd &bogus; &#;"),
	bodyCase("HTML that keeps white space", inHTML+"<pre>a\n\tb</pre><div style='white-space: pre-wrap'><div>c</div>d\n e</div>f\ng", "a\n\tb\nc\nd\n e\nf g"),
	bodyCase("one alternative", multipart("alternative", "b", "\nplain\n", inHTML+"rich"), "plain\n"),
	bodyCase("blank first alternative", multipart("alternative", "b", "\n \n", inHTML+"rich"), "rich"),
	bodyCase("signed", multipart("signed", "b", "\ntext\n", "Content-Type: application/pgp-signature; name=s.asc\n\nxyz"), "text\n"),
	bodyCase("line that begins like the boundary", multipart("mixed", "b", "\n--bb\nx"), "--bb\nx"),
	{name: "unknown charset", in: mailHeader + "Content-Type: text/plain; charset=gb2312\n" + inQP + "=B4 held\n",
		texts: []file{{"in!body", "´ held\n"}}},
	bodyCase("boundary in pieces", "Content-Type: multipart/mixed; boundary*0=a; boundary*1=b\n\n--ab\n"+inBase64+base64Lines(logLine)+"--ab--\n", logLine),
	bodyCase("boundary with two spaces", multipart("mixed", "a  b", inBase64+base64Lines(logLine)), logLine),
	bodyCase("odd field names", "X-A/B: x\n"+inBase64+base64Lines(logLine), logLine),
	{name: "first field begins with a digit", in: "1-Tag: x\n" + mailHeader + inBase64 + base64Lines(logLine), texts: []file{{"in!body", logLine}}},
	{name: "Thunderbird's mailbox", in: strings.Repeat("From \r\n"+mailHeader+inBase64+base64Lines(logLine)+"\n", 2),
		texts: []file{{"in!message-1!body", logLine}, {"in!message-2!body", logLine}}},
	{name: "header above decoded base64", in: mailHeader + inBase64 + "(4.0) held\n", warnings: []file{{"in!body", "not all base64"}}},
	{name: "header above displayed parts", in: mailHeader + "Content-Type: multipart/mixed; boundary=b\n\n" + logLine, warnings: []file{{"in", "declares parts"}}},
	{name: "part without a header", in: mailHeader + multipart("mixed", "b", logLine), warnings: []file{{"in", "malformed MIME header"}}},
	{name: "no boundary", in: mailHeader + "Content-Type: multipart/mixed\n\nx", warnings: []file{{"in", "no boundary"}}},
	{name: "uuencoded", in: mailHeader + "Content-Transfer-Encoding: x-uuencode\n\nx", warnings: []file{{"in", "x-uuencode"}}},
	{name: "header that a wrap broke", in: mailHeader + "again\n" + inBase64 + "aGVsZA==",
		texts: []file{{"in", mailHeader + "again\n" + inBase64 + "aGVsZA=="}}, warnings: []file{{"in", "header is damaged"}}},
	{name: "attachments", in: mailHeader + multipart("mixed", "outer",
		multipart("alternative", "inner", "\nsee logs\n", multipart("mixed", "apple", inHTML+"see", attachment("a.log", "a\n"), inHTML+"logs")),
		attachment("a.log", ""), attachment("logs.tgz", gz(tarOf(file{"ShadowLog", logLine}))), attachment("shot.png", "\x89PNG\r\n\x1a\n"), "\nfooter\n"),
		texts:    []file{{"in!body", "see logs\n"}, {"in!a.log", "a\n"}, {"in!a.log-2", ""}, {"in!logs.tgz!ShadowLog", logLine}, {"in!body-2", "footer\n"}},
		warnings: []file{{"in!shot.png", "PNG"}}},
	{name: "unencoded binary attachment", in: mailHeader + multipart("mixed", "b", "Content-Type: application/zip; name=a.zip\n\n"+zipOf(file{"log", logLine})),
		warnings: []file{{"in!a.zip", "damaged"}}},
	{name: "encoded names", in: mailHeader + multipart("mixed", "b",
		attachment("=?UTF-8?B?Wm/Dqw==?= =?iso-8859-1?q?_=E9.log?=", "1"),
		"Content-Disposition: attachment;\n filename*0*=utf-8''%C3%AB; filename*1=\"a;\\\"b\"\n\n3"),
		texts: []file{{"in!Zoë é.log", "1"}, {"in!ëa;\"b", "3"}}},
	{name: "forwarded", in: mailHeader + multipart("mixed", "b", "Content-Type: message/rfc822\n\n"+mailHeader+inQP+"a=3Db"),
		texts: []file{{"in!message!body", "a=b"}}},
	{name: "log joined on", in: mailHeader + multipart("mixed", "b", "\nhi") + logLine,
		texts: []file{{"in!body", "hi"}, {"in!epilogue", logLine}}},
	{name: "cut short", in: mailHeader + strings.Split(multipart("mixed", "a", multipart("mixed", "b", "\nhi\nCUT")), "CUT")[0],
		texts: []file{{"in!body", "hi"}}, warnings: []file{{"in!body", "cut short"}}},
	{name: "damaged base64", in: mailHeader + inBase64 + "aGVs\n[...]\nZA==\n",
		texts: []file{{"in!body", "hel"}}, warnings: []file{{"in!body", "base64"}}},
	{name: "mailbox", in: fromLine + mailHeader + "\nFrom here on it fails\n\n" + fromLine + mailHeader + inQP + "a=3Db\n",
		texts: []file{{"in!message-1!body", "From here on it fails\n\n"}, {"in!message-2!body", "a=b\n"}}},
	{name: "mailbox of one", in: fromLine + mailHeader + inQP + "a=3Db\n", texts: []file{{"in!body", "a=b\n"}}},
}

func TestMail(t *testing.T) { runCases(t, mailCases) }

func TestMailIsDecodedAsItDeclares(t *testing.T) {
	got := walk(t, strings.NewReader(mailHeader+multipart("mixed", "b", inQP+"RequestMemory=2048", "Content-Type: text/plain; charset=gb2312\n"+inQP+"=B4")))
	got.check(t, []file{{"in!body", "RequestMemory 48"}, {"in!body-2", "´"}}, nil)
	got.checkNotices(t, file{"in", "decoded as quoted-printable"}, file{"in!body-2", `"gb2312"`})
	walk(t, strings.NewReader(mailHeader+inBase64+base64Lines(logLine))).checkNotices(t)
}

func TestADecodedMailTellsWhomItsHeaderNames(t *testing.T) {
	var got string
	w := input.Walker{
		Visit:          func(string, io.Reader) error { return nil },
		Correspondents: func(lines string) { got += lines },
	}
	err := w.Reader("in", strings.NewReader("From: =?iso-8859-2?q?Pawe=B3?= <p@example.org>\nCc: Bo\n <bo@example.org>\n"+inBase64+base64Lines(logLine)))
	if err != nil || !strings.Contains(got, "From: Paweł <p@example.org>\n") || !strings.Contains(got, "Cc: Bo <bo@example.org>\n") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMailSavedAgain(t *testing.T) {
	mail := mailHeader + multipart("mixed", "b", inQP+"Zo=C3=AB's jo=\nb=0A=\n", attachment("log.gz", gz(logLine)))
	var cases []walkCase
	for name, in := range map[string]string{
		"CRLF":            strings.ReplaceAll(mail, "\n", "\r\n"),
		"CR CR LF":        strings.ReplaceAll(mail, "\n", "\r\r\n"),
		"CR":              strings.ReplaceAll(mail, "\n", "\r"),
		"trailing spaces": strings.ReplaceAll(mail, "\n", "  \n"),
		"BOM":             "\ufeff" + mail,
		"UTF-16":          inUTF16("\ufeff"+mail, little),
		"blank lines":     "\n\n" + mail,
		"gzip":            gz(mail),
	} {
		cases = append(cases, walkCase{name: name, in: in, texts: []file{{"in!body", "Zoë's job\n"}, {"in!log.gz", logLine}}})
	}
	runCases(t, cases)
}

func TestDeeplyNestedMailIsSkipped(t *testing.T) {
	var parts strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&parts, "Content-Type: multipart/mixed; boundary=%d\n\n--%d\n", i, i)
	}
	walk(t, strings.NewReader(mailHeader+parts.String())).check(t, nil, []file{{"in", "32 levels"}, {"in", "cut short"}})
	forwards := strings.Repeat(mailHeader+"Content-Type: message/rfc822\n\n", 10_000)
	walk(t, strings.NewReader(forwards)).check(t, nil, []file{{"in" + strings.Repeat("!message", 33), "32 levels"}})
}
