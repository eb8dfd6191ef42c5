package document

import (
	"errors"
	"io"
	"slices"
	"strings"
)

// Find takes the documents out of a text. The reader that it returns gives the
// rest, with an empty line for each of theirs, and then any error of the text's.
func Find(file string, text io.Reader) ([]*Document, io.Reader) {
	var head strings.Builder
	_, err := io.CopyN(&head, text, MaxSize+1)
	if err != nil {
		text = failing{err}
	}
	start := head.String()
	if errors.Is(err, io.EOF) {
		text = strings.NewReader("")
	} else {
		// The last line may be cut short, so it is left to the rest.
		start = start[:strings.LastIndexByte(start, '\n')+1]
		text = io.MultiReader(strings.NewReader(head.String()[len(start):]), text)
	}
	found, remains := search(file, start)
	if len(found) == 1 && err == nil && strings.TrimSpace(remains) == "" {
		found[0].TooLarge, found[0].Lines = true, nil
		return found, strings.NewReader("")
	}
	if n := len(found); n > 0 && err == nil && strings.HasSuffix(remains, "\n\n") {
		found[n-1].Elided = true
	}
	return found, io.MultiReader(strings.NewReader(remains), text)
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

func search(file, text string) (found []*Document, remains string) {
	if isProgramOrOutput(file, text) {
		return nil, text
	}
	kind := kindOfName(file)
	if !hasSign(text) && kind == none {
		return nil, text
	}
	if whole := wholeFile(file, text, kind); whole != nil {
		return []*Document{whole}, strings.Repeat("\n", strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1)
	}
	if found = excerpts(file, newJoiner(text, none).lines()); len(found) == 0 {
		return nil, text
	}
	physical := strings.Split(text, "\n")
	for _, document := range found {
		clear(physical[document.Lines[0].Number-1 : document.Lines[len(document.Lines)-1].End])
	}
	return found, strings.Join(physical, "\n")
}

// hasSign spares an ordinary log all further work.
func hasSign(text string) bool {
	for line := range strings.Lines(text) {
		if line, _ = withoutNumber(strings.TrimLeft(line, "> \t")); signOf(strings.TrimSpace(line)).kind != none {
			return true
		}
	}
	return false
}

// A file from a config.d begins with its place in the order.
var isNumbered = lazyRegexp(`^\d\d[-_]`)

// wholeFile reads a file as what its name says, if its content agrees.
func wholeFile(file, text string, kind Kind) *Document {
	if kind == none {
		return nil
	}
	lines := newJoiner(text, kind).lines()
	var signs [ConfigFile + 1]int
	stated, comments := 0, 0
	for _, line := range lines {
		if looksLogged().MatchString(line.Text) || strings.HasPrefix(line.Text, "> ") {
			return nil
		}
		if signs[signOf(line.Text).kind]++; looksStated(line.Text) {
			stated++
		} else if strings.HasPrefix(line.Text, "#") {
			comments++
		}
	}
	signs[none] = 0
	// Other programs have .conf and .cmd files, but few a config.d.
	sure := signs[kind] > 0 || stated > 0 && (kind == DAGFile || strings.HasSuffix(Folder(file), "config.d") || kind == ConfigFile && stated == len(lines)-comments && isNumbered().MatchString(Base(file)))
	if !sure || signs[kind] < slices.Max(signs[:]) {
		return nil
	}
	return (&Document{Kind: kind, File: file, Name: file, Exact: true, Whole: true}).own(lines)
}

func (d *Document) own(lines []*Line) *Document {
	from := ""
	for _, line := range lines {
		if file, ok := strings.CutPrefix(line.Text, "# from "); ok && d.IsDump {
			from = file
		}
		line.Document, line.from = d, from
		d.IsDump = d.IsDump || line.IsComment() && looksDumped().MatchString(line.Text)
		for _, inner := range line.Body {
			inner.Document = d
		}
	}
	d.Lines = lines
	return d
}
