package postlink

import "bytes"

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
	f.segments[0].isEntry = true
	for number := range count {
		if !f.readSegment(&r, number, outer) {
			return nil, false
		}
	}
	return f, len(r) == 0
}

// readSegment reads up to the segment's end. Outer lists the blocks around all segments.
func (f *function) readSegment(r *reader, number int, outer []byte) bool {
	s := f.segments[number]
	// After a panic is recovered, the function resumes at a call to deferreturn, which has no arguments.
	s.isEntry = s.isEntry || bytes.HasPrefix(bytes.TrimLeft(*r, string(rune(opNop))), []byte{opLocalGet, localSP, opI32Const, 8, opI32Sub})
	var code []byte
	depth, goesOn := 0, true
	leave := func(branch byte, target int) {
		s.parts, code = append(s.parts, part{code: code, branch: branch, depth: depth, target: target}), nil
		goesOn = goesOn && (depth > 0 || branch == opBrIf)
	}
	for {
		dispatcher := depth + len(f.segments) - 1 - number
		if pc, branch, ok := r.jump(dispatcher); ok {
			leave(branch, f.table[min(pc, len(f.table)-1)])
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
		case op == opBrIf && operand == dispatcher+len(outer)-1 && len(outer) > 0 && outer[0] == opBlock:
			// A call within a block of the segment's own never resumes, or else starts the function again.
			if leave(opBrIf, unwinding); depth == 0 {
				f.segments[number+1].isEntry = true
			}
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
		code = append(code, before[:len(before)-len(*r)]...)
	}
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
