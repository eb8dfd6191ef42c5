package parser

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/condorwhy/condorwhy/internal/wordwise"
)

// damage is a set of things that a line may need undone.
type damage uint8

const (
	oddCharacters damage = 1 << iota
	entities
	backslashes
	markup
)

var damageOf = func() (table [256]damage) {
	for c := range table {
		if c < ' ' && c != '\t' || c >= 0x7f {
			table[c] = oddCharacters
		}
	}
	table[';'], table['\\'], table['*'], table['`'] = entities, backslashes, markup, markup
	return table
}()

// survey measures the first line of a text, and notes its damage.
func survey(text string) (length int, found damage) {
	for ; length < len(text); length++ {
		if text[length] == '\t' {
			continue
		}
		if len(text)-length >= 8 && text[length] != '\n' {
			if length += wordwise.Plain(text[length:]); length == len(text) {
				break
			}
		}
		if text[length] == '\n' {
			break
		}
		found |= damageOf[text[length]]
	}
	return length, found
}

func repaired(line string) string {
	_, found := survey(line)
	return repair(line, found)
}

// repairedLines repairs the characters of text that a decoder gave.
func repairedLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		_, found := survey(line)
		lines[i] = repair(strings.ReplaceAll(line, "\r", string(returnPicture)), found&oddCharacters)
	}
	return strings.Join(lines, "\n")
}

func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	terminalCode = lazyRegexp(`(?:\x1b|\^\[|␛)(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([A-Z])`)
	bold         = lazyRegexp(`(^|[^*])\*\*([^*\s](?:[^*]*[^*\s])?)\*\*($|[^*])`)

	htmlEntities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&quot;", `"`, "&amp;", "&", "&apos;", "'", "&nbsp;", " ",
		"&#39;", "'", "&#039;", "'", "&#x27;", "'", "&#34;", `"`, "&#60;", "<", "&#62;", ">", "&#38;", "&", "&#160;", " ", "&#x2F;", "/")
	typography = strings.NewReplacer("…", "...", "—", "--", "→", "->")

	stringEscapes = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "", `\t`, "\t", `\"`, `"`, `\'`, "'", `\/`, "/",
		`\u003c`, "<", `\u003e`, ">", `\u0026`, "&", `\u0027`, "'", `\u00a0`, " ")
	markdownEscapes = strings.NewReplacer(`\_`, "_", `\<`, "<", `\>`, ">", `\[`, "[", `\]`, "]", `\*`, "*")
	escapedQuotes   = strings.NewReplacer(`\"`, `"`, `\'`, "'")
)

// repair undoes what terminals, web pages and word processors do to a line.
func repair(line string, found damage) string {
	if found&oddCharacters != 0 {
		line = plainOutsideNames(unframed(Uncolour(line)))
	}
	if found&entities != 0 && strings.Contains(line, "&") {
		line = htmlEntities.Replace(line)
	}
	if found&markup != 0 {
		if hasBold(line) {
			line = bold().ReplaceAllString(line, "$1$2$3")
		}
		if trimmed := strings.TrimSpace(line); len(trimmed) > 2 && trimmed[0] == '`' && trimmed[len(trimmed)-1] == '`' {
			line = strings.Trim(trimmed, "`")
		}
	}
	return line
}

// unframed takes a line out of the box that a terminal library drew around it.
// A row of a table has more bars, and keeps them.
func unframed(line string) string {
	inner, opens := strings.CutPrefix(line, "│ ")
	inner, closes := strings.CutSuffix(trimRight(inner), "│")
	if !opens || !closes || strings.Contains(inner, "│") {
		return line
	}
	return trimRight(inner)
}

// Marks that code blocks, pagers and web pages leave at the ends of a line.
var (
	openingMarks = []string{"```", "{noformat}", "{code}", "{code:java}", "<pre>", "<code>"}
	closingMarks = []string{"^M", "```", "{noformat}", "{code}", "</pre>", "</code>", "<br>", "<br/>", "<br />"}
)

func mayHaveMarks(line string) bool {
	if line == "" {
		return false
	}
	first, last := line[0], line[len(line)-1]
	return first == '`' || first == '{' || first == '<' || last == '`' || last == '}' || last == '>' || last == 'M'
}

// withoutMarks leaves a fence that has only a language's name after it.
func withoutMarks(line string) string {
	if strings.HasPrefix(line, "```") && !strings.Contains(trimRight(line), " ") && strings.Count(line, "```") == 1 {
		return line
	}
	for _, mark := range openingMarks {
		line = strings.TrimPrefix(line, mark)
	}
	for _, mark := range closingMarks {
		line = strings.TrimSuffix(line, mark)
	}
	return line
}

// unescaped undoes the backslashes of a string, and Markdown's in a line that
// has no others, as a Windows path would.
func unescaped(line string) string {
	line = escapedQuotes.Replace(line)
	if plain := markdownEscapes.Replace(line); !strings.Contains(plain, `\`) {
		return plain
	}
	return line
}

// hasBold spares the regexp the stars of a daemon's banner.
func hasBold(line string) bool {
	first := strings.Index(line, "**")
	return first >= 0 && first+2 < len(line) && line[first+2] != '*' && line[first+2] != ' '
}

func plainCharacter(r rune) rune {
	switch {
	case r == '\t' || r >= ' ' && r < 0x7f:
		return r
	case r == '‘' || r == '’' || r == '‚' || r == '′':
		return '\''
	case r == '“' || r == '”' || r == '„' || r == '″':
		return '"'
	case r == '–' || r == '‑' || r == '−' || r == '‐':
		return '-'
	case r == '\r' || r == returnPicture || r == 0xfeff || r == 0x200b || r == 0x200e || r == 0x200f || r == 0x2060 || r == 0xad || r == 0:
		return -1
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r):
		return unicode.ReplacementChar
	}
	return r
}

// unquote removes a mail's quoting, however deep.
func unquote(line string) string {
	start := 0
	for i := 0; i < len(line) && (line[i] == '>' || isBlank(line[i])); i++ {
		if line[i] == '>' {
			start = i + 1
		}
	}
	if start > 0 && start < len(line) && line[start] == ' ' {
		start++
	}
	return line[start:]
}

// holdsEscapedLines tells the "\n" of a Python or JSON string from that of a
// Windows path such as C:\new, by what follows it.
func holdsEscapedLines(line string) bool {
	for rest := line; ; {
		before, after, found := strings.Cut(rest, `\n`)
		if !found {
			return false
		}
		if rest = after; strings.HasSuffix(before, `\`) {
			continue
		}
		_, stack := ParseStackCode(after)
		if stack || after != "" && strings.IndexByte(`"'`, after[0]) >= 0 || startsLikeLine(after) {
			return true
		}
	}
}

func startsLikeLine(text string) bool {
	digits := skip(text, 0, isDigit)
	if digits > 0 && digits < len(text) {
		return strings.IndexByte("/ ", text[digits]) >= 0 || digits == 4 && text[digits] == '-'
	}
	return strings.HasPrefix(text, `\t`) || strings.HasPrefix(text, "...") || strings.HasPrefix(text, "ERROR") || strings.HasPrefix(text, "  ")
}

// unescapeLines gives the lines inside a string, or inside a list of strings.
func unescapeLines(line string) []string {
	lines := strings.Split(stringEscapes.Replace(line), "\n")
	for i := 1; i < len(lines); i++ {
		rest := lines[i]
		if len(rest) >= 4 && strings.Trim(rest[:4], `'"`) == ", " {
			lines[i] = rest[4:]
		} else if strings.Trim(rest, `'")]}, `) == "" {
			lines[i] = ""
		}
	}
	return lines
}
