package stress

import (
	"bufio"
	"fmt"
	"io"
	"time"
)

// endings are the events with which a job fails.
var endings = []struct{ event, text string }{
	{"005", "Job terminated.\n\t(1) Normal termination (return value 1)\n"},
	{"005", "Job terminated.\n\t(0) Abnormal termination (signal 11)\n\t(0) No core file\n"},
	{"012", "Job was held.\n\tJob has gone over memory limit of 128 megabytes.\n\tCode 34 Subcode 0\n"},
	{"012", "Job was held.\n\tFailed to execute '/home/alice/run.sh': (errno=2: 'No such file or directory')\n\tCode 6 Subcode 2\n"},
}

// Failures writes the event log of jobs that are submitted, start on one of 47
// machines, and fail in one of several ways.
func Failures(w io.Writer, jobs int) error {
	buffered, start := bufio.NewWriter(w), time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)
	for n := range jobs {
		event := func(number string, after int, text string) {
			fmt.Fprintf(buffered, "%s (%03d.000.000) %s %s...\n", number, n+1, start.Add(time.Duration(3*n+after)*time.Second).Format(time.DateTime), text)
		}
		machine, ending := 1+n%47, endings[n%len(endings)]
		event("000", 0, "Job submitted from host: <192.0.2.1:9618?alias=ap.example.org>\n")
		event("001", 1, fmt.Sprintf("Job executing on host: <198.51.100.%d:9618?alias=node%[1]d.example.org>\n", machine))
		event(ending.event, 2, ending.text)
	}
	return buffered.Flush()
}
