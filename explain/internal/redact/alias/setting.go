package alias

import (
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// The endings of attributes, settings, submit commands and columns that hold names.
var (
	hostEndings = []string{
		"host", "hosts", "hostname", "hostnames", "domain", "machine", "machines", "server", "servers", "nodes", "pool", "manager",
		"collector", "collectors", "schedd", "schedds", "scheddname", "startdname", "mastername", "collectorname", "negotiatorname",
		"networkname", "resourcename", "computername", "nodename", "nodelist", "flockto", "flockfrom", "ccbaddress", "machineattrmachine0",
		"hadlist", "replicationlist", "desiredsites", "glideinsite", "glideinsite0",
	}
	userEndings = []string{
		"owner", "owners", "user", "users", "username", "logname", "account", "admin", "admins", "submitter", "submittername",
		"acctgroup", "accountinggroup", "negotiatinggroup", "groupnames", "projectname", "subject", "identity", "email", "impersonate",
		"voname", "fqan", "tokengroups",
	}
)

// KindOf returns the kind of names that an attribute, a setting or a column holds, or "".
func KindOf(name string) Kind {
	if name == "Name" {
		return Host
	}
	var buffer [64]byte
	plain := buffer[:0]
	for i := max(0, len(name)-len(buffer)); i < len(name); i++ {
		if name[i] == '.' {
			plain = plain[:0]
		} else if name[i] != '_' {
			plain = append(plain, lower(name[i]))
		}
	}
	endsIn := func(endings []string) bool {
		for _, ending := range endings {
			if len(plain) >= len(ending) && string(plain[len(plain)-len(ending):]) == ending {
				return true
			}
		}
		return false
	}
	last := strings.ToUpper(name[strings.LastIndexByte(name, '.')+1:])
	switch last = strings.TrimPrefix(last, "HOST"); {
	case strings.HasPrefix(last, "ALLOW_"), strings.HasPrefix(last, "DENY_"), endsIn(hostEndings):
		return Host
	case endsIn(userEndings):
		return User
	}
	return ""
}

// setting finds the names that the attribute or setting at text[start:end] is given or compared with.
func (f *finder) setting(start, end int) {
	text := f.text
	sign := wrapped.AfterGap(text, end)
	if sign == len(text) || strings.IndexByte("=!\",():i \t", text[sign]) < 0 || text[sign] == 'i' && !strings.HasPrefix(text[sign:], "is") {
		return
	}
	name := text[start:end]
	if f.operands(name, end) {
		return
	}
	if from, to := comparedStrings(text, start, end); to > 0 {
		if kind := KindOf(name); kind != "" {
			f.quotedNames(kind, from, to)
		}
		return
	}
	sign = wrapped.Over(text, sign, " \t")
	if !strings.HasPrefix(text[sign:], "=") && !strings.HasPrefix(text[sign:], `"><s>`) {
		return
	}
	kind := KindOf(name)
	isKnob := strings.ToUpper(name) == name && strings.Contains(name, "_")
	if text[sign] == '"' || isKnob || startsLine(text, start) {
		if from, to := wrapped.Value(text[:min(len(text), end+maxList)], end); to > from {
			f.assigned(name, kind, from, to)
		}
	} else if sign == end && kind != "" && name != "Name" { // user=alice
		f.list(kind, sign+1, nameEnd(text, sign+1))
	}
}

// operands finds the names that a configuration template is given, and those after a grid's type.
func (f *finder) operands(name string, end int) bool {
	near := f.text[:min(len(f.text), end+maxName)]
	switch closing := end + max(0, strings.IndexByte(near[end:], ')')); {
	case near[end] == '(' && strings.HasPrefix(name, "get_htcondor_"):
		f.list(Host, end+1, closing)
	case near[end] == '(' && follows(near, end-len(name), "security"):
		f.list(User, end+1, closing)
	case lower(name[0]) == 'g' && gridAttributes.has(name):
		from, to := wrapped.Value(near, end)
		if cells := appendCells(nil, near[:to], from); len(cells) > 1 && (cells[0].text == "condor" || cells[0].text == "arc") {
			f.list(Host, cells[1].start, cells[1].end)
			if len(cells) > 2 && cells[0].text == "condor" { // its pool
				f.list(Host, cells[2].start, cells[2].end)
			}
		}
	default:
		return near[end] == '('
	}
	return true
}

var gridAttributes = wordSet{list: `gridjobid gridresource grid_resource`}

const maxList = 16 << 10

func startsLine(text string, i int) bool {
	before := strings.TrimRight(text[max(0, i-40):i], " \t>+#")
	return before == "" || before[len(before)-1] == '\n'
}

// comparedStrings returns the range of the quoted strings in Name == "a",
// "Name": "a", member(Name, {"a", "b"}) and regexp("a", Name).
func comparedStrings(text string, start, end int) (from, to int) {
	near := text[:min(len(text), end+maxList)]
	from = wrapped.Over(near, end, " \t\v=!?:,{")
	switch {
	case strings.HasPrefix(near[end:], `":`):
		from = wrapped.Over(near, end+2, "[ \t\r\n")
	case strings.HasPrefix(near[end:], ` is "`), strings.HasPrefix(near[end:], ` isnt "`):
		from = end + strings.IndexByte(near[end:], '"')
	case strings.HasPrefix(near[end:], ")"):
		before := strings.TrimSuffix(strings.TrimRight(text[max(0, start-maxName):start], " "), `",`)
		if open := strings.LastIndex(before, `("`); open >= 0 && !strings.Contains(before[open+2:], `"`) && strings.HasPrefix(text[max(0, start-maxName)+len(before):], `",`) {
			return max(0, start-maxName) + open + 1, start
		}
		return 0, 0
	case strings.TrimSpace(near[end:from]) == "":
		return 0, 0
	}
	if from = wrapped.AfterGap(near, from); strings.HasPrefix(near[from:], `\"`) {
		from++
	}
	if from == len(near) || near[from] != '"' {
		return 0, 0
	}
	closer := `"`
	if strings.Contains(near[end:from], "{") {
		closer = "}"
	} else if strings.Contains(near[end:from], "[") {
		closer = "]"
	}
	if length := strings.Index(near[from+1:], closer); length >= 0 {
		return from, from + length + 2
	}
	return 0, 0
}

func (f *finder) quotedNames(kind Kind, start, end int) {
	for open := -1; start < end; start++ {
		switch {
		case f.text[start] != '"':
		case open < 0:
			open = start + 1
		default:
			f.list(kind, open, start)
			open = -1
		}
	}
}

// assigned reads an unquoted value, which may be an expression or name a macro that holds the names.
func (f *finder) assigned(name string, kind Kind, start, end int) {
	value, _, _ := strings.Cut(f.text[start:end], "#")
	if strings.ContainsAny(strings.ReplaceAll(value, "$(", ""), `(="`) || f.voice == Prose && kind == "" {
		return
	}
	if kind == "" {
		if kind = f.macros.define(name, f.original[start:start+len(value)]); kind == "" {
			return
		}
	}
	f.list(kind, start, start+len(value))
}

// list finds the names in a list such as: node1 node2:9618, *.site.edu, alice@site.edu/node3, $(MORE).
func (f *finder) list(kind Kind, start, end int) {
	text := f.text[:end]
	isSure := true // a common word counts only where an item must be
	for i := start; i < end; i++ {
		stop := wrapped.Skip(text, i, func(c byte) bool { return c > ' ' && c != ',' && c != '|' })
		switch item := text[i:stop]; {
		case text[i] == '\n' && !isSure:
			return
		case item == "" || item == `\` || item == ">":
			isSure = isSure || text[i] > ' '
		case kind == User && item[0] == '/': // a group of a VO or a token
			if group := nameEnd(text, i+1); !strings.HasPrefix(text[group:], "=") && !f.isPlain(text[i+1:group]+".") {
				f.found(User, i+1, group)
			}
			return
		case strings.ContainsAny(item, "=<") || strings.Contains(item, "://") || item[0] == '/':
			return // the general search knows addresses, URLs and subjects
		default:
			if isSure || !f.isCommon(item) {
				f.item(kind, i, stop)
			}
			isSure, i = false, stop-1
		}
	}
}

func (f *finder) item(kind Kind, start, end int) {
	text := f.text[:end]
	for i := start; i < end; i++ {
		stop := wrapped.Skip(text, i, func(c byte) bool { return isNameByte(c) || c == filler })
		if stop == i || !isAlnum(text[i]) && text[i] != filler {
			continue
		}
		name := strings.TrimRight(text[i:stop], "._-")
		switch rest := text[stop:]; {
		case strings.HasSuffix(text[:i], "$("):
			if value := f.macros.refer(name, kind); value != "" {
				f.finder(value, Log).list(kind, 0, len(value))
			}
		case isExpression(name), isPublic(f.text, i, i+len(name)), addressEnd(f.text, i) > 0, len(name) < 2:
		case strings.HasPrefix(rest, "@"):
			f.found(User, i, i+len(name))
		case i > start && (text[i-1] == '@' || text[i-1] == '/'), strings.HasPrefix(rest, `\`) && len(rest) > 1:
			f.found(Host, i, i+len(name))
		case kind == User || i > start && text[i-1] == '\\':
			f.found(User, i, i+len(name))
			if strings.HasPrefix(name, "group_") && strings.Contains(name, ".") {
				f.found(User, i+strings.LastIndexByte(name, '.')+1, i+len(name))
			}
		case !strings.Contains(name, "_") && !isDigit(name[0]):
			f.found(kind, i, i+len(name))
		}
		i = stop
	}
}

func isExpression(word string) bool {
	scope, _, isScoped := strings.Cut(strings.ToLower(word), ".")
	return isScoped && (scope == "my" || scope == "target")
}

// macros follows CONDOR_HOST = $(CM) to CM = hercules, whichever comes first.
type macros struct {
	values map[string]string
	kinds  map[string]Kind
}

const maxMacros = 5000

// define returns the kind of names that an earlier setting has shown the macro to hold.
func (m *macros) define(name, value string) Kind {
	name = strings.ToLower(name)
	if m.values == nil {
		m.values = map[string]string{}
	}
	if len(m.values) < maxMacros && len(value) < 4*maxName && strings.ContainsFunc(value, isLetter) {
		m.values[strings.Clone(name)] = strings.Clone(value)
	}
	return m.kinds[name]
}

// refer returns a macro's value the first time that it is found to hold names.
func (m *macros) refer(name string, kind Kind) string {
	if name = strings.ToLower(name); m.kinds[name] != "" || len(m.kinds) >= maxMacros {
		return ""
	}
	if m.kinds == nil {
		m.kinds = map[string]Kind{}
	}
	m.kinds[strings.Clone(name)] = kind
	return m.values[name]
}
