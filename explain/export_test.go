package explain

import "math"

// SealAtOnce makes an analysis treat its input as a large one, however small it is.
func (a *Analysis) SealAtOnce() { a.store.Whole = 0 }

// Choose changes the choice among the results, so that a test need not read its input again.
func (a *Analysis) Choose(options Options) (err error) {
	a.choice, err = newChoice(options)
	return err
}

// SealNever makes an analysis reason about every job, however many there are.
func (a *Analysis) SealNever() { a.store.Whole = math.MaxInt }
