package wrapped

import "strings"

// Value returns the range of the value of an attribute or a setting whose name
// ends at i: in a ClassAd, a submit description, JSON or XML. The range is within
// any quotes, and its end is 0 if no value follows.
func Value(text string, i int) (start, end int) {
	if start = After(text, i, `"><s>`); start >= 0 {
		return start, Until(text, start, '<')
	}
	sign := Skip(text, Over(text, i, `"`), isBlank)
	if sign+1 >= len(text) || text[sign] != '=' && text[sign] != ':' || strings.IndexByte("=?!", text[sign+1]) >= 0 {
		return 0, 0
	}
	start = Skip(text, sign+1, isBlank)
	if next := AfterGap(text, start); next < len(text) && text[next] == '"' {
		start = next
	}
	if start < len(text) && text[start] == '"' {
		if end = closingQuote(text, start+1); end > 0 {
			return start + 1, end
		}
	}
	return start, LineEnd(text, start)
}

// closingQuote finds the quote that ends a line or a member, or else returns 0.
// The string may be wrapped, but holds no other statement or record.
func closingQuote(text string, start int) int {
	for i := start; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\n':
			if StartsAfresh(text, AfterGap(text, i)) {
				return 0
			}
		case '"':
			if next := Skip(text, i+1, isBlank); next == len(text) || strings.IndexByte("\r\n,;}]", text[next]) >= 0 {
				return i
			}
		}
	}
	return 0
}

// LineEnd returns the end of the line at i, with what continues it: lines after
// a backslash, and the wrapped rest of a log's record, which the next one bounds.
func LineEnd(text string, i int) int {
	const maxWraps = 40
	physical := func(i int) int { return Until(text, i, '\n') }
	end := physical(i)
	for end < len(text) && strings.HasSuffix(strings.TrimRight(text[i:end], " \t\r"), `\`) {
		end = physical(end + 1)
	}
	if !inRecord(text, i) {
		return end
	}
	for range maxWraps {
		next := AfterGap(text, end)
		if next == end || StartsAfresh(text, next) {
			break
		}
		end = physical(next)
	}
	return end
}

// Overflows reports whether a mail may have wrapped the line that ends at end:
// it fits a mail's width, and would not with the first word of the next line.
func Overflows(text string, end int) bool {
	const narrowest, widest = 70, 80
	next := AfterGap(text, end)
	if next == end || StartsAfresh(text, next) {
		return false
	}
	line := text[strings.LastIndexByte(text[:end], '\n')+1 : end]
	word := Skip(text, next, InWord) - next
	return len(line)+1+word > narrowest && len(strings.TrimLeft(line, "> ")) <= widest
}

// inRecord reports whether the line at i, or the one before it, starts with a time.
func inRecord(text string, i int) bool {
	const reach = 300
	from := max(0, i-reach)
	for range 2 {
		line := from + strings.LastIndexByte(text[from:i], '\n') + 1
		if StartsWithTime(text[line:]) {
			return true
		}
		i = max(from, line-1)
	}
	return false
}

// StartsAfresh reports whether the line at i continues no other: it is empty,
// or starts a record, a statement or the last line of an event.
func StartsAfresh(text string, i int) bool {
	line, _, _ := strings.Cut(text[i:min(len(text), i+80)], "\n")
	words := strings.Fields(line)
	return len(words) == 0 || StartsWithTime(line) || words[0] == "..." || words[0] == "Code" || strings.EqualFold(words[0], "queue") ||
		len(words) > 1 && words[1] == "="
}

// StartsWithTime reports whether line starts as a daemon's record or a job event does.
func StartsWithTime(line string) bool {
	line = strings.TrimLeft(line[:min(len(line), 60)], "> \t")
	line, _, _ = strings.Cut(line[:min(len(line), len("000 (000.000.000) 2026-03-04 10:11:12"))], "\n")
	colon := strings.IndexByte(line, ':')
	return colon > 3 && colon+3 < len(line) && line[colon+3] == ':' && '0' <= line[0] && line[0] <= '9'
}

func isBlank(c byte) bool { return c == '\t' || isJoin(c) }
