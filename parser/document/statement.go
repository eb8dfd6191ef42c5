package document

import (
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A statement's words are few, but for the value, which is one token.
const maxHeadWords = 200

// statement is one line of the macro language that submit descriptions and
// configuration share.
type statement struct {
	Branch     *branch     `parser:"  @@"`
	Queue      *queue      `parser:"| @@"`
	Directive  *directive  `parser:"| @@"`
	Assignment *assignment `parser:"| @@"`
}

type branch struct {
	Keyword   string `parser:"@(Condition | Ending)"`
	Condition string `parser:"@Rest?"`
}

// queue is "queue [count] [variables in|from|matching items]".
type queue struct {
	Words  []string `parser:"Queue (@Word | Comma)*"`
	Source string   `parser:"( @Source"`
	Items  string   `parser:"  @Rest? )?"`
}

// directive is "use ROLE : Execute" or "include ifexist : file".
type directive struct {
	Keyword  string   `parser:"@('use' | 'include' | 'error' | 'warning')"`
	Options  []string `parser:"@(Name | Other)*"`
	Argument string   `parser:"Colon @Rest?"`
}

type assignment struct {
	Name     string   `parser:"@Name"`
	Extra    []string `parser:"@Name*"` // which configuration ignores
	Operator string   `parser:"@(Operator | Colon)"`
	Value    string   `parser:"@Rest?"`
}

var statementGrammar = sync.OnceValue(func() *participle.Parser[statement] {
	const name = `(?:[\w.]|\$\w*\([^)]*\))+`
	space := lexer.Rule{Name: "space", Pattern: `\s+`}
	words := lexer.MustStateful(lexer.Rules{
		"Root": {
			{Name: "Condition", Pattern: `(?i)(?:if|elif)\s`, Action: lexer.Push("Value")},
			{Name: "Ending", Pattern: `(?i)(?:else|endif)(?:$|\s)`, Action: lexer.Push("Value")},
			{Name: "Queue", Pattern: `(?i)queue(?:$|\s)`, Action: lexer.Push("Queue")},
			{Name: "at", Pattern: `@`},
			{Name: "Name", Pattern: `[+-]?` + name, Action: lexer.Push("Head")},
		},
		"Head": {
			space,
			{Name: "Operator", Pattern: `(?:@|\+[,;|&*]{0,2})?=`, Action: lexer.Push("Value")},
			{Name: "Colon", Pattern: `:`, Action: lexer.Push("Value")},
			{Name: "Name", Pattern: `[+-]?` + name},
			{Name: "Other", Pattern: `.`},
		},
		"Queue": {
			space,
			{Name: "Comma", Pattern: `,`},
			{Name: "Source", Pattern: `(?i)(?:in|from|matching)\b`, Action: lexer.Push("Value")},
			{Name: "Word", Pattern: `(?:\$\w*\([^)]*\)|[^\s,])+`},
		},
		"Value": {space, {Name: "Rest", Pattern: `(?s).+`}},
	})
	return participle.MustBuild[statement](participle.Lexer(words), participle.CaseInsensitive("Name"), participle.UseLookahead(maxHeadWords))
})

// parseStatement returns nil for a line that is no statement.
func parseStatement(text string) *statement {
	head, _, _ := strings.Cut(text, "=")
	if len(head) > maxHeadWords*20 && !strings.EqualFold(firstWord(text), "queue") {
		return nil
	}
	parsed, err := statementGrammar().ParseString("", text)
	if err != nil {
		return nil
	}
	return parsed
}

// IsStatement says whether a line of a submit description or of configuration
// has a form that HTCondor reads.
func IsStatement(text string) bool {
	parsed := parseStatement(text)
	return parsed != nil && (parsed.Assignment == nil || parsed.Assignment.Operator != ":" && parsed.Assignment.Extra == nil)
}
