package postlink

import "bytes"

// straightCode gathers instructions, less the detours by which Go keeps every
// truth value and every address in 64 bits.
type straightCode struct {
	bytes  []byte
	starts []int // of each instruction
}

func (c *straightCode) add(instruction ...byte) {
	switch op := instruction[0]; {
	case op == opI32Wrap && c.back(0) == opI64Extend:
		c.drop(1)
	case op == opI64Eqz && c.back(0) == opI64Extend:
		c.drop(1)
		c.add(opI32Eqz)
	case op == opI32Eqz && c.back(0) == opI32Eqz && c.back(1) >= opI32Eqz && c.back(1) <= opLastComparison:
		c.drop(1)
	case op == opI32Wrap && c.back(0) == opI64Add && c.back(1) == opI64Const && c.back(2) == opI64Extend && len(c.operand(1)) < 5:
		offset := append([]byte{opI32Const}, c.operand(1)...)
		c.drop(3)
		c.add(offset...)
		c.add(opI32Add)
	default:
		c.bytes, c.starts = append(c.bytes, instruction...), append(c.starts, len(c.bytes))
	}
}

// back is the opcode of the last instruction but n.
func (c *straightCode) back(n int) byte {
	if n >= len(c.starts) {
		return opNop
	}
	return c.bytes[c.starts[len(c.starts)-1-n]]
}

// operand is that of the last instruction but n, where n is not 0.
func (c *straightCode) operand(n int) []byte {
	at := len(c.starts) - 1 - n
	return c.bytes[c.starts[at]+1 : c.starts[at+1]]
}

func (c *straightCode) drop(n int) {
	at := len(c.starts) - n
	c.bytes, c.starts = c.bytes[:c.starts[at]], c.starts[:at]
}

// take empties the code.
func (c *straightCode) take() []byte {
	taken := bytes.Clone(c.bytes)
	c.bytes, c.starts = c.bytes[:0], c.starts[:0]
	return taken
}
