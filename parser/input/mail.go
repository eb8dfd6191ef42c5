package input

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/emersion/go-message/textproto"
)

// mailHeader reads the fields with which text begins. It tells mail from an HTTP
// response or a tool's "Name: value" output.
func mailHeader(text []byte) (h textproto.Header, isMail bool, err error) {
	h, err = textproto.ReadHeader(bufio.NewReader(bytes.NewReader(text)))
	return h, slices.ContainsFunc([]string{"From", "To", "Subject", "Received", "Message-Id", "Mime-Version"}, h.Has), err
}

// beginsMessage recognises the "From " line of a mailbox by the header under it.
func beginsMessage(text []byte) bool {
	if !hasPrefix(text, "From ") {
		return false
	}
	_, header, _ := bytes.Cut(text, []byte("\n"))
	_, isMail, _ := mailHeader(header)
	return isMail
}

// mailReader returns the method that reads s as mail, or nil if s is to stay
// plain text. That includes a single mail with nothing to decode, whose line
// numbers are then those of the file.
func (w *Walker) mailReader(s *stream) func(*stream) error {
	head := bytes.TrimLeft(withLF(s.head()), " \n")
	mailbox := beginsMessage(head)
	several := mailbox && len(s.head()) == headSize
	if mailbox {
		_, head, _ = bytes.Cut(head, []byte("\n"))
		for i := range head {
			several = several || head[i] == '\n' && beginsMessage(head[i+1:])
		}
	}
	if _, isMail, _ := mailHeader(head); !isMail {
		return nil
	}
	padding := paddingOf(head)
	head = unpad(head, padding)
	header, _, err := mailHeader(head)
	if fields, _, _ := bytes.Cut(bytes.ToLower(head), []byte("\n\n")); err != nil && !several {
		if slices.ContainsFunc([]string{"boundary=", "encoding: base64", "encoding: quoted-printable"}, func(claim string) bool { return bytes.Contains(fields, []byte(claim)) }) {
			_ = w.warn(s.name, fmt.Errorf("not decoded as mail, because its header is damaged (%.200w)", err)) // visit meets any refusal
		}
		return nil
	}
	if !several && !describe(header).needsDecoding() {
		return nil
	}
	return func(s *stream) error {
		source := s.Reader
		s.apply(generate(func() ([]byte, error) {
			block, err := nextBlock(source)
			return unpad(withLF(block), padding), err
		}))
		s.skip(" \n")
		m := &mail{Walker: w, file: s.name, uses: map[string]int{}}
		if mailbox {
			return m.mailbox(s, several)
		}
		return m.message(s)
	}
}

// paddingOf finds the blanks that a terminal or an editor has put at the end of
// each line, by the line that ends the header.
func paddingOf(head []byte) []byte {
	for line := range bytes.Lines(head) {
		if len(bytes.TrimSpace(line)) == 0 {
			return bytes.Clone(line)
		}
	}
	return nil
}

func unpad(text, padding []byte) []byte {
	if len(padding) <= 1 {
		return text
	}
	return bytes.ReplaceAll(text, padding, []byte("\n"))
}

// linesUntil reads a line at a time, so that a library takes no more of s than it uses.
func (s *stream) linesUntil(stop func() bool) io.Reader {
	midLine := false
	return generate(func() ([]byte, error) {
		if !midLine && stop() {
			return nil, io.EOF
		}
		line, err := s.ReadSlice('\n')
		if midLine = errors.Is(err, bufio.ErrBufferFull); midLine {
			err = nil
		}
		return line, err
	})
}

func never() bool { return false }

// A mail walks the messages of one file.
type mail struct {
	*Walker
	file   string
	uses   map[string]int // how many parts have wanted each name
	bodies int            // how many texts other than attachments were visited
	told   bool           // that quoted-printable was decoded
}

func (m *mail) mailbox(s *stream, several bool) error {
	for number := 1; len(s.head()) > 0; number++ {
		_, _ = s.ReadSlice('\n') // the "From " line; s keeps any error
		name, content := s.name, s.linesUntil(func() bool {
			start, _ := s.Peek(len("From "))
			return string(start) == "From " && beginsMessage(s.head())
		})
		if several {
			name += "!message-" + strconv.Itoa(number)
		}
		if err := m.open(s.inner(name, content), m.message); err != nil {
			return err
		}
		_, _ = io.Copy(io.Discard, content) // what Visit left
	}
	return nil
}

