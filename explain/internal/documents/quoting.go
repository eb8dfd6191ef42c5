package documents

import "strings"

// HTCondor has two syntaxes for arguments and environment. In the new one, the
// value is in double quotes, and single quotes group words. In the old one,
// nothing groups words, and semicolons part the variables.

var (
	isNewSyntax      = lazyRegexp(`^"((?:[^"]|"")*)"$`)
	bareQuote        = lazyRegexp(`(?:^|[^\\])"`)
	groupsWords      = lazyRegexp(`(?:^|[\s=])'[^']*\s[^']*'(?:$|\s)`)
	shellWord        = lazyRegexp(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	shellQuoted      = lazyRegexp(`"[^"]*"|'[^']*'`)
	nextVariable     = lazyRegexp(`[;,\s]+([A-Za-z_]\w*=)`)
	severalVariables = lazyRegexp(`^\s*\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*(?:\s+\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*)+$`)
)

// inNewSyntax rewrites words that are quoted as for a shell.
func inNewSyntax(text string) string {
	return `"` + shellQuoted().ReplaceAllStringFunc(text, func(quoted string) string {
		return "'" + strings.NewReplacer(`'`, `''`, `"`, `""`).Replace(quoted[1:len(quoted)-1]) + "'"
	}) + `"`
}

// quoteSlip finds the quotes that neither syntax allows.
func quoteSlip(text string) slip {
	if straight := straightQuotes.Replace(text); straight != text && strings.HasPrefix(straight, `"`) && text[0] != '"' {
		return slip{kind: "curly", repaired: straight}
	}
	if bare := hasComment().ReplaceAllString(text, "$1"); bare != text && (text[0] != '"' || isNewSyntax().MatchString(bare)) {
		return slip{kind: "comment", repaired: bare}
	}
	inner := isNewSyntax().FindStringSubmatch(text)
	switch {
	case inner != nil && strings.Count(inner[1], "'")%2 == 1:
		return slip{kind: "open-quote"}
	case inner != nil || !strings.HasPrefix(text, `"`):
		return slip{}
	case strings.Count(text, `"`)%2 == 1:
		return slip{kind: "open-quote"}
	}
	// Either each word is quoted as for a shell, or the whole is and has more quotes inside.
	if nested, ok := strings.CutSuffix(text[1:], `"`); ok && strings.Contains(strings.ReplaceAll(nested, `\"`, `"`), ` "`) && !strings.Contains(nested, `" "`) {
		text = strings.ReplaceAll(nested, `\"`, `"`)
	}
	return slip{kind: "inner-quotes", repaired: inNewSyntax(text)}
}

func argumentsSlip(text string) slip {
	switch found := quoteSlip(text); {
	case found.kind != "" || strings.HasPrefix(text, `"`):
		return found
	case bareQuote().MatchString(text):
		return slip{kind: "inner-quotes", repaired: inNewSyntax(text)}
	case groupsWords().MatchString(text):
		return slip{kind: "single-quotes", repaired: inNewSyntax(text)}
	}
	return slip{}
}

func environmentSlip(text string) slip {
	if found := quoteSlip(text); found.kind != "" {
		return found
	}
	inner := isNewSyntax().FindStringSubmatch(text)
	if inner == nil {
		for variable := range strings.SplitSeq(text, ";") {
			if severalVariables().MatchString(variable) {
				return slip{kind: "separator", word: "semicolons", repaired: inNewSyntax(nextVariable().ReplaceAllString(text, " $1"))}
			}
		}
		return slip{}
	}
	for _, word := range shellWord().FindAllString(inner[1], -1) {
		switch bare := shellQuoted().ReplaceAllString(word, ""); {
		case strings.Contains(bare, ";") && nextVariable().MatchString(bare):
			return slip{kind: "separator", word: "spaces", repaired: nextVariable().ReplaceAllString(text, " $1")}
		case !strings.ContainsAny(word, "=$"):
			return slip{kind: "loose-word"}
		}
	}
	return slip{}
}
