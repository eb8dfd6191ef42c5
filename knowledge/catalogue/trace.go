package catalogue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/internal/sorting"
)

const (
	repository = "https://github.com/htcondor/htcondor"
	maxOrigins = 12
	fatalFrame = `ERROR "`

	// How much fixed text a wording needs, in characters.
	distinctive = 20 // to be known anywhere in a line
	telling     = 14 // to be known as a part of one, or in another daemon or release than its own
)

// Query is a message without its header, and what is known of its writer.
type Query struct {
	Text    string
	Daemon  string // as in "schedd"
	Version string
	// MayBeProse asks for no less than a whole message with telling words, since a person may have written the line.
	MayBeProse bool
	File       string // where it most likely stands, without the folder
}

// Origin is a place in one release.
type Origin struct {
	Program, File, Function string
	Line                    int
	Tag, URL                string
	First, Last             string // the catalogue's oldest and newest release that have these words
	Exits                   bool
}

// Trace lists the places that fit a message best, the likeliest first. Of a
// message with several lines, the first that can be traced counts.
func (c *Catalogue) Trace(q Query) []Origin {
	if c == nil {
		return nil
	}
	s := search{Catalogue: c, release: c.releaseOf(q.Version), isDated: q.Version != "", daemon: q.Daemon, file: q.File}
	accepts := explains
	if q.MayBeProse {
		accepts = func(f fit, plain int) bool {
			return f.complete && f.starts && f.ends && f.fixed >= telling && explains(f, plain)
		}
	}
	for line := range strings.Lines(s.unwrapFatal(q.Text[:min(len(q.Text), maxText)])) {
		if found := s.candidates(line, accepts); len(found) > 0 {
			return s.origins(found)
		}
	}
	return nil
}

// Search is Trace for words that someone typed, which may be only a part of a message.
func (c *Catalogue) Search(words string) []Origin {
	if c == nil {
		return nil
	}
	s := search{Catalogue: c, release: c.releaseOf("")}
	words = s.unwrapFatal(words)
	length := squeeze(words).length()
	return s.origins(s.candidates(words, func(f fit, plain int) bool {
		if f.fixed < telling {
			return explains(f, length)
		}
		return explains(f, plain) || 2*f.fixed >= plain
	}))
}

// explains keeps "Failed to %s" from claiming every failure: the less fixed text
// a wording has, the fewer of the line's plain words may be left for its values.
func explains(f fit, plain int) bool {
	whole := f.starts && f.ends
	switch {
	case !f.complete: // the line was cut short, or is from a release between the catalogue's
		return f.fixed >= 2*maxRun && 2*f.fixed >= plain
	case f.fixed >= distinctive:
		return whole || 4*f.fixed >= plain
	case f.fixed >= telling:
		return whole && 3*f.fixed >= plain || 3*f.fixed >= 2*plain
	}
	return whole && 2*f.fixed >= plain
}

// search is what is known of one line's writer.
type search struct {
	*Catalogue
	release int
	isDated bool // the log gave its version
	daemon  string
	file    string // the query's, or the one that a fatal error names
	line    int    // in that file
}

