package postlink

import (
	"bytes"
	"slices"
)

// Go must be able to resume a goroutine in the middle of a function. So it cuts
// each function into segments behind a br_table, the dispatcher, and makes every
// jump, even that of an if, go back through it:
//
//	block                  ; a call leaves by it when its goroutine is put aside
//	  loop
//	    block block block
//	      local.get PC_B
//	      br_table …
//	    end  segment 0
//	    end  segment 1     ; a jump is: i32.const pc, local.set PC_B, br to the loop
//	    end  segment 2
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Browsers do not see through that, and keep no loop's variables in registers.
// This file reads such a function, arrange.go finds its real loops, and write.go
// writes it again with direct branches.

// Go's first two locals.
const (
	localPC = 0
	localSP = 1
)

type function struct {
	prologue []byte
	table    []int // the segment of each pc
	segments []*segment
	onNil    []byte // the call to panic that all tests for nil share
}

type segment struct {
	pc      int // one that leads to it
	parts   []part
	isEntry bool // the dispatcher must be able to reach it
}

// A part is code that stays as it is, then a branch out of the segment.
type part struct {
	code       []byte
	branch     byte // opBr or opBrIf; 0 for none
	depth      int  // of the segment's own blocks around the branch
	target     int  // a segment, or unwinding
	dispatched bool // it has to stay a jump through the dispatcher
}

const unwinding = -1

// readFunction declines what is not laid out as above, such as assembly without jumps.
func readFunction(body []byte) (*function, bool) {
	r := reader(body)
	for range r.number() {
		r.number() // so many locals
		r.bytes(1) // of this type
	}
	if !r.skip(opGlobalGet, 0, opLocalSet, localSP) {
		return nil, false
	}
	f := &function{prologue: body[:len(body)-len(r)]}
	var openers []byte
	for len(r) > 1 && (r[0] == opBlock || r[0] == opLoop) {
		openers = append(openers, r.bytes(2)[0])
	}
	if !r.skip(opLocalGet, localPC, opBrTable) {
		return nil, false
	}
	for range r.number() + 1 {
		f.table = append(f.table, r.number())
	}
	count := f.table[len(f.table)-1] + 1
	outer, epilogue := openers[:len(openers)-count], []byte{opUnreachable, opEnd}
	if bytes.IndexByte(outer, opBlock) >= 0 {
		epilogue = append(epilogue, opI32Const, 1, opEnd)
	}
	if bytes.IndexByte(outer, opLoop) >= 0 {
		epilogue = append([]byte{opEnd}, epilogue...)
	}
	code, ok := bytes.CutSuffix(r[1:], epilogue)
	if !ok {
		return nil, false
	}

	r = append(bytes.Clone(code), opUnreachable, opEnd) // so that the last segment ends as the others do
	for range count {
		f.segments = append(f.segments, &segment{})
	}
	for pc, number := range f.table {
		f.segments[number].pc = pc
	}
	for number := range count {
		if !f.readSegment(&r, number, outer) {
			return nil, false
		}
	}
	if f.onNil != nil {
		f.segments = append(f.segments, &segment{parts: []part{{code: f.onNil}}})
	}
	return f, len(r) == 0
}

// beginsCall pushes the return address.
var beginsCall = []byte{opLocalGet, localSP, opI32Const, 8, opI32Sub, opLocalTee, localSP, opGlobalSet, 0, opLocalGet, localSP, opI64Const}

// readSegment reads up to the segment's end. Outer lists the blocks around all segments.
func (f *function) readSegment(r *reader, number int, outer []byte) bool {
	s := f.segments[number]
	start := bytes.TrimLeft(*r, string(rune(opNop)))
	// After a panic is recovered, the function resumes at a call to deferreturn, which has no arguments.
	s.isEntry = s.isEntry && start[0] != opUnreachable || bytes.HasPrefix(start, beginsCall) || number == 0
	var code straightCode
	depth, goesOn := 0, true
	leave := func(branch byte, target int) {
		s.parts = append(s.parts, part{code: code.take(), branch: branch, depth: depth, target: target})
		goesOn = goesOn && (depth > 0 || branch == opBrIf)
	}
	for {
		dispatcher := depth + len(f.segments) - 1 - number
		if pc, branch, ok := r.jump(dispatcher); ok {
			leave(branch, f.table[min(pc, len(f.table)-1)])
			continue
		}
		if call, ok := r.finalCall(); ok && code.back(0) == opI64Eqz {
			f.onNil = call
			leave(opBrIf, len(f.segments))
			continue
		} else if ok {
			code.add(slices.Concat([]byte{opIf, noResult}, call, []byte{opEnd})...)
			continue
		}
		before := *r
		switch op, operand := r.instruction(); {
		case op == opNop:
			continue
		case op == opEnd && depth == 0:
			if goesOn {
				leave(opBr, number+1)
			} else {
				leave(0, 0)
			}
			return true
		case op == opBrIf && depth == 0 && operand == dispatcher+len(outer)-1 && len(outer) > 0 && outer[0] == opBlock:
			leave(opBrIf, unwinding)
			f.segments[number+1].isEntry = true
			continue
		case op == opBrTable, (op == opBr || op == opBrIf) && operand >= depth:
			return false
		case op >= opBlock && op <= opIf:
			depth++
		case op == opEnd:
			depth--
		case op == opReturn, op == opUnreachable:
			goesOn = goesOn && depth > 0
		}
		code.add(before[:len(before)-len(*r)]...)
	}
}

// finalCall consumes an if that holds only a call to panic on nil, or to grow the
// stack. Neither comes back, and the code that it returns says so: a browser would
// otherwise save every register before each test for nil.
func (r *reader) finalCall() (call []byte, ok bool) {
	ahead := *r
	if !ahead.skip(opIf, noResult) || !ahead.skip(beginsCall...) {
		return nil, false
	}
	if ahead.number(); !ahead.skip(opI64Store, 3, 0, opI32Const, 0, opCall) {
		return nil, false
	}
	ahead.number()
	call = (*r)[2 : len(*r)-len(ahead)]
	if !ahead.skip(opGlobalGet, 0, opLocalSet, localSP, opBrIf) {
		return nil, false
	}
	if ahead.number(); !ahead.skip(opEnd) {
		return nil, false
	}
	*r = ahead
	return append(bytes.Clone(call), opReturn), true
}

// jump consumes a jump through the dispatcher at that depth, with the if that holds nothing else.
func (r *reader) jump(dispatcher int) (pc int, branch byte, ok bool) {
	ahead := *r
	branch = opBr
	if ahead.skip(opIf, noResult) {
		branch, dispatcher = opBrIf, dispatcher+1
	}
	if !ahead.skip(opI32Const) {
		return 0, 0, false
	}
	pc = ahead.number()
	if !ahead.skip(opLocalSet, localPC, opBr) || ahead.number() != dispatcher || branch == opBrIf && !ahead.skip(opEnd) {
		return 0, 0, false
	}
	*r = ahead
	return pc, branch, true
}
