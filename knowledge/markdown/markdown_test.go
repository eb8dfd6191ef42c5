package markdown_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

const sound = `---
title: No licence
summary: None was free.
sources: [our wrapper]
messages:
  acme-refused:
    match: "no licence for {product}"
    means: No seat was free.
    tone: fault
when: acme-refused
verdict: "{Job} got no licence for {product}."
who: user
fix:
  - do: Ask.
    command: ask {product}
---
## Why

See [holds](article:hold-codes) and [13](code:hold-13).

1. First *this*.

~~~log fires
no licence for <solver>
~~~

~~~log silent
Code 13 Subcode 2
~~~
`

func load(files map[string]string) (*knowledge.Base, error) {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	base, err := markdown.Load(folder)
	if err == nil {
		err = markdown.Check(base)
	}
	return base, err
}

func TestMistakesHaveFileAndLine(t *testing.T) {
	for _, c := range [][3]string{
		{"---\ntitle", "title", "acme.md:1: an article begins with front matter"},
		{"who: user", "whom: user", "acme.md:12: whom is not a key"},
		{"who: user", "who: a: b", "acme.md:12: "},
		{"who: user", "who: me", `acme.md:12: who cannot be "me"`},
		{"tone: fault", "tone: loud", `acme.md:9: tone cannot be "loud"`},
		{"for {product}\"\n    means", "for {product\"\n    means", "acme.md:7: the pattern"},
		{"for {product}\"\n    means", "for {product} on {host}\"\n    means", "acme.md:7: the field host is built in"},
		{"when: acme-refused", "when: acme-refused and acme-gone", "acme.md:10: no message has the id acme-gone"},
		{"when: acme-refused", "when: acme-refused and and", "acme.md:10: the condition"},
		{"when: acme-refused", "when: not acme-refused", "acme.md:10: each alternative"},
		{"when: acme-refused", "when: acme-refused and world:acme-refused", `"world" is no reach`},
		{"when: acme-refused", "when: acme-refused then acme-refused within 5", `"5" is no window`},
		{"when: acme-refused", "when: acme-refused(product = solverine)", "acme.md:10: no pattern captures a field solverine"},
		{"when: acme-refused", "when: acme-refused(product ~ \"(\")", "the search is wrong"},
		{"who: user", "who: user\nexplains: [acme-other]", "acme.md:13: no message has the id acme-other"},
		{"who: user", "who: user\nsupersedes: [acme-other]", "acme.md:13: supersedes names acme-other"},
		{"for {product}.", "for {produce}.", "acme.md:11: no pattern captures a field produce"},
		{"for {product}.", "for {product:nicely}.", `acme.md:11: "nicely" is neither`},
		{"for {product}.", "[for {product}.", "acme.md:11: the text"},
		{"ask {product}", "ask \"{product}\"", "acme.md:15: the command"},
		{"article:hold-codes", "article:held-codes", "acme.md:19: no article has the id held-codes"},
		{"code:hold-13", "code:hold-1313", "acme.md:19: no code has the id hold-1313"},
		{"*this*", "<this>", "acme.md:21: <this> would be dropped"},
		{"log silent", "log quiet", "acme.md:27: a sample is"},
		{"log silent", "text", "needs a sample that fires and one that stays silent"},
	} {
		if !strings.Contains(sound, c[0]) {
			t.Fatalf("the article lacks %q", c[0])
		}
		_, err := load(map[string]string{"acme.md": strings.Replace(sound, c[0], c[1], 1)})
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q:\n got %v\nwant %s", c[1], err, c[2])
		}
	}
}

func TestSiteKeepsAnIDThatIsAlsoBuiltIn(t *testing.T) {
	base, err := load(map[string]string{"job-package-missing.md": strings.ReplaceAll(sound, "acme-refused", "user-groups-not-set")})
	if err != nil {
		t.Fatal(err)
	}
	set := rules.Of(base)
	own := set.Article("site-job-package-missing")
	if own == nil || own.Rule.When[0][0].Atoms[0].Message.Article != own || set.Article("job-package-missing").Local || set.Message("user-groups-not-set").Article.Local {
		t.Error("the site's ids and the built-in ones are mixed up")
	}
}

func TestSiteMayNotDefineAMessageTwice(t *testing.T) {
	_, err := load(map[string]string{"acme-a.md": sound, "acme-b.md": sound})
	if want := "acme-b.md:6: the message acme-refused is already defined"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestCycleIsRefused(t *testing.T) {
	_, err := load(map[string]string{
		"acme-a.md": strings.Replace(sound, "who: user", "who: user\nexplains: [acme-b]", 1),
		"acme-b.md": strings.NewReplacer("acme-refused", "acme-denied", "who: user", "who: user\nsupersedes: [acme-a]").Replace(sound),
	})
	if want := "acme-a.md:13: explains and supersedes form a cycle: acme-a > acme-b > acme-a"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestRendering(t *testing.T) {
	saved := "\ufeff" + strings.ReplaceAll(strings.Replace(sound, "who: user", "who: user\nformerly: [acme-old]", 1), "\n", "\r\n")
	base, err := load(map[string]string{"licences/acme.md": saved})
	if err != nil {
		t.Fatal(err)
	}
	if article := rules.Of(base).Article("acme-old"); article.ID != "acme" || article.Topic != "licences" {
		t.Errorf("the former id gives %s in %s", article.ID, article.Topic)
	}
	html, _ := markdown.HTML(base, "acme")
	for _, want := range []string{`<h2 id="why">`, `href="code:hold-13"`, "<pre data-sample=\"fires\"><code>no licence for &lt;solver&gt;\n"} {
		if !strings.Contains(html, want) {
			t.Errorf("no %s in\n%s", want, html)
		}
	}
	if text, _ := markdown.Text(base, "acme", 12); !strings.HasPrefix(text, "Why\n---\n\nSee holds\nand 13.\n\n1. First\n   this.\n") {
		t.Errorf("got\n%s", text)
	}
	if _, err := markdown.HTML(base, "absent"); err == nil {
		t.Error("an unknown id gave no error")
	}
}

func TestFindCode(t *testing.T) {
	base, err := markdown.Load()
	if err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]string{
		"errno 10054": "errno-windows-10054", "errno = 2": "errno-2", "Hold 13": "hold-13", "hold-13": "hold-13", "event 012": "event-12",
		"SIGSEGV": "signal-11", "ENOENT": "errno-2", "shadow exit 107": "shadow-exit-107", "hold 999": "", "": "", "13": "",
	} {
		got := ""
		if _, row := rules.Of(base).FindCode(query); row != nil {
			got = row.ID
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}
