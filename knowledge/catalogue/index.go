package catalogue

import "slices"

const bucketBits = 18

// index finds wordings by their anchors. It is a chained hash table in flat
// arrays, because a map takes several times as long to build.
type index struct {
	heads   []int32 // for each bucket, 1 + its last wording
	next    []int32 // for each wording, 1 + the one before it in its bucket
	anchors []Run
}

func newIndex(wordings []Fingerprint) index {
	x := index{make([]int32, 1<<bucketBits), make([]int32, len(wordings)), make([]Run, len(wordings))}
	clear(x.heads) // writing a page before it is read spares it a second fault
	for i := range wordings {
		x.anchors[i] = wordings[i].Runs[wordings[i].anchor()]
		head := &x.heads[x.anchors[i].Hash>>(32-bucketBits)]
		x.next[i], *head = *head, int32(i+1)
	}
	return x
}

// candidates lists the wordings whose anchor is in the text, in order.
func (x *index) candidates(t *squeezed) (found []int32) {
	for _, at := range t.starts {
		for length := minAnchor; length <= min(maxRun, t.length()-at); length++ {
			run := Run{uint8(length), t.hash(at, length)}
			for link := x.heads[run.Hash>>(32-bucketBits)]; link != 0; link = x.next[link-1] {
				if x.anchors[link-1] == run {
					found = append(found, link-1)
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
