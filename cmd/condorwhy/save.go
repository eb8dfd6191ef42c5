package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/condorwhy/condorwhy/internal/visible"
	"github.com/condorwhy/condorwhy/parser/input"
)

var errInterrupted = errors.New("interrupted")

// save writes the whole input with the aliases that the report has.
func (d *diagnosis) save() error {
	if d.saveRedacted == "-" {
		return d.eachToSave(d.printRedacted)
	}
	interruption, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	folder, err := newDraft(d.saveRedacted)
	if err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	defer folder.discard()
	err = d.eachToSave(func(name string, text io.Reader) error {
		if isWithin(name, folder.path) {
			return nil // our own output, below a folder that is being read
		}
		file, err := folder.create(localPath(d.redactor.Name(name)))
		if err != nil {
			return err
		}
		return cmp.Or(d.redactor.Stream(untilDone{interruption, file}, text), file.Close())
	})
	if interruption.Err() != nil {
		return errInterrupted
	}
	if err == nil {
		err = folder.publish()
	}
	if err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	complain("wrote the redacted input to " + d.saveRedacted + "; read it before you share it")
	return nil
}

// untilDone is a writer that fails once its context is done.
type untilDone struct {
	context.Context
	file io.Writer
}

func (w untilDone) Write(p []byte) (int, error) {
	if err := w.Err(); err != nil {
		return 0, err
	}
	return w.file.Write(p)
}

// eachToSave passes over what a symbolic link brings in from outside its folder:
// that may be any file of the user's, such as a key.
func (d *diagnosis) eachToSave(visit visitFunc) error {
	return d.inputs.walk(input.Walker{Warn: ignoreWarning, Visit: func(name string, text io.Reader) error {
		file := fileOf(name)
		var holders []string
		for _, path := range d.inputs.paths {
			if isFolder(path) && strings.HasPrefix(name, path) || file == path {
				holders = append(holders, path)
			}
		}
		if len(holders) > 0 && !slices.ContainsFunc(holders, func(path string) bool { return isWithin(file, path) }) {
			complain(visible.Line(name) + ": not saved, as a link leads to it from the folder; name it to save it")
			return nil
		}
		return visit(name, text)
	}})
}

// fileOf returns the file on disk that holds a text, such as a.zip for a.zip!log.
func fileOf(name string) string {
	for {
		member := strings.LastIndexByte(name, '!')
		if _, err := os.Lstat(name); err == nil || member < 0 {
			return name
		}
		name = name[:member]
	}
}

// printRedacted heads each text as tail does, which condorwhy can read back.
func (d *diagnosis) printRedacted(name string, text io.Reader) error {
	var out io.Writer = d.out
	if isTerminal(os.Stdout) {
		out = visibleWriter{d.out}
	}
	if len(d.inputs.paths) > 1 || name != d.inputs.paths[0] && name != stdinName {
		if _, err := fmt.Fprintf(out, "\n==> %s <==\n", visible.Line(d.redactor.Name(name))); err != nil {
			return err
		}
	}
	return d.redactor.Stream(out, text)
}

// localPath turns any name, such as ../logs.zip!/ep1/StartLog.gz, into a path
// that stays below a folder.
func localPath(name string) string {
	parts := strings.FieldsFunc(visible.Line(unpackedName(name)), func(r rune) bool { return strings.ContainsRune(`/\!:`, r) })
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." || !filepath.IsLocal(part) })
	if len(parts) == 0 {
		return "log"
	}
	for i, folder := range parts[:len(parts)-1] {
		if strings.Contains(name, folder+"!") {
			parts[i] += ".d" // a mail is a text as well as a container
		}
	}
	return filepath.Join(parts...)
}

// unpackedName drops the ending of a compressed file, which is saved as text.
func unpackedName(name string) string {
	if ending := filepath.Ext(name); slices.Contains([]string{".gz", ".xz", ".bz2", ".zst"}, ending) {
		return strings.TrimSuffix(name, ending)
	}
	return name
}

// isWithin reports whether path is folder or lies below it, once links are followed.
func isWithin(path, folder string) bool {
	resolve := func(path string) string {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		path, _ = filepath.Abs(path) // fails only without a working directory, and then Rel does
		return path
	}
	below, err := filepath.Rel(resolve(folder), resolve(path))
	return err == nil && filepath.IsLocal(below)
}
