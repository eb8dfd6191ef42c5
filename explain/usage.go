package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/explain/internal/ledger"
)

// Usage is what the chosen jobs of one cluster asked for and used. A figure that the logs do not give is 0.
// A request is the highest of the jobs' latest. A median and a max are of the jobs' peaks.
type Usage struct {
	Cluster      int    `json:"cluster"`
	AccessPoint  string `json:"access_point" redact:"host"`
	Owner        string `json:"owner" redact:"user"`
	Jobs         int    `json:"jobs"`
	FinishedJobs int    `json:"finished_jobs"` // with a run that succeeded

	MemoryRequestMB int     `json:"memory_request_mb"`
	MemoryMedianMB  int     `json:"memory_median_mb"`
	MemoryMaxMB     int     `json:"memory_max_mb"`
	DiskRequestKB   int64   `json:"disk_request_kb"`
	DiskMedianKB    int64   `json:"disk_median_kb"`
	DiskMaxKB       int64   `json:"disk_max_kb"`
	CpusRequest     float32 `json:"cpus_request"`
	CpusMedian      float32 `json:"cpus_median"`
	CpusMax         float32 `json:"cpus_max"`
	GpusRequest     float32 `json:"gpus_request"`
	GpusMedian      float32 `json:"gpus_median"`
	GpusMax         float32 `json:"gpus_max"`
	GpusMeasured    bool    `json:"gpus_measured"` // so a use of 0 is none, and not unknown

	RunSeconds       int64 `json:"run_seconds"`        // of all runs together
	LostSeconds      int64 `json:"lost_seconds"`       // those of them that led to no result
	RunMedianSeconds int64 `json:"run_median_seconds"` // of the runs that succeeded
	RunMaxSeconds    int64 `json:"run_max_seconds"`

	// Requests are lines for the submit description, where the runs show what is safe.
	// They rest on the whole cluster, whichever of its jobs are chosen.
	Requests []string `json:"requests" redact:"own"`
}

// tellUsage counts the clusters with a chosen job, and lists those that ran longest.
func (j *judged) tellUsage(r *Report) {
	l := j.pool.Ledger
	var firsts, order []int32
	var seconds []int64
	for cluster := range l.Clusters() {
		if !slices.ContainsFunc(cluster, j.view.HasJob) {
			continue
		}
		var total int64
		for _, job := range cluster {
			j.eachChosenRun(job, func(number int32) { total += l.Runs[number].Seconds() })
		}
		order, firsts, seconds = append(order, int32(len(order))), append(firsts, cluster[0]), append(seconds, total)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(seconds[b], seconds[a]), cmp.Compare(a, b)) })
	r.Counts.Clusters, r.Usage = len(order), make([]Usage, min(len(order), maxListed))
	for i := range r.Usage {
		r.Usage[i] = j.usage(l.ClusterOf(firsts[order[i]]))
	}
}

func (j *judged) eachChosenRun(job int32, visit func(number int32)) {
	l, all := j.pool.Ledger, !j.view.IsSet()
	if !all && !j.view.Names(job) {
		return
	}
	for i := range l.Jobs[job].RunCount {
		if number := l.Jobs[job].FirstRun + i; all || j.view.HasRun(&l.Runs[number]) {
			visit(number)
		}
	}
}

func (j *judged) usage(cluster []int32) Usage {
	l := j.pool.Ledger
	u := Usage{Cluster: int(l.Jobs[cluster[0]].ID.Cluster), Requests: requestLines(l.Needs(cluster))}
	var requests [ledger.Resources]float32
	var peaks [ledger.Resources]sample
	var durations sample
	for _, job := range cluster {
		if !j.view.HasJob(job) {
			continue
		}
		u.AccessPoint, u.Owner = cmp.Or(u.AccessPoint, l.Text(l.Jobs[job].AccessPoint)), cmp.Or(u.Owner, l.Text(l.Jobs[job].Owner))
		var request, peak [ledger.Resources]float32
		finished := false
		j.eachChosenRun(job, func(number int32) {
			run := &l.Runs[number]
			for resource := range ledger.Resources {
				request[resource], peak[resource] = cmp.Or(run.Request(resource), request[resource]), max(peak[resource], run.Peak(resource))
			}
			if u.RunSeconds, u.LostSeconds = u.RunSeconds+run.Seconds(), u.LostSeconds+l.Lost(number); run.Succeeded {
				finished = true
				durations.add(float32(run.Seconds()))
			}
		})
		if u.Jobs++; finished {
			u.FinishedJobs++
		}
		for resource := range ledger.Resources {
			requests[resource] = max(requests[resource], request[resource])
			peaks[resource].add(peak[resource])
		}
	}
	median, most := peaks[ledger.Memory].medianAndMax()
	u.MemoryRequestMB, u.MemoryMedianMB, u.MemoryMaxMB = int(requests[ledger.Memory]), int(median), int(most)
	median, most = peaks[ledger.Disk].medianAndMax()
	u.DiskRequestKB, u.DiskMedianKB, u.DiskMaxKB = int64(requests[ledger.Disk]), int64(median), int64(most)
	u.CpusRequest, u.GpusRequest = requests[ledger.Cpus], requests[ledger.Gpus]
	u.CpusMedian, u.CpusMax = peaks[ledger.Cpus].medianAndMax()
	median, most = peaks[ledger.Gpus].medianAndMax()
	u.GpusMedian, u.GpusMax, u.GpusMeasured = facts.Shown(median), facts.Shown(most), most > 0 && (u.GpusRequest > 0 || most > facts.Unused)
	median, most = durations.medianAndMax()
	u.RunMedianSeconds, u.RunMaxSeconds = int64(median), int64(most)
	return u
}

// sample holds the figures that are known. Positive floats are in the order of
// their bits, so it needs no sort of its own in the WebAssembly.
type sample []int32

func (s *sample) add(x float32) {
	if x > 0 {
		*s = append(*s, int32(math.Float32bits(x)))
	}
}

func (s sample) medianAndMax() (median, most float32) {
	if len(s) == 0 {
		return 0, 0
	}
	slices.Sort([]int32(s))
	at := func(i int) float32 { return math.Float32frombits(uint32(s[i])) }
	return (at((len(s)-1)/2) + at(len(s)/2)) / 2, at(len(s) - 1)
}

func requestLines(needs [ledger.Resources]ledger.Need) []string {
	lines := []string{}
	for resource := range ledger.Resources {
		amount, unit := float64(needs[resource].Advised), ""
		switch resource {
		case ledger.Memory:
			unit = "MB"
		case ledger.Disk:
			amount, unit = amount/1024, "MB"
		}
		if amount > 0 {
			lines = append(lines, fmt.Sprintf("request_%s = %.0f%s", resource, math.Ceil(amount), unit))
		}
	}
	return lines
}
