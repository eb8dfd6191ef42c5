package joboutput

import (
	"cmp"
	"slices"
	"strings"
)

// A Crash is a language's report of an error that the program did not handle.
type Crash struct {
	First, Last int    // the lines that state the error, as indexes
	Language    string // "" if the report does not show it
	Exception   string // its class, without a package; R has none
	Detail      string
	File, Line  string // in the program, where it happened
	Handling    Handling
}

// Handling is what a report shows of the program's fate. It is empty for a report that shows nothing.
type Handling string

// Programs also print such reports for errors that they survive.
const (
	Fatal    Handling = "fatal"     // the language itself says that the program ended
	TopLevel Handling = "top-level" // the error reached the program's outermost code
	Logged   Handling = "logged"    // the same, but under a log's line of error or between its warning and its next line, so that code may have caught it
	Wrapped  Handling = "wrapped"   // it was caught, and raised again as the cause of another
	Caught   Handling = "caught"    // it was caught, and another arose meanwhile
	Survived Handling = "survived"  // it was logged or ignored, or ended only a thread
)

var (
	exceptionLine = lazyRegexp(`^(Exception in thread "[^"]*" |Caused by: )?((?:[\w$]+\.)*)([A-Za-z_][\w$]*)(?::\s+(.*)|:?)$`)
	exceptionName = lazyRegexp(`^[A-Z_]\w*(Error|Exception|Interrupt)$`)
	pythonFrame   = lazyRegexp(`^\s*File "([^"]+)", line (\d+)(?:, in (\S+))?`)
	logged        = lazyRegexp(`(?i)\b(error|warn|warning|retry|retrying)\b`)
	ignored       = lazyRegexp(`^(Exception ignored|Exception in thread|Error in atexit|--- Logging error)`)
	javaFrame     = lazyRegexp(`^\s*at [\w$./<>@-]+\((?:([\w$]+\.\w+):(\d+)|[\w .]+)\)`)
	rError        = lazyRegexp(`^Error(?: in (?:.*? :|\S+:)|:)\s*(.*)`)
	rTrailer      = lazyRegexp(`^(Calls: |In addition: |Backtrace:|Execution halted)`)
	nativeFrame   = lazyRegexp(`^#\d+ +0x[0-9a-f]+ `)
	jdkFrame      = lazyRegexp(`^\s*at (java|javax|jdk|sun)\.`)
)

// How Python begins a traceback, and joins it to the one before.
const (
	pythonOpening = "Traceback (most recent call last)"
	wrapsLast     = "The above exception"
	followsLast   = "During handling of"
)

// opensCrash recognises the first of the lines as the beginning of a report that needs no heading to be known.
func opensCrash(lines []string) bool {
	first, _ := Unprefix(strings.TrimSpace(lines[0]))
	return strings.HasPrefix(first, pythonOpening) || strings.HasPrefix(first, `Exception in thread "`) ||
		strings.HasPrefix(first, "Error") && rError().MatchString(first) && halts(lines)
}

// R prints the calls and the warnings between an error and its end.
const longestRReport = 40

func halts(lines []string) bool {
	for _, line := range lines[1:min(len(lines), longestRReport)] {
		if line = strings.TrimSpace(line); line == "Execution halted" || rError().MatchString(line) {
			return line == "Execution halted"
		}
	}
	return false
}

// IsFrame recognises a line of a stack trace, even if it has lost its indentation.
func IsFrame(line string) bool {
	line, _ = Unprefix(line)
	return strings.HasPrefix(strings.TrimSpace(line), pythonOpening) || pythonFrame().MatchString(line) ||
		javaFrame().MatchString(line) || nativeFrame().MatchString(line) || rTrailer().MatchString(line)
}

// Crashes returns the reports among a program's lines, in order. No two share a line.
func Crashes(lines []string) []Crash {
	written, levels := lines, make([]Level, len(lines))
	lines = slices.Clone(lines)
	for i, line := range lines {
		lines[i], levels[i] = Unprefix(line)
	}
	var crashes []Crash
	var frame []string // the last of an open Python traceback
	var handling Handling
	var warned bool // a logger's warning stands above it
	for i, line := range lines {
		if len(crashes) > 0 && i <= crashes[len(crashes)-1].Last {
			continue
		}
		if strings.HasPrefix(line, pythonOpening) {
			frame, handling = nil, pythonHandling(written[max(0, i-1)], lines[min(i+1, len(lines)-1)])
			warned = i > 0 && levels[i-1] == Calm && strings.Contains(written[i-1], "WARN")
		} else if found := pythonFrame().FindStringSubmatch(line); found != nil {
			// The program's own code tells its author more than a library's.
			if frame == nil || !isLibrary(found[1]) || isLibrary(frame[1]) {
				frame = found
			}
		} else if crash, ok := readCPlusPlus(lines, i); ok {
			crashes = append(crashes, crash)
		} else if crash, ok := readR(lines, i); ok {
			crashes = append(crashes, crash)
		} else if crash, ok := readException(lines, i, frame); ok {
			if last := len(crashes) - 1; last >= 0 && strings.HasPrefix(line, "Caused by: ") {
				crash.Handling = crashes[last].Handling
			}
			switch next := min(i+1, len(lines)-1); {
			case levels[i] == Calm && frame == nil:
				crash.Handling = Survived
			case strings.HasPrefix(lines[next], wrapsLast):
				crash.Handling = Wrapped
			case strings.HasPrefix(lines[next], followsLast):
				crash.Handling = Caught
			case handling == TopLevel && warned && levels[i] == Unlogged && levels[next] == Calm:
				crash.Handling = Logged
			case handling == "" && frame != nil && frame[3] == "": // the file could not be compiled
				crash.Handling = TopLevel
			default:
				crash.Handling = cmp.Or(crash.Handling, handling)
			}
			crashes, frame, handling = append(crashes, crash), nil, ""
		}
	}
	return crashes
}

