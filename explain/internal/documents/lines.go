package documents

import (
	"strings"

	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/names"
)

var (
	endsUnfinished = lazyRegexp(`(?:[,(]|&&|\|\|)$`)
	beginsMidway   = lazyRegexp(`^(?:[,()]|&&|\|\|)`)
	isExport       = lazyRegexp(`^(?:export|set)\s+(\w+\s*=.*)`)
	hasSplitName   = lazyRegexp(`^(\w+(?:[ -]\w+)+)\s*(=.*)`)
	lacksEquals    = lazyRegexp(`^(\+?[\w.]+)(?:\s*:\s*|\s+)(\S.*)`)
)

// flaws notes the lines that HTCondor cannot read, with a repair if one suggests itself.
func (c *check) flaws() {
	for _, flaw := range c.Flaws {
		line, values := flaw.Line, fieldsOf("slip", flaw.Kind, "word", flaw.Word)
		switch {
		case flaw.Kind == document.BadQueue:
			values["corrected"] = repairQueue(line.Text)
		case flaw.Kind != document.BadLine || !c.maySpell():
		case flaw.Before != nil && (endsUnfinished().MatchString(flaw.Before.Text) || beginsMidway().MatchString(line.Text)):
			c.lostBackslash(flaw.Before)
			continue
		default:
			values["slip"], values["corrected"] = c.repairLine(line.Text)
		}
		c.note("bad-line", line, values)
	}
}

func (c *check) lostBackslash(line *document.Line) {
	if next := line.Next(); next == nil || next.Number > line.End+1 {
		c.note("bad-value", line, fieldsOf("slip", "cut", "key", strings.TrimSpace(strings.Split(line.Text, "=")[0])))
		return
	}
	rows := strings.Split(line.Written, "\n")
	c.note("bad-line", line, fieldsOf(
		"slip", "backslash", "key", strings.TrimSpace(strings.Split(line.Text, "=")[0]), "doc_place", placeOf(line, line.End),
		"corrected", strings.TrimSpace(rows[len(rows)-1])+` \`,
	))
}

func (c *check) repairLine(text string) (slip, corrected string) {
	word, rest, _ := strings.Cut(text, " ")
	if found := hasSplitName().FindStringSubmatch(text); found != nil {
		if name := strings.NewReplacer(" ", "_", "-", "_").Replace(found[1]); c.known().Has(name) {
			return "name", name + " " + found[2]
		}
	}
	if found := isExport().FindStringSubmatch(text); found != nil {
		return document.BadLine, found[1]
	}
	if c.kind == document.SubmitFile && (strings.HasPrefix(strings.ToLower(word), "q") && names.Slips(word, "queue") <= 2) {
		return document.BadQueue, strings.TrimSpace("queue " + rest)
	}
	if category, template, _ := strings.Cut(rest, " "); strings.EqualFold(word, "use") && template != "" {
		return document.BadLine, "use " + category + " : " + strings.TrimLeft(template, "= ")
	}
	if found := lacksEquals().FindStringSubmatch(text); found != nil && (text[0] == '+' || c.known().Has(found[1])) {
		return "equals", found[1] + " = " + found[2]
	}
	return document.BadLine, ""
}
