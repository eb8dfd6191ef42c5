package parser

import "strings"

// This file knows how the lines without a header are laid out: prompts, table
// rows, headings and the like.

const maxTextLines = 40

// isCommand recognises a shell prompt with an HTCondor tool after it.
func isCommand(text string) bool {
	for _, tool := range []string{"condor_", "htcondor "} {
		if at := strings.Index(text[:min(len(text), 120)], tool); at > 0 {
			prompt := strings.TrimSuffix(strings.TrimRight(text[:at], " "), " sudo")
			if prompt != "" && strings.IndexByte("$#%>", prompt[len(prompt)-1]) >= 0 {
				return true
			}
		}
	}
	return false
}

// isRule recognises a line that only separates: a Markdown fence, grep's "--",
// an ellipsis or a row of dashes.
func isRule(text string) bool {
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") || strings.Trim(text, "-.[] ") == ""
}

// endsHistoryAd recognises the line that follows each ad in a schedd's history file.
func endsHistoryAd(text string) bool {
	return strings.HasPrefix(text, "*** ") && strings.Contains(text, "ClusterId = ")
}

// isHeading recognises "==> StartLog <==" and "And in the SchedLog:".
func isHeading(text string) bool {
	if strings.HasPrefix(text, "==> ") {
		return true
	}
	if len(text) > narrowestWrap || !strings.Contains(text, "Log") || text[0] == '/' || text[0] == '"' {
		return false
	}
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "Log") && !strings.Contains(text, "/")
}

// rowJob reads the job id with which a row of condor_q or condor_history begins.
func rowJob(text string) JobID {
	dot := skip(text, 0, isDigit)
	if dot == 0 || !strings.HasPrefix(text[dot:], ".") {
		return JobID{}
	}
	end := skip(text, dot+1, isDigit)
	rest := text[end:]
	if len(rest) < 2 || rest[0] != ':' && !isBlank(rest[0]) {
		return JobID{}
	}
	if rest[0] == ' ' && isLower(rest[1]) && !strings.Contains(rest, "  ") && !strings.Contains(rest[:min(len(rest), 24)], "/") {
		return JobID{} // a sentence, wrapped before a number
	}
	return ParseJobID(text[:end])
}

// beginsRow recognises a row of a table: "[5]  0 ...", "  27 are ...", "1   ( ...".
func beginsRow(text string, indented bool) bool {
	if digits := skip(text, 1, isDigit); text[0] == '[' && digits > 1 {
		return strings.HasPrefix(text[digits:], "] ")
	}
	rest := text[skip(text, 0, isDigit):]
	if len(rest) == len(text) {
		return text[0] == '|' && !strings.HasPrefix(text, "|Error") && !strings.HasPrefix(text, "|| ") || strings.HasPrefix(text, "│") || strings.HasPrefix(text, "-- ")
	}
	return strings.HasPrefix(rest, "  ") || indented && strings.HasPrefix(rest, " ") || rowJob(text).Known
}

// beginsStatement recognises the words with which tools begin a line.
func beginsStatement(text string) bool {
	for _, word := range []string{"ERROR", "WARNING", "Error", "Warning", "Hold reason", "Transfer input", "Transfer output", "Job ", "The ", "Total "} {
		if strings.HasPrefix(text, word) {
			return true
		}
	}
	return false
}

// statesError recognises a tool's error or an exception, wherever on the line it begins.
func statesError(text string) bool {
	return strings.Contains(text, "ERROR: ") || strings.Contains(text, "Error: ") || strings.Contains(text, "Exception: ")
}

// beginsDump recognises what a crashing daemon writes without a header.
func beginsDump(text string) bool {
	return strings.HasPrefix(text, "Caught signal ") || strings.HasPrefix(text, "Stack dump for ")
}

// opensAlike recognises the next of a series of like lines.
func opensAlike(earlier, text string) bool {
	const opening = 12
	return len(text) > opening && strings.HasPrefix(earlier, text[:opening])
}

// continuesText decides whether a line belongs to the open Text record, which
// began with first and so far ends with previous.
func continuesText(first, previous, text string, indented bool) bool {
	if _, stack := ParseStackCode(text); stack {
		return true
	}
	if strings.HasPrefix(text, "ID  ") || beginsRow(text, indented) || opensAlike(first, text) {
		return false
	}
	last := previous[len(previous)-1]
	// A plugin's error ends in "|", and so does a row of condor_q -af that holds one.
	if last == ':' || last == ',' || last == '|' && (!beginsStatement(text) || strings.HasPrefix(text, "Error:")) {
		return true
	}
	if beginsStatement(text) {
		// A row of condor_q -hold may be wrapped just before its reason.
		return rowJob(first).Known && looksWrapped(previous, text)
	}
	openQuote := strings.HasPrefix(first, "ERROR") && strings.Count(first, `"`) == 1 && !strings.Contains(previous, " in file ")
	return openQuote || looksWrapped(previous, text) || isLower(text[0]) && !indented && last != '.'
}
