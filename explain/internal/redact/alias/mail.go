package alias

import (
	"cmp"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

var (
	addressHeaders = words(`from: to: cc: bcc: sender: reply-to: von: an: de: van: da: à:`)
	attributions   = words(`wrote: writes: schrieb: schreef: escribió: écrit: scritto: escreveu:`)
	greetings      = words(`hi hello dear hey hallo thanks morning`)
	signOffs       = words(`regards thanks cheers best sincerely wishes greetings thx advance`)
	particles      = words(`van von de der den da di du la le del dos bin al`)
	// notNames start with a capital in the lines that hold people's names.
	notNames = words(`am pm utc gmt cet cest est edt cst cdt pst pdt mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec
		monday tuesday wednesday thursday friday saturday sunday january february march april june july august september october november december
		on all everyone everybody experts folks team there list colleagues friends htcondor htcondor-users condor condor-users users mail mailing
		behalf of dr prof mr ms mrs i regards`)
)

// mailLine finds people's names in a mail's headers, attributions, greeting and signature.
func (f *finder) mailLine(cells []cell, end int) {
	if len(cells) == 0 {
		return
	}
	first, last := strings.Trim(cells[0].text, "*"), cells[len(cells)-1]
	switch {
	case addressHeaders.has(first):
		f.people(cells[1:])
	case attributions.has(last.text) || last.text == ":" && len(cells) > 1 && attributions.has(cells[len(cells)-2].text+":"):
		f.people(f.withWrappedStart(cells))
	case first == "Am" && strings.HasSuffix(last.text, ":"): // Am DATE schrieb NAME:
		f.people(cells[slices.IndexFunc(cells, func(c cell) bool { return c.text == "schrieb" || c == last })+1:])
	case len(cells) <= 4 && greetings.has(bare(first)) && !signOffs.has(bare(last.text)):
		f.people(cells[1:])
	case len(cells) <= 3 && len(first) > 0 && first[0] == '-' && strings.Trim(last.text, "-") != "" && f.endsParagraph(end):
		f.dashedName(cells)
	}
	if at := slices.IndexFunc(cells, isMailAddress); at > 0 {
		start := at
		for start > 0 && at-start < 4 && isNameWord(cells[start-1].text) {
			start--
		}
		f.people(cells[start:at])
	}
	closing := slices.IndexFunc(cells, func(c cell) bool { return signOffs.has(bare(c.text)) })
	switch {
	case len(cells) > 5:
	case len(cells) == 1 && first == "--", closing >= 0 && (signOffs.has(bare(last.text)) || bare(last.text) == "you"), strings.EqualFold(bare(first), "thank"):
		f.signature(end)
	case closing >= 0:
		f.people(cells[closing+1:])
	}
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

// people takes each run of capitalised words for one person, and each word of it too.
func (f *finder) people(cells []cell) {
	for i := 0; i < len(cells); i++ {
		run := i
		for i < len(cells) && (isNameWord(cells[i].text) || i > run && cells[i].text == "Jan") {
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
	isName := func(c cell) bool {
		name := bare(c.text)
		return len(name) > 1 && isNameWord(strings.ToUpper(name[:1])+name[1:]) && !f.isCommon(name)
	}
	if len(cells) > 0 && !slices.ContainsFunc(cells, func(c cell) bool { return !isName(c) }) {
		f.person(cells)
	}
}

func (f *finder) endsParagraph(end int) bool {
	next := wrapped.AfterGap(f.text, end)
	return next == len(f.text) || f.text[next] == '\n'
}

// signature reads what follows a sign-off: a name, then lines that say who and where that is.
func (f *finder) signature(end int) {
	const maxLines, maxCells = 8, 10
	isNamed := false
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
			f.people(cells)
			isNamed = true
		}
	}
}

func mayBeLog(line string) bool {
	small := strings.ToLower(line)
	return wrapped.StartsWithTime(line) || strings.HasSuffix(line, ":") || strings.ContainsAny(line, "=$") ||
		slices.ContainsFunc([]string{"error", "fail", "log:", "condor", "job", "slot", "errno"}, func(word string) bool { return strings.Contains(small, word) })
}
