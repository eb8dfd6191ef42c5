package catalogue

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"strings"
	"sync"
)

// The file is one gzip stream of columns, each with its length in front. Like
// values stand together because they compress best so. The columns up to
// colHashes are all that a line needs unless some wording fits it.
const (
	colReleases = iota
	colShapes   // of each wording: its flags and the lengths of its runs
	colHashes
	colNames // of each place: file, program and function, where they change
	colFlags
	colWordings // 0 for the next new wording, else how far back it is
	colPresence // a bit for each release
	colLines    // how far each line is from its prediction
	columnCount
)

// The flags of a place.
const (
	newFile = 1 << iota
	newFunction
	prints
	exits
)

type columns [columnCount][]byte

func flags(values ...bool) (packed byte) {
	for i, isSet := range values {
		if isSet {
			packed |= 1 << i
		}
	}
	return packed
}

// Entry is a place with the wording that it holds.
type Entry struct {
	Wording Fingerprint
	Place
}

// Encode writes a catalogue of up to 64 releases. It is smallest when entries
// are sorted by file, function and line.
func Encode(releases []string, entries []Entry) []byte {
	var c columns
	c[colReleases] = []byte(strings.Join(releases, " "))
	numbers, lines, previous := map[string]int{}, newPredictor(len(releases)), &Place{}
	for i := range entries {
		p, wording := &entries[i].Place, &entries[i].Wording
		number, seen := numbers[wording.Key()]
		if !seen {
			number = len(numbers)
		}
		c[colWordings] = binary.AppendUvarint(c[colWordings], uint64(len(numbers)-number))
		if !seen {
			numbers[wording.Key()] = number
			c.addWording(wording)
		}
		c.addNames(p, previous)
		var presence uint64
		for release, line := range p.Lines {
			if line != 0 {
				presence |= 1 << release
				c[colLines] = binary.AppendVarint(c[colLines], int64(line-lines.predict(p.Lines, release)))
				lines.learn(p.Lines, release)
			}
		}
		c[colPresence], previous = binary.AppendUvarint(c[colPresence], presence), p
	}

	var file bytes.Buffer // so no write can fail
	packer, _ := gzip.NewWriterLevel(&file, gzip.BestCompression)
	for _, column := range c {
		_, _ = packer.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(column))), column...))
		_ = packer.Flush() // each column gets codes of its own
	}
	_ = packer.Close()
	return file.Bytes()
}

func (c *columns) addWording(f *Fingerprint) {
	c[colShapes] = binary.AppendUvarint(c[colShapes], uint64(len(f.Runs))<<2|uint64(flags(f.OpenStart, f.OpenEnd)))
	for _, run := range f.Runs {
		c[colShapes] = append(c[colShapes], run.Length)
		c[colHashes] = binary.LittleEndian.AppendUint16(c[colHashes], uint16(run.Hash))
	}
	c[colHashes] = binary.LittleEndian.AppendUint16(c[colHashes], uint16(f.Runs[f.anchor()].Hash>>16))
}

func (c *columns) addNames(p, previous *Place) {
	file, function := p.File != previous.File || p.Program != previous.Program, p.Function != previous.Function
	if file {
		c[colNames] = append(c[colNames], p.File+"\n"+p.Program+"\n"...)
	}
	if function {
		c[colNames] = append(c[colNames], p.Function+"\n"...)
	}
	c[colFlags] = append(c[colFlags], flags(file, function, p.Prints, p.Exits))
}

// predictor guesses that a line moved between two releases as far as the one before it did.
type predictor struct{ last, shift []int32 }

func newPredictor(releases int) predictor {
	return predictor{make([]int32, releases), make([]int32, releases)}
}

func (x *predictor) predict(lines []int32, release int) int32 {
	if release > 0 && lines[release-1] != 0 {
		return lines[release-1] + x.shift[release]
	}
	return x.last[release]
}

func (x *predictor) learn(lines []int32, release int) {
	if x.last[release] = lines[release]; release > 0 && lines[release-1] != 0 {
		x.shift[release] = lines[release] - lines[release-1]
	}
}

// Decode opens what this build's Encode wrote.
func Decode(file []byte) (*Catalogue, error) {
	stream, err := gzip.NewReader(bytes.NewReader(file))
	var c columns
	if err == nil {
		err = c.read(stream, colReleases, colNames)
	}
	if err != nil {
		return nil, errors.Join(errors.New("the source catalogue is damaged"), err)
	}
	opened := &Catalogue{releases: strings.Fields(string(c[colReleases])), wordings: c.wordings()}
	opened.index = newIndex(opened.wordings)
	opened.places = sync.OnceValue(func() *placeList {
		if c.read(stream, colNames, columnCount) != nil {
			c = columns{} // so no wording has a place
		}
		return c.places(opened.wordings, len(opened.releases))
	})
	return opened, nil
}

func (c *columns) read(stream io.Reader, from, to int) error {
	for i := from; i < to; i++ {
		var size [4]byte
		if _, err := io.ReadFull(stream, size[:]); err != nil {
			return err
		}
		c[i] = make([]byte, binary.LittleEndian.Uint32(size[:]))
		if _, err := io.ReadFull(stream, c[i]); err != nil {
			return err
		}
	}
	return nil
}

func (c *columns) uvarint(column int) uint64 {
	value, size := binary.Uvarint(c[column])
	c[column] = c[column][size:]
	return value
}

func (c *columns) halfHash() uint32 {
	half := binary.LittleEndian.Uint16(c[colHashes])
	c[colHashes] = c[colHashes][2:]
	return uint32(half)
}

func (c *columns) wordings() []Fingerprint {
	wordings, runs := make([]Fingerprint, 0, len(c[colShapes])/3), make([]Run, len(c[colShapes]))
	for len(c[colShapes]) > 0 {
		shape := c.uvarint(colShapes)
		f := Fingerprint{Runs: runs[:shape>>2], OpenStart: shape&1 != 0, OpenEnd: shape&2 != 0}
		for i := range f.Runs {
			f.Runs[i] = Run{c[colShapes][i], c.halfHash()}
		}
		f.Runs[f.anchor()].Hash |= c.halfHash() << 16
		wordings, runs, c[colShapes] = append(wordings, f), runs[len(f.Runs):], c[colShapes][len(f.Runs):]
	}
	return wordings
}

func (c *columns) places(wordings []Fingerprint, releases int) *placeList {
	list, all, known := &placeList{make([][]*Place, len(wordings)), map[string]bool{}}, make([]Place, len(c[colFlags])), 0
	names := string(c[colNames])
	name := func() (name string) {
		name, names, _ = strings.Cut(names, "\n")
		return name
	}
	lines, room := newPredictor(releases), make([]int32, releases*len(c[colFlags]))
	offsets, read := c[colLines], 0
	var p Place
	for i, set := range c[colFlags] {
		if set&newFile != 0 {
			p.File, p.Program = name(), name()
			list.programs[p.Program] = true
		}
		if set&newFunction != 0 {
			p.Function = name()
		}
		p.Prints, p.Exits, p.Lines, room = set&prints != 0, set&exits != 0, room[:releases], room[releases:]
		for presence := c.uvarint(colPresence); presence != 0; presence &= presence - 1 {
			release := bits.TrailingZeros64(presence)
			offset, size := binary.Varint(offsets[read:])
			p.Lines[release], read = lines.predict(p.Lines, release)+int32(offset), read+size
			lines.learn(p.Lines, release)
		}
		number := known - int(c.uvarint(colWordings))
		all[i], known = p, max(known, number+1)
		list.byWording[number] = append(list.byWording[number], &all[i])
	}
	return list
}
