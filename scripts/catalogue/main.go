// Command catalogue reads a clone of HTCondor, which it never changes. Run it
// from the project's root; docs/source-catalogue.md describes its modes.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/condorwhy/condorwhy/scripts/internal/source"
)

const usage = `usage: go run ./scripts/catalogue MODE CLONE [TAG]...
  build CLONE             rewrite the catalogue that condorwhy carries
  changed CLONE OLD NEW   list the articles whose message or its function changed
  unknown CLONE TAG       list the failure messages that no article knows`

const builtinFile = "knowledge/catalogue/builtin/catalogue.gz"

func main() {
	out := bufio.NewWriter(os.Stdout)
	if err := errors.Join(run(out, os.Args[1:]), out.Flush()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(out io.Writer, arguments []string) error {
	if len(arguments) < 2 {
		return errors.New(usage)
	}
	mode, clone, tags := arguments[0], &source.Clone{Path: arguments[1]}, arguments[2:]
	switch {
	case mode == "build" && len(tags) == 0:
		file, err := build(out, clone)
		if err != nil {
			return err
		}
		return os.WriteFile(builtinFile, file, 0o644)
	case mode == "changed" && len(tags) == 2:
		return listChanged(out, clone, tags[0], tags[1])
	case mode == "unknown" && len(tags) == 1:
		return listUnknown(out, clone, tags[0])
	}
	return errors.New(usage)
}
