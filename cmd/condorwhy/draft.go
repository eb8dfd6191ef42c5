package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/condorwhy/condorwhy/internal/visible"
)

const draftName = ".condorwhy-partial"

// A draft is a folder that gets its final name only when all of it is written.
type draft struct {
	path, destination string
	files             int
}

// draftPath is beside a new folder, and within one that exists, which may be a
// mount point or the working directory. Either way a rename stays on one disk.
func draftPath(destination string) string {
	if isFolder(destination) {
		return filepath.Join(destination, draftName)
	}
	parent, name := filepath.Split(filepath.Clean(destination))
	return filepath.Join(parent, "."+name+draftName)
}

// checkDestination refuses early to mix redacted files with any others. It
// removes the draft of a run that was killed, which must not be read as input.
func checkDestination(folder string) error {
	if folder == "" || folder == "-" {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != draftName }) || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--save-redacted needs a new or empty folder, and %s is not one", visible.Line(folder))
	}
	return os.RemoveAll(draftPath(folder))
}

func newDraft(destination string) (*draft, error) {
	d := &draft{path: draftPath(destination), destination: filepath.Clean(destination)}
	return d, os.MkdirAll(d.path, 0o777)
}

// create makes a file below the draft. If its name is taken or cannot be used
// on this disk, it gets another.
func (d *draft) create(name string) (*os.File, error) {
	d.files++
	file, err := d.createAt(name)
	if errors.Is(err, fs.ErrExist) {
		file, err = d.createAt(filepath.Join(fmt.Sprint(d.files), name))
	}
	if err == nil {
		return file, nil
	}
	substitute := fmt.Sprintf("file-%d.txt", d.files)
	if file, err = d.createAt(substitute); err == nil {
		complain(fmt.Sprintf("%.80s cannot be a file's name here, so it is saved as %s", visible.Line(name), substitute))
	}
	return file, err
}

func (d *draft) createAt(name string) (*os.File, error) {
	path := filepath.Join(d.path, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func (d *draft) publish() error {
	if filepath.Dir(d.path) != d.destination {
		return os.Rename(d.path, d.destination)
	}
	entries, err := os.ReadDir(d.path)
	for _, entry := range entries {
		err = errors.Join(err, os.Rename(filepath.Join(d.path, entry.Name()), filepath.Join(d.destination, entry.Name())))
	}
	return err
}

// discard removes what was not published.
func (d *draft) discard() {
	_ = os.RemoveAll(d.path) // the next try removes what is left
}
