package standing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/scopes"
	"github.com/condorwhy/condorwhy/parser"
)

// Choice says which results a report speaks of. The zero value chooses all.
type Choice struct {
	Window
	Users, Hosts []string
	Who          string // can fix it

	jobs     []parser.JobID
	clusters []int32
}

// AddJob chooses a job ("12.0") or a cluster ("12").
func (c *Choice) AddJob(text string) error {
	if job := parser.ParseJobID(text); job.Known {
		c.jobs = append(c.jobs, job)
	} else if cluster := parser.ParseJobID(text + ".0"); cluster.Known && !strings.Contains(text, ".") {
		c.clusters = append(c.clusters, cluster.Cluster)
	} else {
		return fmt.Errorf("%q is no job id: write 12.0 for a job, or 12 for a cluster", text)
	}
	return nil
}

// NamesJobs says whether jobs are chosen by id or by owner.
func (c *Choice) NamesJobs() bool { return len(c.jobs)+len(c.clusters)+len(c.Users) > 0 }

// IsSet says whether anything may be left out.
func (c *Choice) IsSet() bool {
	return c.Window.IsSet() || c.NamesJobs() || len(c.Hosts) > 0 || c.Who != ""
}

// HasRecord goes by the time and the job, since the rest is not known until all is read.
func (c *Choice) HasRecord(record *parser.Record, job parser.JobID) bool {
	return (record.Time.Form == parser.NoTime || c.Overlaps(record.Time, record.Time)) && (!job.Known || c.hasID(job))
}

func (c *Choice) hasID(job parser.JobID) bool {
	return len(c.jobs)+len(c.clusters) == 0 || slices.Contains(c.jobs, job) || slices.Contains(c.clusters, job.Cluster)
}

// HasHost takes "ep1" for "ep1.example.org".
func (c *Choice) HasHost(host string) bool {
	return len(c.Hosts) == 0 || slices.ContainsFunc(c.Hosts, func(wanted string) bool {
		wanted = strings.ToLower(wanted)
		return host != "" && (host == wanted || strings.HasPrefix(host, wanted+".") || strings.HasPrefix(wanted, host+"."))
	})
}

// View is a Choice applied to one pool.
type View struct {
	Choice
	pool *scopes.Pool
}

// In applies the choice.
func (c Choice) In(pool *scopes.Pool) *View {
	c.Window, c.Hosts = c.On(pool.Written(pool.End)), slices.Clone(c.Hosts)
	for i, host := range c.Hosts {
		if name := pool.HostIn(host); name != "" {
			c.Hosts[i] = name
		}
	}
	return &View{c, pool}
}

// Names says whether the job passes the choice of ids and owners.
func (v *View) Names(number int32) bool {
	job := &v.pool.Ledger.Jobs[number]
	return v.hasID(job.ID) && (len(v.Users) == 0 || slices.ContainsFunc(v.Users, func(user string) bool {
		name, _, _ := strings.Cut(user, "@")
		return strings.EqualFold(name, v.pool.Ledger.Text(job.Owner))
	}))
}

func (v *View) hasTime(first, last ledger.Moment) bool {
	return !v.Window.IsSet() || first.Known() && v.Overlaps(v.pool.Written(first), v.pool.Written(last))
}

// HasRun says whether a run was on a chosen machine, for some of the chosen time.
func (v *View) HasRun(run *ledger.Run) bool {
	end := run.Ended()
	if job := &v.pool.Ledger.Jobs[run.Job]; !run.Closed && !job.State.IsFinal() && job.Since.Known() {
		end.Seconds = max(end.Seconds, v.pool.Sources[job.Since.Source-1].Ended().Seconds) // it still waits or runs
	}
	return (v.HasHost(v.pool.Ledger.Text(run.Host)) || v.HasAccessPoint(run.Job)) && v.hasTime(run.Start, end)
}

// HasAccessPoint says whether a job was submitted on a chosen machine.
func (v *View) HasAccessPoint(job int32) bool {
	return v.HasHost(v.pool.Ledger.Text(v.pool.Ledger.Jobs[job].AccessPoint))
}

// HasJob says whether a job is chosen, and one of its runs.
func (v *View) HasJob(number int32) bool {
	if !v.IsSet() {
		return true
	}
	return v.Names(number) && slices.ContainsFunc(v.pool.Ledger.RunsOf(number), func(run ledger.Run) bool { return v.HasRun(&run) })
}

