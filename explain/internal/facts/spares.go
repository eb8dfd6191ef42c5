package facts

// spares holds what sealed tracks were made of, for new ones to use. Most of a
// large log is such tracks, and the collector would be the slower way to reuse them.
type spares struct {
	lines [12][]*Line // by their number of fields, so that none holds room in vain
	facts []*Fact
	lists [][]*Fact
}

// reclaim takes the facts of a track that is gone.
func (s *spares) reclaim(t *Track) {
	for _, fact := range t.Facts {
		if line := fact.Line; line.Source != nil { // several facts may share it
			stack := s.linesWith(len(line.Fields))
			line.Source, *stack = nil, append(*stack, line)
		}
	}
	s.facts, s.lists, t.Facts = append(s.facts, t.Facts...), append(s.lists, t.Facts[:0]), nil
}

func (s *spares) linesWith(fields int) *[]*Line { return &s.lines[min(fields, len(s.lines)-1)] }

// pop returns the zero value if the stack is empty.
func pop[T any](stack *[]T) (top T) {
	if last := len(*stack) - 1; last >= 0 {
		top, *stack = (*stack)[last], (*stack)[:last]
	}
	return top
}

// reuse returns a value that the caller must overwrite.
func reuse[T any](stack *[]*T) *T {
	if top := pop(stack); top != nil {
		return top
	}
	return new(T)
}
