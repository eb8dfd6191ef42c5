package catalogue

import "strings"

const (
	maxRun    = 24 // so that a line that was cut short still holds its anchor
	minAnchor = 4
	maxText   = 1000 // bytes of a line that are looked at
)

// Fingerprint stands for the fixed words of a message.
type Fingerprint struct {
	Runs               []Run
	OpenStart, OpenEnd bool // a value stands before the first run, or after the last
}

// Run is a stretch of fixed text. Only the anchor, the first of the longest,
// keeps all of its hash: the others merely confirm it.
type Run struct {
	Length uint8
	Hash   uint32
}

// FingerprintOf takes a template in which %s stands for any text and %d for a
// number. It is not ok if the template has too little fixed text to be found.
func FingerprintOf(template string) (f Fingerprint, ok bool) {
	pieces := strings.Split(strings.ReplaceAll(template, "%d", ""), "%s")
	for i, piece := range pieces {
		t := squeeze(piece)
		f.OpenStart = f.OpenStart || i == 0 && t.length() == 0
		f.OpenEnd = t.length() == 0
		for at := 0; at < t.length(); at += maxRun {
			length := min(maxRun, t.length()-at)
			f.Runs = append(f.Runs, Run{uint8(length), t.hash(at, length)})
		}
	}
	if len(f.Runs) == 0 {
		return f, false
	}
	anchor := f.anchor()
	for i := range f.Runs {
		if i != anchor {
			f.Runs[i].Hash &= shortHash
		}
	}
	return f, f.Runs[anchor].Length >= minAnchor
}

const shortHash = 0xffff

func (f *Fingerprint) anchor() (at int) {
	for i, run := range f.Runs {
		if run.Length > f.Runs[at].Length {
			at = i
		}
	}
	return at
}

// Key is equal for equal fingerprints.
func (f *Fingerprint) Key() string {
	key := []byte{flags(f.OpenStart, f.OpenEnd)}
	for _, run := range f.Runs {
		key = append(key, run.Length, byte(run.Hash), byte(run.Hash>>8), byte(run.Hash>>16), byte(run.Hash>>24))
	}
	return string(key)
}

// fit is how a fingerprint lies on a line.
type fit struct {
	fixed        int  // characters accounted for
	complete     bool // every run is there, in order
	starts, ends bool // nothing unaccounted for stands before it, or after
}

func (f *Fingerprint) fit(t *squeezed) fit {
	result, at, last := fit{complete: true, starts: f.OpenStart, ends: f.OpenEnd}, 0, len(f.Runs)-1
	for i, run := range f.Runs {
		found := t.find(run, at)
		if end := t.length() - int(run.Length); i == last && !f.OpenEnd && found >= 0 && t.has(run, end) && (i > 0 || found > 0 || end == 0) {
			found, result.ends = end, true
		}
		if found < 0 {
			result.complete = false
			continue
		}
		result.starts = result.starts || i == 0 && found == 0
		at, result.fixed = found+int(run.Length), result.fixed+int(run.Length)
	}
	return result
}

// squeezed is a text without white space, which mail changes, and without what
// numbers are made of. Any stretch of it can be hashed in constant time.
type squeezed struct {
	sums   []uint64 // the polynomial hash of each prefix
	starts []int    // where a run may begin: anywhere but within a word
	plain  int      // characters in plain words
}

const multiplier = 0x9e3779b97f4a7c15

var powers = func() (powers [maxRun + 1]uint64) {
	powers[0] = 1
	for i := range maxRun {
		powers[i+1] = powers[i] * multiplier
	}
	return powers
}()

func squeeze(text string) *squeezed {
	text = text[:min(len(text), maxText)]
	t := &squeezed{sums: make([]uint64, 1, len(text)+1), starts: make([]int, 0, len(text)/3)}
	for word := range strings.FieldsSeq(text) {
		for i := range len(word) {
			c := word[i]
			if c-'0' <= 9 || c > '~' || c == '.' || c == '-' || c == '+' || c == '%' {
				continue
			}
			if i == 0 || !isLetter(c) || !isLetter(word[i-1]) || c <= 'Z' && word[i-1] >= 'a' {
				t.starts = append(t.starts, t.length())
			}
			t.sums = append(t.sums, t.sums[t.length()]*multiplier+uint64(c))
		}
		if word = strings.TrimRight(word, ".,:;!"); isPlain(word) {
			t.plain += len(word)
		}
	}
	return t
}

// isPlain is true of a word of a sentence, and false of most values.
func isPlain(word string) bool {
	for i := range len(word) {
		if !isLetter(word[i]) || i > 0 && word[i] <= 'Z' {
			return false
		}
	}
	return true
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func (t *squeezed) length() int { return len(t.sums) - 1 }

func (t *squeezed) hash(at, length int) uint32 {
	sum := t.sums[at+length] - t.sums[at]*powers[length]
	return uint32((sum ^ sum>>32) * multiplier >> 32)
}

func (t *squeezed) has(run Run, at int) bool {
	return (t.hash(at, int(run.Length))^run.Hash)&shortHash == 0
}

// find returns the first place from an offset on that holds the run, or -1.
func (t *squeezed) find(run Run, from int) int {
	for at := from; at+int(run.Length) <= t.length(); at++ {
		if t.has(run, at) {
			return at
		}
	}
	return -1
}
