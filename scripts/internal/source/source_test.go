package source_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/scripts/internal/source"
)

var expectation = regexp.MustCompile(`want (\S+ (?:prints|composes)(?: exits| debug)? ".*?")(?:;|$)`)

// Each message is written beside its line, as: want FUNCTION prints|composes [exits|debug] "TEMPLATE".
func TestScan(t *testing.T) {
	for _, file := range []string{"testdata/kitchen.cpp", "testdata/kitchen.py"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var got, want []string
		for i, line := range strings.Split(string(text), "\n") {
			for _, found := range expectation.FindAllStringSubmatch(strings.TrimSuffix(line, " */ \\"), -1) {
				want = append(want, fmt.Sprint(i+1, " ", found[1]))
			}
		}
		for _, m := range source.Scan(file, string(text)) {
			got = append(got, describe(m))
		}
		slices.Sort(got)
		if slices.Sort(want); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s has\n%s\nwant\n%s", file, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func describe(m source.Message) string {
	how := "composes"
	if m.Prints {
		how = "prints"
	}
	if m.Exits {
		how += " exits"
	} else if m.Debug {
		how += " debug"
	}
	return fmt.Sprintf(`%d %s %s "%s"`, m.Line, m.Function.Name, how, m.Template)
}

func TestSeries(t *testing.T) {
	for tag, want := range map[string]string{"V8_9_13": "8.9", "V9_0_19": "9.0", "V9_12_0": "9.x", "v24.0.3": "24.0", "v24.10.2": "24.x"} {
		if got := source.Series(tag); got != want {
			t.Errorf("%s is of the series %s, not %s", tag, want, got)
		}
	}
}
