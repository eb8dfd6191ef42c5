package parser

import "strings"

const maxPrefix = 240

// prefix is what grep, uniq or another program's logger put before each line.
// It is learnt on a line with a header, then removed from those without one.
type prefix struct {
	text  string
	label string // the file name in it, if any
}

// find looks for a header further into the line, and learns what precedes it.
func (p *prefix) find(line string, scanner *headerScanner, record *Record) bool {
	tries := 0
	for i := 1; i < min(len(line), maxPrefix) && tries < 12; i++ {
		if !isDigit(line[i]) || strings.IndexByte(":-| \t\"'", line[i-1]) < 0 || !mayBeginHeader(line[i:]) {
			continue
		}
		tries++
		if !scanner.scan(line[i:], record) || record.Text == "" {
			continue
		}
		before := line[:i]
		if tagged(record) && !isSentence(before) || isMachineMade(before) || (&prefix{text: before}).isStamp() {
			*p = prefix{text: before, label: fileName(before)}
			return true
		}
	}
	return false
}

// barePrefix is a prefix that can be told without a header after it: grep's,
// cat -n's, uniq -c's, docker compose's, a mail's bar, or a logger's with its level or its stamp.
var barePrefix = lazyRegexp(`^(?:(?:[\w./-]*(?:[./]|Log)[\w./-]*:)?\d+:|[\w./-]*(?:[./]|Log)[\w./-]*:| +\d+\t|[ \d]{6}\d |` +
	`(?:[a-z][\w.-]*[-_]\d+ +)?\| |\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7,9}Z |` +
	`\[?\d{4}-\d\d-\d\d[ T][\d:.,]+\]?[ -]+\[?(?:INFO|DEBUG)\]?(?: [\w.]+:| -)? )`)

// isStamp recognises the time that kubectl and CI services put before any line.
// HTCondor never writes one finer than milliseconds.
func (p *prefix) isStamp() bool {
	return len(p.text) >= len("2006-01-02T15:04:05.1234567Z ") && isDigit(p.text[0]) && strings.IndexByte(p.text, ' ') == len(p.text)-1 && strings.HasSuffix(p.text, "Z ")
}

func prefixOf(line string) prefix {
	text := barePrefix().FindString(line[:min(len(line), maxPrefix)])
	return prefix{text: text, label: fileName(text)}
}

// commonPrefix finds a prefix on all the first lines of a tool's output.
func commonPrefix(sample string) prefix {
	const enough = 8
	var common prefix
	count, scanner := 0, headerScanner{}
	for line := range strings.Lines(sample) {
		if line = unquote(repair(strings.TrimSuffix(line, "\n"), oddCharacters)); count == 0 {
			common = prefixOf(line)
		}
		rest, ok := common.strip(line)
		// "   27 are rejected" is a sentence, and "10:11:12" a time.
		isLoggers := common.isStamp() || strings.Contains(common.text, "INFO") || strings.Contains(common.text, "DEBUG")
		isSure := common.isStamp() || strings.HasSuffix(common.text, "| ")
		if !ok || common.text == "" || !isSure && rest != "" && isLower(rest[0]) || !isLoggers && scanner.scan(line, new(Record)) {
			return prefix{}
		}
		if count++; count == enough {
			break
		}
	}
	if count < 2 {
		return prefix{}
	}
	return common
}

// mayBeginHeader is a quick test for a date, an event number or an epoch.
func mayBeginHeader(text string) bool {
	digits := skip(text, 0, isDigit)
	rest := text[digits:]
	return digits == 10 || digits <= 2 && strings.HasPrefix(rest, "/") ||
		digits == 3 && strings.HasPrefix(rest, " (") || digits == 4 && len(rest) > 3 && rest[0] == '-' && rest[3] == '-'
}

func tagged(record *Record) bool {
	return record.Kind == Event || record.Pid != 0 || record.Job.Known || record.Slot != ""
}

// isSentence recognises the wrapped tail of another record, or prose.
func isSentence(before string) bool {
	trimmed := strings.TrimRight(before, " \t")
	return len(trimmed) < len(before) && trimmed != "" && (isLower(trimmed[len(trimmed)-1]) || trimmed[len(trimmed)-1] == '.')
}

// isMachineMade recognises "12:", "ShadowLog-12-", "   7 ", "[node1] ", "b'" and
// "2026-01-02 10:00:00 INFO tool: ".
func isMachineMade(before string) bool {
	trimmed := strings.TrimSpace(before)
	if trimmed == "" {
		return false
	}
	last := trimmed[len(trimmed)-1]
	if skip(trimmed, 0, isDigit) == len(trimmed) || (last == '"' || last == '\'') && (strings.HasSuffix(before, string(last)) || strings.IndexByte("{[(", trimmed[0]) >= 0) {
		return true
	}
	oneWord := !strings.ContainsAny(trimmed, " \t")
	logger := isDigit(trimmed[0]) || trimmed[0] == '['
	level := strings.HasSuffix(trimmed, "INFO") || strings.HasSuffix(trimmed, "DEBUG") || strings.HasSuffix(trimmed, "ERROR")
	if oneWord && strings.HasSuffix(before, ": ") && isUpper(trimmed[0]) && !strings.Contains(trimmed, "Log") {
		return false // a label such as "LastJobLeaseRenewal: "
	}
	return (oneWord || logger) && (level || strings.IndexByte(":-|]", last) >= 0)
}

func fileName(before string) string {
	if strings.HasSuffix(before, " ") || strings.HasSuffix(before, "\t") {
		return ""
	}
	name := strings.TrimRight(before, ":-")
	if number := strings.TrimRight(name, "0123456789"); number == "" || strings.HasSuffix(number, ":") || strings.HasSuffix(number, "-") {
		name = strings.TrimRight(number, ":-")
	}
	return name
}

// strip removes a prefix like the learnt one: its numbers may differ, and grep
// writes "-" for ":" on lines of context.
func (p *prefix) strip(line string) (string, bool) {
	model := strings.TrimLeft(p.text, " ")
	i := skip(line, 0, func(c byte) bool { return c == ' ' })
	for m := 0; m < len(model); {
		switch {
		case i == len(line):
			return "", strings.TrimSpace(model[m:]) == ""
		case isDigit(model[m]) && isDigit(line[i]):
			m, i = skip(model, m, isDigit), skip(line, i, isDigit)
		case model[m] == line[i] || strings.IndexByte(":-", model[m]) >= 0 && strings.IndexByte(":-", line[i]) >= 0:
			m, i = m+1, i+1
		default:
			return line, false
		}
	}
	return line[i:], true
}
