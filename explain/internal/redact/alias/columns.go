package alias

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// A cell is a word of a line, at text[start:end].
type cell struct {
	text       string
	start, end int
}

// A layout says where the lines that follow a heading or a command hold names.
type layout struct {
	columns []column
	width   int    // how many cells a row has, roughly
	byLine  []Kind // for a command that prints one value on each line
	hasRows bool
}

type column struct {
	kind   Kind
	index  int // of its cell; -1 for the last
	offset int // in the line, for when the cells before it may hold spaces
}

// lines finds the names that their line gives away: in tables, commands, mail and a program's output.
func (f *finder) lines() {
	var cells []cell
	for start := 0; start < len(f.text); {
		end := wrapped.Until(f.text, start, '\n')
		start = wrapped.Over(f.text[:end], start, "> \t")
		if wrapped.StartsWithTime(f.text[start:end]) {
			f.layout = layout{}
		} else {
			cells = appendCells(cells[:0], f.text[:end], start)
			cells, end = f.withRestOfCommand(cells, end)
			f.tableLine(cells)
			f.mailLine(cells, end)
			f.programLine(cells)
		}
		f.hostList(start, end)
		start = end + 1
	}
}

// withRestOfCommand adds the flags, attributes and settings that a mail wrapped off a tool's command line.
func (f *finder) withRestOfCommand(cells []cell, end int) ([]cell, int) {
	if !slices.ContainsFunc(cells[:min(len(cells), 5)], func(c cell) bool { return strings.HasPrefix(c.text, "condor_") }) {
		return cells, end
	}
	for len(cells) < maxCells && wrapped.Overflows(f.text, end) {
		next := wrapped.AfterGap(f.text, end)
		nextEnd := wrapped.Until(f.text, next, '\n')
		longer := appendCells(cells, f.text[:nextEnd], next)
		word, last := longer[len(cells)].text, cells[len(cells)-1].text
		isFlag := len(word) > 1 && word[0] == '-' && word[1] != '-'
		isSetting := strings.Contains(word, "_") && word == strings.ToUpper(word)
		if !isFlag && !isSetting && !strings.HasPrefix(last, "-af") && last != "condor_config_val" && (last[0] != '-' || operandKind(last) == "") {
			break
		}
		cells, end = longer, nextEnd
	}
	return cells, end
}

const maxCells = 60

func appendCells(cells []cell, text string, i int) []cell {
	for len(cells) < maxCells {
		start := wrapped.Skip(text, i, wrapped.IsSpace)
		if i = wrapped.Skip(text, start, wrapped.InWord); i == start {
			break
		}
		cells = append(cells, cell{text[start:i], start, i})
	}
	return cells
}

// hostList finds the names by which a daemon knew a caller that it refused.
func (f *finder) hostList(start, end int) {
	const cue = "for this host: "
	if at := strings.Index(f.text[start:end], cue); at >= 0 {
		start += at + len(cue)
		f.list(Host, start, skip(f.text, start, wrapped.InWord))
	}
}

func (f *finder) tableLine(cells []cell) {
	switch {
	case len(cells) == 0:
		if f.layout.hasRows {
			f.layout = layout{}
		}
	case f.command(cells), f.heading(cells):
	case len(cells) > 5 && isEquals(cells[1]) && isEquals(cells[4]): // of -af:l
		for i, c := range cells[1 : len(cells)-1] {
			if kind := KindOf(cells[i].text); isEquals(c) && kind != "" {
				f.cell(kind, cells[i+2])
			}
		}
	case len(f.layout.byLine) > 0:
		if kind := f.layout.byLine[0]; kind != "" && !strings.HasSuffix(cells[min(1, len(cells)-1)].text, ":") && !slices.ContainsFunc(cells, isEquals) {
			f.list(kind, cells[0].start, cells[len(cells)-1].end)
		}
		if !strings.HasSuffix(cells[len(cells)-1].text, ",") { // or else the list is wrapped
			f.layout.byLine = f.layout.byLine[1:]
		}
	case !f.usualRow(cells) || len(f.layout.columns) > 1:
		f.row(cells)
	}
}

