package parser

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// eventLayouts give XML and JSON events the text form, so that one set of
// patterns reads all three. A line is left out when an attribute that it names
// is absent, or when its leading "?Name=value" does not hold.
var eventLayouts = map[int][]string{
	0:  {"Job submitted from host: {SubmitHost}", "{LogNotes}", "{UserNotes}", "{Warnings}"},
	1:  {"Job executing on host: {ExecuteHost}", "SlotName: {SlotName}", `CondorScratchDir = "{CondorScratchDir}"`, "Memory = {Memory}"},
	2:  {"?ExecuteErrorType=0 (0) Job file not executable.", "?ExecuteErrorType=1 (1) Job not properly linked for Condor."},
	3:  {"Job was checkpointed."},
	4:  slices.Concat([]string{"Job was evicted.", "Code {ReasonCode} Subcode {ReasonSubCode}", "?TerminatedAndRequeued=true (0) Job terminated and was requeued"}, ending, []string{"{Reason}"}, resources),
	5:  slices.Concat([]string{"Job terminated."}, ending, resources),
	6:  {"Image size of job updated: {Size}", "{MemoryUsage}  -  MemoryUsage of job (MB)", "{ResidentSetSize}  -  ResidentSetSize of job (KB)"},
	7:  {"Shadow exception!", "{Message}"},
	8:  {"{Info}"},
	9:  {"Job was aborted.", "{Reason}"},
	10: {"Job was suspended.", "Number of processes actually suspended: {NumberOfPIDs}"},
	11: {"Job was unsuspended."},
	12: {"Job was held.", "{HoldReason}", "Code {HoldReasonCode} Subcode {HoldReasonSubCode}"},
	13: {"Job was released.", "{Reason}"},
	14: {"Node {Node} executing on host: {ExecuteHost}", "SlotName: {SlotName}"},
	15: slices.Concat([]string{"Node {Node} terminated."}, ending, resources),
	16: slices.Concat([]string{"POST Script terminated."}, ending, []string{"DAG Node: {DAGNodeName}"}),
	21: {"?CriticalError=0 Message from {Daemon} on {ExecuteHost}:", "?CriticalError= Error from {Daemon} on {ExecuteHost}:", "{ErrorMsg}", "Code {HoldReasonCode} Subcode {HoldReasonSubCode}"},
	22: {"Job disconnected, attempting to reconnect", "{DisconnectReason}", "Trying to reconnect to {StartdName} {StartdAddr}"},
	23: {"Job reconnected to {StartdName}", "startd address: {StartdAddr}", "starter address: {StarterAddr}"},
	24: {"Job reconnection failed", "{Reason}", "Can not reconnect to {StartdName}, rescheduling job"},
	25: {"Grid Resource Back Up", "GridResource: {GridResource}"},
	26: {"Detected Down Grid Resource", "GridResource: {GridResource}"},
	27: {"Job submitted to grid resource", "GridResource: {GridResource}", "GridJobId: {GridJobId}"},
	37: {"Job Materialization Paused", "{Reason}", "PauseCode {PauseCode}", "HoldCode {HoldCode}"},
	40: {
		"?Type=1 Entered queue to transfer input files", "?Type=2 Started transferring input files", "?Type=3 Finished transferring input files",
		"?Type=4 Entered queue to transfer output files", "?Type=5 Started transferring output files", "?Type=6 Finished transferring output files",
		"Seconds spent in queue: {QueueingDelay}", "Transferring to host: {Host}",
	},
}

var (
	ending = []string{
		"?TerminatedNormally=true (1) Normal termination (return value {ReturnValue})",
		"?TerminatedNormally=false (0) Abnormal termination (signal {TerminatedBySignal})",
		"(1) Corefile in: {CoreFile}",
	}
	resources = []string{
		"Cpus : {CpusUsage} {RequestCpus} {Cpus}",
		"Disk (KB) : {DiskUsage} {RequestDisk} {Disk}",
		"Memory (MB) : {MemoryUsage} {RequestMemory} {Memory}",
	}
)

func eventFromAttributes(attributes map[string]string) (Record, bool) {
	number, ok := integer(attributes["EventTypeNumber"])
	if !ok || number < 0 {
		return Record{}, false
	}
	var lines []string
	for _, layout := range eventLayouts[number] {
		if line, ok := fillLayout(layout, attributes); ok {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		lines = append(lines, attributes["MyType"])
		for _, name := range slices.Sorted(maps.Keys(attributes)) {
			lines = append(lines, name+" = "+attributes[name])
		}
	}
	text := strings.Join(lines, "\n")
	event := Record{
		Kind: Event, Event: number, Text: repairedLines(text),
		Job: newJobID(attributes["Cluster"], attributes["Proc"]), Time: ParseTime(attributes["EventTime"]),
	}
	event.Header = fmt.Sprintf("%03d (%03d.%03d.000) %s ", number, event.Job.Cluster, event.Job.Proc, event.Time)
	return event, true
}

func fillLayout(layout string, attributes map[string]string) (string, bool) {
	if rest, conditional := strings.CutPrefix(layout, "?"); conditional {
		var condition string
		condition, layout, _ = strings.Cut(rest, " ")
		if name, value, _ := strings.Cut(condition, "="); attributes[name] != value {
			return "", false
		}
	}
	var line strings.Builder
	for {
		before, rest, found := strings.Cut(layout, "{")
		if line.WriteString(before); !found {
			return line.String(), true
		}
		var name string
		name, layout, _ = strings.Cut(rest, "}")
		value, present := attributes[name]
		if !present {
			return "", false
		}
		line.WriteString(value)
	}
}