// unwrapFatal takes the message out of the frame that all fatal errors share.
func (s *search) unwrapFatal(text string) string {
	message, framed := strings.CutPrefix(text, fatalFrame)
	message, rest, _ := strings.Cut(message, `" at line`)
	words := strings.Fields(rest) // 12 in file PATH
	if !framed || len(words) < 4 {
		return text
	}
	s.line, _ = strconv.Atoi(words[0])
	s.file = words[3][1+strings.LastIndexAny(words[3], `/\`):]
	return message
}

// candidate is a place whose wording fits the line.
type candidate struct {
	*Place
	wording int32
	fit     fit
	score   int // of the wording
	release int // the nearest that has the place
}

// candidates scores each wording by its fixed text. One line may hold several
// messages, so the outermost, which was printed rather than composed, gains on the rest.
func (s *search) candidates(line string, accepts func(f fit, plain int) bool) (found []candidate) {
	t := squeeze(line)
	for _, wording := range s.index.candidates(t) {
		f := s.wordings[wording].fit(t)
		if !accepts(f, t.plain) {
			continue
		}
		places, score := s.places().byWording[wording], 2*f.fixed
		some := func(test func(*Place) bool) bool { return slices.ContainsFunc(places, test) }
		for _, favoured := range []bool{
			f.complete, f.starts, f.starts && f.ends, f.starts && some(func(p *Place) bool { return p.Prints }), some(s.mayWrite), some(s.isStated),
		} {
			score <<= one(favoured)
		}
		if some(s.isInRelease) {
			score += score / 2 << (2 * one(s.isDated))
		}
		for _, p := range places {
			if f.fixed >= telling || s.mayWrite(p) && (s.isInRelease(p) || !s.isDated) {
				found = append(found, candidate{p, wording, f, score, p.nearest(s.release)})
			}
		}
	}
	return found
}

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// program is the daemon's name, or "" if it is not known to be HTCondor's.
func (s *search) program() string {
	if name := "condor_" + s.daemon; s.places().programs[name] {
		return name
	}
	return ""
}

func (s *search) mayWrite(p *Place) bool {
	return p.Program == "" || s.program() == "" || p.Program == s.program()
}

func (s *search) isInRelease(p *Place) bool { return p.Lines[s.release] != 0 }

func (s *search) isStated(p *Place) bool {
	return s.file != "" && strings.HasSuffix(p.File, "/"+s.file)
}

// compare ranks candidates by all that can tell them apart. Those that tie are
// from one release, so a function that was renamed is not listed twice.
func (s *search) compare(a, b candidate) int {
	atStatedLine := func(x candidate) int { return one(int(x.Lines[x.release]) == s.line) }
	return cmp.Or(
		b.score-a.score,
		one(s.isStated(b.Place))-one(s.isStated(a.Place)),
		one(s.mayWrite(b.Place))-one(s.mayWrite(a.Place)),
		distance(a.release, s.release)-distance(b.release, s.release),
		b.release-a.release,
		atStatedLine(b)-atStatedLine(a),
	)
}

// rivals is true if the same program prints the whole line from a wording with a
// little less fixed text, as where "%s died" stands beside "Shadow died".
func rivals(best, x candidate) bool {
	return x.Prints && x.fit.complete && x.fit.starts && x.fit.ends && 3*x.fit.fixed >= 2*best.fit.fixed &&
		x.wording != best.wording && x.Program == best.Program && x.release == best.release
}

func (s *search) origins(found []candidate) (origins []Origin) {
	sorting.Stable(found, func(a, b candidate) int {
		fromStatedLine := func(x candidate) int { return one(s.line > 0) * distance(int(x.Lines[x.release]), s.line) }
		return cmp.Or(s.compare(a, b), fromStatedLine(a)-fromStatedLine(b),
			one(b.Program == s.program())-one(a.Program == s.program()), one(b.Prints)-one(a.Prints))
	})
	for _, x := range found {
		if len(origins) < maxOrigins && (s.compare(found[0], x) == 0 || rivals(found[0], x)) {
			origins = append(origins, s.origin(x))
		}
	}
	return origins
}

func (s *search) origin(x candidate) Origin {
	first, last := x.release, x.release
	for _, p := range s.places().byWording[x.wording] {
		if p.Program == x.Program || p.File == x.File {
			first, last = min(first, p.nearest(0)), max(last, p.nearest(len(s.releases)))
		}
	}
	tag, line := s.releases[x.release], int(x.Lines[x.release])
	return Origin{
		Program: cmp.Or(x.Program, s.program()), File: x.File, Function: x.Function, Line: line, Exits: x.Exits,
		Tag: tag, URL: repository + "/blob/" + tag + "/" + x.File + "#L" + strconv.Itoa(line),
		First: Version(s.releases[first]), Last: Version(s.releases[last]),
	}
}
