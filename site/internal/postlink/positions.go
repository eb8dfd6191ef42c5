package postlink

import (
	"bytes"
	"encoding/binary"
	"math"
)

// knownRelease is the Go whose tables the constants below describe. Before
// changing it, compare them with the runtime's moduledata, _func and inlinedCall.
const knownRelease = "go1.26"

// Words of moduledata. A slice takes three.
const (
	wordNames    = 1
	wordUnits    = 4
	wordFiles    = 7
	wordTables   = 10
	wordRecords  = 13
	wordIndex    = 16
	wordFuncData = 40
)

// Bytes of a _func, which two lists of offsets follow: its tables, then its data.
const (
	atName       = 4
	atStackTable = 16
	atFileTable  = 20
	atLineTable  = 24
	atTableCount = 28
	atUnit       = 32
	atStartLine  = 36
	atDataCount  = 43
	atLists      = 44
)

const (
	inlineTable     = 2 // PCDATA_InlTreeIndex
	inlineData      = 3 // FUNCDATA_InlTree
	inlinedCallSize = 16
	noData          = math.MaxUint32
)

var (
	le          = binary.LittleEndian
	headerMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}
)

// blankPositions zeroes what only a stack trace reads: file names, line
// numbers and the records of inlined calls. A trace still names its functions.
// The tables that the collector and the unwinder need stay where they were.
func blankPositions(memory []byte) {
	module := findModuleData(memory)
	word := func(n int) uint64 { return le.Uint64(module[8*n:]) }
	slice := func(n int, size uint64) []byte { return memory[word(n):][:word(n+1)*size] }
	names, tables, index := slice(wordNames, 1), slice(wordTables, 1), slice(wordIndex, 8)
	oldNames, oldTables := bytes.Clone(names), bytes.Clone(tables)
	for _, part := range [][]byte{names, tables, slice(wordUnits, 4), slice(wordFiles, 1)} {
		clear(part)
	}
	keepTable := func(offset uint32) {
		size, _ := scanTable(oldTables, offset)
		copy(tables[offset:], oldTables[offset:][:size])
	}

	for ; len(index) > 8; index = index[8:] { // the last entry only marks the end
		record := slice(wordRecords, 1)[le.Uint32(index[4:]):]
		name := le.Uint32(record[atName:])
		copy(names[name:], oldNames[name:][:bytes.IndexByte(oldNames[name:], 0)])
		keepTable(le.Uint32(record[atStackTable:]))
		for _, at := range []int{atFileTable, atLineTable, atUnit, atStartLine} {
			le.PutUint32(record[at:], 0)
		}

		count := int(le.Uint32(record[atTableCount:]))
		for i := range count {
			if i != inlineTable {
				keepTable(le.Uint32(record[atLists+4*i:]))
			}
		}
		if count <= inlineTable || record[atDataCount] <= inlineData {
			continue
		}
		table, data := record[atLists+4*inlineTable:], record[atLists+4*(count+inlineData):]
		if le.Uint32(data) != noData {
			_, last := scanTable(oldTables, le.Uint32(table))
			clear(memory[word(wordFuncData)+uint64(le.Uint32(data)):][:(last+1)*inlinedCallSize])
		}
		le.PutUint32(table, 0)
		le.PutUint32(data, noData)
	}
}

// findModuleData finds the only place that points at a table header, and next at that header's names.
func findModuleData(memory []byte) []byte {
	const atNamesOffset = 32
	for rest := memory; ; rest = rest[8:] {
		header := le.Uint64(rest)
		if header < uint64(len(memory)) && bytes.HasPrefix(memory[header:], headerMagic) &&
			le.Uint64(rest[8:]) == header+le.Uint64(memory[header+atNamesOffset:]) {
			return rest
		}
	}
}

// scanTable returns the size and the largest value of a table that maps program
// counters to values. It holds pairs of steps, one of each, up to a zero.
func scanTable(tables []byte, offset uint32) (size, largest int) {
	if offset == 0 {
		return 0, -1
	}
	r := reader(tables[offset:])
	value := -1
	largest = value
	for first := true; ; first = false {
		step := r.number()
		if step == 0 && !first {
			return len(tables) - int(offset) - len(r), largest
		}
		value += -(step & 1) ^ (step >> 1) // zigzag
		largest = max(largest, value)
		r.number()
	}
}
