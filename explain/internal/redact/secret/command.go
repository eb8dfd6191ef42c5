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
	{"condor_store_cred", "-p", false}, {"psexec", "-p", false}, {"PsExec", "-p", false},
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

// login finds user:password after curl's -u and its like, or Samba's user%password, given the dash.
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
	if colon+1 >= len(near) || near[colon] != ':' && near[colon] != '%' || near[colon+1] <= ' ' || wrapped.Skip(near, start, isDigit) == colon {
		return span{} // no password, or docker's uid:gid
	}
	if quote := text[start-1 : start]; quote == `"` || quote == "'" {
		return quotedValue(text, start, quote)
	}
	return span{start, shellWordEnd(text, colon)}
}

// sharePassword finds the password in "net use Z: \\host\share PASSWORD /user:NAME", given the share.
func sharePassword(text string, i int) span {
	if !strings.HasPrefix(text[i:], `\\`) || !startsFlag(text, i) || !followsNetUse(text, i) {
		return span{}
	}
	near := text[:min(len(text), i+maxCommand)]
	end := wrapped.Until(near, i, '\n')
	if wrapped.Overflows(near, end) {
		end = wrapped.Until(near, end+1, '\n')
	}
	near = near[:end]
	if text[i-1] == '"' {
		i--
	}
	password, hasSwitch := span{}, false
	for i = batchWordEnd(near, i); ; i = batchWordEnd(near, i) {
		i = wrapped.Skip(near, wrapped.AfterGap(near, i), wrapped.IsSpace)
		switch {
		case i == len(near) || strings.IndexByte(">|&", near[i]) >= 0 || strings.HasPrefix(near[i:], "2>"):
			return password
		case near[i] == '/':
			hasSwitch = true
		case password.end > 0 && !hasSwitch && wrapped.Skip(near, password.start, isLower) == password.end:
			return span{} // a sentence about the command
		case password.end > 0, near[i] == '*', near[i] == '%', strings.HasPrefix(near[i:], mark):
			return password
		default:
			password = span{i, batchWordEnd(near, i)}
		}
	}
}

func followsNetUse(text string, i int) bool {
	before := strings.ToLower(text[max(0, i-len("net\r\n> > use lpt1: \"")):i])
	at := strings.LastIndex(before, "net")
	return at >= 0 && wrapped.After(before, at, "netuse") >= 0
}

// batchWordEnd is shellWordEnd for Windows, where a backslash escapes nothing.
func batchWordEnd(text string, i int) int {
	for isQuoted := false; i < len(text) && (isQuoted || text[i] > ' '); i++ {
		isQuoted = isQuoted != (text[i] == '"')
	}
	return i
}

// pipedPassword finds the word in "echo PASSWORD | kinit", given the bar.
func pipedPassword(text string, i int) span {
	if wrapped.After(text, i+1, "kinit") < 0 && wrapped.After(text, i+1, "sudo-S") < 0 {
		return span{}
	}
	from := max(0, i-maxCommand)
	at := strings.LastIndex(text[from:i], "echo")
	if at < 0 || strings.Count(text[from+at:i], "\n") > 1 {
		return span{}
	}
	start := min(i, wrapped.AfterGap(text, from+at+len("echo")))
	word := text[start:max(start, wrapped.BeforeGap(text, i))]
	if bare := strings.Trim(word, `"'`); bare == "" || bare == mark || bare[0] == '$' {
		return span{}
	}
	return span{start, start + len(word)}
}

func startsFlag(text string, i int) bool {
	return i > 0 && strings.IndexByte(" \t\n\v'\"", text[i-1]) >= 0
}
