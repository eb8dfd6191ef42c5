//go:build linux

// Command bench prints the table of docs/performance.md. Run it through
// scripts/bench, which puts condorwhy and its peers on PATH.
package main

import (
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

const megabyte = 1_000_000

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
	fmt.Println("| Work | condorwhy | Compared with | Ratio | Peak memory |\n|---|---|---|---|---|")

	shadow := b.scale("ShadowLog", "ap/ShadowLog", "lnav", "-n", "-c", ";SELECT count(*), count(DISTINCT job) FROM htcondor_daemon_log")
	b.scale("job event log", "job/job.log", "condor_userlog", "-total")

	if mail == "" {
		mail = b.write("mail", sampleMail)
	}
	start := b.medians(b.command("condorwhy", mail), b.command("lnav", "-n", mail))
	b.row("A mail, start-up included", start[0], "lnav", start[1])

	for _, input := range stress.Awkward {
		file := b.write("awkward", func(w io.Writer) error { input.Write(w, 1); return nil })
		info, err := os.Stat(file)
		if b.fail(err) {
			return
		}
		ordinary := b.write("ordinary", grown("ap/ShadowLog", int(info.Size())))
		pair := b.medians(b.capped(file), b.capped(ordinary))
		b.row(fmt.Sprintf("%s (%d MB)", input.Name, info.Size()/megabyte), pair[0], "a ShadowLog of its size", pair[1])
	}
	bomb := b.write("bomb.gz", func(w io.Writer) error { return stress.Bomb(w, 2<<30) })
	shadow.seconds *= float64(2<<30) / (100 * megabyte)
	b.row("an archive that expands past 2 GiB, refused", b.capped(bomb)(), "the 100 MB ShadowLog, scaled to 2 GiB", shadow)
}

// scale measures one kind of log at two sizes, beside a peer's command and in Chromium.
func (b *bench) scale(title, source string, peer ...string) measurement {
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
	all := b.medians(inChromium, b.command("condorwhy", large), b.command(append(peer, large)...), b.command("condorwhy", small))
	b.fail(browser.close())
	page, own := all[0], all[1]
	b.row("100 MB "+title, own, peer[0], all[2])
	b.row("100 MB "+title, own, "10 MB of it", all[3])
	b.row(fmt.Sprintf("100 MB %s in Chromium (longest block %.0f ms)", title, browser.longestBlock), page, "native", own)
	return own
}

// capped limits the data, since Go reserves far more address space than it uses.
func (b *bench) capped(file string) trial {
	return b.command("prlimit", "--data=1000000000", "condorwhy", file)
}

func (b *bench) row(work string, own measurement, peer string, other measurement) {
	if b.err != nil {
		return
	}
	memory := ""
	if own.megabytes > 0 {
		memory = fmt.Sprintf("%.0f MB", own.megabytes)
	}
	fmt.Printf("| %s | %.3f s | %s, %.3f s | %.2f | %s |\n", work, own.seconds, peer, other.seconds, own.seconds/other.seconds, memory)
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
