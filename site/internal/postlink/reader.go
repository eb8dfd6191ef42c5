package postlink

import (
	"bytes"
	"encoding/binary"
)

// The instructions that this package tells apart.
const (
	opUnreachable    = 0x00
	opNop            = 0x01
	opBlock          = 0x02
	opLoop           = 0x03
	opIf             = 0x04
	opEnd            = 0x0b
	opBr             = 0x0c
	opBrIf           = 0x0d
	opBrTable        = 0x0e
	opReturn         = 0x0f
	opCall           = 0x10
	opCallIndirect   = 0x11
	opLocalGet       = 0x20
	opLocalSet       = 0x21
	opLocalTee       = 0x22
	opGlobalGet      = 0x23
	opGlobalSet      = 0x24
	opFirstAccess    = 0x28
	opI64Store       = 0x37
	opLastAccess     = 0x3e
	opMemorySize     = 0x3f
	opI32Const       = 0x41
	opI64Const       = 0x42
	opF32Const       = 0x43
	opF64Const       = 0x44
	opI32Eqz         = 0x45
	opI64Eqz         = 0x50
	opLastComparison = 0x66
	opI32Add         = 0x6a
	opI32Sub         = 0x6b
	opI64Add         = 0x7c
	opI32Wrap        = 0xa7
	opI64Extend      = 0xad // unsigned
	opExtended       = 0xfc

	memoryCopy = 10 // after opExtended
	memoryFill = 11
	noResult   = 0x40
)

// reader consumes a module's bytes, and panics at their end.
type reader []byte

func (r *reader) bytes(n int) []byte {
	taken := (*r)[:n:len(*r)]
	*r = (*r)[n:]
	return taken
}

// number also steps over a signed one, and reads it if it is not negative.
func (r *reader) number() int {
	size := 1
	for (*r)[size-1] >= 0x80 {
		size++
	}
	value, _ := binary.Uvarint(r.bytes(size))
	return int(value)
}

// skip consumes the given bytes if they come next.
func (r *reader) skip(expected ...byte) (found bool) {
	*r, found = bytes.CutPrefix(*r, expected)
	return found
}

// instruction returns the next opcode, with its first operand if that is a number.
func (r *reader) instruction() (op byte, operand int) {
	switch op = r.bytes(1)[0]; {
	case op == opF32Const:
		r.bytes(4)
	case op == opF64Const:
		r.bytes(8)
	case op == opCallIndirect, op >= opFirstAccess && op <= opLastAccess:
		operand = r.number()
		r.number()
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall,
		op >= opLocalGet && op <= opGlobalSet, op >= opMemorySize && op <= opI64Const:
		operand = r.number()
	case op == opExtended:
		operand = r.number()
		r.bytes(map[int]int{memoryCopy: 2, memoryFill: 1}[operand])
	}
	return op, operand
}
