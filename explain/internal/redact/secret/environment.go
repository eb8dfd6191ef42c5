package secret

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
	"github.com/condorwhy/condorwhy/parser/names"
)

// safeVariables are those whose values help a diagnosis and open nothing.
var safeVariables = []string{
	"PATH", "LD_LIBRARY_PATH", "LD_PRELOAD", "PYTHONPATH", "PYTHONHOME", "HOME", "PWD", "TMPDIR", "TMP", "TEMP", "SHELL", "LANG", "LC_ALL", "TZ",
	"CUDA_VISIBLE_DEVICES", "NVIDIA_VISIBLE_DEVICES", "OMP_NUM_THREADS", "CONDOR_CONFIG", "BATCH_SYSTEM",
	"X509_USER_PROXY", "X509_CERT_DIR", "BEARER_TOKEN_FILE", "_CONDOR_SCRATCH_DIR", "_CONDOR_SLOT", "_CONDOR_JOB_IWD",
}

// environmentValues finds the values of variables, whatever their names.
func environmentValues(text string) (values []span) {
	listed := 0 // the end of the last run of NAME=value lines
	for i := 0; i < len(text); i++ {
		var found []span
		end := i
		switch c := text[i]; {
		case c|0x20 == 'e':
			if found, end = mappedVariables(text, i); end > i {
				break
			}
			if whole := environmentAt(text, i); whole.end > 0 {
				found, end = variablesIn(text, whole), whole.end
			} else if c == 'e' && i+1 < len(text) && strings.IndexByte(" \n\v'nxc", text[i+1]) >= 0 {
				found, end = oneVariable(text, i)
			}
		case c == '=' && i >= listed:
			if found, listed = listedVariables(text, i); found != nil {
				end = listed
			}
		}
		values, i = append(values, found...), max(i, end-1)
	}
	return values
}

// environmentAt returns the value of Environment or Env, in an ad, a submit
// description, a setting or a log, given the E of its name.
func environmentAt(text string, i int) span {
	if i+3 > len(text) || text[i+1]|0x20 != 'n' || text[i+2]|0x20 != 'v' || text[i] == 'e' && i > 0 && isAlnum(text[i-1]) {
		return span{}
	}
	end := wrapped.Skip(sample(text, i), i, isAlnum)
	// A submit description may misspell the name, and is then quoted for that.
	if name := text[i:end]; !strings.EqualFold(name, "env") && (len(name) < len("enviromen") || names.Nearest(name, []string{"environment"}) == "") {
		return span{}
	}
	if start, end := wrapped.Value(text, end); end > 0 {
		return span{start, end}
	}
	start := wrapped.AfterGap(text, end) // env A=b command, and a DAG's ENV SET A=b
	if set := wrapped.After(text, start, "SET "); set >= 0 {
		start = set
	}
	if start == end || variableAt(text, start) < 0 {
		return span{}
	}
	return span{start, wrapped.LineEnd(text, start)}
}

// variableAt returns where the value starts if NAME= stands at i, or else -1.
func variableAt(text string, i int) int {
	end := wrapped.Skip(sample(text, i), i, func(c byte) bool { return isAlnum(c) || c == '_' })
	if end == i || isDigit(text[i]) || end == len(text) || text[end] != '=' {
		return -1
	}
	return end + 1
}

// variablesIn splits an environment. A value may hold spaces and semicolons, so
// it lasts until a name follows a space that is neither quoted nor escaped.
func variablesIn(text string, whole span) (values []span) {
	text = text[:whole.end]
	name := whole.start
	for name < len(text) && variableAt(text, name) < 0 {
		name++
	}
	for name < len(text) {
		start := variableAt(text, name)
		isSafe := slices.Contains(safeVariables, text[name:start-1])
		end, next := nextVariable(text, start, isSafe)
		if isSafe { // but not what follows it, which may be a wrapped name and its value
			start = wrapped.Skip(text[:end], start, wrapped.InWord)
			if !strings.Contains(text[start:end], "=") {
				start = end
			}
		}
		values, name = append(values, unquoted(text, start, end)...), next
	}
	return values
}

