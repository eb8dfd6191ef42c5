package document

import (
	"slices"
	"strings"
)

// Past this many documents in one text, the rest is read as any other text.
const maxExcerpts = 200

// excerpts finds the documents among the lines of a mail or a paste.
func excerpts(file string, lines []*Line) []*Document {
	var found []*Document
	for start := 0; start < len(lines) && len(found) < maxExcerpts; {
		end := stretchEnd(lines, start)
		if end == start {
			start++
			continue
		}
		if document := excerpt(file, lines, start, end); document != nil {
			found = append(found, document)
		}
		start = end
	}
	return found
}

func adjoins(before, after *Line) bool { return after.Number == before.End+1 }

func belongs(line *Line) bool {
	if looksLogged().MatchString(line.Text) {
		return false
	}
	if comment, ok := strings.CutPrefix(line.Text, "#"); ok {
		comment = strings.TrimSpace(comment)
		return !strings.HasPrefix(comment, "cat ") && (!strings.HasPrefix(comment, "condor_") || looksDumped().MatchString(line.Text)) // root's prompt
	}
	return looksStated(line.Text)
}

// stretchEnd finds the end of the statements and comments that begin at a line.
// A blank line before a sure sign of another language ends them too.
func stretchEnd(lines []*Line, start int) int {
	kind, paragraph := none, start
	for i := start; i < len(lines); i++ {
		if !belongs(lines[i]) && (i == start || !isStray(lines, i)) {
			return i
		}
		if i > start && !adjoins(lines[i-1], lines[i]) && paragraph == start {
			paragraph = i
		}
		if own := signOf(lines[i].Text); own.strong && kind != none && own.kind != kind && paragraph > start {
			return paragraph
		} else if own.strong && (kind == none || own.kind == kind) {
			kind, paragraph = own.kind, start
		}
	}
	return len(lines)
}

// isStray recognises a faulty line of a document: it stands between two sound
// ones, or finishes what the last one began.
func isStray(lines []*Line, i int) bool {
	before, line := lines[i-1], lines[i]
	followed := i+1 < len(lines) && belongs(lines[i+1])
	if isEllipsis(line.Text) {
		return followed
	}
	if looksLogged().MatchString(line.Text) || strings.HasPrefix(line.Text, "==") || strings.HasPrefix(line.Text, "--") || strings.HasSuffix(line.Text, ":") || strings.HasPrefix(line.Text, "```") {
		return false
	}
	if word := firstWord(line.Text); strings.EqualFold(word, "queue") || adjoins(before, line) && (strings.EqualFold(word, "parent") || strings.Contains(line.Text, " CHILD ")) {
		return true
	}
	unfinished := strings.ContainsAny(before.Text[max(0, len(before.Text)-1):], "&|,") || strings.HasPrefix(line.Text, "&&") || strings.HasPrefix(line.Text, "||")
	return adjoins(before, line) && (unfinished || followed && belongs(before) && adjoins(line, lines[i+1]) && !isProse(line.Text))
}

// isProse tells a remark between two lines from a mistyped statement.
func isProse(text string) bool {
	word := firstWord(text)
	return !strings.ContainsAny(text, "=_") && !isCommand(word) && word != strings.ToUpper(word)
}

// excerpt makes a document of a stretch, if it has signs enough of one language.
func excerpt(file string, all []*Line, start, end int) *Document {
	lines := all[start:end]
	var signs, strong [ConfigFile + 1]int
	for _, line := range lines {
		if marksAd(line.Text) {
			return nil
		}
		own := signOf(line.Text)
		if signs[own.kind]++; own.strong {
			strong[own.kind]++
		}
	}
	signs[none] = 0
	kind := none
	for _, other := range []Kind{SubmitFile, DAGFile, ConfigFile} {
		if signs[other]+strong[other] > signs[kind]+strong[kind] {
			kind = other
		}
	}
	name, continues := introduction(all, start)
	if len(lines) == len(all) {
		name = file
	}
	queues := slices.ContainsFunc(lines, func(line *Line) bool { return looksQueue().MatchString(line.Text) })
	switch {
	case kind == none:
		return nil
	case kindOfName(name) == kind:
	case signs[kind] == 1 && (continues || kind == DAGFile && len(lines) < len(all)), strong[kind] == 0 && (!queues || signs[kind] < 2):
		return nil
	}
	kept := slices.DeleteFunc(slices.Clone(lines), func(line *Line) bool { return isEllipsis(line.Text) })
	elided := len(kept) < len(lines) || start > 0 && isEllipsis(all[start-1].Text) && adjoins(all[start-1], lines[0]) || end < len(all) && isEllipsis(all[end].Text)
	printed := name != "" && start > 0 && strings.Contains(all[start-1].Text, " cat ") && (end == len(all) || looksLogged().MatchString(all[end].Text))
	return (&Document{Kind: kind, File: file, Name: name, Elided: elided, Whole: printed && !elided}).own(kept)
}

// introduction reads the line before a stretch. It may name the file, or be a
// message that goes on in the stretch.
func introduction(lines []*Line, start int) (name string, continues bool) {
	at := start - 1
	if at >= 0 && strings.HasPrefix(lines[at].Text, "```") {
		at--
	}
	if at < 0 {
		return "", false
	}
	text := lines[at].Text
	name = headingName(text)
	introduces := name != "" || strings.Contains(text, "condor_config_val") || strings.HasSuffix(text, ":") && !looksLogged().MatchString(text)
	return name, !introduces && adjoins(lines[at], lines[start])
}

var namesFile = lazyRegexp(`(?:^|[\s"'(` + "`" + `])((?:[\w.~-]*/)*(?:[\w-]+(?:\.[\w-]+)*\.[A-Za-z]\w*|condor_config|config\.d/[\w.-]+))(?:$|[\s"':,)` + "`" + `])`)

// headingName finds the file in "This is a.sub:", "$ cat a.sub" or "==> a.sub <==".
func headingName(text string) string {
	bare := strings.Trim(text, "=-<>*` ")
	if len(text) > 4*widestWrap || !strings.HasSuffix(text, ":") && !strings.Contains(text, " cat ") && strings.Contains(bare, " ") {
		return ""
	}
	found := namesFile().FindAllStringSubmatch(bare, -1)
	if found == nil {
		return ""
	}
	return found[len(found)-1][1]
}
