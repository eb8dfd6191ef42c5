package pattern

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// find goes the way of the recogniser, through the index, and writes the fields
// as "name=value;", or "no".
func find(p *Pattern, text string) string {
	candidates := NewIndex([]*Pattern{p}).Candidates(text, nil)
	if len(candidates) == 0 {
		return "no"
	}
	return findFrom(p, text, candidates[0].Earliest(p, text))
}

func findFrom(p *Pattern, text string, from int) string {
	spans, _, ok := new(Matcher).Find(p, text, from)
	if !ok {
		return "no"
	}
	var fields strings.Builder
	for i, span := range spans {
		if span.End > span.Start {
			fmt.Fprintf(&fields, "%s=%s;", p.Fields()[i].Name, text[span.Start:span.End])
		}
	}
	return fields.String()
}

func TestFind(t *testing.T) {
	for _, c := range [][3]string{
		{"Job was held", "so the Job was held.", ""},
		{"Job was held", "Job wa\vs   held", ""},
		{"Job was held", "job was held", "no"},
		{"normal termination", "Abnormal termination", "no"},
		{"Job was held", "Job was heldover", "no"},
		{"copy {file} to {place}", "copy photo to disk", "file=photo;place=disk;"},
		{"from {file}: (errno {errno})", "from C:\\a:b: (errno -2)", "file=C:\\a:b;errno=-2;"},
		{"status {status}", "status none", "no"},
		{"for job {job} on", "for job 12.0 on", "job=12.0;"},
		{"for job {job} on", "for job xxx.x on", "job=xxx.x;"},
		{"for job {job} on", "for job 12 on", "no"},
		{"load {load:number} at {peer:addr}", "load 0.25 at <1:2?a=b>", "load=0.25;peer=<1:2?a=b>;"},
		{"reason: {why:text}", "reason: one\vtwo\nthree", "why=one\vtwo;"},
		{"reason: {why:text} (code", "reason: a (b) (code 1) (code 2)", "why=a (b) ;"},
		{"reason: {why:text}{? (code {code})}", "reason: a b (code 1)", "why=a b;code=1;"},
		{"reason: {why:text}{? (code {code})}", "reason: a b", "why=a b;"},
		{"over {?cgroup }memory", "over memory", ""},
		{"Transfer {way=input|output} files", "Transfer output files", "way=output;"},
		{"begin{*}end {?{n:int} }here", "begin\nand end here", ""},
		{"^Code {code}$", "x\nCode 3\ny", "code=3;"},
		{"^Code {code}$", "x Code 3", "no"},
		{"^Code {code}$", "Code 3 and more", "no"},
		{"{count:int} are rejected", "  27 are rejected", "count=27;"},
		{`a|b costs $5 \{sic\}`, "a|b costs $5 {sic}", ""},
		{"first {a:int} {b:int} {c:int}", "first 128 128", "no"},
	} {
		p, err := Compile(c[0])
		if err != nil {
			t.Errorf("%s: %v", c[0], err)
		} else if got := find(p, c[1]); got != c[2] {
			t.Errorf("%s on %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestCompileNamesTheMistake(t *testing.T) {
	for source, want := range map[string]string{
		"":                         "empty",
		"open {a|b":                "pair up",
		"close } here":             "pair up",
		"choice {a||b}":            "empty",
		"typed {n:integer}":        "no type",
		"{:int} {:int}":            "fixed letters",
		strings.Repeat("{?", 9999): "nest",
	} {
		if _, err := Compile(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", source, err, want)
		}
	}
}

// The index must never hide a match, even where anchors overlap.
func TestIndexAgreesWithTryingEveryPattern(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := func(n int) string {
		var text strings.Builder
		for range n {
			text.WriteString([]string{"ab", "abab", "ba", "c:", "7", "a-b"}[random.IntN(6)] + " ")
		}
		return text.String()
	}
	var patterns []*Pattern
	for len(patterns) < 60 {
		if p, err := Compile(words(1+random.IntN(4)) + []string{"", "{x}", "{*}", "{?ab ba }", "{ba|c: {y}|abab} "}[random.IntN(5)] + words(random.IntN(4))); err == nil {
			patterns = append(patterns, p)
		}
	}
	index, matches := NewIndex(patterns), 0
	for range 300 {
		text := words(14)
		indexed := map[int]string{}
		for _, c := range index.Candidates(text, nil) {
			p := patterns[c.Number]
			indexed[int(c.Number)] = findFrom(p, text, c.Earliest(p, text))
		}
		for i, p := range patterns {
			if want := findFrom(p, text, 0); want != "no" {
				if got, ok := indexed[i]; !ok || got != want {
					t.Fatalf("pattern %d on %q: got %q, want %q", i, text, got, want)
				}
				matches++
			}
		}
	}
	if matches < 1000 {
		t.Errorf("only %d matches were compared", matches)
	}
}

func TestBacktrackingIsBounded(t *testing.T) {
	p, _ := Compile("aaa {*} a {*} a {*} a {*} a {*} never")
	var m Matcher
	text := "aaa " + strings.Repeat("a ", 30000)
	if _, _, ok := m.Find(p, text, 0); ok || m.steps > 0 || m.steps < -len(text) {
		t.Errorf("matched %v with %d steps left", ok, m.steps)
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("^from {file}: {?(errno {errno})}{*}{a=b|c$} {t:text}", "from x: (errno 2) b\vc d")
	f.Add("for job {job} at {p:addr} {n:number}", "for job 1.0 at <a> 1.5")
	f.Fuzz(func(t *testing.T, source, text string) {
		if p, err := Compile(source); err == nil {
			if got, want := find(p, text), findFrom(p, text, 0); got != want && !p.IsRow() && len(text) < 40 && want != "no" {
				t.Fatalf("through the index %q, directly %q", got, want)
			}
		}
	})
}
