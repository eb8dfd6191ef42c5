package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// WithoutArguments replaces the arguments of a job or a script with "...".
// One of them may be a password that nothing marks as one.
func WithoutArguments(text string) string {
	var spans []span
	for i := 0; i < len(text); i++ {
		if i > 0 && isLower(text[i]) && isAlnum(text[i-1]) || i > 0 && text[i-1] != '\n' && !startsCue[text[i]] {
			continue
		}
		var found []span
		if i == 0 || text[i-1] == '\n' {
			found = argumentsOfLine(text, i)
		}
		if len(found) == 0 {
			found = argumentsAt(text, i)
		}
		if len(found) > 0 {
			spans, i = append(spans, found...), found[len(found)-1].end-1
		}
	}
	return without(text, spans)
}

// IsArguments reports whether line is nothing but the statement of a job's arguments.
func IsArguments(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return line != "" && argumentsValue(line, 0).end > 0
}

// commandCues come, without their spaces, before arguments.
var commandCues = []struct {
	text string
	find func(text string, start int) []span
}{
	{"Abouttoexec", afterWords(1)}, {"Usingwrapper", afterWords(4)}, {"argumentsyouspecifiedwere:", afterWords(0)},
	{"witharguments", beforeReason}, {"submitting:", appendedVariables}, {"Command'[", inPythonList},
	{"Create_Process", inCreateProcess}, {"Q/C", afterWords(1)}, // cmd.exe /Q /C, which runs a batch file
}

var startsCue = [256]bool{'A': true, 'a': true, 'U': true, 'w': true, 's': true, 'C': true, 'Q': true}

func argumentsAt(text string, i int) []span {
	for _, cue := range commandCues {
		if text[i] != cue.text[0] {
			continue
		}
		if start := wrapped.After(text, i, cue.text); start >= 0 && start < len(text) && !isLower(text[start]) {
			return cue.find(text, start)
		}
	}
	s := argumentsValue(text, i)
	return unquoted(text, s.start, s.end)
}

// afterWords takes the rest of a line, but for the first words, which end with the program.
func afterWords(kept int) func(string, int) []span {
	return func(text string, i int) []span { return withoutWords(text[:wrapped.LineEnd(text, i)], i, kept) }
}

// withoutWords takes the rest of text, but for the first words from i on.
func withoutWords(text string, i, kept int) []span {
	for range kept {
		i = wordEnd(text, wrapped.Skip(text, wrapped.AfterGap(text, i), wrapped.IsSpace))
	}
	return unquoted(text, wrapped.AfterGap(text, i), len(text))
}

// beforeReason reads "with arguments A B: (errno=13)", where some words may come before the errno.
func beforeReason(text string, start int) []span {
	for i := start; i < len(text) && (text[i] != '\n' || !wrapped.StartsAfresh(text, wrapped.AfterGap(text, i))); i++ {
		if text[i] != ':' || wrapped.AfterGap(text, i+1) == i+1 {
			continue
		}
		words := strings.Fields(sample(text, i)[i+1:])
		isPlain := func(word string) bool { return wrapped.Skip(word, 1, isLower) == len(word) }
		if wrapped.After(text, i+1, "(errno") >= 0 || len(words) > 2 && isPlain(words[0]) && isPlain(words[1]) && isPlain(words[2]) {
			return unquoted(text, start, i)
		}
	}
	return afterWords(0)(text, start)
}

// appendedVariables finds a node's VARS where DAGMan gives them to condor_submit, as -a name=value.
func appendedVariables(text string, i int) (values []span) {
	if next := strings.Index(text[i:], "submitting:"); next >= 0 {
		text = text[:i+next] // so that no line is searched twice
	}
	text = text[:wrapped.LineEnd(text, i)]
	text = text[:max(i, strings.LastIndexByte(strings.TrimRight(text, " "), ' '))] // the submit file
	for _, option := range strings.SplitAfter(text[i:], " -a ") {
		name, _, assigns := strings.Cut(strings.ToLower(strings.TrimLeft(option, "+")), "=")
		if assigns && !strings.HasPrefix(name, "dag") && !strings.HasPrefix(name, "submit_event_notes") {
			values = append(values, unquoted(text, i+strings.IndexByte(option, '=')+1, i+len(strings.TrimSuffix(option, " -a ")))...)
		}
		i += len(option)
	}
	return values
}

// inPythonList reads the error of a subprocess: Command '['fit', 'a']' returned 1.
func inPythonList(text string, i int) (values []span) {
	list, _, _ := strings.Cut(text[i:wrapped.LineEnd(text, i)], "]'")
	if start, end := wordEnd(text[:i+len(list)], i)+2, i+len(list)-1; start < end {
		return []span{{start, end}}
	}
	return nil
}

