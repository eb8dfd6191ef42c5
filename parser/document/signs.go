package document

import (
	"regexp"
	"strings"
	"sync"

	"github.com/condorwhy/condorwhy/parser/names"
)

// This file tells from one line's looks whether it is a statement, and of which
// language. It is lenient, since a document with a mistake is still a document.

func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	looksAssigned  = lazyRegexp(`^([+-]?[A-Za-z_][\w.]*)\s*(?:@|\+[,;|&*]{0,2})?=`)
	looksCompared  = lazyRegexp(`^[?!]?=`)
	looksSubmitted = lazyRegexp(`(?i)^(?:executable|universe)$|^(?:request|require|transfer|should|when|periodic|on_exit|container|docker|accounting|gpus)_`)
	looksUse       = lazyRegexp(`(?i)^@?use\s+(role|feature|policy|security)\s*:`)
	looksDirective = lazyRegexp(`(?i)^(?:@?(?:use\s+\w+|include(?:\s+\S+){0,4}?)\s*:|(?:if|elif)\s+(?:!|\$|(?:defined|version|true|false)\b)|(?:else|endif)$)|^Not defined: \w+$`)
	looksQueue     = lazyRegexp(`(?i)^queue(?:\s+[\d$]\S*)?(?:$|\s*#|\s+(?:\w+(?:\s*,\s*|\s+)){0,12}?(?:in\s*[(\[]|from\s+(?:\(|\[|\S+$|.*\|$)|matching\s|in\s+\S+,))`)
	looksNode      = lazyRegexp(`(?i)^(?:job|final|service|provisioner|splice|subdag\s+external|submit[-_]description)\s+\S+\s+(?:\S*\.[a-z]\w*|\{|@=\w+)(?:\s+(?:dir\s+\S+|noop|done))*$`)
	looksEdge      = lazyRegexp(`^(?:PARENT\s.*\sCHILD|Parent\s.*\sChild|parent\s+\S+\s+child)\s+\S|^(?i:vars)\s+\S+\s+\S+\s*=\s*"`)
	looksLogged    = lazyRegexp(`^(?:\d{3} \(\d|\d+[/-]\d+\S* \d+:\d\d)|^(?:\S*[@:]\S*(?: \S+)?)?[$%] \w|^(?:ERROR|WARNING):|^(?:Last)?(?:Hold|Vacate|Remove|Release|RejMatch)Reason\w* =`)
	looksDumped    = lazyRegexp(`^#\s+(?:Configuration from machine:|at: (?:<|.*, line \d)|condor_config_val \$CondorVersion)`)
)

// sign is what a line says of the language around it.
type sign struct {
	kind   Kind
	strong bool // hardly any other text has such a line
}

func firstWord(text string) string {
	if end := strings.IndexAny(text, " \t=:@"); end >= 0 {
		return text[:end]
	}
	return text
}

// mayTell is a quick test that every line with a sign passes, and no log line.
func mayTell(text string) bool {
	if text == "" || text[0]|0x20-'a' >= 26 {
		return strings.HasPrefix(text, "+") || strings.HasPrefix(text, "# ")
	}
	word := firstWord(text)
	if strings.Contains(text, "=") && (isCommand(word) || isKnob(word)) {
		return true
	}
	return dagKeyword(word) != "" || strings.EqualFold(word, "queue") || strings.EqualFold(word, "use")
}

// isCommand leaves out what a job's ClassAd also has, such as Requirements.
func isCommand(name string) bool {
	return names.Commands.Has(name) && (name[0] >= 'a' || !names.Attributes.Has(name))
}

// isKnob wants capitals, since a machine's ClassAd has Start and Rank.
func isKnob(name string) bool {
	name = name[strings.LastIndexByte(name, '.')+1:]
	return name == strings.ToUpper(name) && names.Knobs.Has(name)
}

func signOf(text string) sign {
	if !mayTell(text) {
		return sign{}
	}
	if found := looksAssigned().FindStringSubmatch(text); found != nil {
		name := found[1]
		long := strings.Contains(name, "_")
		switch {
		case looksCompared().MatchString(text[len(found[0]):]):
		case name[0] == '+':
			return sign{SubmitFile, false}
		case isKnob(name) && (long || !isCommand(name)):
			return sign{ConfigFile, long || name == "START"}
		case isCommand(name):
			return sign{SubmitFile, looksSubmitted().MatchString(name)}
		}
		return sign{}
	}
	switch {
	case looksQueue().MatchString(text):
		return sign{SubmitFile, false}
	case looksUse().MatchString(text), looksDumped().MatchString(text):
		return sign{ConfigFile, true}
	case looksNode().MatchString(text), looksEdge().MatchString(text):
		return sign{DAGFile, true}
	case strings.HasPrefix(text, "JOB ") && len(strings.Fields(text)) == 3:
		return sign{DAGFile, false}
	}
	return sign{}
}

// looksStated says whether a line may be a statement of any of the languages.
func looksStated(text string) bool {
	if word := firstWord(text); dagKeyword(word) != "" && len(word) < len(text) {
		if word == strings.ToUpper(word) {
			return true
		}
		if command, _ := parseDAGCommand(text); command != nil && !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, ":") && !isSentence(command) {
			return true
		}
	}
	return looksAssigned().MatchString(text) || looksDirective().MatchString(text) || looksQueue().MatchString(text)
}

// Form tells roughly what a statement is, without reading its document: a
// "builtin" setting, an "attribute" or "macro" of one's own, a "queue", a "node",
// an "edge", or "other".
func (l *Line) Form() string {
	word := firstWord(l.Text)
	switch {
	case l.Document.Kind == DAGFile && looksNode().MatchString(l.Text):
		return "node"
	case l.Document.Kind == DAGFile && dagKeyword(word) == "PARENT":
		return "edge"
	case strings.EqualFold(word, "queue"):
		return "queue"
	case l.Document.Kind == DAGFile || !looksAssigned().MatchString(l.Text):
		return "other"
	case strings.HasPrefix(Key(word), "my."):
		return "attribute"
	case l.Document.Kind.Reads(word):
		return "builtin"
	}
	return "macro"
}

// Reads says whether HTCondor itself reads a setting of this name.
func (k Kind) Reads(name string) bool {
	if k == ConfigFile {
		return names.Knobs.Allows(name[strings.LastIndexByte(name, '.')+1:])
	}
	// Most commands may also be written as the attribute that they set.
	return names.Commands.Allows(name) || names.Attributes.Has(name)
}

// isSentence spares "Job was held", which has the form of a node's declaration.
func isSentence(command *dagCommand) bool {
	return command.Node != nil && (command.Node.Source == "held" || command.Node.Name == "was" || command.Node.Name == "is")
}

// marksAd recognises an attribute that every ClassAd has, and no document.
func marksAd(text string) bool {
	word := firstWord(text)
	return word == "MyType" || word == "ClusterId" || word == "JobStatus"
}

func isEllipsis(text string) bool {
	inner := strings.Trim(text, "[]<>() ")
	return inner == "..." || strings.EqualFold(inner, "snip")
}
