package postlink

import (
	"encoding/binary"
	"slices"
)

// Labels are the numbers of segments, and these.
const (
	labelUnwind     = unwinding
	labelDispatcher = -2
	labelTrap       = -3
	labelOther      = -4
)

type writer struct {
	*function
	out    []byte
	labels []int // of the open blocks and loops, outermost first
}

func (f *function) write(units []unit) []byte {
	w := writer{function: f, out: slices.Clone(f.prologue)}
	w.open(opBlock, labelUnwind)
	// A browser checks for interrupts at the head of every loop.
	if slices.ContainsFunc(f.segments, (*segment).dispatches) {
		w.open(opLoop, labelDispatcher)
		w.units(units, true)
		w.close()
	} else {
		w.units(units, true)
	}
	w.out = append(w.out, opUnreachable)
	w.close()
	return append(w.out, opI32Const, 1, opEnd)
}

func (s *segment) dispatches() bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.dispatched })
}

func (w *writer) open(op byte, label int) {
	w.out, w.labels = append(w.out, op, noResult), append(w.labels, label)
}

func (w *writer) close() {
	w.out, w.labels = append(w.out, opEnd), w.labels[:len(w.labels)-1]
}

func (w *writer) number(n int) { w.out = binary.AppendUvarint(w.out, uint64(n)) }

// depthOf panics if the label is not open, which would be a fault in arrange.
func (w *writer) depthOf(label int) int {
	for depth := 0; ; depth++ {
		if w.labels[len(w.labels)-1-depth] == label {
			return depth
		}
	}
}

// units ends a block before each unit that is branched to.
func (w *writer) units(units []unit, isOutermost bool) {
	branchedTo := map[int]bool{}
	for i, u := range units {
		w.noteTargets(u, following(units, i), branchedTo)
	}
	resumes := isOutermost && slices.ContainsFunc(w.segments[1:], func(s *segment) bool { return s.isEntry })
	resumes = resumes || isOutermost && units[0].segment != 0
	needsBlock := func(i int) bool {
		number := units[i].segment
		return i > 0 && branchedTo[number] || resumes && w.segments[number].isEntry
	}
	for i, u := range slices.Backward(units) {
		if needsBlock(i) {
			w.open(opBlock, u.segment)
		}
	}
	if resumes {
		w.dispatcher()
	}
	for i, u := range units {
		if needsBlock(i) {
			w.close()
		}
		if u.loop == nil {
			w.segment(w.segments[u.segment], following(units, i))
			continue
		}
		w.open(opLoop, u.segment)
		w.units(u.loop, false)
		w.close()
	}
}

func following(units []unit, i int) int {
	if i+1 == len(units) {
		return labelOther
	}
	return units[i+1].segment
}

func (w *writer) noteTargets(u unit, next int, targets map[int]bool) {
	for _, inner := range u.loop {
		w.noteTargets(inner, labelOther, targets)
	}
	for _, p := range w.segments[u.segment].parts {
		if p.isDirect() && u.loop == nil && !p.fallsInto(next) {
			targets[p.target] = true
		}
	}
}

// dispatcher is passed over by an ordinary call. A pc that is no entry traps.
func (w *writer) dispatcher() {
	w.out = append(w.out, opLocalGet, localPC, opI32Eqz, opBrIf)
	w.number(w.depthOf(0))
	w.open(opBlock, labelTrap)
	w.out = append(w.out, opLocalGet, localPC, opBrTable)
	w.number(len(w.table) - 1)
	for _, label := range w.table {
		if !w.segments[label].isEntry {
			label = labelTrap
		}
		w.number(w.depthOf(label))
	}
	w.close()
	w.out = append(w.out, opUnreachable)
}

func (w *writer) segment(s *segment, next int) {
	for _, p := range s.parts {
		w.out = append(w.out, p.code...)
		label := p.target
		switch {
		case p.branch == 0 || p.fallsInto(next):
			continue
		case p.dispatched:
			label = labelDispatcher
			w.out = append(appendSigned(append(w.out, opI32Const), w.segments[p.target].pc), opLocalSet, localPC)
		}
		w.out = append(w.out, p.branch)
		w.number(p.depth + w.depthOf(label))
	}
}

// fallsInto says that the jump ends its segment, and needs no instruction.
func (p *part) fallsInto(next int) bool {
	return p.isDirect() && p.target == next && p.branch == opBr && p.depth == 0
}

// appendSigned writes a number that is not negative in signed LEB128.
func appendSigned(out []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n))
}
