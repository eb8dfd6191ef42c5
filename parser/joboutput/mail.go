package joboutput

import (
	"strings"

	"github.com/condorwhy/condorwhy/parser"
)

// A Section is a job's output within a mail or another paste. It may be empty.
type Section struct {
	Label
	First int      // the number of its first line, from 1
	Lines []string // without the mail's quoting
}

// A LogTest reports whether lines are HTCondor's after all, whatever their label says.
type LogTest func(label Label, lines []string) bool

var (
	// The forms that tail, a shell and a Markdown writer give a file's name. more puts a row of colons under it.
	markedName  = lazyRegexp(`^(?:==> (\S+) <==|.{0,80}[$#%>] (?:cat|tail|head|more|less|type) (?:[-+]\S+ |\d+ )*(\S+)|[-=#*_ \x60]*([\w./-]+\.\w+)[-=#*_ :\x60]*)$`)
	prompt      = lazyRegexp(`^(?:\[[^\]]+\]|\S+@\S+|\(\w+\) \S+)?[$%] \S|^\S*[#>] (?:condor_|htcondor )`)
	streamName  = lazyRegexp(`(?i)\b(?:(std ?err|standard error|err(?:or)? file)|std ?out|standard output|out file)\b`)
	leadsOn     = lazyRegexp(`(?:\.err|stderr|err(?:or)? file)\b.* (?:says|shows|reads|contains|with|just|only)$`)
	namesOutput = lazyRegexp(`^(?i:output|error)\s*=\s*(?:\S*/)?(\S+)`)
	logHeader   = lazyRegexp(`^(?:\d{3} \(\S+\) |\d\d?/\d\d?(?:/\d\d)? \d\d:\d\d:\d\d|-- (?:Schedd|Submitter))`)
	prose       = lazyRegexp(`^(?:-- ?$|(?i:thanks|thank you|regards|best|cheers|any idea)\b|On .* wrote:)|(?:^|\s)(?:I|I'm|I've|[Mm]y|[Ww]e)\s+[a-z]|\w\?$|` +
		`(?i:\b(?:logs?|submit|file|config\w*|script|dag)\b.*|Log\S*|\.[a-z]{2,6}):$`)
)

// Sections finds the outputs in a text: what stands under a heading that names one, and any report of a crash.
func Sections(text string, isLog LogTest) []Section {
	if !mayHoldOutput(text) {
		return nil
	}
	m := mail{isLog: isLog, described: map[string]bool{}}
	for line := range strings.Lines(text) {
		line = parser.Repair(strings.TrimSuffix(line, "\n"))
		own := parser.Unquote(line)
		m.lines, m.depths = append(m.lines, strings.TrimRight(own, " \t")), append(m.depths, strings.Count(line[:len(line)-len(own)], ">"))
		if found := namesOutput().FindStringSubmatch(own); found != nil {
			m.described[found[1]] = true
		}
	}
	var sections []Section
	for at := 0; at < len(m.lines); at++ {
		label, first := m.opening(at)
		if label.Stream == "" {
			continue
		}
		end, taken := m.extent(label, first)
		if taken {
			sections = append(sections, Section{label, first + 1, dedent(m.lines[first:end])})
		}
		at = max(at, end-1)
	}
	return sections
}

// mayHoldOutput spares an ordinary log the search: only a traceback opens an output with a time in front of it, and
// nothing does with a tab.
func mayHoldOutput(text string) bool {
	for line := range strings.Lines(text) {
		if line[0] == '\t' || len(line) > 4 && isNumber(line[:2]) && strings.ContainsAny(line[2:5], "/ -") && !strings.Contains(line, pythonOpening) {
			continue
		}
		for _, sign := range []string{"err", "Err", "ERR", "out", "OUT", "Traceback", "Exception"} {
			if strings.Contains(line, sign) {
				return true
			}
		}
	}
	return false
}

type mail struct {
	lines  []string
	depths []int // of each line's quoting
	isLog  LogTest

	described map[string]bool // the files that a submit description in it names as outputs
}

// opening returns the label of an output that a line heads or begins, and the output's first line.
func (m *mail) opening(at int) (Label, int) {
	line := strings.TrimSpace(m.lines[at])
	if line == "" || logHeader().MatchString(line) {
		return Label{}, 0
	}
	if opensCrash(m.lines[at:]) {
		if m.continuesLog(at) {
			return Label{}, 0
		}
		return Label{Stream: Stderr}, at
	}
	label := heading(line)
	if label.Stream == "" || strings.HasSuffix(line, ":") && (m.continuesLog(at) || m.isWithinMessage(at)) {
		return Label{}, 0
	}
	return label, m.skip(at+1, isSeparator)
}

// skip returns the first line from this one on that fails the test.
func (m *mail) skip(at int, test func(string) bool) int {
	for at < len(m.lines) && test(m.lines[at]) {
		at++
	}
	return at
}

