package pattern

import "slices"

const classes = 32

// classOf folds bytes into the automaton's alphabet. Class 0 is passed over,
// which is what makes the search blind to white space.
var classOf = func() (table [256]byte) {
	for letter := range byte(26) {
		table['a'+letter], table['A'+letter] = letter+1, letter+1
	}
	table['*'], table['='], table[':'], table['('], table['>'] = 27, 28, 29, 30, 31
	return table
}()

// markOf gives capitals and punctuation a bit each. Most texts that hold a
// pattern's anchor and yet do not match lack one of its marks.
var markOf = func() (table [256]uint64) {
	bit := 0
	for c := byte('!'); c <= '~'; c++ {
		if !isDigit(c) && c-'a' >= 26 {
			table[c], bit = 1<<bit, bit+1
		}
	}
	return table
}()

func fold(literal string) string {
	folded := make([]byte, 0, len(literal))
	for _, c := range []byte(literal) {
		if classOf[c] != 0 {
			folded = append(folded, classOf[c])
		}
	}
	return string(folded)
}

// Index finds, in one Aho-Corasick pass, which of many patterns may match.
type Index struct {
	next    []uint32 // by state and class; a state is the offset of its row
	outputs [][]int32
	marks   []uint64 // that each pattern needs
}

// reports is set in a transition to a state at which anchors end.
const reports = 1 << 31

// NewIndex indexes each pattern by its anchors.
func NewIndex(patterns []*Pattern) *Index {
	rows := 1
	for _, p := range patterns {
		for _, text := range p.anchors.texts {
			rows += len(text)
		}
	}
	x := &Index{next: make([]uint32, classes, rows*classes), outputs: make([][]int32, 1, rows)}
	for i, p := range patterns {
		if x.marks = append(x.marks, p.marks); !p.IsRow() {
			for _, text := range p.anchors.texts {
				x.add(text, int32(i))
			}
		}
	}
	x.link()
	return x
}

func (x *Index) add(anchor string, number int32) {
	state := uint32(0)
	for _, class := range []byte(anchor) {
		if x.next[state+uint32(class)] == 0 {
			x.next[state+uint32(class)] = uint32(len(x.next))
			// Writing the row before it is read spares its page a second fault.
			x.next, x.outputs = append(x.next, make([]uint32, classes)...), append(x.outputs, nil)
		}
		state = x.next[state+uint32(class)]
	}
	x.outputs[state/classes] = append(x.outputs[state/classes], number)
}

// link turns the trie into an automaton, breadth first.
func (x *Index) link() {
	type visit struct{ state, fallback uint32 }
	queue := make([]visit, 1, len(x.outputs))
	for i := 0; i < len(queue); i++ {
		state, fallback := queue[i].state, queue[i].fallback
		row, fallbackRow := x.next[state:state+classes], x.next[fallback:fallback+classes]
		for class := 1; class < classes; class++ {
			child := row[class]
			if child == 0 {
				row[class] = fallbackRow[class]
				continue
			}
			var suffix uint32
			if state != 0 {
				suffix = fallbackRow[class] &^ reports
			}
			own := &x.outputs[child/classes]
			if *own = append(*own, x.outputs[suffix/classes]...); len(*own) > 0 {
				row[class] |= reports
			}
			queue = append(queue, visit{child, suffix})
		}
	}
}

// Candidate is a pattern that may match.
type Candidate struct {
	Number int32 // among the indexed patterns
	end    int32 // of its anchor's first occurrence
}

// Candidates appends to found the patterns whose anchor and whose marks are in
// the text, each once and in order.
func (x *Index) Candidates(text string, found []Candidate) []Candidate {
	next, state, marks := x.next, uint32(0), uint64(0)
	for i := range len(text) {
		marks |= markOf[text[i]]
		class := classOf[text[i]]
		if class == 0 {
			continue
		}
		if state = next[state+uint32(class)]; state&reports != 0 {
			state &^= reports
			for _, number := range x.outputs[state/classes] {
				found = Insert(found, Candidate{number, int32(i + 1)})
			}
		}
	}
	kept := found[:0]
	for _, candidate := range found {
		if x.marks[candidate.Number]&^marks == 0 {
			kept = append(kept, candidate)
		}
	}
	return kept
}

// Insert adds a candidate in its place, unless its pattern is there already.
func Insert(found []Candidate, candidate Candidate) []Candidate {
	at := len(found)
	for at > 0 && found[at-1].Number > candidate.Number {
		at--
	}
	if at > 0 && found[at-1].Number == candidate.Number {
		return found
	}
	return slices.Insert(found, at, candidate)
}

// Earliest is the first offset at which the candidate's pattern can match.
func (c Candidate) Earliest(p *Pattern, text string) int {
	at := int(c.end)
	if p.anchors.lead == unbounded {
		return 0
	}
	for left := p.anchors.lead; at > 0 && left > 0; {
		if at--; text[at] > ' ' {
			left--
		}
	}
	return at
}
