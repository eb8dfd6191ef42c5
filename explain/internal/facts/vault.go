package facts

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/s2"
)

const (
	blockSize = 256 << 10
	// Past this many bytes, blocks are deflated instead. That is slower, and takes less room.
	roomy = 16 << 20
)

// vault holds what a report is unlikely to quote, compressed.
type vault struct {
	blocks [][]byte
	open   []byte
	size   int64 // of the blocks

	fieldNames []string // of the lines in it

	quick    int // how many of the first blocks are not deflated
	deflater *flate.Writer
	scratch  []byte
	cached   uint32 // one more than the number of the block in plain
	plain    []byte
}

// ref is a place in the vault.
type ref struct{ block, offset uint32 }

// begin returns the place of what is written next. It is never split over blocks.
func (v *vault) begin() ref {
	if len(v.open) >= blockSize {
		if v.size < roomy {
			v.scratch, v.quick = s2.Encode(v.scratch[:cap(v.scratch)], v.open), v.quick+1 //nolint:staticcheck // superseded as a file format, but linked already
		} else {
			v.scratch = v.deflate(v.open)
		}
		v.blocks, v.size = append(v.blocks, bytes.Clone(v.scratch)), v.size+int64(len(v.scratch))
		v.open = v.open[:0]
	}
	return ref{uint32(len(v.blocks)), uint32(len(v.open))}
}

func (v *vault) deflate(block []byte) []byte {
	packed := bytes.NewBuffer(v.scratch[:0])
	if v.deflater == nil {
		v.deflater, _ = flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	}
	v.deflater.Reset(packed)
	_, _ = v.deflater.Write(block) // a Buffer takes all
	_ = v.deflater.Close()
	return packed.Bytes()
}

func (v *vault) numbers(numbers ...int64) {
	for _, n := range numbers {
		v.open = binary.AppendVarint(v.open, n)
	}
}

func (v *vault) text(text string) {
	v.open = append(binary.AppendVarint(v.open, int64(len(text))), text...)
}

// at reads from a place. The cursor is valid until the next call.
func (v *vault) at(place ref) cursor {
	if int(place.block) == len(v.blocks) {
		return v.open[place.offset:]
	}
	if v.cached != place.block+1 {
		plain, err := v.expand(int(place.block))
		if err != nil {
			panic(err) // it is our own encoding, in memory
		}
		v.plain, v.cached = plain, place.block+1
	}
	return v.plain[place.offset:]
}

func (v *vault) expand(block int) ([]byte, error) {
	if block < v.quick {
		return s2.Decode(v.plain[:cap(v.plain)], v.blocks[block])
	}
	return io.ReadAll(flate.NewReader(bytes.NewReader(v.blocks[block])))
}

type cursor []byte

func (c *cursor) number() int64 {
	n, size := binary.Varint(*c)
	*c = (*c)[size:]
	return n
}

func (c *cursor) int() int { return int(c.number()) }

func (c *cursor) text() string {
	size := c.int()
	text := string((*c)[:size])
	*c = (*c)[size:]
	return text
}
