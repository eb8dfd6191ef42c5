package scopes

import (
	"cmp"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/internal/sorting"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// record writes a joined job into the ledger.
func (p *Pool) record(job *Job) {
	l := p.Ledger
	entry := ledger.Job{ID: job.ID}
	var accessPoint, owner string
	var latest *track
	var latestRun *Scope
	for _, run := range job.Runs {
		for _, t := range run.tracks {
			accessPoint, owner = cmp.Or(t.accessPoint, accessPoint, p.statedAccessPoint(t)), cmp.Or(owner, t.Owner)
			if t.Submitted && t.Timed && !entry.Queued.Known() {
				entry.Queued = t.source.moment(t.QueuedAt)
			}
			if t.State != rules.Unknown && (latest == nil || t.overrules(latest)) {
				latest, latestRun = t, run
			}
		}
	}
	// A run that is over, in a log that does not say how, tells nothing.
	if latest != nil && latest.State != rules.Stopped && (latest.State != rules.Running || !latest.IsRun || !latestRun.closed) {
		if entry.State = latest.State; latest.Timed {
			entry.Since = latest.source.moment(latest.StateAt)
		}
	}
	entry.AccessPoint, entry.Owner = l.Number(accessPoint), l.Number(owner)
	job.Entry = l.Add(entry)
	for _, run := range job.Runs {
		run.Entry = l.AddRun(p.ledgerRun(run))
		takeFromAd(&l.Jobs[job.Entry], &l.Runs[run.Entry], run)
	}
}

func (p *Pool) ledgerRun(run *Scope) ledger.Run {
	entry := ledger.Run{
		End: run.end, Host: p.Ledger.Number(run.Host), Started: run.Started(), Closed: run.closed,
		Succeeded: run.Outcome == rules.Success, Failed: run.Outcome == rules.Failure,
	}
	for _, t := range run.tracks {
		if t.Timed && !entry.Start.Known() {
			entry.Start = ledger.Moment{Seconds: run.start, Source: int32(t.source.number) + 1}
		}
		// An ad's figures are those of its job's last run.
		if t.IsRun || len(run.tracks) == 1 || !t.Timed && (t.Ad == facts.NoAd || run.Number == len(run.Job.Runs)-1) {
			entry.Figures.Learn(&t.Figures)
		}
	}
	entry.Figures[facts.WallTime], entry.Figures[facts.CommittedTime] = 0, 0 // those of an ad are for takeFromAd
	if seconds := p.Elapsed(entry.Start, entry.End); seconds != entry.End-entry.Start.Seconds {
		entry.Figures[facts.WallTime] = float32(max(1, seconds))
	}
	return entry
}

// overrules says whether the track knows better than another where their job stands now.
func (t *track) overrules(other *track) bool {
	authority := func(t *track) int {
		switch {
		case t.source.onSubmitSide() && t.State.IsFinal() && t.source.Log == facts.Events:
			return 4
		case t.source.Log == facts.Output: // a tool is run after the logs were written
			return 3
		case t.source.onSubmitSide():
			return 2
		}
		return 1
	}
	later := t.StateAt + t.source.Offset - other.StateAt - other.source.Offset
	if t.source.Log == facts.Output && (t.StateAt == 0 || other.StateAt == 0) {
		later = 0 // of tools' output, only an ad has a date
	}
	switch a, b := authority(t), authority(other); {
	case a != b:
		return a > b
	case abs(later) > jitter || t.source == other.source:
		return later >= 0
	case (t.State == rules.Running) != (other.State == rules.Running) && later != 0:
		return later > 0
	case t.State == rules.Stopped || other.State == rules.Stopped:
		return other.State == rules.Stopped && t.State != rules.Running || other.State == rules.Running
	}
	return t.source.number < other.source.number
}

func (s *Source) moment(seconds int64) ledger.Moment {
	return ledger.Moment{Seconds: seconds + s.Offset, Source: int32(s.number) + 1}
}

// Written gives a moment as its log wrote it.
func (p *Pool) Written(m ledger.Moment) parser.Time {
	if !m.Known() {
		return parser.Time{}
	}
	source := p.Sources[m.Source-1]
	when := source.Written(m.Seconds - source.Offset)
	when.Form = cmp.Or(when.Form, parser.Epoch) // an ad's date
	return when
}

// Began is the fact's first time.
func (f *Fact) Began() ledger.Moment { return f.at(f.First) }

// Ended is the time of the fact's last repeat.
func (f *Fact) Ended() ledger.Moment { return f.at(f.Last) }

func (f *Fact) at(seconds int64) ledger.Moment {
	if !f.Timed {
		return ledger.Moment{}
	}
	return ledger.Moment{Seconds: seconds, Source: int32(f.Source.number) + 1}
}

// IsStopped says that a job will not try again by itself: it is held, or has left the queue without success.
func (p *Pool) IsStopped(job *Job) bool {
	if job == nil || job.succeeded {
		return false
	}
	state := p.Ledger.Jobs[job.Entry].State
	return state == rules.Held || state.IsFinal()
}

// Reading is a run's memory use at a time on the pool's clock.
type Reading struct {
	facts.Reading
	At ledger.Moment
}

// Readings gives the fullest log's account of the run's memory. Other logs repeat
// its figures at other times, so they add only a higher peak.
func (s *Scope) Readings() []Reading {
	var fullest, peak []Reading
	highest := func(readings []Reading) Reading {
		return slices.MaxFunc(readings, func(a, b Reading) int { return a.MB - b.MB })
	}
	for _, t := range s.tracks {
		if len(t.Readings) == 0 {
			continue
		}
		own := make([]Reading, len(t.Readings))
		for i, reading := range t.Readings {
			own[i] = Reading{reading, t.source.moment(reading.Seconds)}
		}
		if peak = []Reading{highest(append(peak, own...))}; len(own) > len(fullest) {
			fullest = own
		}
	}
	if len(fullest) > 0 && highest(fullest).MB < peak[0].MB {
		fullest = append(fullest, peak[0])
	}
	sorting.Stable(fullest, func(a, b Reading) int { return cmp.Or(cmp.Compare(a.At.Seconds, b.At.Seconds), a.MB-b.MB) })
	return fullest
}