func isEquals(c cell) bool { return c.text == "=" }

var systems = []string{"LINUX", "WINDOWS", "OSX", "macOS", "FREEBSD"}

var batchLabels = []string{"ID:", "DAG:", "CMD:"}

// usualRow knows the rows of condor_q, condor_history, condor_status, ls -l and ps without their heading.
func (f *finder) usualRow(cells []cell) bool {
	isDate := func(i int) bool {
		return i+1 < len(cells) && isNumber(cells[i].text, '/') && isNumber(cells[i+1].text, ':')
	}
	switch {
	case isNumber(cells[0].text, '.') && isDate(2):
		f.cell(User, cells[1])
	case len(cells) > 6 && isNumber(cells[len(cells)-1].text[:strings.IndexByte(cells[len(cells)-1].text+"-", '-')], '.') && (isDate(2) || isDate(3)),
		len(cells) > 2 && slices.Contains(batchLabels, cells[1].text) && isDate(3),
		isDate(1) && len(cells) > 4 && isLetter(rune(cells[0].text[0])) && !f.isCommon(cells[0].text) && !isCapital(cells[0].text[0]):
		f.cell(User, cells[0])
	case len(cells) > 4 && (slices.Contains(systems, cells[1].text) || strings.HasPrefix(cells[1].text, "x64/")):
		f.cell(Host, cells[0])
	case len(cells) > 8 && len(cells[0].text) >= 10 && strings.Trim(cells[0].text, "-dlrwxsStT.+@") == "" && isDigit(cells[1].text[0]):
		f.cell(User, cells[2])
		f.cell(User, cells[3])
	case len(cells) > 10 && isDigit(cells[1].text[0]) && isNumber(cells[2].text, '.') && isNumber(cells[3].text, '.') && isNumber(cells[9].text, ':'), isGroupRow(cells):
		f.cell(User, cells[0])
	default:
		return false
	}
	f.layout.hasRows = true
	return true
}

// isGroupRow knows an accounting group in condor_userprio's output by its quota and its use of surplus.
func isGroupRow(cells []cell) bool {
	return len(cells) > 5 && isNumber(cells[1].text, '.') && (strings.HasPrefix(cells[0].text, "group_") || surplusUses.has(cells[2].text) || surplusUses.has(cells[3].text))
}

var surplusUses = wordSet{list: `byquota regroup`}

// isNumber is true of two numbers with sign between them.
func isNumber(text string, sign byte) bool {
	at := wrapped.Skip(text, 0, isDigit)
	return at > 0 && at+1 < len(text) && text[at] == sign && wrapped.Skip(text, at+1, isDigit) == len(text)
}

func (f *finder) cell(kind Kind, c cell) {
	if isAlnum(c.text[0]) || c.text[0] == filler { // not |-node, in condor_q -dag
		f.list(kind, c.start, c.end)
	}
}

// heading reads a line of nothing but titles, two of them HTCondor's.
func (f *finder) heading(cells []cell) bool {
	titles := 0
	for _, c := range cells {
		if !isCapital(c.text[0]) || strings.ContainsAny(c.text, ",=") {
			return false
		}
		if columnTitles.has(c.text) || KindOf(c.text) != "" {
			titles++
		}
	}
	if titles < 2 {
		return false
	}
	f.layout = layout{width: len(cells)}
	for i, c := range cells {
		kind, index := KindOf(strings.TrimSuffix(c.text, "(S)")), i
		if c.text == "CLIENT" { // of condor_who
			kind = Host
		}
		if c.text == "Name" && i > 0 && cells[i-1].text == "User" {
			continue
		}
		if i == len(cells)-1 && i > 1 {
			index = -1
		}
		if kind != "" {
			f.layout.columns = append(f.layout.columns, column{kind, index, c.start - cells[0].start})
		}
	}
	return true
}

var columnTitles = wordSet{list: `id submitted batch_name run_time held_since st cmd opsys arch state activity platform slots priority
	version cpus memory clusterid procid jobstatus runningjobs totalrunningjobs mytype program runtime`}

