package parser

import (
	"strings"

	"github.com/condorwhy/condorwhy/internal/shape"
)

const (
	maxHeaderTokens  = 64
	maxAddressTokens = 96
)

// lexHeader reads tokens for as long as a header could hold them. It stops at
// the first word of the message, so messages do not multiply the shapes.
func lexHeader(text string, tokens *shape.Tokens) {
	tokens.Reset(text)
	colons, syslogDate := 0, false
	for i := 0; i < len(text) && tokens.Len() < maxHeaderTokens; {
		c := text[i]
		kind, end := c, i+1
		switch {
		case isDigit(c):
			for end < len(text) && isDigit(text[end]) {
				end++
			}
			kind = numberKind(end - i)
		case isBlank(c):
			kind, end = kindSpace, skip(text, i, isBlank)
			if colons == 1 && i > 3 && text[i-3] == ':' {
				colons++ // a clock without seconds has ended
			}
			if colons >= 2 && syslogDate {
				if next := lexSyslog(text, end, tokens); next > 0 {
					i, syslogDate = next, false
					continue
				}
			}
			if colons >= 2 && end < len(text) && !mayFollowClock(text, end, syslogDate) {
				tokens.Add(kind, end)
				return
			}
		case isLetter(c):
			if kind, end = headerWord(text, i); kind == 0 {
				return
			}
			syslogDate = syslogDate || kind == kindMonth || kind == 'T'
		case c == ':':
			colons++
		case (c == '(' || c == '[') && colons >= 2 && !mayBeTag(text[i:]), strings.IndexByte("/.,-+_()[]>?|", c) < 0:
			return
		}
		if isSeparator(c) && i > 0 && isSeparator(text[i-1]) && c != '-' {
			return
		}
		tokens.Add(kind, end)
		i = end
	}
}

// isSeparator names the punctuation that only stands between a header's parts.
func isSeparator(c byte) bool {
	return c == '/' || c == '.' || c == ',' || c == ':' || c == '-' || c == '+'
}

// mayBeTag keeps a bracket that begins a message, as in "[1, 2, 3]", out of the
// header: a tag is one short word that ends in a bracket.
func mayBeTag(text string) bool {
	const longestTag = 64
	for i := 1; i < min(len(text), longestTag); i++ {
		switch c := text[i]; {
		case c == ')' || c == ']':
			return i > 1 && (i+1 == len(text) || text[i+1] == ':' || isBlank(text[i+1]))
		case !isWord(c) && (i == 1 && c != '?' || strings.IndexByte(":.|?>-", c) < 0):
			return false
		}
	}
	return false
}

// mayFollowClock keeps the numbers that begin a message out of the header.
func mayFollowClock(text string, i int, ctime bool) bool {
	c := text[i]
	if isDigit(c) {
		return ctime && numberKind(skip(text, i, isDigit)-i) == kindYear
	}
	if c == '-' || c == '+' {
		return i+2 < len(text) && (text[i+1] == '0' || text[i+1] == '1' && text[i+2] <= '4' && strings.HasPrefix(text[i+3:], "00"))
	}
	return c == '(' || c == '[' || c == ':' || isLetter(c)
}

func numberKind(digits int) shape.Kind {
	switch digits {
	case 1, 2:
		return kindShort
	case 4:
		return kindYear
	case 10:
		return kindEpoch
	}
	return kindNumber
}

// headerWord classifies the word at i. Its kind is 0 if no header holds it.
func headerWord(text string, i int) (shape.Kind, int) {
	const longest = 4
	if text[i]|0x20 == 'x' {
		return kindMask, skip(text, i, func(c byte) bool { return c|0x20 == 'x' || isDigit(c) })
	}
	end := i + 1
	for ; end < len(text) && isLetter(text[end]); end++ {
		if end-i == longest {
			return 0, i
		}
	}
	rest := text[end:]
	switch word := text[i:end]; word {
	case "T":
		if i > 0 && isDigit(text[i-1]) {
			return 'T', end
		}
	case "pid":
		return kindPidKey, end
	case "fd", "tid", "cid":
		return kindOtherKey, end
	case "bt":
		return kindBacktrace, skip(text, end, func(c byte) bool { return isWord(c) || c == ':' })
	case "D":
		if strings.HasPrefix(rest, "_") {
			return kindCategory, skip(text, end, isWord)
		}
	case "slot", "vm":
		if rest != "" && isDigit(rest[0]) {
			return kindSlot, skip(text, end, isWord)
		}
	case "AM", "PM":
		return kindHalfDay, end
	case "Z", "UTC", "GMT", "BST", "CET", "CEST", "EST", "EDT", "CST", "CDT", "MST", "MDT", "PST", "PDT", "JST":
		return kindZone, end
	case "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun":
		return kindWeekday, end
	default:
		if len(word) == 3 && monthNumber(word) > 0 {
			return kindMonth, end
		}
	}
	return 0, i
}

// lexSyslog reads "host program" if "[pid]:" or syslog's own colon follows, and
// returns where it ended, or 0.
func lexSyslog(text string, i int, tokens *shape.Tokens) int {
	isName := func(c byte) bool { return isWord(c) || c == '.' || c == '-' || c == '/' }
	hostEnd := skip(text, i, isName)
	if hostEnd == i || !strings.HasPrefix(text[hostEnd:], " ") {
		return 0
	}
	end := skip(text, hostEnd+1, isName)
	program, rest := text[hostEnd+1:end], text[end:]
	withPid := strings.HasPrefix(rest, "[") && strings.HasPrefix(rest[skip(rest, 1, isDigit):], "]:")
	known := program == "kernel" || program == "systemd" || strings.Contains(program, "condor")
	if program == "" || !withPid && (!known || !strings.HasPrefix(rest, ": ")) {
		return 0
	}
	tokens.Add(kindSpace, i)
	tokens.Add(kindHost, hostEnd)
	tokens.Add(kindSpace, hostEnd+1)
	tokens.Add(kindProgram, end)
	return end
}

// lexPhrase reads the start of an attribute or of an error stack entry: a name
// in capitals, then up to three more tokens, then the rest.
func lexPhrase(text string, tokens *shape.Tokens) {
	tokens.Reset(text)
	if text == "" || !isUpper(text[0]) && text[0] != '_' {
		return
	}
	i := skip(text, 0, isWord)
	tokens.Add(kindName, i)
	for i < len(text) {
		kind, end := text[i], i+1
		switch {
		case tokens.Len() >= 4 && kind != ':':
			kind, end = kindRest, len(text)
		case isBlank(kind):
			kind, end = kindSpace, skip(text, i, isBlank)
		case isDigit(kind):
			kind, end = kindNumber, skip(text, i, isDigit)
		case tokens.Len() > 4 || kind != '=' && kind != ':' && kind != '-':
			kind, end = kindRest, len(text)
		}
		tokens.Add(kind, end)
		i = end
	}
}

func lexAddress(text string, tokens *shape.Tokens) {
	tokens.Reset(text)
	for i := 0; i < len(text) && tokens.Len() < maxAddressTokens && text[i] > ' '; {
		kind, end := text[i], i+1
		if !addressPunctuation[kind] {
			for end < len(text) && text[end] > ' ' && !addressPunctuation[text[end]] {
				end++
			}
			if kind = kindName; text[i:end] == "alias" {
				kind = kindAlias
			}
		}
		tokens.Add(kind, end)
		i = end
	}
}

var addressPunctuation = [256]bool{'<': true, '>': true, ':': true, '?': true, '&': true, '=': true, '[': true, ']': true, '#': true}
