package input

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/quotedprintable"
	"strings"

	"github.com/emersion/go-message/textproto"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

const quotedPrintable = "quoted-printable"

// charsets are few, to keep the page small. Mail programs mislabel UTF-8 and
// Latin-1 so often that they are read like any log, as is UTF-16 with its mark.
var charsets = map[string]encoding.Encoding{
	"iso-8859-2": charmap.ISO8859_2, "iso-8859-15": charmap.ISO8859_15, "koi8-r": charmap.KOI8R,
	"windows-1250": charmap.Windows1250, "windows-1251": charmap.Windows1251,
	"": nil, "us-ascii": nil, "utf-8": nil, "iso-8859-1": nil, "windows-1252": nil, "utf-16": nil,
}

func fromCharset(name string, r io.Reader) (io.Reader, error) {
	return cmp.Or(charsets[name], encoding.Nop).NewDecoder().Reader(r), nil
}

// decodeWords reads the encoded words (RFC 2047) of a header's field.
func decodeWords(field string) string {
	text, _ := (&mime.WordDecoder{CharsetReader: fromCharset}).DecodeHeader(field) // fromCharset never fails
	return text
}

// A part is what a header says about the body under it.
type part struct {
	mediaType, transfer, charset   string
	boundary, fileName             string
	attachment, flowed, deleteSoft bool
	problem                        error // why it cannot be decoded
}

func describe(h textproto.Header) part {
	mediaType, params, err := mime.ParseMediaType(cmp.Or(h.Get("Content-Type"), "text/plain"))
	disposition, dispositionParams, _ := mime.ParseMediaType(h.Get("Content-Disposition")) // at worst a name is lost
	fileName := decodeWords(cmp.Or(dispositionParams["filename"], params["name"]))
	p := part{
		mediaType: mediaType, transfer: strings.ToLower(h.Get("Content-Transfer-Encoding")),
		fileName: fileName, attachment: disposition == "attachment" || fileName != "",
		flowed: strings.EqualFold(params["format"], "flowed"), deleteSoft: strings.EqualFold(params["delsp"], "yes"),
	}
	if strings.HasPrefix(mediaType, "text/") {
		p.charset = strings.ToLower(params["charset"])
	}
	if strings.HasPrefix(strings.ToLower(h.Get("Content-Type")), "multipart/") {
		if p.boundary = params["boundary"]; p.boundary == "" {
			p.problem = fmt.Errorf("its Content-Type cannot be read (%w)", cmp.Or(err, errors.New("no boundary")))
		}
	}
	switch p.transfer {
	case "", "7bit", "8bit", "binary", "base64", quotedPrintable:
	default:
		p.problem = fmt.Errorf("its transfer encoding %q is not supported", p.transfer)
	}
	return p
}

func (p part) isBody() bool { return !p.attachment && strings.HasPrefix(p.mediaType, "text/") }
func (p part) isMessage() bool {
	return p.mediaType == "message/rfc822" || p.mediaType == "message/global"
}

func (p part) needsDecoding() bool {
	return p.transfer == quotedPrintable || p.transfer == "base64" || p.boundary != "" || p.problem != nil ||
		p.mediaType == "text/html" || p.isMessage() || p.flowed || charsets[p.charset] != nil
}

func (p part) decode(body *bufio.Reader, maxHeld int64) io.Reader {
	var r io.Reader = body
	switch p.transfer {
	case quotedPrintable:
		r = quotedprintable.NewReader(bufio.NewReaderSize(replacing(body, "\x1b", "=1B"), headSize)) // a terminal's colours would stop it
	case "base64":
		r = base64.NewDecoder(base64.StdEncoding, replacing(body, " ", "", "\t", ""))
	}
	r, _ = fromCharset(p.charset, r) // it never fails
	switch {
	case p.mediaType == "text/html":
		return htmlText(r, maxHeld)
	case p.flowed:
		return unflow(bufio.NewReaderSize(r, headSize), p.deleteSoft)
	}
	return r
}

func replacing(r *bufio.Reader, oldNew ...string) io.Reader {
	replacer := strings.NewReplacer(oldNew...)
	return generate(func() ([]byte, error) {
		block, err := nextBlock(r)
		return []byte(replacer.Replace(string(block))), err
	})
}

// unflow joins the lines that format=flowed (RFC 3676) broke after a space.
func unflow(r *bufio.Reader, deleteSoft bool) io.Reader {
	open := -1 // the depth of quoting of a line that goes on
	midLine := false
	return generate(func() (out []byte, err error) {
		line, err := r.ReadSlice('\n')
		isRest := midLine
		if midLine = errors.Is(err, bufio.ErrBufferFull); midLine {
			err = nil
		}
		if isRest { // of a line far too long to have been broken
			return line, err
		}
		text := bytes.TrimLeft(line, ">")
		depth := len(line) - len(text)
		text = bytes.TrimPrefix(text, []byte(" ")) // stuffed, or the gap after the quote marks
		words := bytes.TrimRight(text, "\r\n")
		signature := string(words) == "-- "
		if open >= 0 && (depth != open || signature || len(line) == 0) {
			out, open = append(out, '\n'), -1
		}
		if open < 0 && depth > 0 {
			out = append(out, line[:len(line)-len(text)]...)
		}
		if open = -1; !signature && len(words) < len(text) && bytes.HasSuffix(words, []byte(" ")) {
			if open, text = depth, words; deleteSoft {
				text = words[:len(words)-1]
			}
		}
		return append(out, text...), err
	})
}
