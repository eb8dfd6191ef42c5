package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

const maxURL = 2 << 10

// urlUser finds the user part of scheme://user:password@host, given the ':' of
// the scheme. The password may hold a slash or an @, and a token may be the user.
func urlUser(text string, i int) span {
	start := max(wrapped.After(text, i, "://"), wrapped.After(text, i, `:\/\/`))
	if start < 0 {
		return span{}
	}
	const maxUser = 500
	near := text[:min(len(text), start+maxUser)]
	start = wrapped.AfterGap(near, start)
	end := wrapped.Skip(near, start, inUserPart)
	for gaps := 0; gaps < 2 && !strings.Contains(near[start:end], "@"); gaps++ {
		next := wrapped.AfterGap(near, end)
		stop := wrapped.Skip(near, next, inUserPart)
		if word := near[next:stop]; next == end || namesServer(near[start:end]) || strings.Contains(word, "://") {
			break
		}
		end = stop
	}
	url := near[start:end]
	authority, _, _ := strings.Cut(url, "/")
	at := strings.LastIndexByte(authority, '@')
	if !namesServer(url[at+1:]) {
		at = max(at, lastBeforeServer(url))
	}
	if at <= 0 || authority == "" || url[:at] == mark || url[:at] == "git" || strings.HasPrefix(url[at:], "@sha256:") {
		return span{}
	}
	return span{start, start + at}
}

// bareLogin finds user:password in http_proxy=user:password@host, given the '@'.
func bareLogin(text string, at int) span {
	start := at
	for start > 0 && at-start < maxName*2 && inUserPart(text[start-1]) && strings.IndexByte("=/,|@'(", text[start-1]) < 0 {
		start--
	}
	user, password, _ := strings.Cut(text[start:at], ":")
	if start == 0 || text[start-1] != '=' || user == "" || password == "" || user == "mailto" || strings.HasPrefix(password, "slot") {
		return span{}
	}
	return span{start, at}
}

func inServer(c byte) bool   { return isName(c) || c == '.' }
func inUserPart(c byte) bool { return c > ' ' && c != '"' && c != '<' && c != '>' }

// namesServer reports whether url, without its scheme, starts with a dotted host and perhaps a port.
func namesServer(url string) bool {
	authority, _, _ := strings.Cut(url, "/")
	host, port, hasPort := strings.Cut(strings.TrimRight(authority, `\.,;)'`), ":")
	isHost := strings.Contains(host, ".") && wrapped.Skip(host, 0, inServer) == len(host)
	return (isHost || host == "localhost") && (!hasPort || port != "" && len(port) < 6 && wrapped.Skip(port, 0, isDigit) == len(port))
}

// lastBeforeServer returns the index of the last @ that a host may follow, or -1.
func lastBeforeServer(url string) int {
	at := strings.LastIndexByte(url, '@')
	if at >= 0 && !namesServer(url[at+1:]) && !strings.Contains(url[:at], ":") {
		return -1
	}
	return at
}

// addressKeys start the query of a daemon's address, which is no URL.
var addressKeys = []string{"addrs", "alias", "sock", "noUDP", "CCBID", "PrivAddr", "PrivNet"}

// safeQueries are those that tell a transfer plugin what to do, and help a diagnosis.
var safeQueries = []string{"recursive", "recursive=true", "directread", "pack=auto", "pack=tar", "pack=tar.gz", "pack=tar.xz", "pack=zip"}

// urlQuery finds the whole query of a URL, given its '?'.
func urlQuery(text string, i int) span {
	start := wrapped.AfterGap(text, i+1)
	if i == 0 || text[i-1] == '<' || start == len(text) || !isName(text[start]) && text[start] != '%' && text[start] != '&' {
		return span{}
	}
	before := text[max(0, i-maxURL):i]
	before = before[strings.LastIndexAny(before, "? \t\n\v<\"")+1:]
	if strings.HasSuffix(before, "index.cgi/wiki") || strings.HasSuffix(before, "index.cgi/tktview") {
		return span{} // HTCondor's own wiki
	}
	isURL := start == i+1 && (strings.Contains(before, "://") || strings.Contains(before, `:\/\/`))
	if !isURL && (start > i+1 && !strings.Contains(before, "/") || !startsParameter(sample(text, start), start)) {
		return span{}
	}
	end := queryEnd(text, start)
	if slices.Contains(safeQueries, text[start:end]) {
		return span{}
	}
	return span{start, end}
}

// startsParameter reports whether name=value, perhaps wrapped, stands at i and is no part of an address.
func startsParameter(text string, i int) bool {
	if slices.ContainsFunc(addressKeys, func(key string) bool { return wrapped.After(text, i, key) >= 0 }) {
		return false
	}
	end := wrapped.Skip(text, i, isName)
	if text[i-1] == '?' {
		end = wrapped.Skip(text, wrapped.AfterGap(text, end), isName)
	}
	return end+1 < len(text) && text[end] == '=' && text[end+1] != '=' && text[end+1] != '?'
}

func queryEnd(text string, start int) int {
	end := wrapped.Skip(text, start, inQuery)
	for {
		next := wrapped.AfterGap(text, end)
		stop := wrapped.Skip(text, next, inQuery)
		word := text[next:stop]
		isOpen := strings.IndexByte("=&", text[end-1]) >= 0 || !strings.Contains(text[start:min(end, start+maxName)], "=") && strings.Contains(word, "=")
		hasMore := strings.Contains(word, "&") && strings.Contains(word, "=")
		if next == end || word == "" || strings.Contains(word, "://") || !isOpen && !hasMore && !continuesToken(word) {
			return start + len(strings.TrimRight(text[start:end], `.,:;)]\`))
		}
		end = stop
	}
}

func inQuery(c byte) bool { return c > ' ' && strings.IndexByte("\"'`<>|", c) < 0 }
