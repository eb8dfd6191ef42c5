package diagnose_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/condorwhy/condorwhy/explain"
	"github.com/condorwhy/condorwhy/explain/diagnose"
	"github.com/condorwhy/condorwhy/explain/render"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/parser/input"
)

var builtIn = sync.OnceValues(func() (*knowledge.Base, error) { return markdown.Load() })

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func inputOf(files ...txtar.File) diagnose.Input {
	return func(walker input.Walker) (err error) {
		for _, file := range files {
			err = errors.Join(err, walker.Reader(file.Name, bytes.NewReader(file.Data)))
		}
		return err
	}
}

func run(t *testing.T, options diagnose.Options, files ...txtar.File) *diagnose.Result {
	t.Helper()
	base, err := builtIn()
	check(t, err)
	result, err := diagnose.Run(base, inputOf(files...), options)
	check(t, err)
	return result
}

func pasted(text string) txtar.File { return txtar.File{Name: "paste", Data: []byte(text)} }

// outputs returns every format together, and the saved input if names are redacted.
func outputs(t *testing.T, redact bool, files ...txtar.File) (text string, saved []txtar.File, result *diagnose.Result) {
	t.Helper()
	var out strings.Builder
	result = run(t, diagnose.Options{Redact: redact, Options: explain.Options{OnRecord: func(r explain.Record) { check(t, render.Record(&out, r)) }}}, files...)
	r, o := result.Report, render.Options{}
	check(t, render.JSON(&out, r), render.Text(&out, r, o), render.Mail(&out, r, o), render.Markdown(&out, r, o), render.Question(&out, r))
	if redact {
		check(t, inputOf(files...)(input.Walker{Visit: func(name string, text io.Reader) error {
			var copied bytes.Buffer
			err := result.Redactor.Stream(&copied, text)
			saved = append(saved, txtar.File{Name: result.Redactor.Name(name), Data: copied.Bytes()})
			return err
		}}))
	}
	return out.String() + string(txtar.Format(&txtar.Archive{Files: saved})), saved, result
}

var (
	secrets = regexp.MustCompile(`.{0,60}XYZZY.{0,20}`)
	private = regexp.MustCompile(`(?i).{0,60}(XYZZY|zq|172\.29|10\.77\.).{0,20}`)
)

func refuse(t *testing.T, leaks *regexp.Regexp, text string) {
	t.Helper()
	for line := range strings.Lines(text) {
		if small := strings.ToLower(line); (strings.Contains(small, "z") || strings.Contains(small, ".77.") || strings.Contains(small, "172.")) && leaks.MatchString(line) {
			t.Errorf("leaked: %s", leaks.FindString(line))
		}
	}
}

func TestNothingPrivateLeavesFromAnyPlace(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/places.txtar")
	check(t, err)
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			parts := strings.Split(string(file.Data), "stays: ")
			file.Data = []byte(parts[0])
			shared, saved, _ := outputs(t, true, file)
			refuse(t, private, shared)
			for _, kept := range parts[1:] {
				if !bytes.Contains(saved[0].Data, []byte(strings.TrimSpace(kept))) {
					t.Errorf("%q is gone from\n%s", kept, saved[0].Data)
				}
			}
			own, _, result := outputs(t, false, file)
			refuse(t, secrets, own)
			isWarned := slices.ContainsFunc(result.Report.Warnings, func(w explain.Warning) bool { return w.Kind == "secret" })
			if holds := secrets.Match(file.Data); isWarned != holds {
				t.Errorf("holds a secret: %v, but warned: %v", holds, isWarned)
			}
		})
	}
}

func TestALineThatIsCutAnywhereCanBeRedacted(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/places.txtar")
	check(t, err)
	for _, file := range archive.Files {
		r := render.NewRedactor()
		for line := range strings.Lines(string(file.Data)) {
			for at := 1; at < len(line); at++ {
				if r.Name(line[:at]) == "" || r.Name(line[at:]) == "" {
					t.Errorf("nothing is left of %q, cut at %d", line, at)
				}
			}
		}
	}
}

