package explain

import (
	"slices"

	"github.com/condorwhy/condorwhy/explain/internal/ledger"
	"github.com/condorwhy/condorwhy/explain/internal/redact/secret"
	"github.com/condorwhy/condorwhy/explain/internal/standing"
)

// Caps on one finding's lists.
const (
	maxListed   = 1000 // jobs, hosts or owners
	maxEpisodes = 50   // the latest
	maxVariants = 20
)

func (j *judged) finding(cause *standing.Cause) Finding {
	lead, variants, jobs := cause.Lead(), cause.Variants(), cause.Entries(standing.Any)
	hosts, owners := cause.Hosts(), j.owners(jobs)
	w := writer{judged: j, cause: cause, match: lead, varies: len(variants) > 1}
	finding := Finding{
		Article: lead.Article.ID, Title: lead.Article.Title, Severity: cause.Severity, Advice: cause.IsAdvice(),
		Confidence: lead.Wording.Confidence, Who: lead.Wording.Who, Verdict: w.verdict(),
		Jobs: j.ids(jobs), JobCount: len(jobs), RecoveredJobs: []string{}, ProbableJobs: j.ids(cause.Entries(isProbable)),
		Hosts: capped(hosts), HostCount: len(hosts), Owners: capped(owners), OwnerCount: len(owners),
		First: j.when(cause.First), Last: j.when(cause.Last), Mended: mended(cause),
		Fix: w.steps(), Next: w.requests(), Evidence: []Evidence{}, Episodes: []Episode{}, Variants: []Variant{},
	}
	if cause.Severity != standing.Note {
		recovered := cause.Entries(isRecovered)
		if finding.RecoveredCount = len(recovered); len(jobs) > maxListed {
			failing := cause.Entries(func(t standing.Tie) bool { return t.Failing })
			finding.Jobs, recovered = j.ids(slices.Concat(failing, recovered)), recovered[:max(0, maxListed-len(failing))]
		}
		finding.RecoveredJobs = j.ids(recovered)
	}
	for _, c := range j.citations(cause) {
		finding.Evidence = append(finding.Evidence, c.evidence(j.pool))
	}
	episodes := cause.Episodes()
	finding.EpisodeCount = len(episodes)
	for _, e := range episodes[max(0, len(episodes)-maxEpisodes):] {
		finding.Episodes = append(finding.Episodes, Episode{
			First: j.when(e.First), Last: j.when(e.Last), Mended: mended(e), Hosts: capped(e.Hosts()), Jobs: j.ids(e.Entries(standing.Any)),
		})
	}
	for i := 0; w.varies && i < min(len(variants), maxVariants); i++ {
		// Twins differ from the job that stands for them in their numbers, so they are not listed here.
		own := writer{judged: j, cause: variants[i], match: variants[i].Lead(), room: maxVerdict}
		variant := Variant{Verdict: own.bareVerdict(), Jobs: []string{}}
		for _, job := range variants[i].Jobs[:min(len(variants[i].Jobs), maxListed)] {
			variant.Jobs = append(variant.Jobs, job.ID.String())
		}
		finding.Variants = append(finding.Variants, variant)
	}
	return finding
}

func mended(cause *standing.Cause) string {
	if cause.Mend == nil {
		return ""
	}
	return cause.Mend.Line.When()
}

func (j *judged) owners(jobs []int32) []string {
	names := map[ledger.Name]bool{}
	for _, job := range jobs {
		names[j.pool.Ledger.Jobs[job].Owner] = true
	}
	var owners []string
	for name := range names {
		if name != 0 {
			owners = append(owners, j.pool.Ledger.Text(name))
		}
	}
	slices.Sort(owners)
	return owners
}

// capped is never nil.
func capped(list []string) []string { return append([]string{}, list[:min(len(list), maxListed)]...) }

func scrub(text string) string {
	clean, _ := secret.Scrub(text)
	return clean
}
