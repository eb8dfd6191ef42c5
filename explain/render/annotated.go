package render

import (
	"cmp"
	"fmt"
	"io"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/internal/visible"
)

// Annotator writes records for a terminal, each with its meaning and its codes.
type Annotator struct {
	w       io.Writer
	options Options
	file    *string // of the last record
}

// NewAnnotator begins a listing.
func NewAnnotator(w io.Writer, o Options) *Annotator { return &Annotator{w: w, options: o} }

// Record writes one record, under its file's name if it is the first of that file.
func (a *Annotator) Record(record explain.Record) error {
	const indent = "         "
	t := terminal{page: page{width: max(cmp.Or(a.options.Width, 80), 40)}, colour: a.options.Colour}
	if a.file == nil || *a.file != record.File {
		if a.file != nil {
			t.add("")
		}
		t.add(t.paint(bold, "== "+visible.Line(record.File)))
	}
	a.file = &record.File
	first := len(t.lines)
	t.verbatim("       | ", record.Text)
	t.lines[first] = fmt.Sprintf("%6d", record.Line) + t.lines[first][6:]

	switch record.Tone {
	case "":
		t.styled(faint, indent+"? ", "No article knows this.")
	case "routine":
		t.styled(cyan, indent+"= ", record.Meaning)
	default:
		style := cmp.Or(map[string]string{"harmless": green, "symptom": yellow}[record.Tone], red)
		t.styled(style, indent+"= ", record.Tone+": "+record.Meaning)
		t.add(indent + "  " + t.paint(faint, "condorwhy show "+visible.Line(record.Article)))
	}
	for _, decoded := range record.Decoded {
		t.fill(indent+"- ", decoded.Text+" is "+decoded.Meaning)
	}
	t.styled(faint, indent+"@ ", PrintedBy(record.PrintedBy))
	return t.writeTo(a.w)
}
