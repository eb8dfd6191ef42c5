package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/scripts/internal/source"
)

var soundsLikeFailure = regexp.MustCompile(`(?i)\b(error|fail|fatal|can't|cannot|could ?n.t|unable|denied|refus|reject|invalid|abort)`)

// tally is what the articles know of one program's distinct failure messages.
type tally struct {
	fatal, known int
	lines        []string
}

// listUnknown leaves out assertions, which only HTCondor's developers can mend.
func listUnknown(out io.Writer, clone *source.Clone, tag string) error {
	messages, err := clone.Messages(tag)
	if err != nil {
		return err
	}
	articles, err := newReader()
	if err != nil {
		return err
	}
	tallies, seen := map[string]*tally{}, map[[2]string]bool{}
	for _, m := range messages {
		program := groupOf(m)
		key := [2]string{program, m.Wording.Key()}
		if seen[key] || strings.HasPrefix(m.Template, source.Assertion) || !m.Exits && (m.Debug || !soundsLikeFailure.MatchString(m.Template)) {
			continue
		}
		seen[key], tallies[program] = true, cmp.Or(tallies[program], &tally{})
		tallies[program].add(m, articles.recognise(m))
	}
	programs := slices.Sorted(maps.Keys(tallies))
	fmt.Fprintf(out, "Fatal messages of %s that an article knows\n", tag)
	for _, program := range programs {
		if t := tallies[program]; t.fatal > 0 {
			fmt.Fprintf(out, "  %-32s %4d of %4d  %3d%%\n", program, t.known, t.fatal, 100*t.known/t.fatal)
		}
	}
	for _, program := range programs {
		fmt.Fprintf(out, "\n%s\n%s", program, strings.Join(tallies[program].lines, ""))
	}
	return nil
}

// groupOf counts the library that reads submit descriptions with condor_submit,
// which prints most of its errors, and other libraries by their folder.
func groupOf(m source.Message) string {
	if strings.HasPrefix(path.Base(m.File), "submit_utils.") {
		return "condor_submit"
	}
	return cmp.Or(m.Program, "library "+path.Base(path.Dir(m.File)))
}

func (t *tally) add(m source.Message, known *rules.Message) {
	label := "error"
	if m.Exits {
		t.fatal, label = t.fatal+1, "fatal"
	}
	switch {
	case known == nil:
	case !m.Exits:
		return
	case known.Loudness < rules.Symptom:
		label = "fatal, but taken for " + known.ID
	default:
		t.known++
		return
	}
	t.lines = append(t.lines, fmt.Sprintf("  %s:%d\t%s\t%s\t%s\n", m.File, m.Line, m.Function.Name, label, m.Template))
}
