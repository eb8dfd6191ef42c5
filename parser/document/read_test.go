package document

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// files takes names and texts in turn.
func files(t testing.TB, pairs ...string) []*Document {
	var given []*Document
	for pair := range slices.Chunk(pairs, 2) {
		found, _ := find(t, pair[0], pair[1])
		given = append(given, found...)
	}
	return given
}

func submitOf(t *testing.T, text string) *Submit {
	return ReadSubmit(files(t, "a.sub", "executable = a\n"+text)[0], nil)
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"X = 1\nv = $(x)$(X)":                              "11",
		"v = $(later)\nlater = 2":                          "2",
		"v = a\nv = $(v) b":                                "a b",
		"v = a\nv += b":                                    "a  b",
		"v = $(none:$(x))\nx = 3":                          "3",
		"v = a, \\\n  # b, \\\n  c":                        "a, c",
		"v @=end\n a\n # b\n c\n@end":                      "a\nc",
		"if false\nv = 1\nelif 1\nv = 2\nelse\nv=3\nendif": "2",
		"x = 1\nv = 1\nif ! defined x\nv = 2\nendif":       "1",
		"v = 1\nif version > 9\nv = 2\nendif":              "$(v)",
		"v = $ENV(HOME)/$$(Arch)/$(Process)":               "$ENV(HOME)/$$(Arch)/$(Process)",
	} {
		s := submitOf(t, text)
		if got := s.Macros.Expand("$(v)"); got.Text != want || got.Known() == strings.Contains(want, "$") || len(s.Flaws) > 0 {
			t.Errorf("%q: got %+v and flaws %v, want %q", text, got, s.Flaws, want)
		}
	}
}

func TestEndlessMacrosAreRefused(t *testing.T) {
	var doubling, empty strings.Builder
	for i := range 80 {
		fmt.Fprintf(&doubling, "m%d = x$(m%d)$(m%d)\n", i, i+1, i+1)
		fmt.Fprintf(&empty, "m%d = $(m%d)$(m%d)\n", i, i+1, i+1)
	}
	for _, text := range []string{"m0 = $(b)\nb = $(m0)", "m0 = x\n" + strings.Repeat("m0 = $(m0)$(m0)\n", 80), doubling.String(), empty.String() + "m80 ="} {
		if got := submitOf(t, text).Macros.Expand("$(m0)"); got.Endless == "" {
			t.Errorf("%.30q expanded to %d bytes", text, len(got.Text))
		}
	}
}

func TestQueue(t *testing.T) {
	for text, want := range map[string]string{
		"queue":                               "1 []",
		"n = 3\nQueue 2 * $(n)":               "6 []",
		"queue $(unknown)":                    "0 []",
		"queue 2 input in (a, b c)":           "6 [input]",
		"queue in(a,b)":                       "2 [Item]",
		"queue a,b from (\n1 2\n# c\n3 4\n)":  "2 [a b]",
		"queue a from list.txt":               "0 [a]",
		"queue a from ./list.sh |":            "0 [a]",
		"queue a in [1:] (x y z)":             "0 [a]",
		"queue in_file matching files *.dat":  "0 [in_file]",
		"queue 5 jobs":                        "flaw",
		"queue = 5":                           "flaw",
		"queue a form list.txt":               "flaw",
		"queue a from (\n1\n2":                "flaw",
		"if defined other\nqueue 3\nendif":    "0 []",
		"if false\nqueue 3\nendif\nqueue 2\n": "2 []",
	} {
		s, got := submitOf(t, text), "flaw"
		if len(s.Flaws) == 0 {
			got = fmt.Sprint(s.Batches[0].Jobs, s.Batches[0].Variables)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	s := submitOf(t, "stem = fit\nerror = logs/$(stem)_$(Cluster).$(ProcId).err\nstdout = $(item).out\nqueue item in (a)")
	for _, c := range [][3]string{
		{"error", "x/fit_12.3.err", "12 3 true"}, {"error", "fit_12.err", "-1 -1 false"}, {"log", "a.log", "-1 -1 false"},
		{"output", "a.out", "-1 0 true"}, {"output", "b.out", "-1 -1 true"},
	} {
		if got := strings.TrimSpace(fmt.Sprintln(s.Names(c[0], c[1]))); got != c[2] {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestIncludes(t *testing.T) {
	given := files(t, "a.sub", "executable = a\ninclude : b.sub\nqueue", "b.sub", "request_cpus = 2\ninclude : a.sub\ninclude : b.sub")
	if s := ReadSubmit(given[0], given); s.Macros.Get("request_cpus") == nil || s.Queues != 1 {
		t.Errorf("files that include each other gave %d queue statements", s.Queues)
	}
	if s := ReadSubmit(given[0], nil); !s.Partial {
		t.Error("an include that was not given went unnoticed")
	}
}

func TestOrderOfConfiguration(t *testing.T) {
	var pairs []string
	for _, name := range []string{"a/condor_config.local", "a/config.d/20-x", "a/config.d/100-x", "a/config.d/20-x.rpmsave", "a/condor_config", "b/config.d/1"} {
		pairs = append(pairs, name, "DAEMON_LIST = $(DAEMON_LIST:) "+Base(name))
	}
	configs := ReadConfigs(files(t, pairs...))
	got := configs[0].Macros.Expand("$(DAEMON_LIST)").Text
	if len(configs) != 2 || !strings.HasSuffix(got, " condor_config 100-x 20-x condor_config.local") {
		t.Errorf("got %d machines, and %q", len(configs), got)
	}
}

func TestDAGCommands(t *testing.T) {
	for line, want := range map[string]string{
		`Job 1 "my file.sub" NOOP DIR 2 DONE`:           "",
		"SUBDAG EXTERNAL s s.dag":                       "",
		"WEAK PARENT 1 2b CHILD c+d":                    "",
		`VARS a APPEND x = "a \" b" +Y="" z=1`:          "",
		"SCRIPT DEBUG f ALL DEFER 1 60 post a x.sh -v ": "",
		"ABORT_DAG_ON a -1 RETURN 2":                    "",
		"PRIORITY a -5":                                 "",
		"MAXJOBS +big 3":                                "",
		"ENV GET PATH":                                  "",
		"JOB b b.sub extra":                             "option extra",
		"RETRY a x":                                     "option x",
		"PARENT a CHILD":                                "option ",
		"VARS a x":                                      "option x",
		"JOBS b b.sub":                                  "form JOBS",
	} {
		got := ""
		if dag := ReadDAG(files(t, "a.dag", "JOB a a.sub\n"+line)[0], nil); len(dag.Flaws) > 0 {
			got = dag.Flaws[0].Kind + " " + dag.Flaws[0].Word
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestCycle(t *testing.T) {
	for edges, want := range map[string]string{
		"PARENT a CHILD b c\nPARENT b c CHILD d":                   "[]",
		"PARENT a CHILD a":                                         "[a]",
		"PARENT a b CHILD c\nPARENT c CHILD d\nPARENT d CHILD e b": "[c d b]",
		"PARENT a b CHILD b":                                       "[b]",
	} {
		if nodes, lines := ReadDAG(files(t, "a.dag", edges)[0], nil).Cycle(); fmt.Sprint(nodes) != want || len(lines) != len(nodes) {
			t.Errorf("%q: got %v, want %s", edges, nodes, want)
		}
	}
}
