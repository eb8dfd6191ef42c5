//go:build linux

package input_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/condorwhy/condorwhy/parser/input"
)

func inFolderWith(t *testing.T, files ...file) {
	t.Chdir(t.TempDir())
	for _, f := range files {
		succeed(os.MkdirAll(filepath.Dir(f.name), 0o700))
		succeed(os.WriteFile(f.name, []byte(f.text), 0o600))
	}
}

func TestFolder(t *testing.T) {
	inFolderWith(t, file{"logs/b/ShadowLog.gz", gz("2")}, file{"logs/a [1]*\n日本", "1"}, file{"logs/c.zip", zipOf(file{"x", "3"})},
		file{"logs/.empty", ""}, file{"elsewhere/log", "4"})
	succeed(os.Symlink("..", "logs/b/loop"))
	succeed(os.Symlink("../elsewhere", "logs/d"))
	succeed(os.Symlink("gone", "logs/dangling"))
	succeed(os.Symlink("..", "logs/up"))
	succeed(os.Symlink("self", "logs/self"))
	succeed(syscall.Mkfifo("logs/pipe", 0o600))
	succeed(syscall.Mknod("logs/socket", syscall.S_IFSOCK|0o600, 0))
	for _, path := range []string{"logs", "logs/"} {
		var got result
		succeed(got.walker().Path(path))
		got.check(t,
			[]file{{"logs/.empty", ""}, {"logs/a [1]*\n日本", "1"}, {"logs/b/ShadowLog.gz", "2"}, {"logs/c.zip!x", "3"}, {"logs/d/log", "4"}},
			[]file{{"logs/dangling", "no such file"}, {"logs/self", "symbolic links"}, {"logs/up", "above"}})
		got.checkNotices(t, file{"logs/b/loop", "same folder as logs"}, file{"logs/pipe", "pipe"}, file{"logs/socket", "socket"})
	}
}

func TestUnreadableFileAmongMany(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root can read any file")
	}
	inFolderWith(t, file{"logs/a", "1"}, file{"logs/b", "2"})
	succeed(os.Chmod("logs/a", 0))
	var got result
	succeed(got.walker().Path("logs"))
	got.check(t, []file{{"logs/b", "2"}}, []file{{"logs/a", "permission denied"}})
}

func TestPipeGivenByName(t *testing.T) {
	inFolderWith(t)
	succeed(syscall.Mkfifo("pipe", 0o600))
	go func() { succeed(os.WriteFile("pipe", []byte(zipOf(file{"log", logLine})), 0)) }()
	var got result
	succeed(got.walker().Path("pipe"))
	got.check(t, []file{{"pipe!log", logLine}}, nil)
}

func TestFileThatShrinksIsTold(t *testing.T) {
	inFolderWith(t, file{"log", numberedLines(5000)})
	var got result
	w := got.walker()
	w.Visit = func(_ string, text io.Reader) error {
		succeed(os.Truncate("log", 0)) // as copytruncate does
		_, err := io.Copy(io.Discard, text)
		return err
	}
	succeed(w.Path("log"))
	got.check(t, nil, []file{{"log", "shrank"}})
}

func TestMissingPathIsAnError(t *testing.T) {
	inFolderWith(t)
	if err := new(result).walker().Path("gone"); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("got %v", err)
	}
}

func TestLargeFolderIsRefusedUnread(t *testing.T) {
	text := strings.Repeat("x", 600_000)
	inFolderWith(t, file{"logs/a", text}, file{"logs/b", text}, file{"logs/core", "\x7fELF" + nuls(100_000)})
	for limit, want := range map[int64]struct {
		err    error
		visits int
	}{1_199_999: {input.ErrTooLarge, 0}, 1_200_000: {nil, 2}} {
		var got result
		w := got.walker()
		w.MaxBytes = limit
		if err := w.Path("logs"); !errors.Is(err, want.err) || len(got.texts) != want.visits {
			t.Errorf("limit %d: got %v after %d visits, want %v", limit, err, len(got.texts), want)
		}
	}
}
