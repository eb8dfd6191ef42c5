package source

import (
	"regexp"
	"strings"
)

const pythonString = `[fr]?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')`

var (
	definition = regexp.MustCompile(`^(\s*)(?:def|class) (\w+)`)
	report     = regexp.MustCompile(`^\s*(raise [\w.]+|(?:self\.)?logger\.(?:error|warning)|warnings\.warn)\(\s*((?:` + pythonString + `\s*)+)(\+?)`)
	pyLiteral  = regexp.MustCompile(pythonString)
	pyField    = regexp.MustCompile(`\{[^{}]*\}`)
)

// scanPython finds the text of exceptions and logged errors.
func scanPython(text string) (messages []Message) {
	type scope struct {
		indent int
		*Function
	}
	scopes := []scope{{-1, &Function{}}}
	for number := 1; text != ""; number, text = number+1, text[through(text, "\n"):] {
		line := text[:through(text, "\n")]
		if found := definition.FindStringSubmatch(line); found != nil {
			for scopes[len(scopes)-1].indent >= len(found[1]) {
				scopes = scopes[:len(scopes)-1]
			}
			qualified := strings.TrimPrefix(scopes[len(scopes)-1].Name+"."+found[2], ".")
			scopes = append(scopes, scope{len(found[1]), &Function{Name: qualified}})
		}
		function, code := scopes[len(scopes)-1].Function, strings.TrimSpace(line)
		if code == "" || code[0] == '#' {
			continue
		}
		function.Code = append(function.Code, code)
		if found := report.FindStringSubmatch(text); found != nil {
			opening, _, _ := strings.Cut(found[0], found[2])
			at := number + strings.Count(opening, "\n")
			like := Message{Function: function, Prints: true, Exits: strings.HasPrefix(found[1], "raise")}
			messages = append(messages, messagesOf([]piece{{pythonFormat(found[2], found[3] != ""), at}}, like)...)
		}
	}
	return messages
}

func pythonFormat(literals string, continued bool) (format string) {
	for _, quoted := range pyLiteral.FindAllString(literals, -1) {
		quoted = strings.TrimLeft(quoted, "fr")
		format += pyField.ReplaceAllString(escapes.Replace(quoted[1:len(quoted)-1]), "%s")
	}
	if continued {
		format += "%s"
	}
	return format
}
