// Condorwhy explains HTCondor logs: what went wrong, which lines prove it,
// which alarming lines do not matter, and what to do next.
//
// Run condorwhy --help for its usage.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/internal/version"
	"github.com/condorwhy/condorwhy/internal/visible"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
)

// The exit statuses.
const (
	exitOK          = 0
	exitProblem     = 1
	exitFailed      = 2
	exitInterrupted = 130
)

func main() {
	paceCollector()
	status, err := run(os.Args[1:])
	if errors.Is(err, errInterrupted) {
		os.Exit(exitInterrupted)
	}
	if err != nil {
		if !isClosedPipe(err) {
			complain(err.Error())
		}
		status = exitFailed
	}
	os.Exit(status)
}

func run(arguments []string) (status int, err error) {
	o, err := parseOptions(arguments)
	switch {
	case err != nil:
		return exitFailed, fmt.Errorf("%w\nSee condorwhy --help", err)
	case o.help:
		return exitOK, output(usage)
	case o.version:
		return exitOK, output("condorwhy " + version.String() + "\n")
	case o.command == "check":
		return check(o)
	case o.command == "" && len(o.operands) == 0 && isTerminal(os.Stdin):
		return exitFailed, errors.New("name a log file or folder, or pipe a log in\nTo paste one, run condorwhy - and end with Ctrl-D. See condorwhy --help")
	}
	base, err := load(o.articles)
	if err == nil && len(o.articles) > 0 {
		err = markdown.Check(base)
	}
	if err != nil {
		return exitFailed, err
	}
	if o.command == "show" {
		return exitOK, show(base, o)
	}
	return runDiagnosis(base, o)
}

// load compiles the built-in articles with those in a site's folders.
func load(folders []string) (*knowledge.Base, error) {
	var site []fs.FS
	var seen []fs.FileInfo // the environment and a flag may name the same one
	for _, folder := range folders {
		info, err := os.Stat(folder)
		if err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s: no such folder of articles; see --articles and $CONDORWHY_ARTICLES", visible.Line(folder))
		}
		if !slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			seen, site = append(seen, info), append(site, os.DirFS(folder))
		}
	}
	return markdown.Load(site...)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func output(text string) error {
	_, err := io.WriteString(os.Stdout, visible.Text(text))
	return err
}

func complain(message string) {
	fmt.Fprintln(os.Stderr, "condorwhy:", visible.Text(strings.TrimRight(message, "\n")))
}
