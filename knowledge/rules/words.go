package rules

// FixedWords lists the runs of a template's own words, and its slots' defaults.
func (t Template) FixedWords() []string {
	var runs []string
	for _, c := range t {
		for _, p := range c.pieces {
			if p.slot != nil {
				runs = append(runs, p.slot.fallback)
			} else {
				runs = append(runs, p.words)
			}
		}
	}
	return runs
}
