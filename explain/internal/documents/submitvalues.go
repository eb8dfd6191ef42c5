package documents

import (
	"strings"

	"github.com/condorwhy/condorwhy/parser/document"
	"github.com/condorwhy/condorwhy/parser/names"
)

// The commands by the syntax of their values.
var (
	takesCondition = lazyRegexp(`^(?:requirements|periodic_(?:hold|release|remove|vacate)|on_exit_(?:hold|remove)|leave_in_queue)$`)
	takesReason    = lazyRegexp(`^(?:periodic|on_exit)_hold_reason$`)
	takesSize      = lazyRegexp(`^(?:request_(?:memory|disk)|gpus_minimum_memory)$`)
	takesNumber    = lazyRegexp(`^(?:request_[cg]pus|allowed_(?:job|execute)_duration|job_lease_duration|max_retries|max_idle|max_materialize|rank|require_gpus)$`)
	takesPath      = lazyRegexp(`^(?:executable|input|output|error|log|initial_?dir)$`)
)

var (
	isSize      = lazyRegexp(`(?i)^\d*\.?\d+\s*(?:[KMGT]B?)?$`)
	nearlySize  = lazyRegexp(`(?i)^["']?(\d+(?:[.,]\d+)?)\s*([KMGT])(?:i?B?|[a-z]*(?:bytes?|gs?))["']?$`)
	hasDuration = lazyRegexp(`(?i)^(\d+)\s*([smhd])[a-z]*$`)
	hasCount    = lazyRegexp(`^"?(\d+)"?(?:\s*[A-Za-z]+)?$`)
	remapComma  = lazyRegexp(`,\s*([^\s=;,]+\s*=)`)
)

// valueSlip finds what is amiss in the value of a command or of an attribute.
func (c submitCheck) valueSlip(key, text string, macros document.Macros) slip {
	isKnown := func(name string) bool { return names.Attributes.Has(name) || macros.Get("+"+name) != nil }
	value := macros.Expand(text)
	switch {
	case text == "":
	case key == "arguments" || key == "args":
		return inValueOrMacro(argumentsSlip, text, value)
	case key == "environment" || key == "env":
		return inValueOrMacro(environmentSlip, text, value)
	case strings.HasPrefix(key, "my.request") && isSize().MatchString(text), key == "rank", key == "require_gpus":
		return syntaxSlip(text, macros)
	case isAttribute(key) || takesReason().MatchString(key):
		return textSlip(text, macros, isKnown)
	case takesCondition().MatchString(key):
		return conditionSlip(text, macros, isKnown)
	case takesSize().MatchString(key):
		return sizeSlip(text, value, macros)
	case takesNumber().MatchString(key):
		return numberSlip(key, text, macros)
	case !names.Commands.Has(key):
	case hasComment().MatchString(text):
		return slip{kind: "comment", repaired: hasComment().ReplaceAllString(text, "$1")}
	case takesPath().MatchString(key) && isNewSyntax().MatchString(straightQuotes.Replace(text)):
		return slip{kind: "quoted-path", repaired: strings.Trim(straightQuotes.Replace(text), `"`)}
	case key == "transfer_output_remaps" && remapComma().MatchString(text) && !strings.Contains(text, "://"):
		return slip{kind: "separator", word: "semicolons", repaired: remapComma().ReplaceAllString(text, "; $1")}
	}
	return slip{}
}

// inValueOrMacro judges what condor_submit sees, and repairs what was written.
func inValueOrMacro(find func(string) slip, text string, value document.Expansion) slip {
	if value.Text == "" || strings.HasPrefix(value.Text, "$") && !value.Known() && strings.Count(value.Text, `"`)%2 == 1 {
		return slip{}
	}
	seen := find(document.Reference().ReplaceAllLiteralString(value.Text, "$"))
	if written := find(text); seen.kind == written.kind {
		return written
	}
	return slip{kind: seen.kind, word: seen.word}
}

func sizeSlip(text string, value document.Expansion, macros document.Macros) slip {
	if isSize().MatchString(document.Reference().ReplaceAllString(value.Text, "1")) {
		return slip{}
	}
	if found := nearlySize().FindStringSubmatch(value.Text); found != nil {
		return slip{kind: "size", repaired: strings.ReplaceAll(found[1], ",", ".") + strings.ToUpper(found[2]) + "B"}
	}
	if bare := hasComment().ReplaceAllString(text, "$1"); bare != text {
		return slip{kind: "comment", repaired: bare}
	}
	if bare := strings.TrimLeft(text, "= "); bare != text {
		return slip{kind: "doubled", repaired: bare}
	}
	return syntaxSlip(text, macros)
}

func numberSlip(key, text string, macros document.Macros) slip {
	if found := hasDuration().FindStringSubmatch(text); found != nil && strings.HasSuffix(key, "_duration") {
		seconds := map[string]string{"m": " * 60", "h": " * 3600", "d": " * 86400"}[strings.ToLower(found[2])]
		return slip{kind: "duration", repaired: found[1] + seconds}
	}
	if found := hasCount().FindStringSubmatch(text); found != nil && found[1] != text {
		return slip{kind: "number", repaired: found[1]}
	}
	return syntaxSlip(text, macros)
}
