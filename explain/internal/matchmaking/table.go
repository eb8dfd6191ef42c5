package matchmaking

import (
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser/classad"
)

// A condition is one row of the table. It may join earlier rows, which it calls [0], [1] and so on.
type condition struct {
	line    *facts.Line
	clause  string
	matched int           // -1 if the row gives no count
	expr    *classad.Expr // nil if the tool or a mail cut it short
	parts   []*condition  // the rows that it names
	isPart  bool
}

// A table is the conditions of one analysis, and the attributes of the job that it lists.
type table struct {
	rows   []*condition
	byStep map[string]*condition
	job    classad.Ad
}

// A step is no subscript: no name or bracket stands before it.
var stepReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\w)\]}])\[(\d+)\]`) })

func readTable(all []*facts.Fact) *table {
	t := &table{}
	for _, fact := range all {
		get := func(name string) string { return rules.Get(fact.Fields, name) }
		switch {
		case get("definition") != "":
			if expr, err := classad.ParseOld(get("definition")); err == nil {
				t.prepare()
				t.job.Set(get("defined"), expr)
			}
		case get("clause") != "":
			t.add(fact.Line, get("step"), get("clause"), get("matched"))
		case get("matched") != "" && len(t.rows) > 0 && t.rows[len(t.rows)-1].matched < 0: // older tables wrap before the count
			t.rows[len(t.rows)-1].matched = matches(get("matched"))
		}
	}
	return t
}

func (t *table) prepare() {
	if t.job == nil {
		t.job, t.byStep = classad.Ad{}, map[string]*condition{}
	}
}

// matches reads a count. For a condition that is the same on every slot, the tool writes a word.
func matches(text string) int {
	if text == "never" || text == "not now" {
		return 0
	}
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return -1
}

func (t *table) add(line *facts.Line, step, clause, matched string) {
	if slices.ContainsFunc(t.rows, func(other *condition) bool { return other.line == line && other.clause == clause }) {
		return
	}
	t.prepare()
	c := &condition{line: line, clause: clause, matched: matches(matched)}
	for _, found := range stepReference().FindAllStringSubmatch(clause, -1) {
		// A row that the paste lacks may be anything.
		part := t.byStep[found[2]]
		if part == nil {
			part = &condition{clause: "[" + found[2] + "]", matched: -1}
		}
		part.isPart, c.parts = true, append(c.parts, part)
	}
	c.expr, _ = classad.ParseOld(stepReference().ReplaceAllString(clause, "${1}step$2")) // nil is allowed for
	t.rows, t.byStep[step] = append(t.rows, c), c
}

func (c *condition) isConjunction() bool {
	return len(c.parts) > 0 && c.expr != nil && c.expr.Op == "&&"
}

// conditions returns those that must all hold. The tool leaves out many of the rows that join them with &&.
func (t *table) conditions() []*condition {
	needed := map[*condition]bool{}
	var list []*condition
	for _, c := range slices.Backward(t.rows) {
		switch {
		case c.isPart && !needed[c]:
		case c.isConjunction():
			for _, part := range c.parts {
				needed[part] = true
			}
		default:
			list = append(list, c)
		}
	}
	slices.Reverse(list)
	return list
}

// unmet returns the conditions that must hold and that no slot meets.
func (t *table) unmet() []*condition {
	return slices.DeleteFunc(t.conditions(), func(c *condition) bool { return c.matched != 0 })
}

// text writes a condition with the rows that it names in their places.
func (t *table) text(c *condition) string {
	const longest = 400
	text := c.clause
	for range t.rows {
		if len(text) > longest || !stepReference().MatchString(text) {
			break
		}
		text = stepReference().ReplaceAllStringFunc(text, func(reference string) string {
			found := stepReference().FindStringSubmatch(reference)
			switch part := t.byStep[found[2]]; {
			case part == nil:
				return reference
			case c.expr != nil && c.expr.Op == "||":
				return found[1] + part.clause
			default:
				return found[1] + "(" + part.clause + ")"
			}
		})
	}
	return text
}
