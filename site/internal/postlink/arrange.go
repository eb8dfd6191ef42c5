package postlink

import "slices"

// A unit is one segment, or a loop of units that is entered only at that segment.
type unit struct {
	segment int
	loop    []unit
}

// arrange orders the segments so that every jump goes forward, or back to the
// head of a loop around it. A loop that holds a call can be resumed in its
// middle, which WebAssembly cannot express, so its way back stays dispatched.
func (f *function) arrange() ([]unit, bool) {
	all := make([]int, len(f.segments))
	for i := range all {
		all[i] = i
	}
	return f.arrangeAmong(all, -1, false)
}

// arrangeAmong leaves out the jumps to head, and those that leave the members.
func (f *function) arrangeAmong(members []int, head int, inLoop bool) (units []unit, ok bool) {
	for _, group := range f.components(members, head) {
		if len(group) == 1 && (group[0] == head || !f.segments[group[0]].jumpsTo(group[0])) {
			units = append(units, unit{segment: group[0]})
			continue
		}
		entries := f.entries(group)
		isLoop := len(entries) == 1
		if !isLoop && inLoop {
			return nil, false // a goto into a loop
		}
		if !isLoop {
			f.dispatch(group, entries[0])
		}
		inner, ok := f.arrangeAmong(group, entries[0], isLoop)
		if !ok {
			return nil, false
		}
		if isLoop {
			inner = []unit{{entries[0], inner}}
		}
		units = append(units, inner...)
	}
	return units, true
}

func (s *segment) jumpsTo(target int) bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.isDirect() && p.target == target })
}

func (p *part) isDirect() bool { return p.branch != 0 && p.target != unwinding && !p.dispatched }

// entries lists the ways into a group, ordinary jumps first.
func (f *function) entries(group []int) (entries []int) {
	add := func(number int) {
		if !slices.Contains(entries, number) {
			entries = append(entries, number)
		}
	}
	for number, s := range f.segments {
		for _, p := range s.parts {
			if p.isDirect() && holds(group, p.target) && !holds(group, number) {
				add(p.target)
			}
		}
	}
	for _, number := range group {
		if f.segments[number].isEntry {
			add(number)
		}
	}
	if len(entries) == 0 { // dead code
		add(group[0])
	}
	return entries
}

func (f *function) dispatch(group []int, head int) {
	f.segments[head].isEntry = true
	for _, number := range group {
		for i, p := range f.segments[number].parts {
			if p.isDirect() && p.target == head {
				f.segments[number].parts[i].dispatched = true
			}
		}
	}
}

func holds(sorted []int, number int) bool {
	_, found := slices.BinarySearch(sorted, number)
	return found
}

// components finds the groups of segments that can reach each other, by Tarjan's
// algorithm. They come in an order in which jumps between them go forward, and
// which is close to the compiler's.
func (f *function) components(members []int, head int) (groups [][]int) {
	const finished = 1 << 30
	var stack []int
	order := map[int]int{}
	var visit func(number int) int
	visit = func(number int) int {
		if known, seen := order[number]; seen {
			return known
		}
		own := len(stack)
		order[number], stack = own, append(stack, number)
		lowest := own
		for _, p := range f.segments[number].parts {
			if p.isDirect() && p.target != head && holds(members, p.target) {
				lowest = min(lowest, visit(p.target))
			}
		}
		if lowest < own {
			return lowest
		}
		group := slices.Sorted(slices.Values(stack[own:]))
		for _, member := range group {
			order[member] = finished
		}
		groups, stack = append(groups, group), stack[:own]
		return finished
	}
	for _, number := range slices.Backward(members) {
		if number != head {
			visit(number)
		}
	}
	if head >= 0 {
		visit(head)
	}
	slices.Reverse(groups)
	return groups
}