// outline is a report without its names.
func outline(report *explain.Report) []string {
	parts := []string{string(report.Status)}
	for _, f := range report.Findings {
		parts = append(parts, fmt.Sprint(f.Article, " ", f.Severity, " ", f.Confidence, " ", f.Jobs))
	}
	return parts
}

// plant gives the lab's users, machines, domain and network random names, and
// puts secrets wherever its logs have a URL, a claim id, an environment or arguments.
func plant(random *rand.Rand, files []txtar.File) {
	name := func(endings ...string) string {
		letters := []string{"b", "f", "k", "o", "u", "w"}
		random.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
		return letters[0] + "zq" + strings.Join(letters[1:2+random.IntN(4)], "") + endings[random.IntN(len(endings))]
	}
	secret := fmt.Sprintf("XYZZY%x", random.Uint64())
	machine := name("-", "x", "-gpu")
	words := strings.NewReplacer(
		"/home/alice", []string{"/home/", "/data/", "/eos/home-k/"}[random.IntN(3)]+"alice", "ep1", machine+"1", "ep2", machine+"2",
		"example.org", name(".edu", ".ac.uk", ".res.in"), "10.20.0.", "10.77.3.", "#...", "#"+secret+strings.Repeat("0", 40),
		"Env = ", "Env = KEY="+secret+" ", "/job.sh \n", "/job.sh "+name("w")+"\n", "http://", "http://"+name("u")+":k/"+secret+"@",
	)
	users := strings.NewReplacer("alice", name("a", "é", ".m", "_7"), "bob", name("b"))
	access, accessName := regexp.MustCompile(`(\b|org)ap\b`), name("s", "01")
	for i, file := range files {
		swap := func(text string) string {
			return users.Replace(words.Replace(access.ReplaceAllString(text, "${1}"+accessName)))
		}
		files[i] = txtar.File{Name: swap(file.Name), Data: []byte(swap(string(file.Data)))}
	}
}

func TestTheLabsLogsLoseTheirNamesAndKeepTheirVerdicts(t *testing.T) {
	paths, err := filepath.Glob("../testdata/lab/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no lab cases: %v", err)
	}
	for seed, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			check(t, err)
			plant(rand.New(rand.NewPCG(uint64(seed), 13)), archive.Files)
			shared, saved, result := outputs(t, true, archive.Files...)
			refuse(t, private, shared)
			var own, mail strings.Builder
			check(t, render.JSON(&own, result.Original), render.Mail(&mail, result.Report, render.Options{}))
			refuse(t, secrets, own.String())
			if got, want := outline(run(t, diagnose.Options{}, saved...).Report), outline(result.Original); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
			if lines := strings.Count(mail.String(), "\n"); lines > 40 {
				t.Errorf("the reply has %d lines", lines)
			}
		})
	}
}

const held = `012 (004.000.000) 2026-03-04 10:11:12 Job was held.
	Error from slot1@node7: Job has gone over memory limit of 128 megabytes.
	Code 34 Subcode 0
...
`

func TestAnArticlesWordsAreNeverTakenForNames(t *testing.T) {
	result := run(t, diagnose.Options{Redact: true}, pasted(held+"CONDOR_HOST = later.example.edu, killed\nOwner = \"raise\"\n"))
	got, want := result.Report.Findings[0], result.Original.Findings[0]
	if got.Verdict != want.Verdict || !slices.Equal(got.Fix, want.Fix) || !strings.Contains(fmt.Sprint(got.Fix), "later") {
		t.Errorf("got  %v %v\nwant %v %v", got.Verdict, got.Fix, want.Verdict, want.Fix)
	}
}

func TestAliasesDoNotDependOnWhatIsReported(t *testing.T) {
	log := pasted(strings.NewReplacer("004", "003", "node7", "node3").Replace(held) + held)
	alias := func(jobs ...string) string {
		return run(t, diagnose.Options{Redact: true, Options: explain.Options{Jobs: jobs}}, log).Redactor.Name("node7")
	}
	if all, one := alias(), alias("4"); all != "host2" || one != all {
		t.Errorf("node7 is %s, and %s for its own job", all, one)
	}
}

