package alias

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

const (
	maxName = 253  // bytes, as for a host in the DNS
	filler  = 0x7f // see fold
)

// finder is one search of one text.
type finder struct {
	*Table
	original string
	text     string // the original, folded
	voice    Voice
	layout   layout // of the table that is being read
	pathEnd  int    // of the last path that was looked at
	isClosed bool   // the last line thanked or took leave
	matches  []match
}

// match is a name at text[start:end].
type match struct {
	start, end int
	entry      *Entry
}

func (t *Table) finder(text string, voice Voice) *finder {
	return &finder{Table: t, original: text, text: fold(text), voice: voice}
}

// xmlQuotes puts a plain quote, and spaces on its outer side, for each of XML's.
var xmlQuotes = strings.NewReplacer(`(&quot;`, `     ("`, ` &quot;`, `      "`, `=&quot;`, `=     "`, `{&quot;`, `{     "`, `,&quot;`, `,     "`,
	`&quot;,`, `",     `, `&quot;`, `"     `)

// fold returns text at its own length, such that a byte past ASCII is part of
// a small letter. Other signs, and scripts that have no spaces, become a filler.
func fold(text string) string {
	if strings.Contains(text, "&quot;") {
		text = xmlQuotes.Replace(text)
	}
	first := strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
	if first < 0 {
		return text
	}
	folded := []byte(text)
	for i := first; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch small := unicode.ToLower(r); {
		case r < utf8.RuneSelf:
		case r >= 0x2000 || !unicode.IsLetter(r) && !unicode.IsMark(r):
			copy(folded[i:i+size], "\x7f\x7f\x7f\x7f")
		case utf8.RuneLen(small) == size:
			utf8.EncodeRune(folded[i:], small)
		}
		i += size
	}
	return string(folded)
}

// found learns a name, unless its range is empty or it cannot be of its kind.
func (f *finder) found(kind Kind, start, end int) {
	if end <= start || kind == User && !isAccount(f.text, start, end) || kind == Host && !mayBeHost(f.text[start:end]) {
		return
	}
	name := unwrap(f.original[start:end])
	entry := f.add(kind, name)
	if kind == Host {
		f.relate(entry, strings.HasSuffix(f.text[:start], "//"))
	}
	f.matches = append(f.matches, match{start, end, entry})
}

// find learns the names that their place, their shape or their cue gives away.
func (f *finder) find() {
	if f.voice == Log {
		f.lines()
	}
	text := f.text
	for i := 0; i < len(text); i++ {
		if !isAlnum(text[i]) {
			continue
		}
		if n := escapeLength(text, i); n > 0 {
			i += n - 1
			continue
		}
		f.path(i)
		kind, start, end := f.nameAt(i)
		f.found(kind, start, end)
		i = max(end, wrapped.Skip(text, i, isAlnum)) - 1
	}
}

// nameAt looks for a name at the start of a word.
func (f *finder) nameAt(i int) (kind Kind, start, end int) {
	text := f.text
	if end := max(addressEnd(text, i), networkEnd(text, i)); end > i {
		return Address, i, end
	}
	if start, end := distinguishedName(text, i); end > start {
		return DN, start, end
	}
	if i > 1 && isNameByte(text[i-1]) && isAlnum(text[i-2]) {
		return "", 0, 0 // within a name that was looked at whole
	}
	end = nameEnd(text, i)
	if end-i > maxName || skip(text, i, isNumeric) >= end || isPublic(text, i, end) {
		return "", 0, 0
	}
	f.setting(i, end)
	if at := wrapped.After(text, end, "@"); at >= 0 && startsHost(text, at, at > end+1) && !f.isHostName(text[i:end]) {
		return User, i, end
	}
	if end := homeOwnerEnd(text, i); end > i {
		return User, i, max(end, f.longest(i).end) // which may have spaces
	}
	if followsIssuer(text, i) || followsID(text, i, end) || f.windowsAccount(i, end) ||
		strings.HasPrefix(text[i:end], "group_") && follows(text, i, "group") {
		return User, i, end
	}
	if end := f.hostEnd(text, i); end > i {
		return Host, i, end
	}
	if kind := f.cued(i, end); kind != "" {
		return kind, i, end
	}
	return "", 0, 0
}

// cued returns the kind of name that the words around text[start:end] announce, or "".
func (f *finder) cued(start, end int) Kind {
	name := f.text[start:end]
	switch c := cueBefore(f.text, start); {
	case c == nil:
	case !c.loose, f.voice == Log && c.accepts(f.text, start, end) && !f.isCommon(name):
		return c.kind
	case f.lookup(c.kind, name) != nil && !f.isQuoted(f.text, start, end): // known, though a common word
		return c.kind
	}
	if precedesAddress(f.text, end) && !f.isCommon(name) && isHostWord(name) {
		return Host
	}
	return ""
}

// precedesAddress finds "name <10.1.2.3:9618>" and "name (10.1.2.3)".
func precedesAddress(text string, end int) bool {
	if end+2 >= len(text) || text[end] != ' ' || text[end+1] != '<' && text[end+1] != '(' {
		return false
	}
	address := wrapped.Over(text[:min(len(text)-1, end+3)], end+1, "<(")
	return addressEnd(text, address) > 0
}

// isHostWord reports whether a word is spelt as a machine's name is, and not as an identifier.
func isHostWord(name string) bool {
	return len(name) > 1 && !strings.Contains(name, "_") && strings.ToLower(name) == name && !fileEndings.has(name[strings.LastIndexByte(name, '.')+1:])
}

