package postlink

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestRewrittenProgramStillRuns(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("running WebAssembly needs Node")
	}
	path := filepath.Join(t.TempDir(), "program.wasm")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./testdata/program")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, build)
	wasm, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(output(t, exec.Command("go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")

	const prints = "125251 5521 63\nruntime error: index out of range [5] with length 2 | main.main.func1 "
	for release, line := range map[string]string{runtime.Version(): "0", "go0.1": "24"} {
		smaller, err := Module(wasm, release)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, smaller, 0o644); err != nil {
			t.Fatal(err)
		}
		run := exec.Command("node", runner, path)
		run.Env = []string{} // the runner has little room for variables
		if got := output(t, run); got != prints+line {
			t.Errorf("as %s, it printed %q; if Go is newer than %s, see knownRelease", release, got, knownRelease)
		}
	}
	if all, rewritten := countRewritten(wasm); rewritten < all*9/10 {
		t.Errorf("the jumps of only %d of %d functions were understood", rewritten, all)
	}
	if _, err := Module(wasm[:len(wasm)/2:len(wasm)/2], runtime.Version()); err == nil {
		t.Error("half a module was accepted")
	}
}

func countRewritten(wasm []byte) (all, rewritten int) {
	for r := reader(wasm[headerSize:]); len(r) > 0; {
		id := r.bytes(1)[0]
		if section := reader(r.bytes(r.number())); id == codeSection {
			all = section.number()
			for range all {
				if _, ok := straighten(section.bytes(section.number())); ok {
					rewritten++
				}
			}
		}
	}
	return all, rewritten
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
	return strings.TrimSpace(string(out))
}