func TestAReplyWithNoAnswerSaysWhatWouldTell(t *testing.T) {
	const idle = "000 (004.000.000) 2026-03-04 10:11:12 Job submitted from host: <10.1.2.3:9618>\n...\n"
	var mail strings.Builder
	core := txtar.File{Name: "core", Data: append([]byte("\x7fELF\x02\x01\x01"), make([]byte, 999)...)}
	check(t, render.Mail(&mail, run(t, diagnose.Options{Redact: true}, pasted(idle), core).Report, render.Options{}))
	for _, want := range []string{"core:", "condor_q"} {
		if !strings.Contains(mail.String(), want) {
			t.Errorf("want %q in\n%s", want, &mail)
		}
	}
}

func TestAReplyAnswersTheLineThatWasAskedAbout(t *testing.T) {
	const log = `03/04/26 10:11:12 (pid:7) Job was held due to OOM event: Job has gone over memory limit of 128 megabytes. Peak usage: 130 megabytes.
03/04/26 10:11:12 (pid:7) Got SIGQUIT.  Performing fast shutdown.
03/04/26 10:11:12 (pid:7) Buf::write(): condor_write() failed
03/04/26 10:11:12 (pid:7) RPC error: disconnected from shadow
`
	var mail strings.Builder
	check(t, render.Mail(&mail, run(t, diagnose.Options{Redact: true}, pasted("Re: why is it performing fast shutdown?\n\n"+log)).Report, render.Options{}))
	for _, want := range []string{"can be ignored:\n\n    03/04/26 10:11:12 (pid:7) Got SIGQUIT", "JOB is a placeholder"} {
		if !strings.Contains(mail.String(), want) || strings.Contains(mail.String(), "RPC") || strings.Contains(mail.String(), "Aliases") {
			t.Errorf("want %q, and no other noise, in\n%s", want, &mail)
		}
	}
}

// Jobs that all differ are small once sealed, so some of these limits are passed only in the second pass.
func TestTooLittleMemoryIsAnErrorInEitherPass(t *testing.T) {
	base, err := builtIn()
	check(t, err)
	var log []byte
	for n := 1; n <= 4000; n++ {
		log = fmt.Appendf(log, "012 (%03d.000.000) 2026-03-04 10:11:12 Job was held.\n\tFailed to execute '/bin/%c%c%c': "+
			"(errno=2: 'No such file or directory')\n\tCode 6 Subcode 2\n...\n", n, 'a'+n%26, 'a'+n/26%26, 'a'+n/676)
	}
	for limit := int64(4 << 20); ; limit += limit / 4 {
		result, err := diagnose.Run(base, inputOf(txtar.File{Name: "job.log", Data: log}), diagnose.Options{Options: explain.Options{MaxMemory: limit}})
		if errors.Is(err, input.ErrTooLarge) {
			continue
		}
		if check(t, err); result.Report.Counts.FailedJobs != 4000 || limit == 4<<20 {
			t.Errorf("with %d bytes: the status is %s, with %d failed jobs", limit, result.Report.Status, result.Report.Counts.FailedJobs)
		}
		return
	}
}

func TestAnInputsFolderMayBeAMachines(t *testing.T) {
	core := txtar.File{Name: "logs/e2471/core", Data: append([]byte("\x7fELF\x02\x01\x01"), make([]byte, 999)...)}
	shared, saved, _ := outputs(t, true, txtar.File{Name: "logs/node05/run2/job.log", Data: []byte(held)}, core)
	if strings.Contains(shared, "e2471") || !strings.Contains(shared, "logs/folder2/core") {
		t.Errorf("the folder of a skipped file has no alias in\n%s", shared)
	}
	if got, want := saved[0].Name, "logs/folder1/run2/job.log"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
