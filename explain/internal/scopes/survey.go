package scopes

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/parser"
)

const (
	batchSize  = 2000 // tracks
	sketchCost = 700  // bytes for each track of a batch, as measured. One job's are never parted
)

// survey fills the ledger of a large input. It joins every job, a batch at a time
// and without facts, and returns for each run the Sign of its tracks.
func (p *Pool) survey(items []item) []runSign {
	p.alignOnSample(items)
	jobs, runs := estimate(items)
	p.Ledger.Jobs, p.Ledger.Runs = make([]ledger.Job, 0, jobs), make([]ledger.Run, 0, runs)
	signs := make([]runSign, 0, cap(p.Ledger.Runs))
	var batch []*item
	flush := func() {
		for _, job := range p.sketch(batch, false) {
			p.record(job)
			for _, run := range job.Runs {
				signs = append(signs, signRun(run))
			}
		}
		batch = batch[:0]
	}
	for same := range byID(items, idOfItem) {
		for i := 0; i < len(same) && same[0].job.Known; i++ {
			batch = append(batch, &same[i])
		}
		if len(batch) >= batchSize {
			flush()
		}
	}
	flush()
	return signs
}

// estimate sizes the ledger, since growing it would hold two copies for a moment.
// A job has about as many runs as one log has tracks of it.
func estimate(items []item) (jobs, runs int) {
	for same := range byID(items, idOfItem) {
		most, inLog := 1, 1
		for i := 1; i < len(same); i++ {
			if inLog++; same[i].part.log != same[i-1].part.log {
				inLog = 1
			}
			most = max(most, inLog)
		}
		jobs, runs = jobs+1, runs+most
	}
	const spare = 32 // a share, for ids that are used again
	return jobs + jobs/spare, runs + runs/spare
}

// sketch joins tracks without their facts, and leaves the pool's scopes as they are.
func (p *Pool) sketch(items []*item, align bool) []*Job {
	scratch := *p
	j := newJoiner(&scratch)
	j.aligning = align
	j.join(p.tracksOf(items, (*item).bare))
	return scratch.Jobs
}

// alignOnSample sets the clocks by a few jobs from each end of each file.
func (p *Pool) alignOnSample(items []item) {
	const few = 3
	sample := map[parser.JobID]bool{}
	for _, log := range p.Sources {
		for _, part := range log.Parts {
			for i := range min(few, len(part.Sealed)) {
				sample[part.Sealed[i].Job], sample[part.Sealed[len(part.Sealed)-1-i].Job] = true, true
			}
			for _, t := range part.Tracks[:min(2*few, len(part.Tracks))] {
				sample[t.Job] = true
			}
		}
	}
	var chosen []*item
	for same := range byID(items, idOfItem) {
		if len(same) <= batchSize && same[0].job.Known && sample[same[0].job] {
			for i := range same {
				chosen = append(chosen, &same[i])
			}
		}
	}
	p.sketch(chosen, true)
}

// runSign sums up a run's tracks.
type runSign struct {
	sign    facts.Sign
	loud    bool
	spreads bool
	whole   bool // one of them is not sealed, and so has no Sign
}

// signRun also tells the run's items its number.
func signRun(run *Scope) (own runSign) {
	for _, t := range run.tracks {
		for _, it := range t.items {
			if it.run = run.Entry + 1; it.whole != nil {
				own.whole = true
			} else {
				own.sign += facts.Sign(it.sign())
			}
		}
		own.loud, own.spreads = own.loud || t.Loud, own.spreads || t.Spreads
	}
	return own
}

// unseal makes the chosen items whole, unless that takes more than room bytes.
func unseal(chosen []*item, room int64) (map[*item]*facts.Track, error) {
	sealed := slices.DeleteFunc(slices.Clone(chosen), func(it *item) bool { return it.whole != nil })
	slices.SortFunc(sealed, func(a, b *item) int { return cmp.Compare(a.stub, b.stub) }) // as the vault holds them
	tracks := make(map[*item]*facts.Track, len(sealed))
	for _, it := range sealed {
		tracks[it] = it.part.Unseal(it.stub)
		if room -= int64(tracks[it].Cost()); room < 0 {
			return nil, facts.ErrFull
		}
	}
	return tracks, nil
}

// link ties a job of a large input to its row in the ledger.
func (p *Pool) link(job *Job, twins map[int32][]int32) {
	job.Entry = -1
	for _, run := range job.Runs {
		run.Entry = -1
		for _, t := range run.tracks {
			for _, it := range t.items {
				if run.Like += int(it.like); it.run > 0 && (run.Entry < 0 || it.outline().IsRun && !p.Ledger.Runs[run.Entry].Started) {
					run.Entry = it.run - 1
				}
			}
		}
		if run.Entry >= 0 && job.Entry < 0 {
			job.Entry = p.Ledger.Runs[run.Entry].Job
		}
	}
	for _, run := range job.Runs {
		if run.Entry < 0 {
			run.Entry = p.Ledger.Jobs[job.Entry].FirstRun
		}
	}
	job.Twins = twins[job.Entry]
	delete(twins, job.Entry)
}
