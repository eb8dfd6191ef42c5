package outputs

import (
	"cmp"
	"slices"
	"sync"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser/joboutput"
)

// Attach returns the files with a source for each output in them, on a track of its job if it has one. It changes nothing
// that it is given.
func (c *Collection) Attach(files []*facts.File) []*facts.File {
	ties, all := c.tie(files)
	if len(ties) == 0 {
		return files
	}
	// One output speaks for a job.
	speakers := map[*job]*tie{}
	for _, t := range ties {
		if _, j := t.standing(all); j != nil && (speakers[j] == nil || t.tells(j) > speakers[j].tells(j)) {
			speakers[j] = t
		}
	}
	added := map[*facts.File][]*facts.Source{}
	misread := map[*facts.File]bool{}
	for _, t := range ties {
		misread[t.file] = misread[t.file] || t.reserve
		standing, j := t.standing(all)
		speaks := speakers[j] == t && t.tells(j) > 0 || j == nil && (t.stream == joboutput.Stderr || standing == alone)
		added[t.file] = append(added[t.file], t.source(c.set, standing, j, speaks))
	}
	files = slices.Clone(files)
	for i, file := range files {
		if sources := added[file]; sources != nil {
			extended := *file
			if misread[file] {
				extended = facts.File{Name: file.Name, Summary: file.Summary, SecretLine: file.SecretLine, ProseLines: file.Summary.Lines}
			}
			extended.Sources, files[i] = slices.Concat(extended.Sources, sources), &extended
		}
	}
	return files
}

// tie finds the jobs that may have written each output. A file that was read as something else becomes an output if a submit
// description names it, or if it holds no log and is named after a job.
func (c *Collection) tie(files []*facts.File) ([]*tie, *jobs) {
	described := readDescriptions(files)
	all := sync.OnceValue(func() *jobs { return listJobs(files) })
	var ties []*tie
	claimed := map[*facts.File]bool{}
	for _, o := range c.outputs {
		t := newTie(o)
		claim := described.claim(o.Name, t.path.Home)
		if o.reserve && (len(o.file.Documents) > 0 || claim != nil && !claim.exact && o.file.IsLog) {
			claim = nil
		}
		if claim == nil && o.reserve && (!o.Firm || !holdsOnlyText(o.file)) {
			continue
		}
		if t.byName(all()); claim != nil {
			t.stream = claim.stream
			t.byClaim(claim, all())
		} else if o.reserve && (!t.named || t.candidates == nil) {
			continue
		}
		ties, claimed[o.file] = append(ties, t), o.reserve
	}
	if len(ties) == 0 {
		return nil, nil
	}
	ties = slices.DeleteFunc(ties, func(t *tie) bool { return claimed[t.file] && !t.reserve })
	slices.SortStableFunc(ties, func(a, b *tie) int { return cmp.Compare(a.file.Name, b.file.Name) })
	narrow(ties)
	return ties, all()
}

// holdsOnlyText says that a file has no events, no daemon's lines and no job that a tool lists.
func holdsOnlyText(file *facts.File) bool {
	return !slices.ContainsFunc(file.Sources, func(source *facts.Source) bool {
		return source.Log != facts.Output || slices.ContainsFunc(source.Tracks, func(track *facts.Track) bool { return track.Job.Known || track.Command })
	})
}

// tells ranks a job's outputs. Standard output holds results, which may sound like anything, so it counts only for a job that
// did not succeed or for a fatal error, and only where standard error says less.
func (t *tie) tells(j *job) int {
	e := &t.ending
	ranks := []bool{false, true, e.quotation.text != "", false, e.complains, false, e.fault.hits != nil}
	if t.stream == joboutput.Stdout {
		failed := j.outcome != rules.Success
		ranks = []bool{false, false, false, failed && e.complains, false, failed && e.fault.hits != nil || e.fault.isFatal()}
	}
	for rank, holds := range slices.Backward(ranks) {
		if holds {
			return rank
		}
	}
	return 0
}

func (t *tie) source(set *rules.Set, standing string, j *job, speaks bool) *facts.Source {
	e := &t.ending
	source := &facts.Source{File: t.file.Name, Log: string(t.stream), Line: e.quotation.first, EndLine: e.quotation.last, Foreign: standing == foreign}
	track := &facts.Track{Source: source}
	if source.Tracks = []*facts.Track{track}; j != nil {
		track.Job, source.Beside = j.id, j.log
	}
	lines := slices.Clone(e.local)
	if speaks && standing != foreign {
		lines = append(append(lines, e.fault), e.clues...)
	}
	if speaks {
		lines = append(lines, e.observe(set, t.Name, t.stream, standing))
	}
	for _, l := range lines {
		if len(l.hits) == 0 {
			continue
		}
		quoted := &facts.Line{Source: source, Line: l.first, EndLine: l.last, Number: l.first, Text: l.text, Meaning: l.hits[0].Message.Means}
		for _, hit := range l.hits {
			quoted.Fields = append(quoted.Fields, hit.Fields...)
			track.Facts = append(track.Facts, &facts.Fact{Message: hit.Message, Line: quoted, Fields: hit.Fields, Weight: hit.Weight, Count: 1, LastLine: l.first})
		}
	}
	return source
}
