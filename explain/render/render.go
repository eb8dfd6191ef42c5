// Package render writes a report for its readers: as text for a terminal, as a
// reply for a mailing list or a ticket, or as JSON. It also redacts reports
// and logs.
//
// Text from a log is never trusted. No output holds a control character, or a
// character that reorders or hides the text around it.
package render

import (
	"io"
	"strings"

	"github.com/condorwhy/condorwhy/internal/visible"
)

// Options adjust the output to where it is shown.
type Options struct {
	Colour bool // Text only: use ANSI colours
	Width  int  // columns at which prose is wrapped; 0 means 80 for Text and 72 for Mail
}

// page collects the lines of one output.
type page struct {
	lines []string
	width int
}

func (p *page) add(line string) { p.lines = append(p.lines, strings.TrimRight(line, " ")) }

// gap ends a paragraph.
func (p *page) gap() {
	if n := len(p.lines); n > 0 && p.lines[n-1] != "" {
		p.add("")
	}
}

// fill adds wrapped text, with lead before its first line and as many spaces before the others.
func (p *page) fill(lead, text string) {
	for _, line := range visible.Wrap(text, p.width-len(lead)) {
		p.add(lead + line)
		lead = strings.Repeat(" ", len(lead))
	}
}

// verbatim adds text unwrapped, with lead before each of its lines.
func (p *page) verbatim(lead, text string) {
	for line := range strings.SplitSeq(visible.Text(strings.TrimRight(text, "\n")), "\n") {
		p.add(lead + line)
	}
}

func (p *page) length() int { return len(p.lines) }

func (p *page) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, strings.TrimRight(strings.Join(p.lines, "\n"), "\n")+"\n")
	return err
}
