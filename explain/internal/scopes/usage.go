package scopes

import (
	"strconv"
	"strings"
	"sync"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
)

// needs remembers what the large clusters need, by id and access point, and the last small one.
type needs struct {
	lock  sync.Mutex
	known map[[2]int32][ledger.Resources]ledger.Need
	small [2]int32 // the key of that one
}

func (p *Pool) needsOf(job int32) [ledger.Resources]ledger.Need {
	const quickToCount = 16
	key := [2]int32{p.Ledger.Jobs[job].ID.Cluster, int32(p.Ledger.Jobs[job].AccessPoint)}
	p.needs.lock.Lock()
	defer p.needs.lock.Unlock()
	own, known := p.needs.known[key]
	if !known {
		cluster := p.Ledger.ClusterOf(job)
		if len(cluster) <= quickToCount {
			delete(p.needs.known, p.needs.small)
			p.needs.small = key
		}
		own = p.Ledger.Needs(cluster)
		p.needs.known[key] = own
	}
	return own
}

// measured is one of rules.UsageFields, for a run of the ledger.
func (p *Pool) measured(number int32, name string) string {
	run := &p.Ledger.Runs[number]
	job := &p.Ledger.Jobs[run.Job]
	switch name {
	case "cluster_id":
		return strconv.Itoa(int(job.ID.Cluster))
	case "run_seconds":
		return figure(float32(run.Seconds()))
	case "run_transfer":
		return figure(run.Figures[facts.TransferTime])
	case "run_wait":
		if number != job.FirstRun || !run.Started || !job.Queued.Known() || !run.Start.Known() || run.Start.OfAd { // an ad has only the last start
			return ""
		}
		return figure(float32(p.Elapsed(job.Queued, run.Start.Seconds)))
	}
	whose, rest, _ := strings.Cut(name, "_")
	of, what, _ := strings.Cut(rest, "_")
	resource := ledger.Memory
	for resource < ledger.Resources && resource.String() != of {
		resource++
	}
	if resource == ledger.Resources {
		return ""
	}
	request, need := run.Request(resource), ledger.Need{Peak: run.Peak(resource)}
	if whose == "cluster" {
		need = p.needsOf(run.Job)[resource]
	}
	switch {
	case what == "request":
		return figure(request)
	case what == "peak":
		return figure(need.Peak)
	case what == "advised":
		return figure(need.Advised)
	case request <= 0 || need.Peak <= 0:
		return ""
	}
	return strconv.Itoa(int(100 * need.Peak / request))
}

// figure gives "" for one that is unknown.
func figure(x float32) string {
	switch whole := int64(x); {
	case x <= 0:
		return ""
	case float32(whole) == facts.Shown(x):
		return strconv.FormatInt(whole, 10)
	}
	return strconv.FormatFloat(float64(x), 'f', -1, 32)
}
