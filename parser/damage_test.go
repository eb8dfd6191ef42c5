package parser

import (
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const sinful = "<192.0.2.11:9618?addrs=192.0.2.11-9618&alias=node1.example.org&noUDP&sock=startd_1_a>"

// randomLog writes daemon lines and events like HTCondor's.
func randomLog(random *rand.Rand) []string {
	messages := []string{
		"Request to run on slot1_1@node1.example.org " + sinful + " was ACCEPTED",
		`ERROR "Couldn't reopen /home/ana/run/out.txt to stream stdout: Cannot allocate memory" at line 296 in file stream_handler.cpp`,
		"condor_read() failed: recv(fd=4) returned -1, errno = 110 Connection timed out, reading 5 bytes from startd slot1@node1.example.org.",
		"Changing state and activity: Claimed/Busy -> Preempting/Vacating",
		"All jobs have exited... starter exiting",
		"** condor_starter (CONDOR_STARTER) STARTING UP",
		"Reconnect SUCCESS: connection re-established",
	}
	tags := []string{"", "(pid:4100) ", "(52.0) (4100): ", "slot1_2: ", "(pid:7) (D_ALWAYS) "}
	var lines []string
	when := time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC)
	for range 12 + random.IntN(20) {
		when = when.Add(time.Duration(random.IntN(50)) * time.Second)
		message := messages[random.IntN(len(messages))]
		if random.IntN(4) > 0 {
			lines = append(lines, when.Format("01/02/06 15:04:05 ")+tags[random.IntN(len(tags))]+message)
			continue
		}
		lines = append(lines, fmt.Sprintf("012 (052.%03d.000) %s Job was held.", random.IntN(20), when.Format(time.DateTime)),
			"\tError from slot1@node1: "+message, "\tCode 13 Subcode 2", "...")
	}
	return lines
}

type damager func(lines []string, random *rand.Rand) []string

func eachLine(change func(line string, number int) string) damager {
	return func(lines []string, _ *rand.Rand) (changed []string) {
		for i, line := range lines {
			changed = append(changed, strings.Split(change(line, i+1), "\n")...)
		}
		return changed
	}
}

func replacing(pairs ...string) damager {
	return eachLine(func(line string, _ int) string { return strings.NewReplacer(pairs...).Replace(line) })
}

func prefixing(format string) damager {
	return eachLine(func(line string, number int) string {
		return strings.ReplaceAll(format, "N", strconv.Itoa(number)) + line
	})
}

func wordWrap(line string, _ int) string {
	for start := 0; len(line)-start > 72; {
		cut := strings.LastIndexByte(line[start:start+73], ' ')
		if cut <= 0 {
			if cut = strings.IndexByte(line[start+1:], ' ') + 1; cut == 0 {
				break
			}
		}
		line, start = line[:start+cut]+"\n"+line[start+cut+1:], start+cut+1
	}
	return line
}

func hardWrap(width int, mark string) damager {
	return eachLine(func(line string, _ int) string {
		var wrapped string
		for ; len(line) > width; line = line[width:] {
			wrapped += line[:width] + mark + "\n"
		}
		return wrapped + line
	})
}

func asString(open, closing string) damager {
	return func(lines []string, _ *rand.Rand) []string {
		quoted := strconv.Quote(strings.Join(lines, "\n") + "\n")
		return []string{open + quoted + closing}
	}
}

