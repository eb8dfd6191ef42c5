package share

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
)

// storedFinding is format version 1. It is apart from explain.Finding so that
// a field added there never enters a link by accident.
type storedFinding struct {
	Article    string           `json:"a"`
	Title      string           `json:"t"`
	Severity   string           `json:"s"`
	Confidence string           `json:"c"`
	Verdict    string           `json:"v"`
	Jobs       []string         `json:"j,omitempty"`
	JobCount   int              `json:"n,omitempty"`
	Recovered  []string         `json:"r,omitempty"`
	Probable   []string         `json:"p,omitempty"`
	Hosts      []string         `json:"h,omitempty"`
	HostCount  int              `json:"m,omitempty"` // the first links lack it
	Who        string           `json:"w,omitempty"`
	First      string           `json:"f,omitempty"`
	Last       string           `json:"l,omitempty"`
	Evidence   []storedEvidence `json:"e,omitempty"`
	Omitted    int              `json:"o,omitempty"`
}

type storedEvidence struct {
	File    string `json:"f,omitempty"`
	Line    int    `json:"l,omitempty"`
	EndLine int    `json:"e,omitempty"`
	Role    string `json:"r"`
	Text    string `json:"t"`
	Meaning string `json:"m,omitempty"`
	Time    string `json:"w,omitempty"`
	Count   int    `json:"n,omitempty"`
}

const (
	maxNames    = 20 // jobs or hosts; JobCount still counts every job
	maxEvidence = 40
	minText     = 300 // bytes of the last record, below which it is not worth a link
)

// roles are in the order in which evidence is shed.
var roles = []string{"context", "harmless", "consequence", "cause"}

func store(f explain.Finding) storedFinding {
	jobs := f.Jobs[:min(len(f.Jobs), maxNames)]
	among := func(some []string) []string {
		return slices.DeleteFunc(slices.Clone(jobs), func(job string) bool { return !slices.Contains(some, job) })
	}
	s := storedFinding{
		Article: f.Article, Title: f.Title, Severity: f.Severity, Confidence: f.Confidence, Verdict: f.Verdict,
		Jobs: jobs, JobCount: f.JobCount, Recovered: among(f.RecoveredJobs), Probable: among(f.ProbableJobs),
		Hosts: f.Hosts[:min(len(f.Hosts), maxNames)], HostCount: f.HostCount, Who: f.Who, First: f.First, Last: f.Last,
	}
	for _, e := range f.Evidence {
		name := e.File[strings.LastIndexAny(e.File, `/\!`)+1:] // folders say more about the sender than the fault
		s.Evidence = append(s.Evidence, storedEvidence{name, e.Line, e.EndLine, e.Role, e.Text, e.Meaning, e.Time, e.Count})
	}
	for len(s.Evidence) > maxEvidence {
		s.shed()
	}
	return s
}

// shed drops the least telling record, or shortens the only one left. It
// reports whether there was anything to give up.
func (s *storedFinding) shed() bool {
	if len(s.Evidence) > 1 {
		least := 0
		for i, e := range s.Evidence {
			if slices.Index(roles, e.Role) <= slices.Index(roles, s.Evidence[least].Role) {
				least = i
			}
		}
		s.Evidence = slices.Delete(s.Evidence, least, least+1)
		s.Omitted++
		return true
	}
	if len(s.Evidence) == 0 || len(s.Evidence[0].Text) <= minText {
		return false
	}
	text := &s.Evidence[0].Text
	*text = strings.ToValidUTF8((*text)[:len(*text)*3/4], "") + " [cut]"
	return true
}

// valid checks the fields that a page uses as more than text.
func (s *storedFinding) valid() bool {
	return s.Article != "" && strings.Trim(s.Article, "abcdefghijklmnopqrstuvwxyz0123456789-") == "" &&
		slices.Contains([]string{"problem", "recovered", "note"}, s.Severity) &&
		slices.Contains([]string{"certain", "likely", "possible"}, s.Confidence) &&
		slices.Contains([]string{"user", "admin", "nobody", ""}, s.Who) &&
		!slices.ContainsFunc(s.Evidence, func(e storedEvidence) bool { return !slices.Contains(roles, e.Role) })
}

func (s *storedFinding) shared() Shared {
	list := func(names []string) []string { return append([]string{}, names...) }
	f := explain.Finding{
		Article: s.Article, Title: s.Title, Severity: s.Severity, Confidence: s.Confidence, Verdict: s.Verdict,
		Jobs: list(s.Jobs), JobCount: s.JobCount, RecoveredJobs: list(s.Recovered), RecoveredCount: len(s.Recovered), ProbableJobs: list(s.Probable),
		Hosts: list(s.Hosts), HostCount: max(s.HostCount, len(s.Hosts)), Owners: []string{}, Who: s.Who, First: s.First, Last: s.Last,
		Episodes: []explain.Episode{}, Variants: []explain.Variant{},
		Evidence: []explain.Evidence{}, Fix: []explain.Step{}, Next: []explain.Request{},
	}
	for _, e := range s.Evidence {
		f.Evidence = append(f.Evidence, explain.Evidence{
			File: e.File, Line: e.Line, EndLine: e.EndLine, Role: e.Role, Text: e.Text, Meaning: e.Meaning, Time: e.Time, Count: e.Count,
		})
	}
	return Shared{Finding: f, Omitted: s.Omitted}
}