// row reads a line below a heading. One that a mail has wrapped is no row.
func (f *finder) row(cells []cell) {
	l := &f.layout
	line := f.text[cells[0].start:cells[len(cells)-1].end]
	isAligned := strings.Contains(line, "  ") || strings.Contains(line, "\t")
	if len(l.columns) == 0 || strings.Trim(line, "- =") == "" || len(cells) != l.width && (len(cells) < l.width-2 || !isAligned) || cells[0].text == "Total" {
		return
	}
	l.hasRows = true
	for _, column := range l.columns {
		switch {
		case column.index < 0:
			f.cell(column.kind, cells[len(cells)-1])
		case column.index < 2 && column.index < len(cells) || len(cells) == l.width:
			f.cell(column.kind, cells[column.index])
		default:
			if at := slices.IndexFunc(cells, func(c cell) bool { return c.end-cells[0].start > column.offset+1 }); at >= 0 && !f.isCommon(cells[at].text) {
				f.cell(column.kind, cells[at])
			}
		}
	}
}

// operandKind says what the word after a program or a flag names.
func operandKind(word string) Kind {
	switch {
	case strings.ToLower(word) != word:
	case beforeHosts.has(word):
		return Host
	case beforeUsers.has(word):
		return User
	}
	return ""
}

var (
	beforeHosts = wordSet{list: `-name -pool -remote -direct ssh ping nslookup host dig telnet nc traceroute
		condor_status condor_drain condor_off condor_on condor_restart condor_reconfig`}
	beforeUsers = wordSet{list: `-submitter -user -owner --user -u condor_q condor_rm condor_history condor_hold condor_release id su chown`}
)

// command reads a line with a shell's prompt: its operands, and what it will print.
func (f *finder) command(cells []cell) bool {
	prompt := slices.IndexFunc(cells[:min(len(cells), 4)], func(c cell) bool { return strings.IndexByte("$#%>", c.text[len(c.text)-1]) >= 0 })
	words := cells[prompt+1:]
	if len(words) == 0 {
		return false
	}
	program := words[0].text
	isComment := prompt < 0 || cells[prompt].text == "#"
	if isComment && (!strings.HasPrefix(program, "condor_") || len(words) > 1 && words[1].text[0] != '-' && len(words) > 2 && program != "condor_config_val") {
		return false
	}
	f.layout = layout{}
	switch program {
	case "hostname":
		f.layout.byLine = []Kind{Host}
	case "whoami":
		f.layout.byLine = []Kind{User}
	}
	isFormat, isQuoted, lastKind := false, false, Kind("")
	for _, word := range words {
		switch {
		case !isQuoted && strings.IndexByte("|;&", word.text[0]) >= 0:
			return true
		case isQuoted || word.text[0] == '"' || word.text[0] == '\'':
			isQuoted = strings.IndexByte(`"'`, word.text[len(word.text)-1]) < 0
		case word.text[0] == '-':
			isFormat = strings.HasPrefix(word.text, "-af") || strings.HasPrefix(word.text, "-autof") || word.text == "-format"
			if strings.Contains(word.text, ":j") {
				f.layout.width++
			}
		case isFormat:
			if kind := KindOf(word.text); kind != "" {
				f.layout.columns = append(f.layout.columns, column{kind: kind, index: f.layout.width})
			}
			f.layout.width++
		case lastKind != "":
			if !f.isCommon(word.text) && !isCapital(word.text[0]) && !isDigit(word.text[0]) && !strings.ContainsAny(word.text, "$(") {
				f.cell(lastKind, word)
			}
		case program == "condor_config_val" && word != words[0]:
			f.layout.byLine = append(f.layout.byLine, KindOf(word.text))
		}
		switch kind := operandKind(word.text); {
		case kind != "":
			lastKind = kind
		case word.text[0] == '-' && word.text != "-": // what follows may be this flag's
			lastKind = ""
		case strings.HasPrefix(program, "condor_"):
			lastKind = operandKind(program)
		case word.text != "-":
			lastKind = ""
		}
	}
	return true
}
