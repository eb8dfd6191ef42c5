package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
	"github.com/condorwhy/condorwhy/scripts/internal/source"
)

// newClone makes a repository of testdata/releases.txtar, whose files are named
// TAG/PATH. A release keeps the files that it does not name.
func newClone(t *testing.T) *source.Clone {
	t.Helper()
	folder := t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	git := func(arguments ...string) {
		command := exec.Command("git", append([]string{"-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"}, arguments...)...)
		command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		must(command.Run())
	}
	archive, err := txtar.ParseFile("testdata/releases.txtar")
	must(err)
	git("init")
	for _, file := range archive.Files {
		tag, path, _ := strings.Cut(file.Name, "/")
		must(os.MkdirAll(filepath.Dir(filepath.Join(folder, path)), 0o777))
		must(os.WriteFile(filepath.Join(folder, path), file.Data, 0o666))
		git("add", ".")
		git("commit", "-m", tag)
		git("tag", "--force", tag)
	}
	return &source.Clone{Path: folder}
}

func TestLinesAreTracedToTheirPlaces(t *testing.T) {
	file, err := build(io.Discard, newClone(t))
	if err != nil {
		t.Fatal(err)
	}
	built, err := catalogue.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	const (
		schedd = "condor_schedd src/condor_schedd.V6/oven.cpp:"
		startd = "condor_startd src/condor_startd.V6/kettle.cpp:"
	)
	for query, want := range map[catalogue.Query]string{
		{Text: "Oven 12 baked rye for 3.5 minutes"}:                   schedd + "4 Oven::bake v24.1.1 8.8.2-24.1.1",
		{Text: "Oven 12 baked rye for 3.5 min\vutes"}:                 schedd + "4 Oven::bake v24.1.1 8.8.2-24.1.1",
		{Text: "Oven 12 baked rye for 3.5 minutes", Version: "8.8.1"}: schedd + "2 bake V8_8_2 8.8.2-24.1.1",
		{Text: "The trays are all stacked up", Version: "24.1.1"}:     schedd + "3 bake V8_8_2 8.8.2-8.8.2",
		{Text: "The water supply is cut off", Daemon: "startd"}:       startd + "2 boil v24.1.1 24.1.1-24.1.1",
		{Text: "The water supply is cut off"}:                         schedd + "5 Oven::bake v24.1.1 24.1.1-24.1.1, " + startd + "2 boil v24.1.1 24.1.1-24.1.1",
		{Text: "Brewing stopped: the kettle in hall has boiled dry"}:  startd + "3 boil v24.1.1 24.1.1-24.1.1",
		{Text: `ERROR "No lid" at line 6 in file /a/b/kettle.cpp`}:    startd + "6 boil v24.1.1 24.1.1-24.1.1 exits",
		{Text: "Tray 2 came out burnt"}:                               schedd + "6 Oven::bake v24.1.1 24.1.1-24.1.1, " + schedd + "7 Oven::bake v24.1.1 24.1.1-24.1.1",
		{Text: "Failed to tea.txt"}:                                   startd + "4 boil v24.1.1 24.1.1-24.1.1",
		{Text: "Failed to reach the other program's licence server"}:  "",
		{Text: "Oven 12 roasted rye for 3.5 minutes"}:                 "",
		{Text: "This was printed only before its series had its end"}: "",
	} {
		var places []string
		for _, o := range built.Trace(query) {
			place := fmt.Sprintf("%s %s:%d %s %s %s-%s", o.Program, o.File, o.Line, o.Function, o.Tag, o.First, o.Last)
			if o.Exits {
				place += " exits"
			}
			places = append(places, place)
		}
		if got := strings.Join(places, ", "); got != want {
			t.Errorf("%+v\n got %s\nwant %s", query, got, want)
		}
	}
	if _, err := catalogue.Decode(file[:20]); err == nil {
		t.Error("a catalogue that was cut short was accepted")
	}
}

func TestLists(t *testing.T) {
	clone := newClone(t).Path
	for _, c := range []struct{ arguments, holds, lacks []string }{
		{
			[]string{"changed", clone, "V8_8_2", "v24.1.1"},
			[]string{"limits/memory-limit-exceeded\n  over-memory-limit\treworded", "stream-reopen-failed\tfunction changed by 1 lines", "2 articles"},
			[]string{"trays"},
		},
		{[]string{"changed", clone, "v24.1.1", "v24.1.1"}, []string{"0 articles"}, nil},
		{
			[]string{"unknown", clone, "v24.1.1"},
			[]string{"condor_starter 1 of 1 100%", "condor_startd 0 of 1 0%", "kettle.cpp:5\tboil\tfatal\tNo lid", "kettle.cpp:4\tboil\terror\tFailed to %s"},
			[]string{"reopen", "water supply"},
		},
	} {
		var out strings.Builder
		if err := run(&out, c.arguments); err != nil {
			t.Fatal(err)
		}
		squeezed := func(text string) string { return strings.Join(strings.Fields(text), " ") }
		for _, text := range c.holds {
			if !strings.Contains(squeezed(out.String()), squeezed(text)) {
				t.Errorf("%s lacks %q:\n%s", c.arguments[0], text, &out)
			}
		}
		for _, text := range c.lacks {
			if strings.Contains(out.String(), text) {
				t.Errorf("%s holds %q:\n%s", c.arguments[0], text, &out)
			}
		}
	}
	if err := run(io.Discard, []string{"unknown", clone, "v99.0.0"}); err == nil {
		t.Error("a tag that does not exist was accepted")
	}
}
