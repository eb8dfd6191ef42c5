package parser

import "strings"

const (
	narrowestWrap = 60  // no mail program wraps sooner
	widestWrap    = 132 // nor later
	terminalWidth = 80
	narrowestCut  = 40 // for a wrap at a fixed width
)

// hardWrapWidth finds the width at which the sample was cut without regard to
// words, or 0. Such lines all have one length, while a mail's are ragged.
func hardWrapWidth(sample string) int {
	var counts [256]int
	var scanner headerScanner
	previous := ""
	for line := range strings.Lines(sample) {
		line = strings.TrimSuffix(line, "\n")
		line = unquote(repaired(line))
		if len(previous) >= narrowestCut && len(previous) < len(counts) && mayContinue(previous, line, &scanner) {
			counts[len(previous)]++
		}
		previous = line
	}
	width, total := 0, 0
	for length, count := range counts {
		if total += count; count > counts[width] {
			width = length
		}
	}
	needed := 3
	if width == terminalWidth {
		needed = 1
	}
	if 4*counts[width] < 3*total || counts[width] < needed {
		return 0
	}
	return width
}

// mayContinue rules out the lines that begin something, since rows of a table
// have one length too.
func mayContinue(previous, line string, scanner *headerScanner) bool {
	if line == "" || isBlank(line[0]) || isRule(line) || beginsRow(line, false) || beginsStatement(line) || opensAlike(previous, line) || beginsStackEntry(previous, line) {
		return false
	}
	var record Record
	return !scanner.scan(line, &record) && !new(prefix).find(line, scanner, &record)
}

// beginsStackEntry tells "CEDAR:6001:" from the "AR:6001:" that a cut has left of it.
func beginsStackEntry(previous, line string) bool {
	_, stack := ParseStackCode(line)
	return stack && !isUpper(previous[len(previous)-1]) && previous[len(previous)-1] != '_'
}

// looksWrapped says whether next's first word would have overflowed previous.
func looksWrapped(previous, next string) bool {
	if len(previous) > widestWrap && strings.Contains(previous[len(previous)-widestWrap:], " ") {
		return !isUpper(next[0]) && !isDigit(next[0])
	}
	word := skip(next, 0, func(c byte) bool { return !isBlank(c) })
	return len(previous)+1+word > narrowestWrap
}

// endsInHyphen recognises "re-", after which a mail program may break a word.
func endsInHyphen(text string) bool {
	return len(text) > 1 && text[len(text)-1] == '-' && isWord(text[len(text)-2])
}
