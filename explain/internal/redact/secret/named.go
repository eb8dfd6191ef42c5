package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// privateAttributes are the names that HTCondor itself keeps out of ad dumps,
// and those under which it logs the same values.
var privateAttributes = []string{
	"capability", "claimid", "claimids", "claimidlist", "childclaimids",
	"transferkey", "transkey", "cookie",
}

// secretEndings end the names of variables, flags and parameters that hold secrets.
var secretEndings = []string{
	"token", "secret", "password", "passwd", "passphrase", "credential", "credentials", "signature",
	"apikey", "accesskey", "secretkey", "privatekey", "keyid", "key_id", "_key", "_pass", "_pwd", "_pw", "_auth",
}

// signingParameters are secret only in a URL's query.
var signingParameters = []string{"sig", "key", "auth", "authz", "hmac", "jwt"}

const maxName = 64

func isSecretName(name string) bool {
	if len(name) < 5 || len(name) > maxName {
		return name == "PASS" || name == "pwd"
	}
	var buffer [maxName]byte
	for i := range len(name) {
		switch c := name[i]; {
		case isUpper(c):
			buffer[i] = c | 0x20
		case c == '-':
			buffer[i] = '_'
		default:
			buffer[i] = c
		}
	}
	lower := string(buffer[:len(name)])
	ends := func(ending string) bool { return strings.HasSuffix(lower, ending) }
	return slices.ContainsFunc(privateAttributes, ends) || slices.ContainsFunc(secretEndings, ends) || strings.Contains(lower, "_condor_priv")
}

// nameBefore returns where the name that ends at i starts.
func nameBefore(text string, i int) int {
	start := i
	for start > 0 && i-start <= maxName && isName(text[start-1]) {
		start--
	}
	return start
}

// endsSecretName reports whether a secret's name, perhaps wrapped, ends at i.
func endsSecretName(text string, i int) bool {
	start := nameBefore(text, i)
	if start == i {
		return false
	}
	if isSecretName(text[start:i]) {
		return true
	}
	gap := wrapped.BeforeGap(text, start)
	return gap < start && isSecretName(text[nameBefore(text, gap):gap]+text[start:i])
}

// assignedValue finds the value in NAME=value, given the '='.
func assignedValue(text string, i int) span {
	if rest := text[i+1:]; strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, "?=") || strings.HasPrefix(rest, "!=") {
		return span{} // a ClassAd comparison
	}
	if s := signedQuery(text, i); s.end > 0 {
		return s
	}
	if wrapped.Before(text, i, "<an") >= 0 {
		return xmlValue(text, i)
	}
	if !endsSecretName(text, wrapped.BeforeGap(text, i)) {
		return span{}
	}
	start := wrapped.AfterGap(text, i+1)
	if start > i+1 && wrapped.BeforeGap(text, i) == i && !opensValue(text[start:]) {
		return span{} // TOKEN= is empty, and a word follows
	}
	return valueAt(text, start)
}

func opensValue(text string) bool {
	word := text[:wrapped.Skip(sample(text, 0), 0, isValue)]
	return word == "" || continuesToken(word)
}

// xmlValue finds the value in <a n="TransferKey"><s>value</s>, given the '='.
func xmlValue(text string, i int) span {
	if name := wrapped.After(text, i+1, `"`); name >= 0 {
		end := wrapped.Skip(text, wrapped.AfterGap(text, wrapped.Skip(text, name, isName)), isName)
		if start := wrapped.After(text, end, `"><s>`); start >= 0 && endsSecretName(text, wrapped.BeforeGap(text, end)) {
			return unlessPublic(text, span{start, wrapped.Until(text, start, '<')})
		}
	}
	return span{}
}

