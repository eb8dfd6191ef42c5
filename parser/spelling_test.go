package parser

import "testing"

func TestANameKeepsItsOwnCharacters(t *testing.T) {
	for name, want := range map[string]string{
		"/run/data.csv\u00a0":    "ends in a no-break space (U+00A0)",
		"/run/\u00a0data.csv":    "begins with a no-break space (U+00A0)",
		"/run/my\u00a0data.csv":  "holds a no-break space (U+00A0)",
		"/run/da\u200bta.csv":    "holds a zero-width space (U+200B)",
		"/run/“data.csv”":        "begins with a curly quote (U+201C)",
		"/run/data–1.csv":        "holds a dash that is no hyphen (U+2013)",
		`C:\run\data.csv␍`:       "ends in a carriage return (U+000D)",
		"/run/zoë.csv":           "",
		"osdf://run/a.csv\u200e": "ends in an invisible character (U+200E)",
	} {
		line := "reading from file " + name + ": (errno 2)"
		if got := parseText(t, "\u00a0\u00a0"+line)[0].Text; got != line || OddCharacter(name) != want {
			t.Errorf("%q is read as %q, and %s", name, got, OddCharacter(name))
		}
	}
}

func TestWhatMailDidToANameIsUndone(t *testing.T) {
	for line, want := range map[string]string{
		"open\u00a0'/run/my\u00a0data.csv'\u00a0failed": "open '/run/my data.csv' failed",
		"open /run/a.csv\u00a0as standard input":        "open /run/a.csv as standard input",
		"open ‘/run/a.csv’ failed":                      "open '/run/a.csv' failed",
		"ERROR “no /run/a.csv” at line 5":               `ERROR "no /run/a.csv" at line 5`,
		"open /\u200brun/\u200ba.csv failed":            "open /run/a.csv failed",
		"re‑open /run/a‑1.csv failed":                   "re-open /run/a-1.csv failed",
	} {
		if got := parseText(t, line)[0].Text; got != want {
			t.Errorf("%q is read as %q", line, got)
		}
	}
}
