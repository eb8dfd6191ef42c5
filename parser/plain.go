package parser

import "strings"

// Repair undoes what terminals, web pages and word processors do to a line.
func Repair(line string) string { return repaired(line) }

// Unquote removes a mail's quoting from a line, however deep.
func Unquote(line string) string { return unquote(line) }

// Uncolour removes a terminal's control sequences from a line.
func Uncolour(line string) string {
	if !strings.ContainsAny(line, "\x1b␛") {
		return line
	}
	return terminalCode().ReplaceAllString(line, "")
}
