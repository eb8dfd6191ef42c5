package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/condorwhy/condorwhy/parser/input"
)

const stdinName = "stdin"

type visitFunc = func(name string, text io.Reader) error

// inputs are the files, folders and pipes named on the command line.
type inputs struct {
	paths      []string
	maxBytes   int64
	maxMembers int
	progress   *progress
	held       map[string]*pipe
}

func newInputs(o *options) *inputs {
	in := &inputs{paths: o.operands, maxBytes: o.maxBytes, maxMembers: o.maxMembers, held: map[string]*pipe{}}
	if len(in.paths) == 0 {
		in.paths = []string{"-"}
	}
	return in
}

// hold lets the pipes be walked more than once. Call release afterwards.
func (in *inputs) hold() {
	for _, path := range in.paths {
		source := os.Stdin
		if path != "-" {
			if info, err := os.Stat(path); err != nil || info.IsDir() || info.Mode().IsRegular() || in.held[path] != nil {
				continue
			}
			var err error
			if source, err = os.Open(path); err != nil {
				continue // the walk reports it
			}
		}
		in.held[path] = &pipe{source: source}
	}
}

func (in *inputs) release() {
	for _, held := range in.held {
		held.close()
	}
}

// walk visits every text. A path that cannot be opened is only a warning.
func (in *inputs) walk(walker input.Walker) error {
	visit, warn := walker.Visit, walker.Warn
	walker.MaxBytes, walker.MaxMembers = in.maxBytes, in.maxMembers
	var visitErr error
	var isEmpty bool
	walker.Visit = func(name string, text io.Reader) error {
		isEmpty, visitErr = false, visit(name, in.progress.watch(name, text))
		return visitErr
	}
	walker.Warn = func(name string, problem error) {
		isEmpty = false
		warn(name, problem)
	}
	for _, path := range in.paths {
		isEmpty = true
		err := in.walkOne(&walker, path)
		if unopened, ok := errors.AsType[*fs.PathError](err); ok && visitErr == nil {
			warn(path, fmt.Errorf("cannot be read: %w", unopened.Err))
		} else if err != nil {
			return err
		} else if isEmpty {
			warn(path, errors.New("holds no files"))
		}
	}
	return nil
}

func (in *inputs) walkOne(walker *input.Walker, path string) error {
	name := path
	if path == "-" {
		name = stdinName
	}
	if held := in.held[path]; held != nil {
		return cmp.Or(walker.Reader(name, held.reader()), held.err)
	}
	if path == "-" {
		return walker.Reader(name, os.Stdin)
	}
	return walker.Path(path)
}

func ignoreWarning(string, error) {}
