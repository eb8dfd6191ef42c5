package rules

// Figures are the fields that the ledger keeps of every run: what it asked for,
// the most that it used, and for how long.
var Figures = [...]string{
	"memory_request", "memory_used", "disk_request", "disk_used", "cpus_request", "cpus_used", "gpus_request", "gpus_used",
	"transfer_time", "wall_time", "committed_time",
}

// Further fields for memory_used.
const (
	MemoryPeak = "memory_peak"    // from a message that reports a limit
	MemoryKB   = "memory_used_kb" // in another unit
)

// AdDates are the fields that date a job's ClassAd. The ledger keeps them, so they need no facts.
var AdDates = [...]string{"ad_queued", "ad_started", "ad_completed", "ad_entered", "ad_printed"}

// UsageFields are the built-in fields that tell what a run, or its whole cluster, asked for and used.
var UsageFields = []string{
	"cluster_id", "run_wait", "run_seconds", "run_transfer",
	"run_memory_request", "run_memory_peak", "run_memory_percent", "cluster_memory_peak", "cluster_memory_percent", "cluster_memory_advised",
	"run_disk_request", "run_disk_peak", "run_disk_percent", "cluster_disk_peak", "cluster_disk_percent", "cluster_disk_advised",
	"run_cpus_request", "run_cpus_peak", "run_cpus_percent", "cluster_cpus_peak", "cluster_cpus_percent", "cluster_cpus_advised",
	"run_gpus_request", "run_gpus_peak", "run_gpus_percent", "cluster_gpus_peak", "cluster_gpus_percent",
}