// continuesLog says that a line may be the rest of a daemon's record or an event, as a plugin's traceback is.
func (m *mail) continuesLog(at int) bool {
	const longestRecord = 60
	for i := at - 1; i >= max(0, at-longestRecord) && !isSeparator(m.lines[i]) && m.lines[i] != "..."; i-- {
		if logHeader().MatchString(m.lines[i]) {
			return true
		}
	}
	return false
}

// isWithinMessage says that a line ends in a colon only because a message of HTCondor's about a file was wrapped there.
func (m *mail) isWithinMessage(at int) bool {
	const longestMessage = 4 // lines
	first := at
	for first > max(0, at-longestMessage) && !isSeparator(m.lines[first-1]) && m.lines[first-1] != "..." {
		first--
	}
	return m.isLog(Label{}, m.lines[first:min(len(m.lines), at+2)])
}

func heading(line string) Label {
	const longest = 200
	if len(line) > longest {
		return Label{}
	}
	if found := markedName().FindStringSubmatch(line); found != nil {
		return LabelOf(found[1] + found[2] + found[3])
	}
	if !strings.HasSuffix(strings.TrimRight(line, "*_ "), ":") && !leadsOn().MatchString(line) {
		return Label{}
	}
	// Of several files, the last is the one that follows.
	var label Label
	if found := streamName().FindStringSubmatch(line); found != nil {
		if label.Stream = Stdout; found[1] != "" {
			label.Stream = Stderr
		}
	}
	for word := range strings.FieldsSeq(line) {
		word = strings.Trim(word, "\"'`*(),:;")
		if named := LabelOf(word); strings.HasPrefix(word, ".") && !strings.Contains(word, "/") {
			label = Label{Stream: named.Stream} // "the .err file"
		} else if strings.Contains(strings.TrimSuffix(word, "."), ".") && named.Stream != "" || strings.HasSuffix(word, "Log") || strings.HasSuffix(word, ".log") {
			label = named
		}
	}
	return label
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

func isSeparator(line string) bool { return isFence(line) || strings.Trim(line, ":-= \t") == "" }

// extent returns the end of the output that begins at a line. It takes paragraphs until one is a person's or HTCondor's.
func (m *mail) extent(label Label, first int) (end int, taken bool) {
	end = first
	// A program may print what looks like a log, if its file is known for an output and does not begin so.
	vouched := m.described[label.Name] && first < len(m.lines) && !logHeader().MatchString(m.lines[first])
	for start := first; start < len(m.lines) && !m.interrupts(start, first); {
		stop := start + 1
		for stop < len(m.lines) && m.lines[stop] != "" && !m.interrupts(stop, first) && (vouched && start == first && !strings.HasSuffix(m.lines[stop-1], ":") || !logHeader().MatchString(m.lines[stop])) {
			stop++
		}
		if start == first && !vouched && m.isLog(label, m.lines[start:stop]) {
			return stop, false
		}
		if start > first && (isProse(m.lines[start]) || m.isLog(Label{}, m.lines[start:stop]) || label.Name == "" && !goesOn(m.lines[start:])) ||
			start == first && isProse(m.lines[start]) && strings.HasSuffix(m.lines[start], ":") {
			break
		}
		end, start = stop, m.skip(stop, func(line string) bool { return line == "" })
	}
	return end, end > first || label.Name != ""
}

func isProse(line string) bool {
	return prose().MatchString(line) && !BeginsLine(line) && !strings.HasPrefix(line, "In ")
}

// goesOn recognises the next part of a chain of Python's exceptions.
func goesOn(lines []string) bool {
	return opensCrash(lines) || strings.HasPrefix(lines[0], followsLast) || strings.HasPrefix(lines[0], wrapsLast)
}

// interrupts recognises a line that no output runs across.
func (m *mail) interrupts(at, first int) bool {
	line := m.lines[at]
	if m.depths[at] != m.depths[first] || isFence(line) || prompt().MatchString(line) || strings.HasPrefix(line, "::::") {
		return true
	}
	underlined := at+1 < len(m.lines) && strings.HasPrefix(m.lines[at+1], "::::")
	found := markedName().FindStringSubmatch(line)
	return found != nil && (found[3] == "" || underlined || strings.ContainsAny(line[:1], "-=#*") || strings.HasSuffix(line, ":")) ||
		!isIndented(line) && heading(line).Firm
}

// dedent removes the indentation that a writer gave to a whole block.
func dedent(lines []string) []string {
	common := -1
	for _, line := range lines {
		if line != "" && (common < 0 || indentation(line) < common) {
			common = indentation(line)
		}
	}
	dedented := make([]string, len(lines))
	for i, line := range lines {
		if line != "" {
			dedented[i] = line[common:]
		}
	}
	return dedented
}
