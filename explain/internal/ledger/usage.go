package ledger

import (
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// Resource is something that a job requests.
type Resource int

// The resources, in the order of facts.Figures. Memory is in MB and disk in KB.
const (
	Memory Resource = iota
	Disk
	Cpus
	Gpus
	Resources // how many there are
)

func (r Resource) String() string { return [...]string{"memory", "disk", "cpus", "gpus"}[r] }

// Request is what the run asked for, or 0 if that is unknown.
func (r *Run) Request(resource Resource) float32 { return r.Figures[facts.MemoryRequest+2*resource] }

// Peak is the most that the run used, or 0 if that is unknown. Of cores and GPUs, HTCondor reports only a mean.
func (r *Run) Peak(resource Resource) float32 {
	if !r.Started && !r.Succeeded && !r.Failed {
		return 0 // the ad of a job that has not run holds estimates
	}
	return r.Figures[facts.MemoryUsed+2*resource]
}

// Seconds is how long the logs show the run holding its slot. WallTime is set where its two ends
// do not tell that: an ad sums up all of its job's runs, and a clock may have a day too many.
func (r *Run) Seconds() int64 {
	if !r.Started {
		return 0
	}
	if wall := r.Figures[facts.WallTime]; wall > 0 {
		return int64(wall)
	}
	return max(0, r.End-r.Start.Seconds)
}

// Lost is how many of a run's seconds led to no result.
func (l *Ledger) Lost(number int32) int64 {
	run := &l.Runs[number]
	job := &l.Jobs[run.Job]
	switch committed := int64(run.Figures[facts.CommittedTime]); {
	case run.Succeeded && committed > 0: // an ad sums up all of its job's runs
		return max(0, run.Seconds()-committed)
	case !run.Succeeded && (run.Failed || job.State == rules.Removed || slices.ContainsFunc(l.Runs[number+1:job.FirstRun+job.RunCount], hasStarted)):
		return run.Seconds()
	}
	return 0
}

func hasStarted(run Run) bool { return run.Started }

// Clusters yields the jobs of each cluster of each access point. A list is valid until the next.
func (l *Ledger) Clusters() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		var jobs []int32
		for from := int32(0); int(from) < len(l.Jobs); {
			same := l.withClusterID(from)
			for _, accessPoint := range same.accessPoints() {
				if jobs = same.appendOf(jobs[:0], accessPoint); !yield(jobs) {
					return
				}
			}
			from += int32(len(same.jobs))
		}
	}
}

// ClusterOf lists the jobs of a job's cluster.
func (l *Ledger) ClusterOf(job int32) []int32 {
	return l.withClusterID(job).appendOf(nil, l.Jobs[job].AccessPoint)
}

// namesakes are the jobs whose clusters have one number.
type namesakes struct {
	first   int32
	jobs    []Job
	several bool // access points are named, so a job that names none belongs to neither
}

func (l *Ledger) withClusterID(job int32) namesakes {
	id, first := l.Jobs[job].ID.Cluster, int(job)
	if job > 0 && l.Jobs[job-1].ID.Cluster == id {
		first = sort.Search(first, func(i int) bool { return l.Jobs[i].ID.Cluster >= id })
	}
	n, end, named := namesakes{first: int32(first)}, first, Name(0)
	for ; end < len(l.Jobs) && l.Jobs[end].ID.Cluster == id; end++ {
		if own := l.Jobs[end].AccessPoint; own != 0 {
			n.several, named = n.several || named != 0 && own != named, own
		}
	}
	n.jobs = l.Jobs[first:end]
	return n
}

func (n namesakes) accessPoints() []Name {
	names := []Name{n.jobs[0].AccessPoint}
	for i := 0; n.several && i < len(n.jobs); i++ {
		if !slices.Contains(names, n.jobs[i].AccessPoint) {
			names = append(names, n.jobs[i].AccessPoint)
		}
	}
	return names
}

func (n namesakes) appendOf(jobs []int32, accessPoint Name) []int32 {
	for i := range n.jobs {
		if !n.several || n.jobs[i].AccessPoint == accessPoint {
			jobs = append(jobs, n.first+int32(i))
		}
	}
	return jobs
}

// Need is what a cluster's runs show about one resource.
type Need struct {
	Peak    float32 // of any run
	Advised float32 // a request that is safe for every job; 0 if the runs cannot tell
}

const (
	// A shorter run may end before its use is measured.
	longEnough = 60
	// A peak above this share of the request leaves no room.
	tight = 0.9
	// GPUs that were busy for less than this share do not show how many are needed.
	idle = 0.1
)

// No request is lowered below these. A GPU that is seldom busy may be needed all the same.
var floors = [Resources]float32{Memory: 128, Disk: 100 << 10, Cpus: 1, Gpus: math.MaxFloat32}

// Needs works out what a cluster should request. Only a run that succeeded shows a whole
// need. So less is advised only if most of the jobs have finished, and none has failed.
func (l *Ledger) Needs(cluster []int32) (needs [Resources]Need) {
	var finished, failed int
	var longest int64
	for _, job := range cluster {
		runs := l.RunsOf(job)
		if at := slices.IndexFunc(runs, func(run Run) bool { return run.Succeeded }); at >= 0 {
			finished, longest = finished+1, max(longest, runs[at].Seconds())
		} else if slices.ContainsFunc(runs, func(run Run) bool { return run.Failed }) {
			failed++
		}
	}
	settled := failed == 0 && 2*finished >= len(cluster) && longest >= longEnough
	for resource := range Resources {
		needs[resource] = l.need(cluster, resource, settled)
	}
	return needs
}

func (l *Ledger) need(cluster []int32, resource Resource, settled bool) (need Need) {
	// Whole is the peak of the runs that succeeded, and atLeast what the others are known to have needed.
	var request, whole, atLeast float32
	for _, job := range cluster {
		runs := l.RunsOf(job)
		last := lastRequest(runs, resource)
		for i := range runs {
			run := &runs[i]
			if need.Peak = max(need.Peak, run.Peak(resource)); run.Succeeded {
				whole = max(whole, run.Peak(resource))
			} else if run.Request(resource) < last { // it was raised, so it was too little, whatever was measured
				atLeast = max(atLeast, run.Request(resource))
			}
		}
		request = max(request, last)
	}
	if whole == 0 || !settled && whole < need.Peak || resource == Gpus && need.Peak < idle*request {
		return need
	}
	advised := max(withRoom(resource, max(need.Peak, atLeast), request), min(floors[resource], request))
	if need.Peak <= tight*request {
		advised = min(advised, request)
	}
	if settled || request > 0 && advised > request {
		need.Advised = advised
	}
	return need
}

func withRoom(resource Resource, peak, request float32) float32 {
	if resource == Memory || resource == Disk {
		return float32(rules.Headroom(float64(peak)))
	}
	const overhead = 0.15 // by which a program with one thread passes one core
	cores := float32(max(1, math.Ceil(float64(peak)-overhead)))
	if cores == 1 {
		return 1
	}
	return max(cores, min(request, float32(rules.Headroom(float64(peak)))))
}

// lastRequest is the latest request that a job's runs show.
func lastRequest(runs []Run, resource Resource) float32 {
	for i := len(runs) - 1; i >= 0; i-- {
		if request := runs[i].Request(resource); request > 0 {
			return request
		}
	}
	return 0
}
