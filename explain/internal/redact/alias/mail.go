package alias

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

var (
	addressHeaders = wordSet{list: `from: to: cc: bcc: sender: reply-to: von: an: de: van: da: à:`}
	attributions   = wordSet{list: `wrote: writes: schrieb: schreef: escribió: écrit: scritto: escreveu:`}
	greetings      = wordSet{list: `hi hello dear hey hallo thanks morning`}
	signOffs       = wordSet{list: `regards thanks cheers best sincerely wishes greetings thx advance
		br grüßen grüße gruß gruss cordialement saludos saluti groet groeten`}
	particles = wordSet{list: `van von de der den da di du la le del dos bin al`}
	// notNames start with a capital in the lines that hold people's names.
	notNames = wordSet{list: `am pm utc gmt cet cest est edt cst cdt pst pdt mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec
		monday tuesday wednesday thursday friday saturday sunday january february march april june july august september october november december
		on all everyone everybody experts folks team there list colleagues friends htcondor htcondor-users condor condor-users users mail mailing
		behalf of dr prof mr ms mrs i regards uhr ha`}
)

// mailLine finds people's names in a mail's headers, attributions, greeting and signature.
func (f *finder) mailLine(cells []cell, end int) {
	if len(cells) == 0 {
		return
	}
	first, last := strings.Trim(cells[0].text, "*"), cells[len(cells)-1]
	switch {
	case addressHeaders.has(first):
		f.people(cells[1:], slices.ContainsFunc(cells, isMailAddress))
	case attributions.has(last.text) || last.text == ":" && len(cells) > 1 && attributions.has(cells[len(cells)-2].text+":"):
		f.author(f.withWrappedStart(cells))
	case first == "Am" && strings.HasSuffix(last.text, ":"): // Am DATE schrieb NAME:
		f.people(cells[slices.IndexFunc(cells, func(c cell) bool { return c.text == "schrieb" || c == last })+1:], true)
	case len(cells) <= 4 && greetings.has(bare(first)) && !signOffs.has(bare(last.text)):
		f.people(cells[1:], false)
	case len(cells) <= 3 && len(first) > 0 && first[0] == '-' && strings.Trim(last.text, "-") != "" && f.endsParagraph(end):
		f.dashedName(cells)
	case f.isSigner(cells):
		f.signature(cells[0].start, false)
	}
	if at := slices.IndexFunc(cells, isMailAddress); at > 0 {
		start := at
		for start > 0 && at-start < 4 && f.isName(cells[start-1]) && !strings.Contains(cells[start-1].text, ":") {
			start--
		}
		f.people(cells[start:at], false)
	}
	closing := slices.IndexFunc(cells, func(c cell) bool { return signOffs.has(bare(c.text)) })
	f.isClosed = closing >= 0
	switch {
	case len(cells) > 5:
	case len(cells) == 1 && first == "--", closing >= 0 && (signOffs.has(bare(last.text)) || bare(last.text) == "you"), strings.EqualFold(bare(first), "thank"):
		f.signature(end, false)
	case closing >= 0:
		f.people(cells[closing+1:], false)
		if strings.HasSuffix(cells[closing].text, ",") && f.isName(last) && bare(last.text) == last.text && !f.sentenceFollows(end) {
			f.signature(end, true)
		}
	}
}

// sentenceFollows tells "Thanks, Jane" that opens a mail from one that closes it.
func (f *finder) sentenceFollows(end int) bool {
	start := wrapped.AfterGap(f.text, end)
	line := strings.TrimSpace(f.text[start:skip(f.text, start, func(c byte) bool { return c != '\n' })])
	return line != "" && strings.IndexByte(".?!", line[len(line)-1]) >= 0
}

// author reads an attribution. Between its time and its verb is a name, even in small letters.
func (f *finder) author(cells []cell) {
	time := slices.IndexFunc(cells, func(c cell) bool { return isDigit(c.text[0]) && strings.Contains(c.text, ":") })
	isProse := slices.ContainsFunc(cells[time+1:], func(c cell) bool { return c.text != "a" && determiners.has(c.text) })
	if time < 2 || isProse {
		f.people(cells, false)
	} else {
		f.people(cells[time+1:], true)
	}
}

// isSigner reports whether a line is nothing but a name: a known one, or a full one below a closing.
func (f *finder) isSigner(cells []cell) bool {
	if len(cells) > 4 || strings.IndexByte(",:!", f.text[cells[len(cells)-1].end-1]) >= 0 {
		return false // a greeting
	}
	names := 0
	for _, c := range cells {
		switch name := bare(c.text); {
		case name == "Dr" || name == "Prof" || particles.has(name):
		case f.isName(c) && (f.lookup(Person, name) != nil && (len(cells) > 1 || !f.isCommon(name)) || f.isClosed && len(cells) > 1 && !f.isCommon(name)):
			names++
		default:
			return false
		}
	}
	return names > 0
}

func isMailAddress(c cell) bool {
	return (c.text[0] == '<' || strings.HasPrefix(c.text, "[mailto:")) && strings.Contains(c.text, "@") && !strings.HasPrefix(c.text, "<slot")
}

