package documents

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/facts"
	"github.com/condorwhy/condorwhy/parser/document"
)

var isNumber = lazyRegexp(`^\d+(?:\.\d+)?$`)

var fitsSentence = lazyRegexp(`^[\w ./*,-]{1,40}$`)

// noteSetting notes a setting in force, and keeps it for the findings that name it.
func (c *check) noteSetting(setting, replaced *document.Setting, values fields) {
	if replaced != nil {
		values["replaced"], values["replaced_place"] = replaced.Written, placeOf(replaced.Line, replaced.Line.Number)
		kept := items(cmp.Or(values["expanded"], values["written"]))
		values["dropped"] = strings.Join(slices.DeleteFunc(items(c.Macros.Value(replaced).Text), func(item string) bool {
			return hasName(kept, item) || item[0] == '$'
		}), ", ")
	}
	c.note("setting", setting.Line, values)

	// A command such as "output" is also a common word.
	name, source := values["key"], c.sources[setting.Line.Document]
	if !c.kind.Reads(name) || c.kind == document.SubmitFile && (c.jobs == nil || !strings.Contains(name, "_")) {
		return
	}
	kept := &facts.Setting{
		Name: name, Place: placeOf(setting.Line, setting.Line.Number), Overrides: values["replaced_place"], Jobs: c.jobs,
		Line: facts.Quote(source, setting.Line, nil, "This is the line that sets "+name+"."),
	}
	if fitsSentence().MatchString(values["expanded"]) {
		kept.Value = withoutSecrets(name, values["expanded"])
	}
	source.Settings = append(source.Settings, kept)
}

func items(list string) []string {
	all := strings.Fields(strings.ReplaceAll(list, ",", " "))
	return all[:min(len(all), maxSpellings)]
}

// describe gives the fields that any setting in force has.
func describe(setting *document.Setting, key string, macros document.Macros) fields {
	values := fieldsOf("key", key, "spelt", setting.Name, "written", setting.Written)
	if value := macros.Value(setting); value.Known() {
		if values["expanded"] = value.Text; isNumber().MatchString(value.Text) {
			values["number"] = value.Text
		}
	}
	return values
}
