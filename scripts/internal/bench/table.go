//go:build linux

package main

import (
	"fmt"
	"strings"
)

const tableHead = "| Work | condorwhy | Compared with | Times as long | Target | Peak memory |\n|---|---|---|---|---|---|"

// comparison is another command's measurement, and the most that condorwhy's time may be of it.
type comparison struct {
	name string
	measurement
	target float64
}

// rows prints a row for each comparison. memoryTarget is in megabytes, or 0 for none.
func (b *bench) rows(work string, own measurement, memoryTarget float64, others ...comparison) {
	if b.err != nil {
		return
	}
	seconds, memory := fmt.Sprintf("%.3g s", own.seconds), fmt.Sprintf("%.0f MB", own.megabytes)
	if memoryTarget > 0 {
		memory += fmt.Sprintf(" of %g%s", memoryTarget, missed(own.megabytes, memoryTarget))
	}
	if len(others) == 0 {
		printRow(work, seconds, "", "", "", memory)
	}
	for _, other := range others {
		ratio := own.seconds / other.seconds
		printRow(work, seconds, fmt.Sprintf("%s, %.3g s", other.name, other.seconds), fmt.Sprintf("%.2f", ratio),
			fmt.Sprintf("%.3g%s", other.target, missed(ratio, other.target)), memory)
		work, seconds, memory = "", "", ""
	}
}

func missed(figure, target float64) string {
	if figure > target {
		return ", **missed**"
	}
	return ""
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }
