package scopes

import (
	"cmp"
	"path"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/parser"
)

// jobKey tells apart the jobs that two access points gave one id.
type jobKey struct {
	id          parser.JobID
	accessPoint string // "" unless the input shows the id at several
}

func (t *track) key() jobKey { return jobKey{t.job, t.accessPoint} }

// statedAccessPoint is what the track itself says of its job's access point.
func (p *Pool) statedAccessPoint(t *track) string {
	if t.source.Log == facts.Shadow || t.source.Log == facts.Schedd {
		return t.source.Host
	}
	return p.HostName(t.AccessPoint)
}

// tellApart gives the tracks of one job id their access points, if there are
// several. One machine may go by two addresses, so only logs of one kind can show that,
// or two times of submission.
func (p *Pool) tellApart(same []track) {
	var byEvents, byDaemons, byTools []string
	for i := range same {
		t, names := &same[i], &byDaemons
		switch {
		case t.source.Log == facts.Events:
			names = &byEvents
		case t.source.Log == facts.Output:
			names = &byTools
		case !t.source.onSubmitSide():
			continue
		}
		if name := p.statedAccessPoint(t); name != "" &&
			!slices.ContainsFunc(*names, func(other string) bool { return SameHost(name, other) }) {
			*names = append(*names, name)
		}
	}
	names := byDaemons
	if len(byEvents) > len(byDaemons) {
		names = byEvents
	}
	if len(byTools) > len(names) {
		names = byTools
	}
	if len(names) == 1 && len(byEvents) == 1 && len(byTools) == 1 && !SameHost(byEvents[0], byTools[0]) && submittedApart(same) {
		names = []string{byEvents[0], byTools[0]}
	}
	if len(names) < 2 {
		return
	}
	var placed []*track
	for i := range same {
		if t := &same[i]; slices.Contains(names, p.statedAccessPoint(t)) {
			t.accessPoint, placed = p.statedAccessPoint(t), append(placed, t)
		}
	}
	for i := range same {
		if t := &same[i]; t.accessPoint == "" {
			t.accessPoint = slices.MinFunc(placed, t.compareKinship).accessPoint
		}
	}
}

// submittedApart says that an event log and a ClassAd show two submissions, whatever the log's zone.
func submittedApart(same []track) bool {
	var logged, dated int64
	for i := range same {
		if t := &same[i]; t.IsDatedAd() {
			dated = t.QueuedAt
		} else if t.Submitted {
			logged = t.QueuedAt
		}
	}
	return logged != 0 && dated != 0 && (abs(logged-dated)+jitter)%quarterHour > 2*jitter
}

// compareKinship puts first the track that is likelier to be of the same job.
func (t *track) compareKinship(a, b *track) int {
	by := func(alike func(*track) bool) int { return rank(alike(b)) - rank(alike(a)) }
	return cmp.Or(
		by(func(o *track) bool { return o.Source.File == t.source.Beside }),
		by(func(o *track) bool { return o.source == t.source && o.Start <= t.Start }),
		by(func(o *track) bool { return o.StarterPid != 0 && o.StarterPid == t.StarterPid }),
		by(func(o *track) bool { return path.Dir(o.source.Path()) == path.Dir(t.source.Path()) }),
		cmp.Compare(a.span().gap(t.span()), b.span().gap(t.span())),
		by(func(o *track) bool { return o.host == t.host }),
	)
}

// SubmitHostOf is the access point that a fact concerns, if a daemon's log names it, or its job's id needs it.
func (p *Pool) SubmitHostOf(f *Fact) string {
	if f.Scope.Job != nil && f.Scope.tracks[0].accessPoint != "" {
		return f.Scope.tracks[0].accessPoint
	}
	if len(p.submitHosts) < 2 {
		return p.SubmitHost
	}
	name := f.Source.Host
	if job := f.Scope.Job; job != nil {
		name = p.Ledger.Text(p.Ledger.Jobs[job.Entry].AccessPoint)
	}
	if !p.submitHosts[name] {
		return ""
	}
	return name
}
