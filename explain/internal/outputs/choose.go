package outputs

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// This file narrows lists of jobs. Thousands of outputs ask the same of a list of thousands, so each answer is kept.

// A question is one way of narrowing one list.
type question struct {
	how   string
	first **job // with the length, it identifies the list
	size  int
}

func (j *jobs) once(how string, list []*job, answer func() []*job) []*job {
	if len(list) == 0 {
		return nil
	}
	q := question{how, &list[0], len(list)}
	if _, known := j.answers[q]; !known {
		j.answers[q] = answer()
	}
	return j.answers[q]
}

func filter(list []*job, test func(*job) bool) []*job {
	var passed []*job
	for _, candidate := range list {
		if test(candidate) {
			passed = append(passed, candidate)
		}
	}
	return passed
}

// preferAt narrows a list to the jobs whose logs are in a folder, if any is.
func (j *jobs) preferAt(home string, list []*job) []*job {
	if j.byHome[home] != nil {
		if at := j.near(home, list); at != nil {
			return at
		}
	}
	return list
}

// near keeps the jobs whose logs are in a folder or, if it has none, above or below it. A log in a folder beside it is likely
// to be another user's.
func (j *jobs) near(home string, list []*job) []*job {
	if j.byHome[home] != nil {
		return j.once("at "+home, list, func() []*job {
			return filter(list, func(c *job) bool { return c.log != "" && c.path.Home == home })
		})
	}
	// All folders without logs under one parent have the same answer.
	if home != "" && !j.aboveLogs[home] {
		for home != "" && !j.aboveLogs[home] {
			home = parentOf(home)
		}
		home += "/*"
	}
	return j.once("near "+home, list, func() []*job {
		return filter(list, func(c *job) bool { return c.log == "" || isWithin(home, c.path.Home) || isWithin(c.path.Home, home) })
	})
}

func isWithin(inner, outer string) bool {
	return outer == "" || inner == outer || strings.HasPrefix(inner, outer) && inner[len(outer)] == '/'
}

func parentOf(home string) string { return home[:max(0, strings.LastIndexByte(home, '/'))] }

// latest narrows jobs that wrote to one file to the last cluster, since each submission begins the file anew.
func (j *jobs) latest(list []*job) []*job {
	return j.once("latest", list, func() []*job {
		last := slices.MaxFunc(list, func(a, b *job) int { return cmp.Compare(a.id.Cluster, b.id.Cluster) })
		if last.outcome == "" {
			return list
		}
		return filter(list, func(other *job) bool { return other.id.Cluster == last.id.Cluster || other.path.Home != last.path.Home })
	})
}

// withProcess keeps the jobs that have a process number.
func (j *jobs) withProcess(process int, list []*job) []*job {
	sorted := j.once("by process", list, func() []*job {
		sorted := slices.Clone(list)
		slices.SortStableFunc(sorted, func(a, b *job) int { return cmp.Compare(a.id.Proc, b.id.Proc) })
		return sorted
	})
	from := sort.Search(len(sorted), func(i int) bool { return int(sorted[i].id.Proc) >= process })
	to := sort.Search(len(sorted), func(i int) bool { return int(sorted[i].id.Proc) > process })
	return sorted[from:to]
}

// only returns the job if all of the list are views of one: the same id in logs of one folder.
func only(list []*job) *job {
	if len(list) == 0 || slices.ContainsFunc(list, func(other *job) bool { return other.id != list[0].id || other.path.Home != list[0].path.Home }) {
		return nil
	}
	return list[0]
}