// pythonHandling reads the lines around a traceback's opening. Its first frame is where the error was caught, if it was.
func pythonHandling(before, after string) Handling {
	first := pythonFrame().FindStringSubmatch(after)
	switch {
	case ignored().MatchString(before):
		return Survived
	case first == nil:
		return ""
	case first[3] == "<module>" && strings.Contains(before, "ERROR") && !strings.Contains(before, pythonOpening):
		return Logged
	case first[3] == "<module>" || first[3] == "_run_module_as_main":
		return TopLevel
	case logged().MatchString(before):
		return Survived
	}
	return ""
}

// BeginsLine recognises what a program prints only at the start of a line, so that it is never the rest of a wrapped one.
func BeginsLine(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	own, _ := Unprefix(text)
	return own != text || IsFrame(text) || strings.HasSuffix(word, "Error:") || strings.HasSuffix(word, "Exception:") || word == "Error" || word == "Exception"
}

// EndsTraceback recognises an exception of any name, by the indented line of the program's text above it.
func EndsTraceback(above, text string) bool {
	found := exceptionLine().FindStringSubmatch(text)
	return found != nil && found[4] != "" && found[3] != strings.ToLower(found[3]) && strings.HasPrefix(above, "    ")
}

func isLibrary(file string) bool {
	return strings.Contains(file, "/lib/python") || strings.Contains(file, "-packages") || strings.HasPrefix(file, "<")
}

func readException(lines []string, at int, frame []string) (Crash, bool) {
	found := exceptionLine().FindStringSubmatch(strings.TrimSpace(lines[at]))
	if found == nil {
		return Crash{}, false
	}
	opening, name := found[1], found[3]
	crash := Crash{First: at, Last: at, Exception: name, Detail: found[4]}
	if strings.Contains(opening, `"main"`) {
		crash.Handling = Fatal
	}
	hasFrames := at+1 < len(lines) && javaFrame().MatchString(lines[at+1])
	switch named := exceptionName().MatchString(name); {
	case opening != "" && found[2] != "" || hasFrames && named:
		crash.Language = "Java"
		crash.File, crash.Line = javaPlace(lines[at+1:])
	case frame != nil:
		// Any name may end a traceback, but then only indentation tells it from a line of the program's text.
		crash.Language, crash.File, crash.Line = "Python", frame[1], frame[2]
		return crash, named && (found[4] != "" || !isIndented(lines[at]) || !pythonFrame().MatchString(lines[at-1])) ||
			indentation(lines[at]) < indentation(lines[at-1]) && !isIndented(lines[at])
	default:
		return crash, named && !isIndented(lines[at])
	}
	return crash, true
}

// javaPlace returns the place of the innermost frame that is not the JDK's own.
func javaPlace(frames []string) (file, line string) {
	for _, frame := range frames {
		found := javaFrame().FindStringSubmatch(frame)
		if found == nil {
			break
		}
		if !jdkFrame().MatchString(frame) {
			return found[1], found[2]
		}
	}
	return "", ""
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
func isIndented(line string) bool { return indentation(line) > 0 }

func readCPlusPlus(lines []string, at int) (Crash, bool) {
	class, ok := strings.CutPrefix(lines[at], "terminate called after throwing an instance of ")
	crash := Crash{First: at, Last: at, Language: "C++", Exception: strings.Trim(class, "'"), Handling: Fatal}
	if ok && at+1 < len(lines) {
		if detail, ok := strings.CutPrefix(strings.TrimSpace(lines[at+1]), "what():"); ok {
			crash.Last, crash.Detail = at+1, strings.TrimSpace(detail)
		}
	}
	return crash, ok
}

func readR(lines []string, at int) (Crash, bool) {
	found := rError().FindStringSubmatch(strings.TrimSpace(lines[at]))
	if found == nil {
		return Crash{}, false
	}
	crash := Crash{First: at, Last: at, Language: "R", Detail: found[1], Handling: Survived} // as within try()
	if halts(lines[at:]) {
		crash.Handling = Fatal
	}
	// A message that does not fit beside the call goes under it, and rlang marks its lines with "!".
	const longestMessage = 4
	for _, line := range lines[at+1 : min(len(lines), at+1+longestMessage)] {
		if rTrailer().MatchString(line) || crash.Detail != "" && !isIndented(line) && !strings.HasPrefix(line, "! ") {
			break
		}
		crash.Last++
		crash.Detail = strings.TrimSpace(crash.Detail + " " + strings.TrimPrefix(strings.TrimSpace(line), "! "))
	}
	return crash, crash.Handling == Fatal || strings.Contains(lines[at], ") :") && crash.Detail != ""
}
