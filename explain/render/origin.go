package render

import (
	"fmt"
	"path"
	"strings"

	"github.com/condorwhy/condorwhy/explain"
)

// PrintedBy words an origin as sentences that end in its link. It gives "" for nil.
func PrintedBy(origin *explain.Origin) string {
	if origin == nil {
		return ""
	}
	text := "Printed by " + origin.Program + ","
	if origin.Program == "" {
		text = "Printed by HTCondor"
	}
	releases := origin.First
	if origin.Last != origin.First {
		releases += " to " + origin.Last
	}
	text += fmt.Sprintf(" in %s (%s), releases %s", origin.Function, path.Base(origin.File), releases)
	if origin.Exits {
		text += ", just before it stops"
	}
	if len(origin.Also) > 0 {
		text += "; " + count(len(origin.Also), "other place") + " may print it too"
	}
	return text + ": " + origin.URL
}

// origins tells where the first few lines that were traced come from.
func origins(lines []explain.Line, limit int) (paragraphs []string) {
	for _, line := range lines[:min(len(lines), limit)] {
		if line.PrintedBy != nil {
			paragraphs = append(paragraphs, fmt.Sprintf(`"%s": %s`, subject(asEvidence([]explain.Line{line})), PrintedBy(line.PrintedBy)))
		}
	}
	return paragraphs
}

// meaningOf is what is known of a line that no finding accounts for.
func meaningOf(line explain.Line) string {
	return strings.TrimSpace(line.Meaning + " " + PrintedBy(line.PrintedBy))
}
