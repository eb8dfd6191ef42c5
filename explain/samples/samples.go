// Package samples runs the logs in an article's body as its tests.
package samples

import (
	"fmt"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// Runner runs samples, and remembers which branches of the rules they took.
type Runner struct {
	base  *knowledge.Base
	taken map[rules.Branch]bool
	Count int // of the samples run
}

// NewRunner is for a base that markdown.Load made.
func NewRunner(base *knowledge.Base) *Runner {
	return &Runner{base: base, taken: map[rules.Branch]bool{}}
}

// Run returns one error for each sample of the article that fails.
func (r *Runner) Run(article *rules.Article) []error {
	var failures []error
	for _, sample := range markdown.Samples(r.base, article.ID) {
		r.Count++
		if problem := r.try(article, sample); problem != "" {
			failures = append(failures, fmt.Errorf("%s:%d: the %q sample %s", article.Page.File, sample.Line, sample.Kind, problem))
		}
	}
	return failures
}

func (r *Runner) try(article *rules.Article, sample schema.Sample) string {
	var unknown []string
	analysis, err := explain.New(r.base, explain.Options{
		OnBranch: func(branch rules.Branch) { r.taken[branch] = true },
		Untraced: true,
		OnRecord: func(record explain.Record) {
			if record.Message == "" && len(record.Fields) == 0 {
				unknown = append(unknown, record.Text)
			}
		},
	})
	if err == nil {
		err = analysis.Read("sample", strings.NewReader(sample.Text))
	}
	if err != nil {
		return "cannot be read: " + err.Error()
	}
	report := analysis.Report()
	if sample.Kind == "mends" {
		return whyNotMended(report, sample.Says)
	}
	at := slices.IndexFunc(report.Findings, func(f explain.Finding) bool { return f.Article == article.ID })
	switch {
	case report.Counts.Records == 0:
		return "holds nothing that is recognised as a log"
	case sample.Kind == "silent" && at >= 0:
		return "gives this article: " + report.Findings[at].Verdict
	case sample.Kind == "lines" && len(unknown) > 0:
		return fmt.Sprintf("has a line that no message knows: %q", unknown[0])
	case sample.Kind != "fires" && sample.Kind != "also":
		return ""
	case len(report.Findings) == 0:
		return "gives no finding"
	case sample.Kind == "also" && at < 0:
		return "does not give this article"
	case sample.Kind == "fires" && at != 0:
		return fmt.Sprintf("gives %s first: %s", report.Findings[0].Article, report.Findings[0].Verdict)
	}
	switch verdict := report.Findings[at].Verdict; {
	case verdict == article.Title+".":
		return "lacks a field that the verdict needs"
	case !strings.Contains(verdict, sample.Says):
		return fmt.Sprintf("gives a verdict without %q: %s", sample.Says, verdict)
	}
	return ""
}

func whyNotMended(report *explain.Report, article string) string {
	switch {
	case len(report.Findings) == 0:
		return "gives no finding"
	case report.Findings[0].Article != article:
		return fmt.Sprintf("gives %s first: %s", report.Findings[0].Article, report.Findings[0].Verdict)
	case report.Findings[0].Severity != "recovered":
		return "does not show it recovered: " + report.Findings[0].Verdict
	}
	return ""
}
