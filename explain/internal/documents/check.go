package documents

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/names"
)

// This file holds what submit descriptions and configuration are both checked for.

// Names are compared with every real one, so only this many of a reading are.
const maxSpellings = 500

func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// check is one submit description or one machine's configuration under inspection.
type check struct {
	*observer
	*document.Reading
	tie
	kind      document.Kind
	used      map[string]bool // every word that may refer to a macro
	spellings int
	endless   bool // a macro was refused, so no more values are expanded
}

var usesMacro = lazyRegexp(`(?i)\$\w*\(\s*([\w.]+)|\bdefined\s+([\w.]+)`)

func (o *observer) newCheck(kind document.Kind, reading *document.Reading, documents ...*document.Document) *check {
	c := &check{observer: o, Reading: reading, kind: kind, used: map[string]bool{}}
	for _, d := range slices.Concat(documents, reading.Included) {
		for _, line := range d.Lines {
			if line.IsComment() {
				continue
			}
			for _, found := range usesMacro().FindAllStringSubmatch(line.Written, -1) {
				c.used[strings.ToLower(found[1]+found[2])] = true
			}
		}
	}
	return c
}

func (c *check) note(kind string, line *document.Line, values fields) {
	values["language"], values["fate"], values["logged"] = c.kind.Language(), cmp.Or(c.fate, "unknown"), c.logs.mention(cmp.Or(values["macro"], values["key"]))
	c.observer.note(kind, line, values, c.jobs...)
}

func (c *check) known() *names.List {
	if c.kind == document.ConfigFile {
		return names.Knobs
	}
	return names.Commands
}

func (c *check) maySpell() bool {
	c.spellings++
	return c.spellings <= maxSpellings
}

// withValue is a setting's line with another value.
func withValue(setting *document.Setting, value string) string {
	return setting.Name + " = " + strings.Join(strings.Fields(value), " ")
}

// references notes a setting's macros that never end or are not defined. Any of
// them may be defined elsewhere, so what counts is the name that was meant.
func (c *check) references(setting *document.Setting, macros document.Macros, isDefined func(string) bool, meant func(string) string) {
	if endless := macros.Value(setting).Endless; endless != "" {
		c.note("endless-macro", setting.Line, fieldsOf("key", setting.Name, "macro", endless))
		c.endless = true
		return
	}
	for _, found := range document.Reference().FindAllStringSubmatch(setting.Written, maxSpellings) {
		name := found[2]
		if name == "" || found[1] != "" || found[3] != "" || strings.Contains(name, "$") || macros.Get(name) != nil || isDefined(name) || !c.maySpell() {
			continue
		}
		values := fieldsOf("key", setting.Name, "macro", name, "meant", meant(name))
		if strings.EqualFold(values["meant"], setting.Name) && withoutDigits(name) == withoutDigits(setting.Name) {
			values["meant"] = "" // NUM_CPUS = $(NUM_CPUS2) takes a value that is set elsewhere
		}
		if values["meant"] != "" {
			values["corrected"] = withValue(setting, strings.ReplaceAll(setting.Written, found[0], "$("+values["meant"]+")"))
		} else if c.Partial && c.kind == document.SubmitFile {
			continue
		}
		c.note("undefined-macro", setting.Line, values)
	}
}

// nearestOwn finds the macro that a reference was meant for. One that is used
// elsewhere and differs only in a number is a sibling, not a slip.
func (c *check) nearestOwn(name string, own []string) string {
	meant := names.Nearest(name, own)
	if withoutDigits(meant) == withoutDigits(name) && c.used[strings.ToLower(meant)] {
		return ""
	}
	return meant
}

var digits = lazyRegexp(`\d+`)

func withoutDigits(name string) string { return digits().ReplaceAllString(strings.ToLower(name), "") }

var assignsOnLaterRow = lazyRegexp(`\\\n\s*(?:(\w+)\s*=(?:[^=?!]|$)|(?i:(queue))\s*\d*$)`)

// swallowed notes a backslash that has made the next statement part of a value.
func (c *check) swallowed(setting *document.Setting) {
	found := assignsOnLaterRow().FindStringSubmatch(setting.Line.Written)
	if found != nil && !setting.Line.Opens && strings.Count(setting.Written, `"`) == 0 && c.known().Has(found[1]+found[2]) {
		c.note("bad-value", setting.Line, fieldsOf("key", setting.Name, "slip", "swallowed", "word", found[1]+found[2]))
	}
}

var hasComment = lazyRegexp(`^([^#"]*(?:"[^"]*"[^#"]*)*?)\s+#.*$`)

var hasPlaceholder = lazyRegexp(`<[A-Za-z][\w -]*>|\.\.\.`)

// badValue notes a slip in a setting's value, if there is one. In a mail, the
// sender may have put "<name>" or dots for a part.
func (c *check) badValue(setting *document.Setting, s slip) {
	if !setting.Line.Document.Exact && hasPlaceholder().MatchString(setting.Written) {
		return
	}
	if s.kind == "backslash" {
		c.lostBackslash(setting.Line)
	} else if s.kind != "" {
		values := fieldsOf("key", setting.Name, "written", setting.Written, "slip", s.kind, "word", s.word, "meant", s.meant)
		if s.repaired != "" {
			values["corrected"] = withValue(setting, s.repaired)
		}
		c.note("bad-value", setting.Line, values)
	}
}
