package scopes

import (
	"strconv"
)

// compared is one of rules.Comparisons, for a run of the ledger.
func (p *Pool) compared(number int32, name string) string {
	run := &p.Ledger.Runs[number]
	if run.Host == 0 {
		return ""
	}
	switch host := p.Ledger.Text(run.Host); name {
	case "host_version":
		return p.versions.byHost[host]
	case "usual_version":
		return p.versions.usualUnlike(host)
	case "host_build":
		return p.builds.byHost[host]
	case "usual_build":
		return p.builds.usualUnlike(host)
	case "host_failed":
		return strconv.Itoa(p.Comparison.Host(run.Host).Failed)
	case "host_succeeded":
		return strconv.Itoa(p.Comparison.Host(run.Host).Succeeded)
	case "elsewhere_failed":
		return strconv.Itoa(p.Comparison.Elsewhere(run).Failed)
	case "elsewhere_succeeded":
		return strconv.Itoa(p.Comparison.Elsewhere(run).Succeeded)
	}
	streak := p.Comparison.Streak(number)
	if streak == nil {
		return ""
	}
	switch name {
	case "streak":
		return strconv.Itoa(streak.Length)
	case "streak_clusters":
		return strconv.Itoa(streak.Clusters)
	case "streak_since":
		return p.Written(streak.Since).String()
	case "streak_by_chance":
		return strconv.FormatFloat(p.Comparison.ByChance(run, streak), 'f', 6, 64)
	}
	if streak.Meanwhile.Succeeded == 0 {
		return ""
	}
	return strconv.Itoa(streak.Meanwhile.Succeeded)
}
