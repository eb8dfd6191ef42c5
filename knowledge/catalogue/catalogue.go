// Package catalogue traces a line to the place in HTCondor's source that prints
// it. It holds fingerprints of the messages' fixed words and none of their text,
// and it gives places, never verdicts. docs/source-catalogue.md has the method.
package catalogue

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Catalogue is read-only, and safe for concurrent use.
type Catalogue struct {
	releases []string // git tags, oldest first
	wordings []Fingerprint
	index    index
	places   func() *placeList // decoded when a wording first fits a line
}

type placeList struct {
	byWording [][]*Place
	programs  map[string]bool
}

// Place is one spot in the source that holds a message.
type Place struct {
	File     string
	Function string
	Program  string  // "" in code that many programs share
	Prints   bool    // it writes the line, rather than composing a part of one
	Exits    bool    // the program then stops with an error
	Lines    []int32 // in each release; 0 where it is absent
}

// Loader opens a catalogue when it is first needed. It returns nil if there is
// none, and a nil Catalogue traces nothing.
type Loader func() *Catalogue

// Lazily makes a Loader of a function that fetches what Encode wrote.
func Lazily(fetch func() []byte) Loader {
	return sync.OnceValue(func() *Catalogue {
		opened, _ := Decode(fetch()) // a diagnosis stands without it
		return opened
	})
}

// Version is the release that a tag such as V8_8_17 or v23.9.6 names.
func Version(tag string) string {
	return strings.ReplaceAll(strings.TrimLeft(tag, "Vv"), "_", ".")
}

// CompareVersions orders versions part by part.
func CompareVersions(a, b string) int { return slices.Compare(parts(a), parts(b)) }

func parts(version string) (numbers []int) {
	for part := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(part)
		numbers = append(numbers, number)
	}
	return numbers
}

// releaseOf is the release that stands for a version: itself, else the last of
// its series. An unknown version gets the newest.
func (c *Catalogue) releaseOf(version string) int {
	at := slices.IndexFunc(c.releases, func(tag string) bool { return CompareVersions(Version(tag), version) >= 0 })
	if version == "" || at < 0 {
		return len(c.releases) - 1
	}
	return at
}

// nearest is the release closest to the wanted one that has this place, the later
// of two that are as close.
func (p *Place) nearest(wanted int) int {
	best := -1
	for release, line := range p.Lines {
		if line != 0 && (best < 0 || distance(release, wanted) <= distance(best, wanted)) {
			best = release
		}
	}
	return best
}

func distance(a, b int) int { return max(a-b, b-a) }