func (m *mail) message(s *stream) error {
	header, err := textproto.ReadHeader(bufio.NewReader(io.LimitReader(s.linesUntil(never), 16*headSize)))
	if err != nil {
		return m.warn(s.name, damaged(err))
	}
	if m.Correspondents != nil {
		m.Correspondents(correspondentsOf(header))
	}
	return m.part(s, describe(header), false)
}

func correspondentsOf(header textproto.Header) (lines string) {
	for _, field := range []string{"From", "Sender", "Reply-To", "To", "Cc"} {
		lines += field + ": " + decodeWords(header.Get(field)) + "\n"
	}
	return lines
}

// part reads what is under a header. With attachmentsOnly, the text is known to
// repeat that of an earlier alternative.
func (m *mail) part(s *stream, p part, attachmentsOnly bool) error {
	switch {
	case m.addMembers(s.name, 1) != nil:
		return m.refusal
	case p.problem != nil:
		return m.warn(s.name, fmt.Errorf("a part of this mail was skipped: %.200w", p.problem))
	case p.boundary != "":
		return m.multipart(s, p, attachmentsOnly)
	case attachmentsOnly && p.isBody(), strings.HasSuffix(p.mediaType, "-signature"), p.isBody() && s.isEmpty():
		return nil
	}
	name, read := "attachment", m.dispatch
	if p.isMessage() {
		name, read = "message", m.message
	} else if p.isBody() {
		name = "body"
		m.bodies++
	}
	name = m.partName(s, cmp.Or(p.fileName, name))
	// Nothing else tells "=20" in a log from a space that was encoded.
	if p.transfer == quotedPrintable && !m.told {
		m.told = true
		_ = m.warn(m.file, notice("decoded as quoted-printable, as its header declares"+dropHeader))
	}
	return m.open(s.inner(name, p.decode(s.Reader, m.maxHeld())), func(s *stream) error {
		if _, known := charsets[p.charset]; !known && bytes.ContainsFunc(s.head(), func(r rune) bool { return r > '~' || r == '\x1b' }) {
			_ = m.warn(name, notice(fmt.Sprintf("the charset %.40q is not supported: characters outside ASCII may be wrong", p.charset)))
		}
		return read(s)
	})
}

func (m *mail) multipart(s *stream, p part, attachmentsOnly bool) error {
	parts, bodiesBefore := textproto.NewMultipartReader(s.linesUntil(never), p.boundary), m.bodies
	for count := 0; ; count++ {
		next, err := parts.NextPart()
		switch {
		case err == io.EOF && s.isEmpty(): //nolint:errorlint // only a bare io.EOF follows the last part
			return nil
		case err == io.EOF: //nolint:errorlint // a list's footer follows, or a log that cat joined on
			return m.open(s.inner(m.partName(s, "epilogue"), s), m.dispatch)
		case err != nil && count == 0 && s.isEmpty():
			return m.warn(s.name, errors.New("skipped: its header declares parts, and it has none"+dropHeader))
		case err != nil:
			return m.warn(s.name, damaged(cmp.Or(s.failure, err)))
		}
		repeats := attachmentsOnly || p.mediaType == "multipart/alternative" && m.bodies > bodiesBefore
		var failure error
		err = m.open(s.inner(s.name, next), func(s *stream) error {
			err := m.part(s, describe(next.Header), repeats)
			_, failure = io.Copy(io.Discard, s) // so that a cut is told once, whichever part it is in
			return err
		})
		if err != nil || failure != nil {
			return err
		}
	}
}

func (s *stream) isEmpty() bool {
	return len(s.head()) < headSize && len(bytes.TrimSpace(s.head())) == 0
}

// partName numbers the parts that would otherwise share a name.
func (m *mail) partName(message *stream, name string) string {
	name = memberName(message.name, name)
	if m.uses[name]++; m.uses[name] > 1 {
		name += "-" + strconv.Itoa(m.uses[name])
	}
	return name
}
