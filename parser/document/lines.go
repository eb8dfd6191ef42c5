package document

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/parser"
)

// The widths between which a mail program wraps, less its quoting. A text with a
// line as long as the usual one was not wrapped sooner.
const (
	narrowestWrap = 60
	usualWrap     = 66
	widestWrap    = 80
)

// In a mail, a block that has not closed after this many lines never does, and no
// statement was longer than this many bytes before it was wrapped.
const (
	maxQuotedBlock = 200
	maxUnwrapped   = 4 << 10
)

var opensBlock = lazyRegexp(`(?i)^(?:[\w.+]+\s*|(?:job|final|service|provisioner|submit[-_]description)\s+\S+\s+)@=(\w+)$` +
	`|^(?:job|final|service|provisioner|submit[-_]description)\s+\S+\s+(\{)$|^queue\s[^()]*(\()[^)]*$`)

// joiner makes logical lines of physical ones.
type joiner struct {
	physical []string
	offset   int // the number of the line before the first
	width    int // at which it may have been wrapped
	exact    bool
	isDAG    bool
}

func newJoiner(text string, kind Kind) *joiner {
	j := &joiner{physical: strings.Split(strings.TrimSuffix(text, "\n"), "\n"), exact: kind != none, isDAG: kind == DAGFile}
	for i, line := range j.physical {
		if j.exact {
			line = parser.Uncolour(line)
		} else {
			line = parser.Unquote(parser.Repair(line))
		}
		j.physical[i] = strings.TrimRight(line, " \t\r")
		j.width = min(max(j.width, narrowestWrap, len(j.physical[i])), usualWrap)
	}
	if !j.exact {
		unnumber(j.physical)
	}
	return j
}

// withoutNumber takes off what cat -n, grep -n or an editor put before a line.
func withoutNumber(line string) (string, bool) {
	const longest = 5 // digits; more are a log's time
	line = strings.TrimLeft(line, " ")
	rest := strings.TrimLeft(line, "0123456789")
	if digits := len(line) - len(rest); digits == 0 || digits > longest || rest != "" && !strings.ContainsAny(rest[:1], ":\t ") {
		return line, false
	}
	return strings.TrimLeft(rest[min(1, len(rest)):], " "), true
}

// unnumber does so for each run of such lines that holds a statement. Others may be the rows of a list.
func unnumber(lines []string) {
	var run []string
	for i := 0; i <= len(lines); i++ {
		if i < len(lines) {
			if rest, ok := withoutNumber(lines[i]); ok {
				run = append(run, rest)
				continue
			}
		}
		if len(run) > 1 && slices.ContainsFunc(run, func(line string) bool { return signOf(line).kind != none }) {
			copy(lines[i-len(run):], run)
		}
		run = run[:0]
	}
}

func (j *joiner) trimmed(i int) string { return strings.TrimLeft(j.physical[i], " \t") }

func (j *joiner) lines() []*Line {
	var lines []*Line
	for i := 0; i < len(j.physical); i++ {
		if j.physical[i] != "" {
			line := j.statement(i)
			j.takeBlock(line)
			lines, i = append(lines, line), line.End-j.offset-1
		}
	}
	return lines
}

// statement joins the lines that a backslash or a mail's wrap has parted.
func (j *joiner) statement(first int) *Line {
	var text, written strings.Builder
	isComment, last := strings.HasPrefix(j.trimmed(first), "#"), first
	for ; ; last++ {
		piece, continues := strings.CutSuffix(j.trimmed(last), `\`)
		if commented := last > first && strings.HasPrefix(piece, "#"); commented {
			piece, continues = "", continues || j.isDAG
		}
		text.WriteString(piece)
		written.WriteString(j.physical[last])
		switch {
		case last+1 == len(j.physical):
		case continues && !isComment:
			if !j.exact && j.physical[last+1] == "" && last+2 < len(j.physical) {
				last++ // a mail may have a blank line after every line
			}
			if written.WriteByte('\n'); j.isDAG {
				text.WriteByte(' ')
			}
			continue
		case j.isWrapped(last, text.String()):
			text.WriteByte(' ')
			written.WriteByte(' ')
			continue
		}
		return &Line{Number: j.offset + first + 1, End: j.offset + last + 1, Text: strings.TrimSpace(text.String()), Written: written.String()}
	}
}

// isWrapped says whether a mail program broke a statement or a comment after this line.
func (j *joiner) isWrapped(i int, sofar string) bool {
	line, next := j.physical[i], j.physical[i+1]
	if j.exact || sofar == "" || next == "" || next != j.trimmed(i+1) || next[0] == '#' || len(sofar) > maxUnwrapped {
		return false
	}
	word, _, _ := strings.Cut(next, " ")
	if len(line)+1+len(word) <= j.width || len(line) > widestWrap && strings.Contains(line[len(line)-widestWrap/2:], " ") {
		return false
	}
	if looksLogged().MatchString(next) || sofar[0] != '#' && !looksStated(sofar[:min(len(sofar), 2*widestWrap)]) {
		return false
	}
	unfinished := strings.Count(sofar, `"`)%2 == 1 || strings.Count(sofar, "(") > strings.Count(sofar, ")") || strings.ContainsAny(sofar[len(sofar)-1:], "&|")
	return !looksStated(next) || unfinished && sofar[0] != '#' && signOf(next).kind == none
}

// takeBlock extends a line that opens a block to the line that closes it.
func (j *joiner) takeBlock(line *Line) {
	if !strings.ContainsAny(line.Text, "@{(") {
		return
	}
	found := opensBlock().FindStringSubmatch(line.Text)
	if found == nil {
		return
	}
	closing := map[string]string{"{": "}", "(": ")", "": "@" + found[1]}[found[2]+found[3]]
	start, end, limit := line.End-j.offset, line.End-j.offset, len(j.physical)
	if !j.exact {
		limit = min(limit, start+maxQuotedBlock)
	}
	for ; end < limit && line.Closing == ""; end++ {
		if rest, ok := strings.CutPrefix(j.trimmed(end), closing); ok && (rest == "" || rest[0] == ' ') {
			line.Closing = j.trimmed(end)
		}
	}
	if line.Opens = true; line.Closing == "" {
		if j.exact {
			j.physical = j.physical[:start] // all the rest is within it
		}
		return
	}
	inner := joiner{physical: j.physical[start : end-1], offset: j.offset + start, width: j.width, exact: j.exact}
	for i := 0; i < len(inner.physical); i++ {
		if inner.physical[i] != "" {
			row := inner.statement(i)
			line.Body, i = append(line.Body, row), row.End-inner.offset-1
		}
	}
	line.End, line.Written = j.offset+end, line.Written+"\n"+strings.Join(j.physical[start:end], "\n")
}
