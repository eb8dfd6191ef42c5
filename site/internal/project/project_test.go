package project

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestReleaseBinaryWorksAloneAndKnowsItsVersion(t *testing.T) {
	checkout, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	checkout.Version, checkout.Date = "v1.2.3", "2026-03-04"
	path := filepath.Join(t.TempDir(), "condorwhy.exe")
	if err := checkout.Compile(Program{Package: "./cmd/condorwhy", OS: runtime.GOOS, Arch: runtime.GOARCH}, path); err != nil {
		t.Fatal(err)
	}
	for arguments, want := range map[string]string{"--version": "v1.2.3 (2026-03-04)", "--format json": "memory-limit-exceeded"} {
		command := exec.Command(path, strings.Fields(arguments)...)
		command.Dir, command.Env = filepath.Dir(path), []string{}
		command.Stdin = strings.NewReader("03/04/26 10:11:12 (pid:41) Job has gone over memory limit of 2048 megabytes.\n")
		// Finding a problem is an exit status too, so the output decides.
		if out, _ := command.CombinedOutput(); !strings.Contains(string(out), want) {
			t.Errorf("%s printed no %q:\n%s", arguments, want, out)
		}
	}
}
