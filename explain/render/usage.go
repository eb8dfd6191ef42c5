package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

// usage compares requests with use, for the clusters that ran longest.
func (t *terminal) usage(report *explain.Report) {
	limit := 3
	if len(report.Findings) > 1 && report.Findings[1].Severity != "note" {
		limit = 1 // the causes should stay in view
	}
	var measured []*explain.Usage
	for i := range report.Usage {
		if u := &report.Usage[i]; len(usageRows(u)) > 0 {
			measured = append(measured, u)
		}
	}
	for _, u := range measured[:min(len(measured), limit)] {
		t.heading("", fmt.Sprintf("What to request for cluster %d", u.Cluster))
		t.fill("  ", usageSummary(u))
		t.add(t.paint(faint, usageRow("", "requested", "median", "peak")))
		for _, row := range usageRows(u) {
			t.add(row)
		}
		for _, line := range u.Requests {
			t.add("    " + t.paint(cyan, line))
		}
		if len(u.Requests) == 0 {
			t.fill("  ", "These runs do not show the whole need, so no request is advised.")
		}
	}
	if len(measured) > limit {
		t.folded = true
		t.styled(faint, "  ", fmt.Sprintf("and %s; --job CLUSTER shows one", count(report.Counts.Clusters-limit, "more cluster")))
	}
}

func usageSummary(u *explain.Usage) string {
	text := fmt.Sprintf("%d of %s succeeded", u.FinishedJobs, count(u.Jobs, "job"))
	if u.AccessPoint != "" {
		text += " from " + u.AccessPoint
	}
	if u.RunSeconds > 0 {
		text += ". Run time: " + rules.Duration(float64(u.RunSeconds))
	}
	if u.LostSeconds > 0 {
		text += ", with " + rules.Duration(float64(u.LostSeconds)) + " lost"
	}
	return text + "."
}

// usageRows has a row for each resource whose use is known.
func usageRows(u *explain.Usage) (rows []string) {
	add := func(name string, write func(float64) string, request, median, peak float64) {
		asked := "?"
		if request > 0 {
			asked = write(request)
		}
		if peak > 0 || name == "GPUs" && u.GpusMeasured {
			rows = append(rows, usageRow(name, asked, write(median), write(peak)))
		}
	}
	mb := func(x float64) string { return rules.Size(x * (1 << 20)) }
	kb := func(x float64) string { return rules.Size(x * (1 << 10)) }
	plain := func(x float64) string {
		return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 2, 64), "0"), ".")
	}
	add("Memory", mb, float64(u.MemoryRequestMB), float64(u.MemoryMedianMB), float64(u.MemoryMaxMB))
	add("Disk", kb, float64(u.DiskRequestKB), float64(u.DiskMedianKB), float64(u.DiskMaxKB))
	add("CPUs", plain, float64(u.CpusRequest), float64(u.CpusMedian), float64(u.CpusMax))
	add("GPUs", plain, float64(u.GpusRequest), float64(u.GpusMedian), float64(u.GpusMax))
	return rows
}

func usageRow(name, request, median, peak string) string {
	return fmt.Sprintf("  %-7s%10s%10s%10s", name, request, median, peak)
}
