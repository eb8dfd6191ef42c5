package ledger

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"
)

// Tally counts runs by outcome.
type Tally struct{ Succeeded, Failed int }

// Count adds a run.
func (t *Tally) Count(run *Run) {
	if run.Succeeded {
		t.Succeeded++
	} else if run.Failed {
		t.Failed++
	}
}

// Streak is the failures of one machine between two of its successes.
type Streak struct {
	Length    int
	Clusters  int // how often the cluster changes within it, and one
	Since     Moment
	Meanwhile Tally // on other machines
}

// Comparison tells how a run's machine differs from the others. It is safe for concurrent use.
type Comparison struct {
	ledger  *Ledger
	all     Tally
	hosts   []host // by Name
	streaks []Streak
	within  []int32 // for each run, one more than the number of its streak

	lock     sync.Mutex
	clusters map[[2]int32]*cluster // the large ones, by id and access point
}

type host struct {
	Tally
	lastSuccess int64
}

type cluster struct {
	all    Tally
	byHost map[Name]Tally
}

// Compare looks at every run that has a machine and an outcome.
func (l *Ledger) Compare() *Comparison {
	c := &Comparison{ledger: l, hosts: make([]host, len(l.names)+1), within: make([]int32, len(l.Runs)), clusters: map[[2]int32]*cluster{}}
	var ended []int32
	for i := range l.Runs {
		if run := &l.Runs[i]; run.Host != 0 && (run.Succeeded || run.Failed) {
			c.all.Count(run)
			if c.hosts[run.Host].Count(run); run.Start.Known() && !run.Start.OfAd { // which cannot be put in order with the logs
				ended = append(ended, int32(i))
			}
		}
	}
	slices.SortFunc(ended, func(a, b int32) int { return cmp.Or(cmp.Compare(l.Runs[a].End, l.Runs[b].End), cmp.Compare(a, b)) })
	c.findStreaks(ended)
	return c
}

func (c *Comparison) findStreaks(ended []int32) {
	type open struct {
		streak  int32
		cluster int32
		before  Tally // the pool's, when it began
	}
	var pool Tally
	going := make([]open, len(c.hosts))
	for _, number := range ended {
		run := &c.ledger.Runs[number]
		own := &going[run.Host]
		if run.Succeeded {
			*own, c.hosts[run.Host].lastSuccess = open{}, run.End
			pool.Count(run)
			continue
		}
		if own.streak == 0 {
			c.streaks = append(c.streaks, Streak{Since: run.Start})
			*own = open{streak: int32(len(c.streaks)), cluster: -1, before: pool}
		}
		pool.Count(run)
		streak := &c.streaks[own.streak-1]
		if cluster := c.ledger.Jobs[run.Job].ID.Cluster; cluster != own.cluster {
			own.cluster = cluster
			streak.Clusters++
		}
		streak.Length++
		streak.Meanwhile = Tally{pool.Succeeded - own.before.Succeeded, pool.Failed - own.before.Failed - streak.Length}
		c.within[number] = own.streak
	}
}

// Host counts all runs on a machine.
func (c *Comparison) Host(name Name) Tally { return c.hosts[name].Tally }

// SucceedsLater says whether a run's machine went on to finish another job well.
func (c *Comparison) SucceedsLater(run *Run) bool { return c.hosts[run.Host].lastSuccess > run.End }

// Streak is the one that a run is part of, or nil.
func (c *Comparison) Streak(run int32) *Streak {
	if c.within[run] == 0 {
		return nil
	}
	return &c.streaks[c.within[run]-1]
}

// ByChance is how many streaks so long the whole input would hold if the run's
// machine failed no more often than the others did, meanwhile or else at any time.
func (c *Comparison) ByChance(run *Run, streak *Streak) float64 {
	const enough = 5
	others, own := streak.Meanwhile, c.Host(run.Host)
	if others.Succeeded+others.Failed < enough {
		others = Tally{c.all.Succeeded - own.Succeeded, c.all.Failed - own.Failed}
	}
	failing := float64(others.Failed+1) / float64(others.Failed+others.Succeeded+2)
	if others.Succeeded == 0 {
		failing = 1
	}
	return float64(len(c.ledger.Runs)) * math.Pow(failing, float64(streak.Length))
}

// Elsewhere counts the runs of a run's cluster on other machines.
func (c *Comparison) Elsewhere(run *Run) Tally {
	own := c.cluster(run.Job)
	here := own.byHost[run.Host]
	return Tally{own.all.Succeeded - here.Succeeded, own.all.Failed - here.Failed}
}

func (c *Comparison) cluster(job int32) *cluster {
	jobs := c.ledger.Jobs
	id, accessPoint := jobs[job].ID.Cluster, jobs[job].AccessPoint
	first := sort.Search(int(job), func(i int) bool { return jobs[i].ID.Cluster >= id })
	key := [2]int32{id, int32(accessPoint)}
	c.lock.Lock()
	defer c.lock.Unlock()
	if known := c.clusters[key]; known != nil {
		return known
	}
	own, runs := &cluster{byHost: map[Name]Tally{}}, 0
	for i := first; i < len(jobs) && jobs[i].ID.Cluster == id; i++ {
		if other := jobs[i].AccessPoint; other != accessPoint && other != 0 && accessPoint != 0 {
			continue
		}
		for _, run := range c.ledger.RunsOf(int32(i)) {
			if runs++; run.Host != 0 {
				here := own.byHost[run.Host]
				here.Count(&run)
				own.all.Count(&run)
				own.byHost[run.Host] = here
			}
		}
	}
	const quickToCount = 16
	if runs > quickToCount {
		c.clusters[key] = own
	}
	return own
}
