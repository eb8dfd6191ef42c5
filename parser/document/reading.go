package document

import (
	"slices"
	"strconv"
	"strings"
)

// Flaw is a line that HTCondor refuses to read.
type Flaw struct {
	Line *Line
	Kind string // one of the constants below
	Word string // the part at fault, if there is one
	// Before is the line above, if a line that is not understood adjoins one.
	Before *Line
}

// The kinds of flaw.
const (
	BadLine   = "form"
	BadQueue  = "queue"
	Unclosed  = "unclosed" // a block, or an if
	Unopened  = "unopened" // an else or an endif
	BadOption = "option"
)

// Reading is what submit descriptions and configuration have in common.
type Reading struct {
	Macros   Macros     // at the end
	Settings []*Setting // in order, less those under a false condition
	Flaws    []Flaw
	Uses     []Use
	Included []*Document
	// Partial says that some of it is not at hand: an include, a template or left-out lines.
	Partial bool

	given    []*Document
	root     *Document // that is being read
	isSubmit bool
	onQueue  func(*Line, *queue)
	onUse    func(Use)
	batch    int
	blocks   []conditional
}

// Use is one template that a "use" line names.
type Use struct {
	Line           *Line
	Category, Name string
}

type truth uint8

const (
	no truth = iota
	unknown
	yes
)

// conditional is an open "if".
type conditional struct {
	line        *Line
	outer       truth // whether it is reached
	holds, held truth // this branch; any so far
}

func (r *Reading) reached() truth {
	if len(r.blocks) == 0 {
		return yes
	}
	open := r.blocks[len(r.blocks)-1]
	return min(open.outer, open.holds)
}

func (r *Reading) read(document *Document, lines []*Line, depth int) {
	r.Partial = r.Partial || document.Elided
	if depth == 0 {
		r.root = document
	}
	outer := len(r.blocks)
	for i, line := range lines {
		if line.IsComment() || strings.HasPrefix(line.Text, "Not defined: ") || strings.HasPrefix(line.Text, "[") && !r.isSubmit {
			continue
		}
		switch parsed := parseStatement(line.Text); {
		case parsed != nil && parsed.Branch != nil:
			r.branch(line, parsed.Branch, outer)
		case r.reached() == no:
		case line.Opens && line.Closing == "":
			r.Flaws, r.Partial = append(r.Flaws, Flaw{Line: line, Kind: Unclosed}), true
		case parsed == nil || !r.apply(line, parsed, depth):
			flaw := Flaw{Line: line, Kind: BadLine, Word: firstWord(line.Text)}
			if i > 0 && adjoins(lines[i-1], line) && !lines[i-1].IsComment() {
				flaw.Before = lines[i-1]
			}
			r.Flaws = append(r.Flaws, flaw)
		}
	}
	if len(r.blocks) > outer && document.Whole {
		r.Flaws = append(r.Flaws, Flaw{Line: r.blocks[outer].line, Kind: Unclosed, Word: "endif"})
	}
	r.blocks = r.blocks[:outer]
}

func (r *Reading) apply(line *Line, parsed *statement, depth int) (understood bool) {
	switch {
	case parsed.Queue != nil:
		if r.onQueue == nil {
			return false
		}
		r.onQueue(line, parsed.Queue)
		r.batch++
	case parsed.Directive != nil:
		r.direct(line, parsed.Directive, depth)
	case r.isSubmit && (parsed.Assignment.Extra != nil || parsed.Assignment.Operator == ":"):
		return false
	default:
		r.assign(line, parsed.Assignment)
	}
	return true
}

func (r *Reading) assign(line *Line, a *assignment) {
	setting := &Setting{Line: line, Name: a.Name, Written: a.Value, value: a.Value, Chosen: len(r.blocks) > 0, Unsure: r.reached() == unknown, Batch: r.batch}
	switch {
	case a.Operator == "@=":
		var rows []string
		for _, row := range line.Body {
			if !row.IsComment() {
				rows = append(rows, row.Text)
			}
		}
		setting.Written = strings.Join(rows, "\n")
		setting.value = setting.Written
	case a.Operator[0] == '+':
		setting.value = "$(" + a.Name + ") " + strings.Trim(a.Operator, "+=") + " " + a.Value
	}
	r.Macros.set(setting)
	r.Settings = append(r.Settings, setting)
}

var templateNames = lazyRegexp(`([\w.]+)\s*(?:\(.*\))?`)

func (r *Reading) direct(line *Line, d *directive, depth int) {
	argument := r.Macros.Expand(d.Argument)
	switch strings.ToLower(d.Keyword) {
	case "use":
		if r.Partial = true; !argument.Known() {
			return
		}
		for _, found := range templateNames().FindAllStringSubmatch(argument.Text, -1) {
			use := Use{line, strings.Join(d.Options, ""), found[1]}
			if r.Uses = append(r.Uses, use); r.onUse != nil {
				r.onUse(use)
			}
		}
	case "include":
		isCommand := strings.HasSuffix(argument.Text, "|") || slices.ContainsFunc(d.Options, func(option string) bool { return strings.EqualFold(option, "command") })
		included := line.Document.Named(argument.Text, line.Document.Kind, r.given)
		// Each is read once, which also ends a circle of includes.
		if isCommand || included == nil || included == r.root || depth == maxIncludeDepth || slices.Contains(r.Included, included) {
			r.Partial = true
			return
		}
		r.Included = append(r.Included, included)
		r.read(included, included.Lines, depth+1)
	}
}

func (r *Reading) branch(line *Line, b *branch, outer int) {
	keyword := strings.ToLower(strings.TrimSpace(b.Keyword))
	if keyword == "if" {
		r.blocks = append(r.blocks, conditional{line: line, outer: r.reached()})
	} else if len(r.blocks) == outer {
		if line.Document.Whole {
			r.Flaws = append(r.Flaws, Flaw{Line: line, Kind: Unopened, Word: keyword})
		}
		return
	}
	open, holds := &r.blocks[len(r.blocks)-1], yes
	switch keyword {
	case "endif":
		r.blocks = r.blocks[:len(r.blocks)-1]
		return
	case "if", "elif":
		holds = r.evaluate(b.Condition)
	}
	open.holds, open.held = min(holds, yes-open.held), max(open.held, holds)
}

// evaluate knows the conditions that rest on the given files alone. A name that
// they do not define may be defined elsewhere.
func (r *Reading) evaluate(condition string) truth {
	expanded := r.Macros.Expand(condition)
	text := strings.ToLower(expanded.Text)
	if !expanded.Known() {
		return unknown
	}
	text, negated := strings.CutPrefix(text, "!")
	result, words := unknown, strings.Fields(text)
	switch {
	case len(words) == 2 && words[0] == "defined":
		if setting := r.Macros.Get(words[1]); setting != nil && !setting.Unsure && setting.Written != "" {
			result = yes
		}
	case len(words) != 1:
	case words[0] == "true" || words[0] == "yes":
		result = yes
	case words[0] == "false" || words[0] == "no" || words[0] == "0":
		result = no
	default:
		if n, err := strconv.Atoi(words[0]); err == nil && n != 0 {
			result = yes
		}
	}
	if negated {
		return yes - result
	}
	return result
}
