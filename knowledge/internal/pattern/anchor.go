package pattern

import "slices"

const (
	shortestAnchor = 3
	longestAnchor  = 14 // longer ones weed out little more, and cost start-up time
	maxAnchors     = 12
)

// anchors is a set of folded texts, one of which is in every match of a pattern.
type anchors struct {
	texts []string
	// lead is the most bytes, white space aside, from the start of a match to the
	// end of its anchor; or unbounded, when a field comes first.
	lead int
}

const unbounded = -1

// strength is the length of the shortest text: the longer, the fewer false leads.
func (a anchors) strength() int {
	if len(a.texts) == 0 {
		return 0
	}
	shortest := slices.MinFunc(a.texts, func(x, y string) int { return len(x) - len(y) })
	return min(len(shortest), longestAnchor)
}

// findAnchors picks the strongest set. It follows every way through the program
// from each place that all matches pass, as far as the text is fixed.
func findAnchors(program []instruction) anchors {
	var best anchors
	lead, skipTo := 0, 0
	for pc, in := range program {
		if pc >= skipTo && best.strength() < longestAnchor {
			found := anchors{}
			if found.follow(program, pc, "", 0) && found.strength() > best.strength() {
				if best = found; lead == unbounded {
					best.lead = unbounded
				} else {
					best.lead += lead
				}
			}
		}
		switch {
		case in.op == opSplit || in.op == opJump:
			skipTo = max(skipTo, in.target)
		case in.op == opField:
			lead = unbounded
		case in.op == opLiteral && lead != unbounded:
			lead += len(in.literal)
		}
	}
	return best
}

// follow adds the fixed texts that begin at pc. It fails if there are too many.
func (a *anchors) follow(program []instruction, pc int, text string, taken int) bool {
	for ; len(text) < longestAnchor && program[pc].op != opField && program[pc].op != opAccept; pc++ {
		switch in := &program[pc]; in.op {
		case opLiteral:
			text, taken = text+fold(in.literal), taken+len(in.literal)
		case opSplit:
			return a.follow(program, pc+1, text, taken) && a.follow(program, in.target, text, taken)
		case opJump:
			pc = in.target - 1
		}
	}
	// The end of a literal says more than its beginning, which is often a prefix
	// that many messages share.
	a.texts, a.lead = append(a.texts, text[max(0, len(text)-longestAnchor):]), max(a.lead, taken)
	return len(a.texts) <= maxAnchors
}
