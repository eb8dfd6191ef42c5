//go:build linux

// Command bench prints the table of docs/performance.md. Run it through
// scripts/bench, which puts condorwhy and its peers on PATH.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/tools/txtar"

	"github.com/condorwhy/condorwhy/internal/stress"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
)

const (
	megabyte     = 1_000_000
	firstRelease = "condorwhy-first" // as scripts/bench names its binary

	// Targets for memory, in megabytes.
	ordinaryMemory = 200
	fewFailures    = 250
	mostMemory     = 600
)

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 9, "how often to run each command")
	mail := flag.String("mail", "", "a mail to time start-up on (default: an article's sample)")
	flag.Parse()
	folder, err := os.MkdirTemp("", "condorwhy-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{folder: folder, runs: *runs}
	b.all(*mail)
	if b.fail(os.RemoveAll(folder)) {
		log.Fatal("bench: ", b.err)
	}
}

// bench keeps its first error, and does nothing more after it.
type bench struct {
	folder string
	runs   int
	err    error
}

func (b *bench) all(mail string) {
	b.once("lnav", "-i", "scripts/internal/bench/lnav-format.json")
	fmt.Println(tableHead)

	shadow := b.scale("ShadowLog", "ap/ShadowLog", 1.0/5, "lnav", "-n", "-c", ";SELECT count(*), count(DISTINCT job) FROM htcondor_daemon_log")
	b.scale("event log", "job/job.log", 1.0/3, "condor_userlog", "-total")

	if mail == "" {
		mail = b.write("mail", sampleMail)
	}
	// A start is short, so it takes more runs to time.
	start := b.medians(5*b.runs, b.command("condorwhy", mail), b.command(firstRelease, mail), b.command("lnav", "-n", mail))
	b.rows("A mail, start-up included", start[0], 0, comparison{"the first release", start[1], 0.6}, comparison{"lnav", start[2], 1})

	b.failures("40,000 failed jobs", 40_000, fewFailures)
	b.failures("A million failed jobs", 1_000_000, mostMemory)
	b.awkward(shadow)
}

// scale measures one kind of log at two sizes, beside the first release and a peer's command, and in Chromium.
func (b *bench) scale(title, source string, peerTarget float64, peer ...string) measurement {
	small, large := b.write("10MB", grown(source, 10*megabyte)), b.write("100MB", grown(source, 100*megabyte))
	browser, err := startChromium()
	if b.fail(err) {
		return measurement{}
	}
	inChromium := func() measurement {
		page, err := browser.analyse(large)
		b.fail(err)
		return page
	}
	all := b.medians(b.runs, inChromium, b.command("condorwhy", large), b.command(firstRelease, large),
		b.command(append(peer, large)...), b.command("condorwhy", small))
	b.fail(browser.close())
	page, own := all[0], all[1]
	b.rows("100 MB "+title, own, ordinaryMemory,
		comparison{"the first release", all[2], 1.15}, comparison{peer[0], all[3], peerTarget}, comparison{"10 MB of it", all[4], 11})
	b.rows(fmt.Sprintf("The same in Chromium (longest block %.0f ms)", browser.longestBlock), page, ordinaryMemory, comparison{"native", own, 5})
	return own
}

// failures runs once, since only its memory has a target.
func (b *bench) failures(title string, jobs int, memoryTarget float64) {
	file := b.write("failures", func(w io.Writer) error { return stress.Failures(w, jobs) })
	b.rows(title, b.once("condorwhy", file), memoryTarget)
}

func (b *bench) awkward(shadow measurement) {
	const target = 10
	var crashes []error // each is a result, so the other inputs are still tried
	for _, input := range stress.Awkward {
		file := b.write("awkward", func(w io.Writer) error { input.Write(w, 1); return nil })
		info, err := os.Stat(file)
		if b.fail(err) {
			return
		}
		ordinary := b.write("ordinary", grown("ap/ShadowLog", int(info.Size())))
		pair := b.medians(b.runs, b.capped(file), b.capped(ordinary))
		if b.err != nil {
			printRow(input.Name, "**failed**", "", "", "", "")
			crashes, b.err = append(crashes, fmt.Errorf("%s: %.300w", input.Name, b.err)), nil
			continue
		}
		b.rows(input.Name, pair[0], mostMemory, comparison{"a ShadowLog", pair[1], target})
	}
	bomb := b.write("bomb.gz", func(w io.Writer) error { return stress.Bomb(w, 2<<30) })
	shadow.seconds *= float64(2<<30) / (100 * megabyte)
	b.rows("an archive that expands past 2 GiB, refused", b.capped(bomb)(), mostMemory, comparison{"a ShadowLog, scaled", shadow, target})
	b.fail(errors.Join(crashes...))
}

// capped gives a little more than the default --max-memory. It limits the data, since Go reserves far more address space than it uses.
func (b *bench) capped(file string) trial {
	return b.command("prlimit", "--data=2000000000", "condorwhy", file)
}

func (b *bench) fail(err error) bool {
	if b.err == nil {
		b.err = err
	}
	return b.err != nil
}

func (b *bench) write(name string, content func(io.Writer) error) string {
	path := filepath.Join(b.folder, name)
	file, err := os.Create(path)
	if !b.fail(err) {
		b.fail(content(file))
		b.fail(file.Close())
	}
	return path
}

func grown(source string, size int) func(io.Writer) error {
	return func(w io.Writer) error {
		busy, err := txtar.ParseFile("explain/testdata/busy.txtar")
		if err != nil {
			return err
		}
		for _, file := range busy.Files {
			if file.Name == source {
				return stress.Grow(w, string(file.Data), size)
			}
		}
		return fmt.Errorf("the busy run has no %s", source)
	}
}

func sampleMail(w io.Writer) error {
	base, err := markdown.Load()
	if err == nil {
		_, err = io.WriteString(w, markdown.Samples(base, "parallel-job-lost-node")[0].Text)
	}
	return err
}