// withWrappedStart adds the line before an attribution, if it starts there.
func (f *finder) withWrappedStart(cells []cell) []cell {
	end := wrapped.BeforeGap(f.text, cells[0].start)
	before := appendCells(nil, f.text[:end], max(strings.LastIndexByte(f.text[:end], '\n')+1, end-maxName))
	if at := slices.IndexFunc(before, func(c cell) bool { return c.text[0] != '>' }); at >= 0 && before[at].text == "On" {
		return append(before[at:], cells...)
	}
	return cells
}

func bare(word string) string { return strings.Trim(word, `"'*[]().,;:!-`) }

func isNameWord(word string) bool {
	word = bare(word)
	inName := func(c byte) bool { return isLetter(rune(c)) || c == filler || strings.IndexByte("-'.", c) >= 0 }
	return word != "" && wrapped.Skip(word, 0, inName) == len(word) && (isCapital(word[0]) || word[0] == filler || particles.has(word)) && !notNames.has(word)
}

// isName is isNameWord with the case of an accented initial, which folding lost.
func (f *finder) isName(c cell) bool {
	initial, _ := utf8.DecodeRuneInString(strings.TrimLeft(f.original[c.start:c.end], `"'*[(`))
	return isNameWord(c.text) && (initial < utf8.RuneSelf || !unicode.IsLower(initial))
}

// mayBeName is true of an uncommon word in either case.
func (f *finder) mayBeName(c cell) bool {
	name := bare(c.text)
	return len(name) > 1 && isNameWord(strings.ToUpper(name[:1])+name[1:]) && !f.isCommon(name) && !attributions.has(name+":")
}

// people takes each run of capitalised words for one person, and each word of
// it too. With anyCase, the place holds little else, so small letters count.
func (f *finder) people(cells []cell, anyCase bool) {
	for i := 0; i < len(cells); i++ {
		run := i
		for i < len(cells) && (f.isName(cells[i]) || anyCase && f.mayBeName(cells[i]) && !strings.Contains(cells[i].text, ".") || i > run && cells[i].text == "Jan") {
			i++
		}
		if run > 0 && i > run && slices.Contains([]string{"Jan", "May", "April", "June"}, bare(cells[run-1].text)) {
			run-- // a first name after all, as no day follows
		}
		if slices.ContainsFunc(cells[run:i], func(c cell) bool { return !particles.has(c.text) }) {
			f.person(cells[run:i])
		}
	}
}

func (f *finder) person(cells []cell) {
	trimmed := func(c cell) (start, end int) {
		start = c.start + strings.Index(c.text, bare(c.text))
		return start, start + len(bare(c.text))
	}
	start, _ := trimmed(cells[0])
	_, end := trimmed(cells[len(cells)-1])
	whole := f.add(Person, unwrap(f.original[start:end]))
	f.matches = append(f.matches, match{start, end, whole})
	holder := func(c cell) *Entry {
		known := cmp.Or(f.lookup(Person, bare(c.text)), whole)
		return cmp.Or(known.sameAs, known)
	}
	if same := holder(cells[0]); same != whole && same == holder(cells[len(cells)-1]) && whole.number == 0 {
		whole.sameAs = same // "Doe, Jane" is Jane Doe
	}
	for _, c := range cells {
		start, end := trimmed(c)
		if known := f.lookup(Person, f.original[start:end]); known == nil && !particles.has(c.text) {
			f.add(Person, f.original[start:end]).sameAs = cmp.Or(whole.sameAs, whole)
		} else if known != nil && known != whole && known.sameAs == nil && c == cells[0] && whole.number == 0 {
			whole.sameAs = known // greeted by the first name before
		}
	}
}

// dashedName finds "-greg" and "- Jaime".
func (f *finder) dashedName(cells []cell) {
	if strings.Trim(cells[0].text, "-") == "" {
		cells = cells[1:]
	}
	if len(cells) > 0 && !slices.ContainsFunc(cells, func(c cell) bool { return !f.mayBeName(c) }) {
		f.person(cells)
	}
}

func (f *finder) endsParagraph(end int) bool {
	next := wrapped.AfterGap(f.text, end)
	return next == len(f.text) || f.text[next] == '\n'
}

// signature reads what follows a sign-off: a name, unless the sign-off had it, then lines that say who and where that is.
func (f *finder) signature(end int, isNamed bool) {
	const maxLines, maxCells = 8, 10
	for range maxLines {
		start := wrapped.AfterGap(f.text, end)
		end = skip(f.text, start, func(c byte) bool { return c != '\n' })
		line, cells := f.text[start:end], appendCells(nil, f.text[:end], start)
		switch {
		case len(cells) == 0 && !isNamed && start < len(f.text):
		case len(cells) == 0, len(cells) > maxCells, mayBeLog(line):
			return
		case isNamed:
			f.found(Contact, start, end)
		case !isNameWord(cells[0].text) && (len(cells) > 1 || f.isCommon(bare(line)) || !isLetter(rune(line[0]))):
			return
		case len(cells) == 1 && bare(line) != "":
			f.person(cells)
			isNamed = true
		default:
			f.people(cells, false)
			isNamed = true
		}
	}
}

var logWords = []string{"error", "fail", "log:", "condor", "job", "slot", "errno"}

func mayBeLog(line string) bool {
	small := strings.ToLower(line)
	return wrapped.StartsWithTime(line) || strings.HasSuffix(line, ":") || strings.ContainsAny(line, "=$") || strings.HasPrefix(small, "p.s") || strings.HasPrefix(line, "PS") ||
		wrapped.ContainsOne(small, logWords)
}