// Damage happens in this order: a log is laid out, then carried, then shown. A
// mix takes at most one kind from each stage.
var stages = []map[string]damager{
	{
		"word wrap":            eachLine(wordWrap),
		"hard wrap":            hardWrap(80, ""),
		"backslash wrap":       hardWrap(70, `\`),
		"blank lines":          eachLine(func(line string, _ int) string { return line + "\n" }),
		"wrapped, then spaced": eachLine(func(line string, n int) string { return strings.ReplaceAll(wordWrap(line, n), "\n", "\n\n") + "\n" }),
		"docker compose":       prefixing("ap-1  | "),
		"kubectl's stamps":     prefixing("2026-03-04T11:00:00.123456789Z "),
		"a pager's returns":    eachLine(func(line string, _ int) string { return line + "^M" }),
		"grep -n":              prefixing("N:"),
		"grep -Hn":             prefixing("log/ShadowLog:N:"),
		"cat -n":               prefixing("    N\t"),
		"uniq -c":              prefixing("      1 "),
		"another's logger":     prefixing("2026-03-04 11:00:00,N INFO runner: "),
		"container's name":     prefixing("[node1] "),
		"indentation":          prefixing("    "),
		"Python bytes":         asString("b", ""),
		"JSON string":          asString(`{"stdout": `, "}"),
		"trailing spaces":      eachLine(func(line string, _ int) string { return line + " " }),
		"colour":               eachLine(func(line string, _ int) string { return "\x1b[1;31m" + line + "\x1b[0m\x1b[K" }),
		"bold":                 replacing("SUCCESS", "**SUCCESS**", "Job was held.", "**Job was held.**"),
	},
	{
		"quoted":        prefixing("> "),
		"deeply quoted": prefixing("> >>> > "),
		"fenced": func(lines []string, _ *rand.Rand) []string {
			return slices.Concat([]string{"```log"}, lines, []string{"```"})
		},
		"tail header": func(lines []string, _ *rand.Rand) []string {
			return slices.Concat([]string{"==> ShadowLog <=="}, lines)
		},
	},
	{
		"no-break spaces":   replacing(" ", "\u00a0"),
		"curly punctuation": replacing(`"`, "”", "'", "’", "...", "…"),
		"HTML escapes":      eachLine(func(line string, _ int) string { return html.EscapeString(line) }),
	},
}

func damagedLog(seed uint64) (clean, damaged string, names []string) {
	random := rand.New(rand.NewPCG(seed, 0))
	lines := randomLog(random)
	clean = strings.Join(lines, "\n") + "\n"
	for _, stage := range stages {
		var kinds []string
		for name := range stage {
			kinds = append(kinds, name)
		}
		slices.Sort(kinds)
		if at := random.IntN(len(kinds) + 2); at < len(kinds) {
			lines, names = stage[kinds[at]](lines, random), append(names, kinds[at])
		}
	}
	return clean, strings.Join(lines, "\n") + "\n", names
}

// meanings leaves out what damage may change: positions and white space.
func meanings(records []Record) (meant []string) {
	for _, r := range records {
		if !strings.HasPrefix(r.Text, "==> ") {
			r.Line, r.EndLine, r.Label, r.Text = 0, 0, "", strings.Join(strings.Fields(r.Text), "")
			meant = append(meant, describe(r))
		}
	}
	return meant
}

const seeds = 1500

func TestDamageKeepsTheMeaning(t *testing.T) {
	failures := 0
	for seed := uint64(0); seed < seeds && failures < 5; seed++ {
		clean, damaged, names := damagedLog(seed)
		want, got := meanings(parseText(t, clean)), meanings(parseText(t, damaged))
		for i := range max(len(want), len(got)) {
			if i >= len(want) || i >= len(got) || want[i] != got[i] {
				t.Errorf("seed %d, %q, record %d:\n got %q\nwant %q", seed, names, i, got[min(i, len(got)):min(i+1, len(got))], want[min(i, len(want)):min(i+1, len(want))])
				failures++
				break
			}
		}
	}
}

// checkLines fails unless the records are in order and leave out only lines
// that say nothing.
func checkLines(t *testing.T, text string) {
	t.Helper()
	records, summary := parseAll(t, strings.NewReader(text))
	lines := slices.Collect(strings.Lines(text))
	if summary.Lines != len(lines) {
		t.Fatalf("counted %d lines of %d", summary.Lines, len(lines))
	}
	covered, last := make([]bool, len(lines)+1), 1
	for _, r := range records {
		if r.Line < last || r.EndLine < r.Line || r.EndLine > len(lines) {
			t.Fatalf("after line %d comes %s", last, describe(r))
		}
		for last = r.Line; last <= r.EndLine; last++ {
			covered[last] = true
		}
		last = r.EndLine
	}
	for i, line := range lines {
		if words := repaired(line); !covered[i+1] && strings.Contains(words, " was ") && !isRule(strings.TrimSpace(unquote(words))) {
			t.Fatalf("line %d is in no record: %q", i+1, line)
		}
	}
}

func TestEveryLineIsAccountedFor(t *testing.T) {
	for seed := range uint64(seeds / 5) {
		_, damaged, _ := damagedLog(seed)
		checkLines(t, damaged)
		// A log may begin and end anywhere.
		random := rand.New(rand.NewPCG(seed, 1))
		start := random.IntN(len(damaged))
		checkLines(t, damaged[start:start+random.IntN(len(damaged)-start)])
	}
}

func checkMemo(t *testing.T, scanner *headerScanner, line string) {
	t.Helper()
	var remembered, fresh Record
	okRemembered, okFresh := scanner.scan(line, &remembered), (&headerScanner{afresh: true}).scan(line, &fresh)
	if okRemembered != okFresh || remembered != fresh {
		t.Fatalf("%q:\n   memo %+v\ngrammar %+v", line, remembered, fresh)
	}
}

func TestMemoGivesWhatTheGrammarGives(t *testing.T) {
	var scanner headerScanner
	const alphabet = "0123456789 /:.()-[]xT"
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 2))
		for _, line := range randomLog(random) {
			checkMemo(t, &scanner, line)
			mutated := []byte(line)
			mutated[random.IntN(min(len(line), 36))] = alphabet[random.IntN(len(alphabet))]
			checkMemo(t, &scanner, string(mutated))
		}
	}
}

