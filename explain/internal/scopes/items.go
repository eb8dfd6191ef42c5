package scopes

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/parser"
)

// item is a track, whole or sealed, before it is joined.
type item struct {
	part  *part
	whole *facts.Track
	stub  facts.StubRef // if it is sealed instead
	job   parser.JobID
	order int32 // within the input
	run   int32 // one more than its number in the ledger, once it has one
	like  int32 // how many left-out runs of its job it stands for
}

// part is one file of a log.
type part struct {
	*facts.Source
	log *Source
}

// bare is the item's track, perhaps without its facts.
func (it *item) bare() *facts.Track {
	if it.whole != nil {
		return it.whole
	}
	return new(it.part.Stub(it.stub).Track)
}

// outline is bare for a passing look, which allocates nothing.
func (it *item) outline() facts.Track {
	if it.whole != nil {
		return *it.whole
	}
	return it.part.Stub(it.stub).Track
}

func (it *item) sign() uint64 { return it.part.Stub(it.stub).Sign }

// listItems lists every track, source by source and in the order of their beginnings.
func (p *Pool) listItems() []item {
	count := 0
	for _, log := range p.Sources {
		for _, source := range log.Parts {
			count += len(source.Sealed) + len(source.Tracks)
		}
	}
	items := make([]item, 0, count)
	for _, log := range p.Sources {
		for _, source := range log.Parts {
			own, first := &part{source, log}, len(items)
			for _, seal := range source.Sealed {
				items = append(items, item{part: own, stub: seal.Stub, job: seal.Job, order: seal.Number})
			}
			for _, track := range source.Tracks {
				items = append(items, item{part: own, whole: track, job: track.Job, order: track.Number})
			}
			if len(source.Sealed) > 0 {
				sort.Sort(inOrder{items[first:]})
			}
		}
	}
	for i := range items {
		items[i].order = int32(i)
	}
	return items
}

// nameJobs gives a job to the execute side's tracks that lack one, from a track
// with the same starter or from the rest of the run in a rotated file.
func (p *Pool) nameJobs(items []item) {
	jobless, last := map[int32][]*item{}, map[string]*item{}
	for i := range items {
		it := &items[i]
		if !it.part.log.onExecuteSide() || len(it.part.log.Parts) == 1 {
			continue
		}
		if slot := it.outline().Slot; slot != "" || it.part.Log == facts.Starter {
			if earlier := last[slot]; earlier != nil && earlier.part != it.part && earlier.part.log == it.part.log && it.bare().Continues(earlier.bare()) {
				it.job, earlier.job = cmp.Or(it.job, earlier.job), cmp.Or(earlier.job, it.job)
			}
			last[slot] = it
		}
	}
	for i := range items {
		if it := &items[i]; !it.job.Known && it.part.log.onExecuteSide() && it.outline().StarterPid != 0 {
			jobless[it.outline().StarterPid] = append(jobless[it.outline().StarterPid], it)
		}
	}
	for i := 0; i < len(items) && len(jobless) > 0; i++ {
		known := &items[i]
		if !known.job.Known {
			continue
		}
		for _, it := range jobless[known.outline().StarterPid] {
			a, b := p.trackOf(it, it.bare()), p.trackOf(known, known.bare())
			if !it.job.Known && SameHost(a.host, b.host) && mayBeOne(a.span(), b.span()) {
				it.job = known.job
			}
		}
	}
}

func (p *Pool) trackOf(it *item, own *facts.Track) track {
	t := track{Track: own, source: it.part.log, job: it.job, host: it.part.log.Host}
	if !t.source.onExecuteSide() || t.host == "" {
		t.host = p.HostName(own.Machine)
	}
	return t
}

// itemsByJob brings together the items of one job id, and puts the jobless first. It is
// for package sort, since a generic sort of items adds 3 kB to the page's download.
type itemsByJob []item

func (s itemsByJob) Len() int      { return len(s) }
func (s itemsByJob) Swap(i, j int) { s[i], s[j] = s[j], s[i] }

func (s itemsByJob) Less(i, j int) bool {
	a, b := &s[i], &s[j]
	switch {
	case a.job == b.job:
		return a.order < b.order
	case a.job.Known != b.job.Known:
		return b.job.Known
	}
	return compareIDs(a.job, b.job) < 0
}

// inOrder sorts items by their beginnings alone.
type inOrder struct{ itemsByJob }

func (s inOrder) Less(i, j int) bool { return s.itemsByJob[i].order < s.itemsByJob[j].order }

func compareIDs(a, b parser.JobID) int {
	if a.Cluster != b.Cluster {
		return cmp.Compare(a.Cluster, b.Cluster)
	}
	return cmp.Compare(a.Proc, b.Proc)
}

// byID yields the sorted items of each job id.
func byID[T any](sorted []T, id func(*T) parser.JobID) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for rest := sorted; len(rest) > 0; {
			n := 1
			for n < len(rest) && id(&rest[n]) == id(&rest[0]) {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func idOfItem(it *item) parser.JobID { return it.job }

// tracksOf readies items, which are sorted by job, for a join. whole gives each its track.
func (p *Pool) tracksOf(items []*item, whole func(*item) *facts.Track) [][]*track {
	all := make([]track, len(items))
	for i, it := range items {
		all[i] = p.trackOf(it, whole(it))
		all[i].items = items[i : i+1 : i+1]
	}
	for same := range byID(all, func(t *track) parser.JobID { return t.job }) {
		if len(same) > 1 && same[0].job.Known {
			p.tellApart(same)
		}
	}
	bySource := make([][]*track, len(p.Sources))
	for i := range all {
		bySource[all[i].source.number] = append(bySource[all[i].source.number], &all[i])
	}
	for number, tracks := range bySource {
		slices.SortFunc(tracks, func(a, b *track) int { return cmp.Compare(a.items[0].order, b.items[0].order) })
		bySource[number] = p.Sources[number].stitch(tracks)
	}
	return bySource
}
