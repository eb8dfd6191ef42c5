package explain

import (
	"strings"

	"github.com/condorwhy/condorwhy/parser"
)

// oneLine evens out a value's blanks, but for those that are part of a name.
func oneLine(value string) string {
	return strings.Join(strings.FieldsFunc(value, parser.IsSpace), " ")
}

// spellingNote tells of what a reader could not see in a name that the verdict shows.
func (w *writer) spellingNote(verdict string) []string {
	if parser.OddCharacter(verdict) == "" {
		return nil
	}
	for _, field := range []string{"file", "path", "exe", "dir", "directory", "url"} {
		if odd := parser.OddCharacter(w.match.Value(field)); odd != "" {
			return []string{"The name " + odd + "."}
		}
	}
	return nil
}