// inCreateProcess reads Create_Process(PROGRAM,ARGUMENTS, ...), where a space may stand for the first comma.
func inCreateProcess(text string, i int) []span {
	const maxCall = 8 << 10
	text = text[:min(len(text), i+maxCall)]
	text = text[:wrapped.LineEnd(text, i)]
	comma := i + strings.IndexByte(text[i:], ',')
	if text[i] != '(' || comma < i {
		return nil
	}
	for end := comma; end < len(text); end++ {
		if text[end] == ',' && wrapped.After(text, end, ",...)") >= 0 {
			if end == comma {
				comma = wordEnd(text[:end], i)
			}
			return unquoted(text, comma+1, end)
		}
	}
	if strings.Contains(text[i:comma], ")") {
		return nil // Create_Process(PROGRAM): a message
	}
	return unquoted(text, comma+1, len(text)) // cut short
}

// argumentsValue finds the value of Arguments, Args and names that end so.
func argumentsValue(text string, i int) span {
	end := wrapped.Skip(sample(text, i), i, isAlnum)
	if name := text[i:end]; !strings.EqualFold(name, "arguments") && !strings.EqualFold(name, "args") {
		return span{}
	}
	if strings.HasPrefix(text[end:], ":") && i > 0 && text[i-1] == ' ' {
		return span{} // "invalid arguments: ..." is a message
	}
	start, end := wrapped.Value(text, end)
	if end > 0 && wrapped.Until(text, end, '\n') == end {
		end = statementEnd(text, end, startsSubmitLine)
	}
	return span{start, end}
}

// argumentsOfLine knows the lines that hold a command: a DAG's SCRIPT and VARS,
// a submit description's shell, a shell's trace, and a row of condor_q or condor_history.
func argumentsOfLine(text string, i int) []span {
	i = wrapped.Over(text, i, "> \t")
	if i == len(text) || strings.IndexByte("SsVv+0123456789", text[i]) < 0 || wrapped.StartsWithTime(text[i:]) {
		return nil
	}
	end := wrapped.LineEnd(text, i)
	words := strings.Fields(sample(text[:end], i)[i:])
	if isJobRow(words) {
		return argumentsOfRow(text, i, end)
	}
	first, kept := strings.ToUpper(words[0]), 0
	switch first {
	case "SHELL":
		end = statementEnd(text, end, startsSubmitLine)
	case "VARS", "SCRIPT":
		end = statementEnd(text, end, startsDAGLine)
	}
	text = text[:end]
	switch {
	case first == "VARS":
		return quotedWords(text, i)
	case first == "SHELL" && len(words) > 1 && words[1] == "=":
		kept = 3
	case first == "SCRIPT":
		if at := slices.IndexFunc(words, func(word string) bool { return slices.Contains([]string{"PRE", "POST", "HOLD"}, strings.ToUpper(word)) }); at > 0 {
			kept = at + 3
		}
	case strings.Trim(first, "+") == "" && len(words) > 2 && words[2] != "=" && words[1] != "export":
		kept = 2
	}
	if kept == 0 {
		return nil
	}
	return withoutWords(text, i, kept)
}

// isJobRow knows a row of condor_history or condor_q -nobatch by its run time and state.
func isJobRow(words []string) bool {
	return len(words) > 5 && strings.Contains(words[4], "+") && strings.Count(words[4], ":") == 2 && len(words[5]) == 1
}

// argumentsOfRow takes what follows the program in the row at text[i:end], and in the lines that a mail wrapped it onto.
func argumentsOfRow(text string, i, end int) []span {
	for wrapped.Overflows(text, end) {
		next := wrapped.AfterGap(text, end)
		nextEnd := wrapped.Until(text, next, '\n')
		if words := strings.Fields(text[next:nextEnd]); isJobRow(words) || slices.ContainsFunc(words[:min(len(words), 4)], isTool) {
			break
		}
		end = nextEnd
	}
	text = text[:end]
	for kept := 9; kept > 0; kept-- {
		start := wrapped.Skip(text, wrapped.AfterGap(text, i), wrapped.IsSpace)
		if i = wordEnd(text, start); text[start:i] == "???" {
			kept-- // in place of a date and a time
		}
	}
	return unquoted(text, wrapped.AfterGap(text, i), end)
}

func isTool(word string) bool {
	return strings.HasPrefix(word, "condor_") && !strings.Contains(word, ".")
}

// quotedWords finds the values in name="value", but for numbers.
func quotedWords(text string, i int) (values []span) {
	for open := -1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '"' && open < 0:
			open = i + 1
		case text[i] == '"':
			if value := text[open:i]; len(value) > 6 || strings.Trim(value, "0123456789. KMGTB") != "" {
				values = append(values, unquoted(text, open, i)...)
			}
			open = -1
		}
	}
	return values
}

func wordEnd(text string, i int) int {
	return wrapped.Skip(text, i, wrapped.InWord)
}