type chunkedReader struct {
	text   string
	random *rand.Rand
}

func (c *chunkedReader) Read(buffer []byte) (int, error) {
	if c.text == "" {
		return 0, io.EOF
	}
	n := copy(buffer, c.text[:min(len(c.text), 1+c.random.IntN(300))])
	c.text = c.text[n:]
	return n, nil
}

func TestChunksChangeNothing(t *testing.T) {
	for seed := range uint64(20) {
		_, damaged, names := damagedLog(seed)
		text := strings.Repeat(damaged, 60) // past the first blocks
		chunked, _ := parseAll(t, &chunkedReader{text, rand.New(rand.NewPCG(seed, 3))})
		if !reflect.DeepEqual(chunked, parseText(t, text)) {
			t.Errorf("seed %d, %q: the records differ", seed, names)
		}
	}
}

func FuzzParse(f *testing.F) {
	for seed := range uint64(30) {
		_, damaged, _ := damagedLog(seed)
		f.Add(damaged[:min(len(damaged), 500)])
	}
	f.Add("{\n\"EventTypeNumber\": 4,\n\"Reason\": \"x\"\n}\n<c>\n<a n=\"EventTypeNumber\"><i>5</i></a>\n</c>\nClusterId = 1\n$ condor_q\n 1.0  ana\n")
	f.Add("[{\"ClusterId\":1,\"A\":[1,{\"B\":\"c\"}]},\n{\"EventTypeNumber\":9, x\n\"Reason\":\n\"y\"}]\n<c><a n='A'><c><a n='B'><b v='t'/></a></c>\n</a><<\n</c>")
	f.Add("12/03/26 03:04 /a\u00a0: b\n\nc\n\nA = 1\n\nB = 2\n\n==> x <==\n13/03/26 03:04:05 d ... 001 (1.0.0) 01/02 03:04 e^M")
	f.Add("01/02/26 03:04:05 a\nCaught signal 11:\nStack dump for 9\n01/02/26 03:04:15 b\nERROR: c:\n\tD = 1\nE:1:f\n[5]  0  g\n")
	f.Fuzz(checkOrder)
}

func checkOrder(t *testing.T, text string) {
	records, summary := parseAll(t, strings.NewReader(text))
	last := 1
	for _, r := range records {
		if r.Line < last || r.EndLine < r.Line || r.EndLine > summary.Lines {
			t.Fatalf("%q: after line %d comes %s", text, last, describe(r))
		}
		last = r.EndLine
	}
}

func TestAnyJumbleGivesRecordsInOrder(t *testing.T) {
	pieces := []string{"\n", "\n", "\n\n", " ", "\n{\n", "{", "}", "[", "]", ",", `"`, `"A":`, "1", `"b"`, `{"EventTypeNumber":9,`, `[{"ClusterId":1`,
		"\n<c>", "</c>", `<a n="EventTypeNumber"><i>9</i></a>`, `<a n="A">`, "</a>", "<s>", "</s>", `<b v="t"/>`, "<", "&", "```", "^M", `\n`, " ... 0", "/a\u00a0:",
		"\n12/03/26 03:04 ", "\n001 (1.0.0) 01/02 03:04:05 ", "A = 1", "B:1:", "\n==> a <==\n", "| ", strings.Repeat("word ", 14), strings.Repeat("x", 80)}
	random := rand.New(rand.NewPCG(0, 4))
	for range 2 * seeds {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkOrder(t, text.String())
	}
}

func FuzzPhrases(f *testing.F) {
	for _, seed := range []string{sinful, "08/09/10 05:29:58 (pid:7) (1.0) (7): x", "012 (1.0.0) 2026-01-02T03:04:05Z x", "CEDAR:6001:x", "A = 1", "Aug  9 05:29:58 n c[1]: x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var scanner headerScanner
		checkMemo(t, &scanner, text[:len(text)/2])
		checkMemo(t, &scanner, text)
		if found, ok := ParseAddress(text); ok && (!strings.HasPrefix(text, found.Text) || found.IP == "") {
			t.Fatalf("address %+v", found)
		}
		if code, ok := ParseStackCode(text); ok && !strings.HasPrefix(text, code+":") {
			t.Fatalf("code %q", code)
		}
		if name, value, ok := parseAttribute(text); ok && (!strings.HasPrefix(text, name) || !strings.HasSuffix(text, value)) {
			t.Fatalf("attribute %q = %q", name, value)
		}
	})
}
