package render_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
)

var builtIn = sync.OnceValues(func() (*knowledge.Base, error) { return markdown.Load() })

func analyse(t *testing.T, files ...txtar.File) *explain.Report {
	t.Helper()
	base, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := explain.New(base, explain.Options{SiteURL: "https://why.example.org"})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if err := analysis.Read(file.Name, strings.NewReader(string(file.Data))); err != nil {
			t.Fatal(err)
		}
	}
	return analysis.Report()
}

func pasted(text string) txtar.File { return txtar.File{Name: "paste", Data: []byte(text)} }

// outline is a report without its names.
func outline(report *explain.Report) []string {
	parts := []string{string(report.Status)}
	for _, f := range report.Findings {
		parts = append(parts, fmt.Sprint(f.Article, " ", f.Severity, " ", f.Confidence, " ", f.Jobs))
	}
	return parts
}

// planted is a log whose every name and secret is random.
type planted struct {
	*rand.Rand
	names, secrets []string
}

func (p *planted) word(alphabet string, length int) string {
	word := make([]byte, length)
	for i := range word {
		word[i] = alphabet[p.IntN(len(alphabet))]
	}
	return string(word)
}

// name and token return something that must not come out again.
func (p *planted) name() string {
	p.names = append(p.names, p.word("bfghjkqvwxz", 7))
	return p.names[len(p.names)-1]
}

func (p *planted) token(alphabet string, length int) string {
	token := p.word(alphabet, length)
	const usable = 12 // a shorter piece of a secret opens nothing
	for i := 0; i+usable <= length; i++ {
		p.secrets = append(p.secrets, token[i:i+usable])
	}
	return token
}

func (p *planted) log() string {
	const hex, mixed = "0123456789abcdef", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	user, short, person := p.name(), p.name()+fmt.Sprint(p.IntN(99)), p.name()
	host := short + "." + p.name() + []string{".edu", ".ac.uk", ".cluster"}[p.IntN(3)]
	ip := fmt.Sprintf("10.%d.%d.%d", 100+p.IntN(99), 100+p.IntN(99), 100+p.IntN(99))
	p.names = append(p.names, ip)
	sinful := fmt.Sprintf("<%s:9618?addrs=%[1]s-9618&alias=%s&noUDP>", ip, host)
	secrets := []string{
		sinful + `#1798174237#4#[Integrity="YES";Encryption="YES";]` + p.token(hex, 64),
		sinful + "#1798174237#5#" + p.token(hex, 40),
		"eyJ" + p.token(mixed, 30) + ".eyJ" + p.token(mixed, 90) + "." + p.token(mixed, 43),
		"Authorization: Bearer " + p.token(mixed, 48),
		"https://" + user + ":" + p.token(mixed, 20) + "@" + host + "/in.tar",
		"https://" + host + "/in.tar?X-Amz-Expires=600&X-Amz-Signature=" + p.token(hex, 64),
		`TransferKey = "1#` + p.token(hex, 24) + `"`,
		"WANDB_API_KEY=" + p.token(hex, 40),
		"--password " + p.token(mixed, 24),
		"'/DC=org/DC=example/O=Some Lab/CN=Jo " + person + "'",
	}
	p.Shuffle(len(secrets), func(i, j int) { secrets[i], secrets[j] = secrets[j], secrets[i] })
	return fmt.Sprintf(`001 (004.000.000) 2026-03-04 10:11:02 Job executing on host: %[1]s
	SlotName: slot1_1@%[2]s
...
012 (004.000.000) 2026-03-04 10:11:12 Job was held.
	Error from slot1_1@%[2]s: Job has gone over cgroup memory limit of 128 megabytes. Last measured usage: 130 megabytes. In /home/%[3]s/run for %[3]s@%[2]s with %[5]s and %[6]s and %[7]s
	Code 34 Subcode 0
...
03/04/26 10:11:03 (pid:812) Running job as user %[3]s
03/04/26 10:11:04 (pid:812) ERROR: the hook on %[4]s failed for %[3]s with %[8]s
03/04/26 10:11:05 (pid:812) ERROR: the site's wrapper failed on %[9]s and %[10]s
`, sinful, host, user, short, secrets[0], secrets[1], secrets[2], secrets[3], secrets[4], secrets[5])
}

// mailed wraps a log, mid-word or between words, and quotes it.
func (p *planted) mailed(log string) string {
	width, quote, midWord := 60+p.IntN(30), strings.Repeat("> ", p.IntN(3)), p.IntN(2) == 0
	var mail strings.Builder
	for line := range strings.SplitSeq(log, "\n") {
		for len(line) > width {
			cut := strings.LastIndexByte(line[:width], ' ')
			if midWord || cut <= 0 {
				cut = width
			}
			mail.WriteString(quote + line[:cut] + "\n")
			line = strings.TrimLeft(line[cut:], " ")
		}
		mail.WriteString(quote + line + "\n")
	}
	return mail.String()
}

func TestNoPlantedSecretOrNameIsInAReplyOrALink(t *testing.T) {
	const seeds = 300
	links := 0
	for seed := range uint64(seeds) {
		p := &planted{Rand: rand.New(rand.NewPCG(seed, 7))}
		log := p.log()
		if seed%4 > 0 {
			log = p.mailed(log)
		}
		original := analyse(t, pasted(log))
		r := render.NewRedactor()
		outputs := map[string]string{"input": redactText(t, r, log)}
		report := r.Report(original)
		for format := range writers {
			outputs[format] = rendered(t, format, report, render.Options{})
		}
		if len(report.Findings) > 0 {
			links++
		}
		outputs["report with names"] = rendered(t, "json", original, render.Options{})
		for format, output := range outputs {
			private := p.secrets
			if format != "report with names" {
				private = slices.Concat(p.names, p.secrets)
			}
			joined := strings.NewReplacer(" ", "", "\n", "", `\n`, "", `\t`, "", ">", "").Replace(output)
			if at := slices.IndexFunc(private, func(s string) bool { return strings.Contains(joined, s) }); at >= 0 {
				t.Fatalf("seed %d: %s is in the %s:\n%s\nfrom\n%s", seed, private[at], format, output, log)
			}
		}
	}
	if links < seeds*9/10 {
		t.Errorf("only %d of %d logs gave a finding, so few replies and links were tested", links, seeds)
	}
}

func TestAReplyPastedBackLeadsToTheSameArticle(t *testing.T) {
	for _, name := range []string{"memory-cgroup-kill", "claim-lease-expired", "parallel-no-route-to-host", "input-missing"} {
		archive, err := txtar.ParseFile("../testdata/lab/" + name + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		report := render.NewRedactor().Report(analyse(t, archive.Files...))
		mail := rendered(t, "mail", report, render.Options{})
		quoted := "> " + strings.ReplaceAll(mail, "\n", "\n> ")
		for _, reply := range []string{mail, quoted, rendered(t, "markdown", report, render.Options{})} {
			again := analyse(t, pasted(reply))
			if len(report.Findings) == 0 || len(again.Findings) == 0 || again.Findings[0].Article != report.Findings[0].Article {
				t.Errorf("%s: got %q, want %q from\n%s", name, outline(again), outline(report), reply)
			}
		}
	}
}