// windowsAccount finds the user in DOMAIN\user, and learns the domain.
func (f *finder) windowsAccount(start, end int) bool {
	text := f.text
	if start == 0 || text[start-1] != '\\' || strings.HasPrefix(text[end:], `\`) && !strings.HasPrefix(text[end:], `\"`) {
		return false
	}
	domainEnd := len(strings.TrimRight(text[:start], `\`))
	first := domainEnd
	for first > 0 && domainEnd-first < maxName && isNameByte(text[first-1]) {
		first--
	}
	domain, user := text[first:domainEnd], text[start:end]
	if len(domain) < 2 || first > 0 && strings.IndexByte(`\/%$`, text[first-1]) >= 0 || fileEndings.has(user[strings.LastIndexByte(user, '.')+1:]) {
		return false // a path
	}
	isKnown := f.lookup(User, domain) != nil || f.lookup(Host, domain) != nil
	if !isKnown && (strings.ToUpper(domain) != domain || !strings.ContainsFunc(domain, isLetter) || f.isCommon(domain)) {
		return false
	}
	if !isKnown {
		f.found(Host, first, domainEnd)
	}
	return true
}

// followsID finds the name in uid=1000(alice) and groups=5(a),6(b).
func followsID(text string, start, end int) bool {
	if start < 2 || text[start-1] != '(' || !isDigit(text[start-2]) || !strings.HasPrefix(text[end:], ")") {
		return false
	}
	before := strings.TrimRight(text[max(0, start-20):start-1], "0123456789")
	return strings.HasSuffix(before, "id=") && !strings.HasSuffix(before, "pid=") || strings.HasSuffix(before, "groups=") || strings.HasSuffix(before, "),")
}

// followsIssuer finds the subject in a SciToken's identity, https://issuer,subject.
func followsIssuer(text string, i int) bool {
	if i == 0 || text[i-1] != ',' || strings.HasPrefix(text[skip(text, i, isAlnum):], "://") {
		return false
	}
	before := text[max(0, i-maxName) : i-1]
	return strings.HasPrefix(before[strings.LastIndexAny(before, " ,'\"\n")+1:], "https://")
}

// startsHost tells alice@example.org from "Schedd: ap @ 12/25/26".
func startsHost(text string, i int, afterGap bool) bool {
	if next := wrapped.AfterGap(text, i); next > i {
		if afterGap {
			return false
		}
		i = next
	}
	return i < len(text) && isAlnum(text[i])
}

// isAccount reports whether text[start:end] may be a person's account.
func isAccount(text string, start, end int) bool {
	name := strings.ToLower(unwrap(text[start:end]))
	return isStudentNumber(name) || !isMasked(name) && !systemAccounts.has(name) && !isSlot(name) &&
		!isSlot(strings.ToLower(wordBefore(text, start))+name)
}

func isStudentNumber(name string) bool {
	return len(name) >= 6 && wrapped.Skip(name, 0, isDigit) == len(name)
}

func isSlot(name string) bool {
	if _, rest, found := strings.Cut(name, "slot"); found && rest != "" && isDigit(rest[0]) {
		return true // also within the name of a cgroup or a slot's account
	}
	return slices.Contains([]string{"slot", "vm", "glidein"}, strings.TrimRight(name, "0123456789_x")) || name == "slotn"
}

// wordBefore returns the word before a gap that ends at i.
func wordBefore(text string, i int) string {
	end := wrapped.BeforeGap(text, i)
	start := end
	for start > 0 && end < i && end-start < maxName && isNameByte(text[start-1]) {
		start--
	}
	return text[start:end]
}

// skip gives up just past the longest name, which keeps any input linear.
func skip(text string, i int, in func(byte) bool) int {
	return wrapped.Skip(text[:min(len(text), i+maxName+1)], i, in)
}

// nameEnd returns the end of the name at i, less the punctuation after it.
func nameEnd(text string, i int) int {
	end := skip(text, i, isNameByte)
	for end > i && !isAlnum(text[end-1]) {
		end--
	}
	return end
}

// unwrap removes the line breaks from a name, and the spaces that stand for
// them. Names that have spaces of their own are compared without them.
func unwrap(name string) string {
	if strings.Contains(name, "=") && !strings.Contains(name, "\n") || !strings.ContainsAny(name, " \n") {
		return name
	}
	var out strings.Builder
	for i := 0; i < len(name); i++ {
		if i = wrapped.AfterGap(name, i); i < len(name) {
			out.WriteByte(name[i])
		}
	}
	return out.String()
}

// escapeLength is the length of the rest of \n or %3c, whose letters at i start no word.
func escapeLength(text string, i int) int {
	switch {
	case i > 0 && text[i-1] == '%' && i+1 < len(text) && isDigit(text[i]) && isHex(text[i+1]):
		return 2
	case i > 0 && text[i-1] == '\\' && (text[i] == 'n' || text[i] == 't') && i+1 < len(text) && !isLetter(rune(text[i+1])):
		return 1
	}
	return 0
}

func startsWord(text string, i int) bool {
	return i == 0 || !isAlnum(text[i]) || !isAlnum(text[i-1]) ||
		escapeLength(text, i-1) == 1 || i > 1 && escapeLength(text, i-2) == 2
}

func endsWord(text string, i int) bool { return i == len(text) || !isAlnum(text[i]) }

func isMasked(name string) bool { return strings.Trim(name, "xX.-_0123456789") == "" }

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isNumeric(c byte) bool  { return isDigit(c) || c == '.' || c == '-' }
func isHex(c byte) bool      { return isDigit(c) || 'a' <= lower(c) && lower(c) <= 'f' }
func isLetter(r rune) bool   { return 'a' <= r|0x20 && r|0x20 <= 'z' || r >= utf8.RuneSelf }
func isAlnum(c byte) bool    { return isDigit(c) || isLetter(rune(c)) }
func isNameByte(c byte) bool { return isAlnum(c) || c == '.' || c == '-' || c == '_' }

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c | 0x20
	}
	return c
}
