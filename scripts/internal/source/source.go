// Package source finds the messages in HTCondor's source: where each stands, its
// fixed words, and whether the program stops there.
package source

import (
	"path"
	"regexp"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge/catalogue"
)

// Message is one line of text that the source can print.
type Message struct {
	Template string // %s stands for any text, and %d for a number
	Wording  catalogue.Fingerprint
	File     string
	Program  string // "" in code that many programs share
	Function *Function
	Line     int
	Prints   bool // it is given to a function that writes it
	Exits    bool // the program then stops with an error, or the bindings raise one
	Debug    bool // it is only logged when debugging is on
}

// Function is the code around a message.
type Function struct {
	Name string
	Code []string // its lines, without comments and white space
}

// Scan lists the messages of one C, C++ or Python file.
func Scan(file, text string) []Message {
	if path.Ext(file) == ".py" {
		return scanPython(text)
	}
	return scanC(text)
}

// piece is a string literal, or a value among literals.
type piece struct {
	text string
	line int
}

var (
	conversion = regexp.MustCompile(`%[-+#0-9.*']*(?:hh?|ll?|[zjtL]|I64)?[a-zA-Z%]`)
	twoWords   = regexp.MustCompile(`[A-Za-z]{2}\S* +\S*[A-Za-z]{2}`)
	letters    = regexp.MustCompile(`[A-Za-z]`)
)

func simplify(format string) string {
	return conversion.ReplaceAllStringFunc(format, func(found string) string {
		switch last := found[len(found)-1:]; {
		case last == "%":
			return ""
		case strings.ContainsAny(last, "diuofg"):
			return "%d"
		}
		return "%s"
	})
}

// messagesOf makes a message of each line of a text that was written in pieces.
// Text that is only composed counts if it reads as words.
func messagesOf(pieces []piece, like Message) (messages []Message) {
	var format string
	end := func() {
		like.Template, format = strings.TrimSpace(simplify(format)), ""
		fixed := strings.NewReplacer("%s", "", "%d", "").Replace(like.Template)
		wording, ok := catalogue.FingerprintOf(like.Template)
		if ok && (like.Prints || twoWords.MatchString(fixed) && len(letters.FindAllString(fixed, minComposed)) == minComposed) {
			like.Wording = wording
			messages = append(messages, like)
		}
	}
	for _, p := range pieces {
		for part := range strings.SplitAfterSeq(p.text, "\n") {
			if !letters.MatchString(conversion.ReplaceAllString(format, "")) {
				like.Line = p.line
			}
			if format += part; strings.HasSuffix(part, "\n") {
				end()
			}
		}
	}
	end()
	return messages
}

const minComposed = 10 // letters

var escapes = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, " ", `\r`, "", `\"`, `"`, `\'`, "'", "\\\r\n", "", "\\\n", "")
