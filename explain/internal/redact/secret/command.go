package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// passwordFlags lists, for programs that take a password after a single letter, that flag.
var passwordFlags = []struct {
	program, flag string
	isJoined      bool // as in -pSECRET; after a space comes something else
}{
	{"mysql", "-p", true}, {"mariadb", "-p", true}, {"7z", "-p", true}, {"sshpass", "-p", false}, {"mongo", "-p", false},
	{" login", "-p", false}, {"redis-cli", "-a", false}, {"zip ", "-P", false}, {"sqlcmd", "-P", false}, {"ldap", "-w", false},
	{"condor_store_cred", "-p", false},
}

// shortPassword finds the password in mysql -pSECRET, given the dash.
func shortPassword(text string, i int) span {
	if !startsFlag(text, i) {
		return span{}
	}
	line := text[max(0, i-maxCommand):i]
	for _, p := range passwordFlags {
		if !strings.HasPrefix(text[i:], p.flag) {
			continue
		}
		at := strings.LastIndex(line, p.program)
		start := i + len(p.flag)
		if !p.isJoined {
			start = wrapped.AfterGap(text, start)
		}
		if at >= 0 && strings.Count(line[at:], "\n") < 2 && start < len(text) && text[start] > ' ' {
			return valueAt(text, start)
		}
	}
	return span{}
}

const maxCommand = 300 // bytes from a program's name to its flag

// login finds user:password after curl's -u and its like, given the dash.
func login(text string, i int) span {
	flags := []string{"--user", "--proxy-user", "-u", "-U"}
	if !startsFlag(text, i) {
		return span{}
	}
	near := sample(text, i)
	end := wrapped.Skip(near, i+1, isAlnum)
	if at := slices.IndexFunc(flags, func(flag string) bool { return strings.HasPrefix(text[i:], flag) }); at >= 0 {
		end = i + len(flags[at])
	} else if text[end-1]|0x20 != 'u' || !strings.Contains(text[max(0, i-maxCommand):i], "curl") {
		return span{} // nor the last of several flags, as in -sSu
	}
	start := wrapped.Over(near, wrapped.AfterGap(near, end), `="', `)
	colon := wrapped.Skip(near, start, func(c byte) bool { return isName(c) || c == '.' || c == '@' || c == '\\' || c >= 0x80 })
	if colon+1 >= len(near) || near[colon] != ':' || near[colon+1] <= ' ' || wrapped.Skip(near, start, isDigit) == colon {
		return span{} // no password, or docker's uid:gid
	}
	if quote := text[start-1 : start]; quote == `"` || quote == "'" {
		return quotedValue(text, start, quote)
	}
	return span{start, shellWordEnd(text, colon)}
}

func startsFlag(text string, i int) bool {
	return i > 0 && strings.IndexByte(" \t\n\v'\"", text[i-1]) >= 0
}
