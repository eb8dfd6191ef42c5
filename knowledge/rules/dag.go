package rules

// What a message may tell of a DAG's course, with the fields that are read.
const (
	DAGStarts  = "starts"  // dagman_job
	DAGReads   = "reads"   // dag_file, or several in dag_files; dag_switch; dag_option, and its dag_value in the next line
	DAGTotals  = "totals"  // nodes_total; a row of counts follows
	DAGCounts  = "counts"  // nodes_done, nodes_pre, nodes_queued, nodes_post, nodes_ready, nodes_unready, nodes_failed, nodes_futile
	DAGStatus  = "status"  // dag_status
	DAGRescues = "rescues" // rescue_file
	DAGExits   = "exits"   // job, status

	// These have the field node, and perhaps job.
	NodeSubmitted = "node-submitted"
	NodeSucceeded = "node-succeeded" // as far as one job goes
	NodeFailed    = "node-failed"
	NodeSkipped   = "node-skipped" // it counts as done
	NodeRetried   = "node-retried"
	NodeScripted  = "node-scripted" // script; it failed if it has a script_signal, or a script_status other than 0
	NodeListed    = "node-listed"   // the next two are about this node

	ListedFailed = "listed-failed"
	ListedJob    = "listed-job" // node_job
)

var dagSteps = []string{
	DAGStarts, DAGReads, DAGTotals, DAGCounts, DAGStatus, DAGRescues, DAGExits,
	NodeSubmitted, NodeSucceeded, NodeFailed, NodeSkipped, NodeRetried, NodeScripted, NodeListed, ListedFailed, ListedJob,
}
