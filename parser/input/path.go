package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Path walks a file, or a folder and all below it in sorted order. It follows
// symbolic links. What cannot be read inside a folder is a warning; if path
// itself cannot be opened, the error is an *fs.PathError. Any other error wraps
// ErrTooLarge or comes from Visit.
func (w *Walker) Path(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer closeFile(file)
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return w.Reader(path, contentOf(file, info))
	}
	list := listing{folders: map[string]string{}}
	list.addFolder(path)
	if err := w.expectFiles(path, list.files); err != nil {
		return err
	}
	for _, f := range list.files {
		if err := w.listed(f); err != nil {
			return err
		}
	}
	return nil
}

func (w *Walker) listed(f listedFile) error {
	if f.problem != nil {
		return w.warn(f.path, f.problem)
	}
	file, err := os.Open(f.path)
	if err != nil {
		return w.warn(f.path, unreadable(err))
	}
	defer closeFile(file)
	return w.Reader(f.path, contentOf(file, f.info))
}

// contentOf adds random access to a regular file. Those in /proc claim to be empty.
func contentOf(file *os.File, info fs.FileInfo) io.Reader {
	if info.Mode().IsRegular() && info.Size() > 0 {
		return io.NewSectionReader(file, 0, info.Size())
	}
	return file
}

// expectFiles refuses an oversized folder before any of it is visited. Core
// dumps and other files that would be skipped do not count.
func (w *Walker) expectFiles(folder string, files []listedFile) error {
	var size int64
	for _, f := range files {
		if f.problem == nil {
			size += f.info.Size()
		}
	}
	for _, f := range files {
		if size > w.maxBytes()-w.textBytes && f.problem == nil && !mayHoldText(f.path) {
			size -= f.info.Size()
		}
	}
	return w.expectBytes(folder, size)
}

func mayHoldText(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer closeFile(file)
	head, _ := io.ReadAll(io.LimitReader(file, headSize)) // reading it again reports any error
	return new(Walker).archiveReader(head) != nil || notText(head) == nil
}

func closeFile(file *os.File) {
	_ = file.Close() // nothing was written
}

type listing struct {
	files   []listedFile
	root    string            // the real path of the first folder
	folders map[string]string // from a folder's real path to the one it is listed under
}

type listedFile struct {
	path    string
	info    fs.FileInfo
	problem error // why it is skipped
}

func (l *listing) skip(path string, problem error) {
	l.files = append(l.files, listedFile{path: path, problem: problem})
}

func (l *listing) addFolder(path string) {
	resolved, err := realPath(path)
	if err != nil {
		l.skip(path, unreadable(err))
		return
	}
	if first, seen := l.folders[resolved]; seen {
		l.skip(path, notice("skipped: the same folder as "+first))
		return
	}
	if l.root == "" {
		l.root = resolved
	} else if below, err := filepath.Rel(resolved, l.root); err == nil && filepath.IsLocal(below) {
		l.skip(path, errors.New("skipped: a link to a folder above the one being read"))
		return
	}
	l.folders[resolved] = path
	children, err := os.ReadDir(path)
	if err != nil {
		l.skip(path, unreadable(err))
	}
	// Not filepath.Join, which would resolve "link/.." to the wrong folder.
	if !os.IsPathSeparator(path[len(path)-1]) {
		path += string(filepath.Separator)
	}
	for _, child := range children {
		l.add(path + child.Name())
	}
}

func (l *listing) add(path string) {
	switch info, err := os.Stat(path); {
	case err != nil:
		l.skip(path, unreadable(err))
	case info.IsDir():
		l.addFolder(path)
	case info.Mode().IsRegular():
		l.files = append(l.files, listedFile{path: path, info: info})
	default:
		l.skip(path, errSpecial)
	}
}

func realPath(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(resolved)
}

// unreadable leaves the path out, since Warn is given it too.
func unreadable(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("skipped: %w", err)
}
