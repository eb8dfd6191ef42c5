package document

import (
	"maps"
	"strings"

	"github.com/condorwhy/condorwhy/parser"
)

// Bounds on expansion. The last is for all the values of one reading together.
const (
	maxValue      = 4 * parser.MaxLine
	maxMacroDepth = 100
	maxExpanded   = 16 * MaxSize
)

// Setting is one assignment.
type Setting struct {
	Line     *Line
	Name     string // as written
	Written  string // the value
	Replaces *Setting
	Extends  bool // it keeps what it replaces, as in "A = $(A) more"
	Chosen   bool // it stands under a condition
	Unsure   bool // that condition cannot be worked out
	Batch    int  // how many queue statements came before it

	value string // with its references to itself filled in
}

// Key is the name by which a setting is found: in lower case, with "my." for "+".
func Key(name string) string {
	if rest, ok := strings.CutPrefix(name, "+"); ok {
		name = "my." + rest
	}
	return strings.ToLower(name)
}

// Macros are the settings in force at one point.
type Macros struct {
	settings map[string]*Setting
	budget   *int // of bytes left to expand
}

func newMacros() Macros { return Macros{map[string]*Setting{}, new(maxExpanded)} }

func (m Macros) clone() Macros { return Macros{maps.Clone(m.settings), m.budget} }

// Get returns the setting in force, or nil.
func (m Macros) Get(name string) *Setting { return m.settings[Key(name)] }

// Expansion is a value with its macros filled in.
type Expansion struct {
	Text    string   // references that could not be filled in stay as written
	Open    []string // the names in those; "" for a function such as $ENV()
	Endless string   // the macro that refers to itself or grows too large, if one does
}

// Known says that the text is all that HTCondor would see.
func (e Expansion) Known() bool { return len(e.Open) == 0 && e.Endless == "" }

// Reference matches $(name), $(name:default), $$(name) and $FUNCTION(arguments).
// Its groups are the function, the name and the default with its colon.
var Reference = lazyRegexp(`\$(\$|[A-Za-z_]*)\(([^():]*(?:\([^()]*\)[^():]*)*)(:[^()]*(?:\([^()]*\)[^()]*)*)?\)`)

// Value expands a setting.
func (m Macros) Value(setting *Setting) Expansion { return m.Expand(setting.value) }

// Expand fills in the macros of a text.
func (m Macros) Expand(text string) Expansion {
	var result Expansion
	var out strings.Builder
	m.expand(text, 0, &out, &result)
	if result.Endless == "" {
		result.Text = strings.TrimSpace(out.String())
	}
	return result
}

func (m Macros) expand(text string, depth int, out *strings.Builder, result *Expansion) {
	const costOfReference = 64
	for strings.Contains(text, "$") && result.Endless == "" {
		at := Reference().FindStringSubmatchIndex(text)
		if at == nil {
			break
		}
		function, name := text[at[2]:at[3]], text[at[4]:at[5]]
		out.WriteString(text[:at[0]])
		switch setting := m.Get(name); {
		case function != "" || strings.Contains(name, "$"):
			out.WriteString(text[at[0]:at[1]])
			result.Open = append(result.Open, "")
		case setting != nil && !setting.Unsure:
			if *m.budget -= costOfReference + len(setting.value); depth == maxMacroDepth || out.Len() > maxValue || *m.budget < 0 {
				result.Endless = name
				return
			}
			m.expand(setting.value, depth+1, out, result)
		case setting == nil && at[6] >= 0:
			m.expand(text[at[6]+1:at[7]], depth+1, out, result)
		default:
			out.WriteString(text[at[0]:at[1]])
			result.Open = append(result.Open, name)
		}
		text = text[at[1]:]
	}
	out.WriteString(text)
}

// unknownValue stands for what a name meant before the given files set it.
const unknownValue = "$EARLIER()"

// set records an assignment. Its references to its own name are filled in at once.
func (m Macros) set(setting *Setting) {
	key, earlier := Key(setting.Name), unknownValue
	if setting.Replaces = m.settings[key]; setting.Replaces != nil && !setting.Replaces.Unsure {
		earlier = setting.Replaces.value
	}
	size := len(setting.value)
	if strings.Contains(setting.value, "$(") {
		setting.value = Reference().ReplaceAllStringFunc(setting.value, func(reference string) string {
			if name, _, _ := strings.Cut(reference[1:len(reference)-1], ":"); !strings.EqualFold(name, "("+setting.Name) {
				return reference
			}
			setting.Extends, size = true, size+len(earlier)
			if *m.budget -= len(earlier); size > maxValue || *m.budget < 0 {
				return "$(" + setting.Name + ")" // which is endless
			}
			return earlier
		})
	}
	m.settings[key] = setting
}
