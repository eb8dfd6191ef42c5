package parser

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// returnPicture stands for a carriage return within a line.
const returnPicture = '␍'

// pathInLine finds a path, a URL or a quoted name. A blank that is no ordinary
// space is part of it where the message's punctuation or more of a name follows.
var pathInLine = lazyRegexp(`(?:^|[ \t(='"])((?:/|[A-Za-z]:\\|[a-z]+://|')[^\s\p{Z}]*` +
	`(?:\p{Z}[:'",]|\p{Z}[\w-]+(?:\.[A-Za-z]|/)[^\s\p{Z}]*)?)`)

// plainOutsideNames undoes a word processor's characters, but leaves those that
// stand only in a file's name: they are the name's own, and may be why the file
// was not found. What mail does to a line, it does to the words around a name too.
func plainOutsideNames(line string) string {
	if !strings.ContainsFunc(line, func(r rune) bool { return oddKind(r) != "" }) {
		return plain(line)
	}
	var out, around strings.Builder
	var names [][2]int
	done := 0
	for _, found := range pathInLine().FindAllStringSubmatchIndex(line, -1) {
		if name := line[found[2]:found[3]]; isOwnSpelling(name) {
			around.WriteString(line[done:found[2]])
			names, done = append(names, [2]int{found[2], found[3]}), found[3]
		}
	}
	around.WriteString(line[done:])
	carried := map[string]bool{}
	for _, r := range strings.TrimFunc(around.String(), func(r rune) bool { return r == '>' || unicode.IsSpace(r) }) {
		carried[oddKind(r)] = true
	}
	done = 0
	for _, name := range names {
		out.WriteString(plain(line[done:name[0]]))
		for _, r := range line[name[0]:name[1]] {
			if kind := oddKind(r); kind != "" && !carried[kind] {
				out.WriteRune(r)
			} else {
				out.WriteString(plain(string(r)))
			}
		}
		done = name[1]
	}
	return out.String() + plain(line[done:])
}

func plain(text string) string { return strings.Map(plainCharacter, typography.Replace(text)) }

// isOwnSpelling rules out the places for a break that web pages put all along a
// path, and a curly quote that only closes the words before it.
func isOwnSpelling(name string) bool {
	closesOnly := strings.ContainsAny(name, "’”") && !strings.ContainsAny(name, "‘“„‚")
	return strings.Count(name, "\u200b")+strings.Count(name, "\u00ad") <= 1 && !closesOnly
}

// oddKind names a character that is invisible or passes for another, or gives "".
func oddKind(r rune) string {
	switch {
	case r < utf8.RuneSelf:
		return ""
	case r == returnPicture:
		return "a carriage return"
	case r == 0xa0 || r == 0x202f || r == 0x2007:
		return "a no-break space"
	case unicode.Is(unicode.Zs, r):
		return "an unusual space"
	case r == 0x200b:
		return "a zero-width space"
	}
	switch plainCharacter(r) {
	case -1:
		return "an invisible character"
	case '\'', '"':
		return "a curly quote"
	case '-':
		return "a dash that is no hyphen"
	}
	return ""
}

// OddCharacter says where a name has a character that is invisible or passes for
// another, as in "ends in a no-break space (U+00A0)". It gives "" if there is none.
func OddCharacter(name string) string {
	at := strings.IndexFunc(name, func(r rune) bool { return oddKind(r) != "" })
	if at < 0 {
		return ""
	}
	r, size := utf8.DecodeRuneInString(name[at:])
	where := "holds"
	if at+size == len(name) {
		where = "ends in"
	} else if at == strings.LastIndexAny(name, `/\`)+1 {
		where = "begins with"
	}
	return where + " " + NameOdd(r)
}

// NameOdd names one such character, as in "a no-break space (U+00A0)".
func NameOdd(r rune) string {
	code := r
	if r == returnPicture {
		code = '\r'
	}
	return fmt.Sprintf("%s (%U)", oddKind(r), code)
}

// IsSpace is true of what separates words in a record's Text. Any other blank
// that is left there is part of a name.
func IsSpace(r rune) bool { return r < utf8.RuneSelf && unicode.IsSpace(r) }