func nextVariable(text string, start int, atSemicolon bool) (end, next int) {
	isQuoted := false
	for end = start; end < len(text); end++ {
		switch c := text[end]; {
		case c == '\\' && end+1 < len(text) && text[end+1] == ' ':
			end++
		case c == '\'':
			isQuoted = !isQuoted
		case !isQuoted && (c <= ' ' || c == ';' && atSemicolon):
			next = wrapped.Over(text, end+1, "> \t\r\n\v")
			// The end of a wrapped value in base64 is no name.
			if value := variableAt(text, next); value >= 0 && value < len(text) && text[value] > ' ' && text[value] != '=' {
				return end, next
			}
			end = next - 1
		}
	}
	return len(text), len(text)
}

// variableCues come before one NAME=value. Each has an e at index e.
var variableCues = []struct {
	text string
	e    int
}{{" -e", 2}, {"'-e',", 2}, {"--env=", 2}, {"--env", 2}, {"export", 0}, {"declare -x", 1}}

// oneVariable finds the value in docker's -e NAME=value or a shell's export, given an 'e' of the cue.
func oneVariable(text string, i int) (values []span, end int) {
	for _, cue := range variableCues {
		if i < cue.e || !strings.HasPrefix(text[i-cue.e:], cue.text) {
			continue
		}
		after := i - cue.e + len(cue.text)
		opening := wrapped.AfterGap(text, after)
		name := wrapped.Over(text, opening, `'"`)
		start := variableAt(text, name)
		if start < 0 || name == after && !strings.HasSuffix(cue.text, "=") || slices.Contains(safeVariables, text[name:start-1]) {
			continue
		}
		end = argumentEnd(text, opening)
		return unquoted(text, start, end), end
	}
	return nil, i
}

// shellWordEnd returns the end of the word at i, with its quotes and escapes.
func shellWordEnd(text string, i int) int {
	var quote byte
	for ; i < len(text) && (text[i] > ' ' || quote != 0 && text[i] != '\n'); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
	}
	return i
}

// argumentEnd is shellWordEnd for a logged command, where a space may be bare:
// the word lasts until the next option, if that is near.
func argumentEnd(text string, i int) int {
	i = shellWordEnd(text, i)
	rest, _, _ := strings.Cut(sample(text, i)[i:], "\n")
	if option := strings.Index(rest, " -"); option > 0 && (strings.HasPrefix(rest[option:], " -e ") || strings.HasPrefix(rest[option:], " --")) {
		return i + option
	}
	return tokenEnd(text, i, isValue)
}

// listedVariables finds the values in what env prints, given the first '='.
// Settings may look the same, so the list must hold a variable that shells set.
func listedVariables(text string, i int) (values []span, end int) {
	line := nameBefore(text, i)
	if before := strings.TrimRight(text[max(0, line-maxName):line], "> "); before != "" && !strings.HasSuffix(before, "\n") {
		return nil, i
	}
	isEnvironment := false
	for end = i; line < len(text) && variableAt(text, line) >= 0; line = wrapped.AfterGap(text, end) {
		start := variableAt(text, line)
		end = wrapped.Until(text, start, '\n')
		name := text[line : start-1]
		isEnvironment = isEnvironment || slices.Contains([]string{"PATH", "PWD", "SHLVL", "_CONDOR_SCRATCH_DIR"}, name)
		if !slices.Contains(safeVariables, name) && end > start {
			values = append(values, span{start, end})
		}
	}
	if !isEnvironment {
		return nil, end
	}
	return values, end
}

// WithoutValue empties a line that is nothing but NAME=value, as env prints one.
func WithoutValue(line string) string {
	start := variableAt(line, 0)
	if start < 0 || start == len(line) || strings.ToUpper(line[:start]) != line[:start] || slices.Contains(safeVariables, line[:start-1]) {
		return line
	}
	return line[:start] + mark
}