// Apart is equal for two jobs only if the choice treats all their failures alike.
func (v *View) Apart(number int32) (sign facts.Sign) {
	if !v.IsSet() || !v.Names(number) {
		return 0
	}
	const around = 600 // seconds by which a line about a run may miss it
	sign = sign.WithFlag(true)
	for _, run := range v.pool.Ledger.RunsOf(number) {
		from, to := run.Start, run.Ended()
		from.Seconds, to.Seconds = from.Seconds-around, to.Seconds+around
		within := v.hasTime(from, from) && v.hasTime(to, to)
		if sign = sign.WithFlag(within).WithFlag(v.HasHost(v.pool.Ledger.Text(run.Host))); run.Failed && !within && v.hasTime(from, to) {
			sign = sign.With(run.Start.Seconds).With(run.End)
		}
	}
	return sign
}

// Causes narrows each cause to what is chosen of it, and leaves out those with nothing.
func (v *View) Causes(all []*Cause) []*Cause {
	if !v.IsSet() {
		return all
	}
	var chosen []*Cause
	for _, cause := range all {
		var incidents []*Incident
		for _, in := range cause.Incidents {
			if part := v.narrow(in); part != nil && (v.Who == "" || v.Who == in.Wording.Who) {
				incidents = append(incidents, part)
			}
		}
		if len(incidents) > 0 {
			chosen = append(chosen, newCause(v.pool, incidents))
		}
	}
	rank(chosen)
	return chosen
}

func (v *View) narrow(in *Incident) *Incident {
	part, anchor := *in, in.Anchor()
	// A job failed when its incident did, whenever its other logs took notice.
	inTime := v.hasTime(anchor.Began(), v.lastOf(in))
	if !anchor.Timed && anchor.Scope.Job != nil {
		run := &v.pool.Ledger.Runs[anchor.Scope.Entry]
		inTime = v.hasTime(run.Ended(), run.Ended())
	}
	part.hits = slices.DeleteFunc(slices.Clone(in.hits), func(h hit) bool {
		job := h.fact.Scope.Job.Entry
		return !v.Names(job) || !v.HasHost(h.fact.Scope.Host) && !v.HasHost(h.fact.Host) && !v.HasAccessPoint(job) ||
			h.Anchored && !inTime || !h.Anchored && !v.hasTime(h.fact.Began(), h.fact.Ended())
	})
	// What concerns no job may concern any.
	ofThePool := anchor.Scope.Job == nil && (len(in.hits) == 0 || !v.NamesJobs())
	if len(part.hits) > 0 || ofThePool && inTime && (v.HasHost(anchor.Host) || v.HasHost(in.Host)) {
		return &part
	}
	return nil
}

// lastOf is the end of an incident. A broken ability stays so until it is mended, or no log could show that.
func (v *View) lastOf(in *Incident) ledger.Moment {
	switch anchor := in.Anchor(); {
	case in.Ability == nil || anchor.Scope.Kind != scopes.Daemon || in.Severity == Note:
		return anchor.Ended()
	case in.Mend != nil:
		return in.Mend.Began()
	case in.Ability.HasEpisodes():
		return v.pool.End // its own log may have fallen silent
	default:
		return anchor.Source.Ended()
	}
}

// MissesTheLogs says that the chosen time is before or after every log.
func (v *View) MissesTheLogs() bool {
	return v.Window.IsSet() && !slices.ContainsFunc(v.pool.Sources, func(log *scopes.Source) bool {
		return log.First.Form != parser.NoTime && v.Overlaps(log.Written(log.First.Seconds), log.Written(log.Last.Seconds))
	})
}

// HasFact says whether a line that is part of no cause is chosen.
func (v *View) HasFact(fact *scopes.Fact) bool {
	job := fact.Scope.Job
	return (job == nil || v.Names(job.Entry)) && (v.HasHost(fact.Host) || v.HasHost(fact.Source.Host)) && v.hasTime(fact.Began(), fact.Ended())
}

// HasUnknown is HasFact for lines that no message knows, which HasRecord has let through.
func (v *View) HasUnknown(lines *facts.Unknown) bool {
	return (len(v.Hosts) == 0 || v.HasHost(v.pool.HostOf(lines.Source))) &&
		(!v.Window.IsSet() || lines.Last.Form != parser.NoTime && v.Overlaps(lines.Last, lines.Last))
}
