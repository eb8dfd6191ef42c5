package joboutput

import "strings"

// A Level is how grave a logger says that a line is.
type Level uint8

// The levels, from the calmest.
const (
	Unlogged Level = iota // no logger gave it one
	Calm                  // a warning at most
	Grave
	Final // the program cannot go on
)

const (
	stamp    = `\[?(?:\d+[-/]\d\d[-/]\d+[ T])?\d\d:\d\d:\d\d[\d.,]*(?:Z|[+-]\d\d:?\d\d)?\]?(?::| -| \|)? `
	bracket  = `[\[{][^\]}]*[\]}]:?`
	joint    = `(?: - | \| |: ?| )`
	severity = `\[?\b(?:(DEBUG|INFO|WARN(?:ING)?)|(ERROR|SEVERE)|(CRITICAL|FATAL))\b(?: *\])?`
	// The name of a logger is told from that of an exception by its small letter.
	source = `(?:[a-z_][\w.:]*(?: - | \| )|(?:[a-z_]\w*\.)*[a-z_]\w*(?::\d+)?: ?|` + bracket + ` )`
)

var (
	// Of a worker of PyTorch or MPI, and of Python's groups of exceptions.
	margin = lazyRegexp(`^(?:\[rank\d+\]: ?|\[[\d,]+\]<std\w+>: ?| {2,}\| )`)
	prefix = lazyRegexp(`^(?:(?:` + stamp + `(?:(?:[\w.]+|` + bracket + `)` + joint + `){0,3}?)?` + severity + `(?: +[-|] |: ?| +)` + source + `?|` + stamp + `)`)
)

// Unprefix removes what a launcher or a logger has put before a program's own words, such as a time, a level and a name.
func Unprefix(line string) (string, Level) {
	if line == "" || line[0] >= 'a' { // spares most lines the search
		return line, Unlogged
	}
	line = strings.TrimPrefix(line, margin().FindString(line))
	found := prefix().FindStringSubmatch(line)
	if found == nil || found[0] == line {
		return line, Unlogged
	}
	level := Unlogged
	for i, word := range found[1:] {
		if word != "" {
			level = Level(i + 1)
		}
	}
	return line[len(found[0]):], level
}
