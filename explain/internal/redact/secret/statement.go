package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
	"github.com/condorwhy/condorwhy/parser/document"
)

// statementEnd extends a line of a document by what a mail wrapped off it. startsLine knows the first word of another.
func statementEnd(text string, end int, startsLine func(word string) bool) int {
	for wrapped.Overflows(text, end) {
		next := wrapped.AfterGap(text, end)
		if word := text[next:wordEnd(text, next)]; word == "" || startsAside(word) || startsLine(word) {
			break
		}
		end = wrapped.Until(text, next, '\n')
	}
	return end
}

// startsAside knows a comment, a shell's prompt, a command and a tool's message.
func startsAside(word string) bool {
	return word[0] == '#' || strings.HasSuffix(word, "$") || strings.HasSuffix(word, ":") || isTool(word)
}

func startsSubmitLine(word string) bool {
	return word[0] != '-' && strings.Contains(word, "=") || slices.Contains([]string{"if", "elif", "else", "endif", "include", "}"}, word)
}

func startsDAGLine(word string) bool {
	return slices.Contains(document.DAGKeywords, strings.ToUpper(word))
}