// labelledValue finds the value in "name": "value" or name: value, given the
// ':'. Messages use the second form for prose too, so that value must look random.
func labelledValue(text string, i int) span {
	if i == 0 || isDigit(text[i-1]) {
		return span{}
	}
	end := wrapped.BeforeGap(text, i)
	name := len(strings.TrimRight(text[:end], `"'\`))
	if strings.HasSuffix(text[:i], " /pass") || strings.HasSuffix(text[:i], " /password") { // a switch of cmdkey or wmic
		return valueAt(text, i+1)
	}
	isAuthorization := name > len("uthorization") && strings.EqualFold(text[name-len("authorization"):name], "authorization")
	if !isAuthorization && !endsSecretName(text, wrapped.BeforeGap(text, name)) && !strings.HasSuffix(text[:end], `"pass"`) {
		return span{}
	}
	start := wrapped.AfterGap(text, i+1)
	if name == end {
		if s := headerValue(text, nameBefore(text, end), end, start); s.end > 0 {
			return s
		}
	}
	s := valueAt(sample(text, start), start)
	if value := text[s.start:s.end]; name == end && (len(value) < 8 || !continuesToken(value[:wrapped.Skip(value, 0, isValue)])) {
		return span{}
	}
	return valueAt(text, start)
}

// schemes come before the credentials in an Authorization header.
var schemes = []string{"bearer", "basic", "token", "apikey", "key", "oauth", "negotiate", "digest"}

// headerValue finds the value at i, whatever it looks like, if text[from:to] is
// written as an HTTP header's name is: after curl's -H, as X-Api-Key, or before a scheme.
func headerValue(text string, from, to, i int) span {
	name, before := text[from:to], text[:from]
	option := strings.TrimRight(before, `"'\, =`)
	isOption := strings.HasSuffix(option, "-H") || strings.HasSuffix(option, "--header")
	word := wrapped.Skip(sample(text, i), i, isAlnum)
	if next := wrapped.AfterGap(text, word); next > word && strings.HasSuffix(name, "ation") && slices.Contains(schemes, strings.ToLower(text[i:word])) && !strings.HasPrefix(text[next:], "auth") {
		i = next
	} else if !isOption && name != "Cookie" && (!strings.Contains(name, "-") || isLower(name[0]) && name[0] != 'x' || strings.TrimRight(before, `/\.`) != before) {
		return span{}
	}
	if isOption && (text[from-1] == '"' || text[from-1] == '\'') {
		return quotedValue(text, i, text[from-1:from])
	}
	s := valueAt(text, i)
	for name == "Cookie" && s.end > 0 && strings.HasPrefix(text[s.end:], "; ") {
		s.end = tokenEnd(text, s.end+2, isValue)
	}
	return s
}

// flagValue finds the argument after a flag such as --password, given its first dash.
func flagValue(text string, i int) span {
	if i > 0 && isName(text[i-1]) && (text[i-1] == '-' || !strings.HasPrefix(text[i:], "--")) {
		return span{}
	}
	end := wrapped.Skip(sample(text, i), i, isName)
	for length := min(end-i-8, 16); length >= 7; length-- { // unwrapping may have lost the space
		if value := text[i+length : end]; isSecretName(text[i:i+length]) && isAlnum(value[0]) && looksRandom(value) {
			return valueAt(text, i+length)
		}
	}
	if !isSecretName(text[i:end]) {
		next := wrapped.AfterGap(text, end)
		stop := wrapped.Skip(text, next, isName)
		if !isSecretName(text[i:end]+text[next:stop]) || !opensValue(text[wrapped.AfterGap(text, stop):]) {
			return span{}
		}
		end = stop
	}
	start := wrapped.AfterGap(text, end)
	if rest := text[end:]; (strings.HasPrefix(rest, "', '") || strings.HasPrefix(rest, `", "`)) && !strings.HasPrefix(rest[4:], "-") {
		start = end + len("', ") // in a list of arguments
	}
	if start == end || start == len(text) || text[start] == '-' || text[start] == '=' {
		return span{}
	}
	return valueAt(text, start)
}

// valueAt returns the quoted or bare value at i, if it is worth hiding.
func valueAt(text string, i int) span {
	if i < len(text) && text[i] == '{' {
		return quotedValue(text, i+1, "}")
	}
	for _, quote := range []string{`"`, `'`, `\"`, `\'`, "&quot;"} {
		if strings.HasPrefix(text[i:], quote) {
			return quotedValue(text, i+len(quote), quote)
		}
	}
	return bareValue(text, i)
}

func bareValue(text string, i int) span {
	if rest := sample(text, i)[i:]; isPath(rest) || strings.HasPrefix(rest, mark) {
		return span{}
	}
	end := tokenEnd(text, i, isValue)
	for end+1 < len(text) && joinsValue(text, end) {
		end = tokenEnd(text, end+2, isValue)
	}
	return unlessPublic(text, span{i, i + len(strings.TrimRight(text[i:end], ".,)]}"))})
}

// joinsValue reports whether the sign at i is within a password: an escape, or
// one such as ';' that neither a space nor another name follows.
func joinsValue(text string, i int) bool {
	if text[i] == '\\' {
		return strings.IndexByte("\"'n\n\r", text[i+1]) < 0
	}
	return strings.IndexByte(";|`", text[i]) >= 0 && isValue(text[i+1]) && variableAt(text, i+1) < 0
}

func quotedValue(text string, start int, quote string) span {
	const maxValue = 8 << 10
	for i := start; i < min(len(text), start+maxValue); i++ {
		if strings.HasPrefix(text[i:], quote) {
			return unlessPublic(text, span{start, i})
		}
		if text[i] == '\\' {
			i++
		}
	}
	return unlessPublic(text, span{start, tokenEnd(text, start, isValue)})
}

var emptyValues = []string{"true", "false", "undefined", "null", "(null", "none", "yes", "no"}

// unlessPublic drops a value that gives nothing away. A claim id is left to
// claimKey, which keeps its public half.
func unlessPublic(text string, s span) span {
	value := strings.Trim(text[s.start:s.end], ` "\`)
	isClaim := strings.Count(value, "#") >= 3 && (strings.HasPrefix(value, "<") || strings.HasPrefix(value, "&lt;"))
	isNumber := len(value) < 6 && strings.Trim(value, "0123456789.") == "" // such as a GPU's Capability = 8.6
	if isClaim || isNumber || isPath(value) || strings.HasPrefix(value, mark) ||
		slices.Contains(emptyValues, strings.ToLower(value)) {
		return span{}
	}
	return s
}

// signedQuery finds the whole query of a URL, given the '=' of a parameter that signs it.
func signedQuery(text string, i int) span {
	name := signingParameter(text, i)
	value := wrapped.AfterGap(text, i+1)
	if name < 0 {
		return span{}
	}
	s := bareValue(text, value)
	if s.end == 0 {
		return s
	}
	for next := wrapped.AfterGap(text, s.end); next > s.end; next = wrapped.AfterGap(text, s.end) {
		stop := tokenEnd(text, next, isValue)
		if word := text[next:stop]; !strings.Contains(word, "&") || !strings.Contains(word, "=") {
			break
		}
		s.end = stop
	}
	s.end = value + len(strings.TrimRight(text[value:s.end], ".,:)]"))
	const maxQuery = 2 << 10
	window := max(0, name-maxQuery)
	if at := window + strings.LastIndexAny(text[window:name], "? \n"); at >= window && text[at] == '?' && s.end > value {
		s.start = at + 1
	}
	return s
}

// signingParameter returns the start of the parameter whose name ends at i, if
// it is one that signs a URL, or else -1.
func signingParameter(text string, i int) int {
	end := wrapped.BeforeGap(text, i)
	name := ""
	for range 2 { // the name may be wrapped
		start := nameBefore(text, end)
		name = text[start:end] + name
		if wrapped.Before(text, start, "?") >= 0 || wrapped.Before(text, start, "&") >= 0 || wrapped.Before(text, start, "&amp;") >= 0 {
			if isSecretName(name) || slices.Contains(signingParameters, strings.ToLower(name)) {
				return start
			}
			break
		}
		if end = wrapped.BeforeGap(text, start); end == start {
			break
		}
	}
	return -1
}
