package scopes

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/parser"
)

// What HTCondor and logrotate add to the name of an older file of a log.
var rotationSuffix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\.old|\.\d{1,3}|[.-]\d{8}(?:T?\d{2,6})?|[._-]\d{4}-\d\d-\d\d)?(?:\.(?:gz|xz|bz2|zst))?$`)
})

// The parts of a log's file name that say nothing of whose it is.
var usualName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:master|sched|start|starter|shadow|collector|negotiator|sharedport|proc|cred)d?[._-]?log|\.(?:slot[\d_]+|txt|log|bak|old)\b`)
})

// label is what was added to a daemon log's name, as in MasterLog.node7 or node7-StartLog.
func (s *Source) label() string {
	name := path.Base(s.Path())
	if !usualName().MatchString(name) {
		return ""
	}
	name = strings.TrimSuffix(name, rotationSuffix().FindString(name))
	return strings.Trim(usualName().ReplaceAllString(name, ""), "._- ")
}

// IsBeside says that two files may be of one machine: they share a folder, and their names do not set them apart.
func (s *Source) IsBeside(other *Source) bool {
	if !s.Alone || !other.Alone || path.Dir(s.Path()) != path.Dir(other.Path()) {
		return false
	}
	a, b := s.label(), other.label()
	return a == b || a == "" || b == ""
}

// gatherLogs makes one Source of a log's rotated files, and one of every other source.
func gatherLogs(files []*facts.File) []*Source {
	var logs []*Source
	byStem, perPath := map[string][]*facts.Source{}, map[string]int{}
	for _, file := range files {
		for _, source := range file.Sources {
			perPath[source.Path()] += rank(source.First.Form != parser.NoTime)
		}
	}
	var stems []string
	for _, file := range files {
		for _, source := range file.Sources {
			if len(perPath) == 1 || source.First.Form == parser.NoTime || perPath[source.Path()] > 1 {
				logs = append(logs, &Source{Source: source, Parts: []*facts.Source{source}})
				continue
			}
			stem := strings.TrimSuffix(source.Path(), rotationSuffix().FindString(source.Path()))
			if byStem[stem] = append(byStem[stem], source); len(byStem[stem]) == 1 {
				stems = append(stems, stem)
			}
		}
	}
	for _, stem := range stems {
		parts := byStem[stem]
		slices.SortStableFunc(parts, func(a, b *facts.Source) int {
			return cmp.Or(cmp.Compare(a.First.Seconds, b.First.Seconds), cmp.Compare(a.Last.Seconds, b.Last.Seconds), age(b)-age(a))
		})
		var log *Source
		for _, part := range parts {
			if log == nil || !log.goesOnIn(part) {
				log = &Source{Source: new(*part), Parts: []*facts.Source{part}}
				logs = append(logs, log)
				continue
			}
			log.Parts, log.Last, log.Records = append(log.Parts, part), part.Last, log.Records+part.Records
			log.Log, log.Version, log.Platform = cmp.Or(log.Log, part.Log), cmp.Or(part.Version, log.Version), cmp.Or(log.Platform, part.Platform)
			log.Build, log.Changes = cmp.Or(part.Build, log.Build), slices.Concat(log.Changes, part.Changes)
			log.Machine.Learn(part.Machine)
		}
	}
	return logs
}

// age orders files whose times do not: ShadowLog.2, ShadowLog.1 or .old, ShadowLog.
func age(source *facts.Source) int {
	suffix := rotationSuffix().FindStringSubmatch(source.Path())[1]
	if n, err := strconv.Atoi(strings.TrimPrefix(suffix, ".")); err == nil && len(suffix) <= len(".999") {
		return 1 + n
	}
	return rank(suffix != "")
}

// goesOnIn tells a later file of the log from a copy, and from job.log.1 beside job.log.2.
func (s *Source) goesOnIn(next *facts.Source) bool {
	return s.First.Form == next.First.Form && s.Last.Seconds <= next.First.Seconds+nearby && age(s.Parts[len(s.Parts)-1]) >= max(1, age(next)) &&
		(s.Log == next.Log || s.Log == "" || next.Log == "") && SameHost(s.Machine.Name, next.Machine.Name)
}

// position orders the lines of all the log's files.
func (s *Source) position(part *facts.Source, line int) int64 {
	return int64(max(0, slices.Index(s.Parts, part)))<<32 + int64(line)
}

// strand is what a log's tracks of one run have in common.
type strand struct {
	job     parser.JobID
	slot    string
	pid     int32
	ambient bool
}

func (s *Source) strandOf(t *facts.Track) strand {
	switch {
	case s.Log == facts.Starter:
		return strand{}
	case t.Ambient:
		return strand{ambient: true}
	case s.Log == facts.Startd && t.Slot != "":
		return strand{slot: t.Slot}
	case t.Job.Known:
		return strand{job: t.Job}
	}
	return strand{pid: max(t.ShadowPid, t.StarterPid)}
}

// stitch joins the tracks that a rotation or a sealing has cut in two.
func (s *Source) stitch(tracks []*track) []*track {
	if s.Log == facts.Output || len(s.Parts) == 1 && len(s.Sealed) == 0 {
		return tracks
	}
	type latest struct {
		*track
		part *facts.Source
	}
	last, whole := make(map[strand]latest, len(tracks)), tracks[:0]
	for _, t := range tracks {
		key := s.strandOf(t.Track)
		earlier := last[key]
		isCut := earlier.track != nil && (earlier.part != t.Source || earlier.Sealed && !earlier.Closed)
		if isCut && (t.Ambient || t.Continues(earlier.Track) && (!t.job.Known || !earlier.job.Known || t.job == earlier.job)) {
			earlier.Track, earlier.items = facts.Stitch(earlier.Track, t.Track), append(earlier.items, t.items...)
			earlier.job, earlier.host, earlier.accessPoint = cmp.Or(earlier.job, t.job), cmp.Or(earlier.host, t.host), cmp.Or(earlier.accessPoint, t.accessPoint)
			last[key] = latest{earlier.track, t.Source}
			continue
		}
		last[key], whole = latest{t, t.Source}, append(whole, t)
	}
	return whole
}
