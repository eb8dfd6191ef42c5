package documents

import (
	"errors"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/parser/classad"
	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/names"
)

// slip is what is amiss in a value. The zero value is nothing.
type slip struct {
	kind     string
	repaired string // the value as it was probably meant
	word     string // the part at fault
	meant    string
}

// rewrite is a way in which a value may have been mistyped, and its undoing.
type rewrite struct {
	kind string
	undo func(string) string
}

var (
	stringOrEquals = lazyRegexp(`"(?:\\.|[^"\\])*"|=[?!]=|[=!<>]=|=[<>]|<>|=`)
	stringOrWord   = lazyRegexp(`"(?:\\.|[^"\\])*"|(?i)\b(?:and|or|not)\b`)
	stringOrLogic  = lazyRegexp(`"(?:\\.|[^"\\])*"|&+|\|+`)
	comparesWith   = lazyRegexp(`^[^?]*(?:[=!]=|=[?!]=|[^<>][<>][^<>])[^?]*$`)
	endsInOperator = lazyRegexp(`(?:&&|\|\||[,(?:+*])$`)
	straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'")
)

func respell(pattern func(string, func(string) string) string, text string, spellings map[string]string) string {
	return pattern(text, func(token string) string {
		if other := spellings[strings.ToLower(token)]; other != "" {
			return other
		}
		return token
	})
}

// Each is tried on the result of those before it, since a line may have several slips.
var rewrites = []rewrite{
	{"curly", straightQuotes.Replace},
	{"comment", func(text string) string { return hasComment().ReplaceAllString(text, "$1") }},
	{"doubled", func(text string) string { return strings.TrimLeft(text, "= ") }},
	{"equals", func(text string) string {
		return respell(stringOrEquals().ReplaceAllStringFunc, text, map[string]string{"=": "=="})
	}},
	{"operator", func(text string) string {
		text = respell(stringOrEquals().ReplaceAllStringFunc, text, map[string]string{"=>": ">=", "=<": "<=", "<>": "!="})
		return respell(stringOrWord().ReplaceAllStringFunc, text, map[string]string{"and": "&&", "or": "||", "not": "!"})
	}},
}

// parse reads a value as an expression, with a number for each unknown macro.
func parse(text string, macros document.Macros) (expression *classad.Expr, known bool, err error) {
	value := macros.Expand(text)
	expression, err = classad.ParseOld(document.Reference().ReplaceAllString(value.Text, "1"))
	return expression, value.Known(), err
}

// syntaxSlip says why a value is no expression. A value with unknown macros is
// only faulted if a repair makes it one.
func syntaxSlip(text string, macros document.Macros) slip {
	_, known, err := parse(text, macros)
	problem, isSyntax := errors.AsType[*classad.SyntaxError](err)
	if !isSyntax || macros.Expand(text).Text == "" {
		return slip{}
	}
	first, repaired := "", text
	for _, r := range rewrites {
		if next := r.undo(repaired); next != repaired {
			if repaired = next; first == "" {
				first = r.kind
			}
			if _, _, err := parse(repaired, macros); err == nil {
				return slip{kind: first, repaired: repaired}
			}
		}
	}
	switch {
	case endsInOperator().MatchString(text):
		return slip{kind: "backslash"}
	case !known:
		return slip{}
	case strings.Count(text, `"`)%2 == 1:
		return slip{kind: "open-quote"}
	case strings.Count(text, "(") != strings.Count(text, ")"):
		return slip{kind: "brackets"}
	}
	return slip{kind: "syntax", word: problem.Token}
}

var isPlainText = lazyRegexp(`^[^"()&|=<>{}\[\]]+$`)

// textSlip finds text that lacks its double quotes, in a value that becomes an attribute.
func textSlip(text string, macros document.Macros, isAttribute func(string) bool) slip {
	found := syntaxSlip(text, macros)
	expression, known, _ := parse(text, macros)
	quoted := `"` + strings.Trim(text, "'") + `"`
	switch {
	case !known || !isPlainText().MatchString(macros.Expand(text).Text):
		return found
	case found.kind == "syntax":
		return slip{kind: "text", repaired: quoted}
	case expression == nil:
		return found
	}
	references := expression.Attributes()
	if len(references) == 0 || slices.ContainsFunc(references, func(e *classad.Expr) bool { return e.Scope != "" || isAttribute(e.Name) }) ||
		strings.Contains(text, " ") && text[0] != '\'' {
		return slip{}
	}
	return slip{kind: "bare-word", repaired: quoted, word: references[0].Name}
}

// conditionSlip finds what is amiss in a condition, even one that can be parsed.
func conditionSlip(text string, macros document.Macros, isAttribute func(string) bool) slip {
	expression, _, err := parse(text, macros)
	if err != nil {
		return syntaxSlip(text, macros)
	}
	if inner, isText := expression.Value.Text(); expression.Op == classad.Literal && isText {
		return slip{kind: "quoted", repaired: inner}
	}
	isUnknown := func(e *classad.Expr) bool { return e.Op == classad.Attribute && !isAttribute(e.Name) }
	for e := range expression.All() {
		if (e.Op == "&" || e.Op == "|") && comparesWith().MatchString(e.Args[0].Text) && comparesWith().MatchString(e.Args[1].Text) {
			return slip{kind: "bitwise", word: string(e.Op), repaired: respell(stringOrLogic().ReplaceAllStringFunc, text, map[string]string{"&": "&&", "|": "||"})}
		}
		if !slices.Contains([]classad.Op{"==", "!=", "=?=", "=!="}, e.Op) || len(e.Args) != 2 {
			continue
		}
		left, right := e.Args[0], e.Args[1]
		references := right.Attributes()
		if left.Op == classad.Attribute && holdsText().MatchString(left.Name) && isPlainText().MatchString(right.Text) && !strings.Contains(right.Text, " ") &&
			len(references) > 0 && references[0].Scope == "" && isUnknown(references[0]) {
			quoted := strings.Replace(e.Text, right.Text, `"`+strings.Trim(right.Text, "'")+`"`, 1)
			return slip{kind: "bare-string", word: right.Text, repaired: strings.Replace(text, e.Text, quoted, 1)}
		}
	}
	for _, e := range expression.Attributes()[:min(len(expression.Attributes()), maxRepeats)] {
		if meant := names.Attributes.Nearest(e.Name); isUnknown(e) && meant != "" && isTypo(e.Name, meant) {
			return slip{kind: "attribute", word: e.Name, meant: meant, repaired: strings.ReplaceAll(text, e.Name, meant)}
		}
	}
	return slip{}
}

var holdsText = lazyRegexp(`(?i)^(?:OpSys(?:AndVer|Name|ShortName|LongName)?|Arch|Microarch|Machine|Name|Owner|User|AcctGroup)$`)

// isTypo is stricter than Nearest, since sites make attributes of their own that
// are much like the real ones: HasGPU and HasVM, or Has_Docker and HasDocker.
func isTypo(name, meant string) bool {
	return !strings.Contains(name, "_") && withoutDigits(name) != withoutDigits(meant) && names.Slips(name, meant) == 1 && len(name) > 5
}
