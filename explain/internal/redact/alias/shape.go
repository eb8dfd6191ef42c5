package alias

import (
	"strconv"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// addressEnd returns the end of the IP address at i, or 0. Addresses that are
// the same on every machine, such as 127.0.0.1, are not names.
func addressEnd(text string, i int) int {
	if end := ipv6End(text, i); end > 0 {
		return end
	}
	if !isDigit(text[i]) || i > 1 && text[i-1] == '.' && isDigit(text[i-2]) {
		return 0
	}
	inAddress := func(c byte) bool { return isDigit(c) || c == '.' }
	end := skip(text, i, inAddress)
	address := strings.TrimRight(text[i:end], ".")
	if next := wrapped.AfterGap(text, end); !isIPv4(address) && next > end && strings.Contains(text[i:end], ".") {
		rest := strings.TrimRight(text[next:skip(text, next, inAddress)], ".")
		address, end = text[i:end]+rest, next+len(rest)
		if end < len(text) && !strings.ContainsRune(":>-?&+\"',)\n", rune(text[end])) && strings.Count(rest, ".") != 2 {
			return 0 // more likely a job id and a number
		}
	} else {
		end = i + len(address)
	}
	network, _, _ := strings.Cut(address, ".")
	if !isIPv4(address) || !endsWord(text, end) || network == "0" || network == "127" || network == "255" || followsVersion(text, i) {
		return 0
	}
	return end
}

// networkEnd returns the end of a pattern such as 172.29.* at i, or 0.
func networkEnd(text string, i int) int {
	if !isDigit(text[i]) || i > 0 && (text[i-1] == '.' || text[i-1] == '-') {
		return 0
	}
	end := skip(text, i, func(c byte) bool { return isDigit(c) || c == '.' })
	dots := strings.Count(text[i:end], ".")
	if !strings.HasPrefix(text[end-1:], ".*") || dots < 2 || dots > 3 || !isIPv4(text[i:end]+"0.0"[:7-2*dots]) || strings.HasPrefix(text[i:], "127.") || followsVersion(text, i) {
		return 0
	}
	return end + 1
}

func isIPv4(text string) bool {
	if len(text) < len("1.1.1.1") || strings.Count(text, ".") != 3 {
		return false
	}
	for part := range strings.SplitSeq(text, ".") {
		if _, err := strconv.ParseUint(part, 10, 8); err != nil {
			return false
		}
	}
	return true
}

func followsVersion(text string, i int) bool {
	return strings.HasSuffix(strings.ToLower(strings.TrimRight(text[max(0, i-12):i], ` :="`)), "version")
}

// ipv6End also reads the form [2001-db8--1] of a sinful string.
func ipv6End(text string, i int) int {
	separator := byte(':')
	first := skip(text, i, isHex)
	if first-i != 4 || first == len(text) || i > 0 && text[i-1] == ':' && i > 1 && isHex(text[i-2]) {
		return 0
	}
	bracketed := i > 0 && text[i-1] == '['
	if bracketed && text[first] == '-' {
		separator = '-'
	}
	inAddress := func(c byte) bool { return isHex(c) || c == separator }
	end := skip(text, i, inAddress)
	if next := wrapped.AfterGap(text, end); bracketed && next > end {
		end = skip(text, next, inAddress)
	}
	if text[end-1] == separator && text[end-2] != separator {
		end--
	}
	address := strings.ReplaceAll(unwrap(text[i:end]), "-", ":")
	if !endsWord(text, end) || len(address) > 39 || !strings.Contains(address, "::") && strings.Count(address, ":") != 7 {
		return 0
	}
	return end
}

// hostEnd returns the end of the dotted host name at i, or 0.
func (t *Table) hostEnd(text string, i int) int {
	end := nameEnd(text, i)
	name := text[i:end]
	if !strings.Contains(name, ".") {
		return 0
	}
	if t.isHostName(name) || t.isLocalName(name) && (i == 0 || text[i-1] != '/') {
		return end
	}
	// A start such as node7.phys may have been wrapped.
	last := name[strings.LastIndexByte(name, '.')+1:]
	whole := skip(text, i, isNameByte)
	if next := wrapped.AfterGap(text, whole); next > whole && isLetter(rune(last[0])) && !fileEndings.has(last) {
		if stop := nameEnd(text, next); stop > next && !commonWords.has(text[next:stop]) && t.isHostName(text[i:whole]+text[next:stop]) {
			return stop
		}
	}
	// A file such as node7.example.edu.log is named after a host.
	if host := strings.TrimSuffix(name, "."+last); fileEndings.has(last) && t.isHostName(host) {
		return i + len(host)
	}
	return 0
}

func (t *Table) isHostName(name string) bool {
	name = strings.ToLower(name)
	dots := strings.Count(name, ".")
	if dots == 0 || len(name) > maxName || strings.Contains(name, "_") || strings.Contains(name, "..") || !mayBeHost(name) {
		return false
	}
	for rest, more := name, true; more; _, rest, more = strings.Cut(rest, ".") {
		if t.domains[rest] {
			return true
		}
	}
	ending := name[strings.LastIndexByte(name, '.')+1:]
	isCountry := len(ending) == 2 && isLetter(rune(ending[0])) && isLetter(rune(ending[1])) && !fileEndings.has(ending)
	return domainEndings.has(ending) || dots > 1 && (isCountry || localEndings.has(ending) || isRegistry(name[strings.LastIndexByte(name[:len(name)-len(ending)-1], '.')+1:]))
}

// isLocalName finds hercules.local, but not a file such as config.local.
func (t *Table) isLocalName(name string) bool {
	short, ending, _ := strings.Cut(name, ".")
	return localEndings.has(ending) && isHostWord(name) && isLetter(rune(short[0])) && len(short) > 2 && !t.isCommon(short)
}

// isRegistry is true of a domain such as ac.uk, which names no site.
func isRegistry(domain string) bool {
	kind, country, _ := strings.Cut(domain, ".")
	return len(country) == 2 && registries.has(kind)
}

func mayBeHost(name string) bool {
	return (isAlnum(name[0]) || name[0] == filler) && !isMasked(name) && !anyMachine.has(name) && !isSlot(strings.ToLower(name))
}

// isPublic is true within the addresses that the articles themselves give.
func isPublic(text string, start, end int) bool {
	if strings.IndexByte(text[start:end], '.') > 0 && publicHosts.has(text[start:end]) {
		return true
	}
	for _, list := range []string{"htcondor-users@", "htcondor-users-request@", "htcondor-admin@"} {
		if strings.HasPrefix(text[start:], list) || strings.HasSuffix(text[:start], list) {
			return true
		}
	}
	return false
}

const maxValue = 100 // bytes in one attribute of a subject

// distinguishedName returns the range of the certificate subject whose first
// attribute is at i: /DC=org/O=Some Lab/CN=Alice Smith, or the form with commas.
func distinguishedName(text string, i int) (start, end int) {
	value := attributeValue(text, i)
	if value < 0 {
		return 0, 0
	}
	start, separator := i, byte(',')
	if slash := wrapped.Before(text, i, "/"); slash >= 0 {
		start, separator = slash, '/'
	}
	attributes := 1
	for at := value; at < min(len(text), value+maxValue) && (strings.IndexByte(`"'|;=`, text[at]) < 0 || isApostrophe(text, at)); at++ {
		if text[at] != separator {
			continue
		}
		if next := attributeValue(text, wrapped.AfterGap(text, at+1)); next >= 0 {
			value, at = next, next-1
			attributes++
		}
	}
	if attributes == 1 && !strings.HasPrefix(text[i:], "CN=") {
		return 0, 0
	}
	return start, lastValueEnd(text, start, value)
}

var attributesOfSubjects = []string{"CN=", "DC=", "OU=", "O=", "C=", "L=", "ST=", "UID=", "emailAddress="}

// attributeValue returns where the value starts if an attribute such as CN= is at i, or else -1.
func attributeValue(text string, i int) int {
	if i < len(text) && strings.IndexByte("CDOLSUe", text[i]) >= 0 {
		for _, attribute := range attributesOfSubjects {
			if value := wrapped.After(text, i, attribute); value >= 0 {
				return value
			}
		}
	}
	return -1
}

// lastValueEnd finds where a subject ends: at its closing quote, or else where
// its words stop looking like a name.
func lastValueEnd(text string, start, value int) int {
	if start > 0 && (text[start-1] == '"' || text[start-1] == '\'') {
		if length := strings.IndexByte(text[value:min(len(text), value+maxName)], text[start-1]); length >= 0 && !isApostrophe(text, value+length) {
			return value + len(strings.TrimRight(text[value:value+length], `\`))
		}
	}
	inName := func(c byte) bool { return isNameByte(c) || c == '/' || c == '@' || c == filler }
	end := skip(text, wrapped.AfterGap(text, value), inName)
	for {
		next := wrapped.AfterGap(text, end)
		if isApostrophe(text, end) {
			next++
		}
		stop := skip(text, next, inName)
		word := text[next:stop]
		if next == end || word == "" || stop-value > maxValue || commonWords.has(word) && word[0] >= 'a' || strings.Contains(word, "/") || isDigit(word[0]) && strings.Contains(text[end:next], "\n") {
			return end
		}
		end = stop
	}
}

// isApostrophe tells the one in O'Brien from a quote.
func isApostrophe(text string, i int) bool {
	return i > 0 && i+1 < len(text) && text[i] == '\'' && isLetter(rune(text[i-1])) && isLetter(rune(text[i+1]))
}
