// Package postlink makes Go's WebAssembly smaller and faster after it is linked,
// in ways for which the toolchain has no switch.
package postlink

import (
	"encoding/binary"
	"errors"
	"strings"
)

const (
	headerSize  = 8
	codeSection = 10
	dataSection = 11
)

// Module rewrites a module that the given release of Go linked.
//
// The linker splits the data into up to 100,000 segments to skip runs of zeros.
// Their offsets compress far worse than the zeros would, so they become one.
// If this package knows that release, it also blanks the source positions and
// straightens the jumps.
func Module(wasm []byte, goVersion string) (smaller []byte, err error) {
	defer func() {
		// Reading past the end of a table is the one way in which any of this fails.
		if recover() != nil {
			smaller, err = nil, errors.New("the WebAssembly is not laid out as Go's linker writes it")
		}
	}()
	smaller = append(smaller, wasm[:headerSize]...)
	for r := reader(wasm[headerSize:]); len(r) > 0; {
		id := r.bytes(1)[0]
		section := r.bytes(r.number())
		switch known := strings.HasPrefix(goVersion, knownRelease); {
		case id == codeSection && known:
			section = rewriteCode(section)
		case id == dataSection:
			memory := layOut(section)
			if known {
				blankPositions(memory)
			}
			// One active segment, at address 0.
			section = append(binary.AppendUvarint([]byte{1, 0, opI32Const, 0, opEnd}, uint64(len(memory))), memory...)
		}
		smaller = append(binary.AppendUvarint(append(smaller, id), uint64(len(section))), section...)
	}
	return smaller, nil
}

func rewriteCode(section reader) []byte {
	count := section.number()
	rewritten := binary.AppendUvarint(nil, uint64(count))
	for range count {
		body := section.bytes(section.number())
		if straight, ok := straighten(body); ok {
			body = straight
		}
		rewritten = append(binary.AppendUvarint(rewritten, uint64(len(body))), body...)
	}
	return rewritten
}

func straighten(body []byte) ([]byte, bool) {
	f, ok := readFunction(body)
	if !ok {
		return nil, false
	}
	units, ok := f.arrange()
	if !ok {
		return nil, false
	}
	return f.write(units), true
}

// layOut returns the memory that a data section describes.
func layOut(section reader) []byte {
	var memory []byte
	for range section.number() {
		section.bytes(2)            // memory 0, i32.const
		address := section.number() // signed, but never negative
		section.bytes(1)            // end
		data := section.bytes(section.number())
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory
}
