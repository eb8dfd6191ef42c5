package alias

import (
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

// A cue is what HTCondor writes just before a name. A loose cue also comes
// before ordinary words, as in "user log", so the name must not look like one.
type cue struct {
	text  string // without its spaces, which wrapped.Before steps over
	kind  Kind
	loose bool
	// numbered asks for a digit or a dot in the name, where any word may follow.
	numbered bool
	// anyCase is for a name that ends a clause, and admits capitals if it ends the cue's line.
	anyCase bool
}

func (c *cue) accepts(text string, start, end int) bool {
	name := text[start:end]
	if c.anyCase {
		next := wrapped.Over(text, end, ". \r")
		isLast := (next == len(text) || text[next] == '\n') && isAlnum(text[start-2]) && text[start-1] != '\n'
		endsClause := endsWord(text, next) || strings.ContainsAny(text[start:next], "0123456789.")
		return isLetter(rune(name[0])) && (isLast || isHostWord(name) && endsClause)
	}
	if c.numbered {
		return isLetter(rune(name[0])) && strings.ContainsAny(name, "0123456789.") && !strings.Contains(name, "_") &&
			!fileEndings.has(name[strings.LastIndexByte(name, '.')+1:]) && !commonWords.has(name)
	}
	return !commonWords.has(name) && strings.ToLower(name[1:]) == name[1:] && len(name) > 1
}

// cues are indexed by their last byte, and the first that fits wins.
var cues = indexCues()

var cueTexts = []struct {
	model cue
	texts []string
}{
	{cue{kind: Host}, []string{`@`, `http://`, `https://`, `dav://`, `davs://`, `ftp://`, `gsiftp://`, `root://`, `pelican://`, `osdf://`,
		`alias=`, `PrivNet=`, `machine is "`, `-- Schedd:`, `-- Submitter:`, `resolve host:`, `GlobalJobId = "`, `"GlobalJobId": "`,
		`"GlobalJobId"><s>`, `global job ID is`, `ssh://`, `sftp://`}},
	{cue{kind: User}, []string{`getpwnam("`, `Uid for "`, `user_priv as "`, `job as user`, `(by user`, `Remote owner is`,
		`OwnerCheck(`, `user "`, `user '`, `owner "`, `owner '`}},
	{cue{kind: User, loose: true}, []string{`user`, `User`, `owner`, `Owner`, `owner:`, `Total for`, `> for`, `... for`,
		`negotiating for`, `RRL for`, `account`, `submitter`, `user:`, `User:`, `Owner:`, `username`, `Username:`, `login:`, `as uid`}},
	{cue{kind: Host, loose: true}, []string{`access point`, `execution point`, `trust domain`, `Running on host`, `Hostname:`, `hostname:`}},
	{cue{kind: Host, loose: true, anyCase: true}, []string{`blocking update to`, `resolve IP address of`, `(host='`}},
	{cue{kind: Host, loose: true, numbered: true}, []string{`host`, `host:`, `Host:`, `hostname`, `machine`, `collector`,
		`schedd`, `startd`, `server`, `Error from`, `connect to`, `Running on`, `running on`, `Machine`, `Host`, `\\`, `master`, `negotiator`, `queue manager`, `credd`}},
}

// unreached is what a numbered cue becomes after one of failures, as in "unknown host".
var (
	unreached = cue{kind: Host, loose: true, anyCase: true}
	failures  = []string{"addressfor", "addressof", "Can'tconnectto", "Failedtoconnectto", "Can'tlocate", "notresolve", "unknown", "Unknown"}
)

func indexCues() *[128][]cue {
	index := new([128][]cue)
	for _, group := range cueTexts {
		for _, text := range group.texts {
			c, last := group.model, text[len(text)-1]
			c.text = strings.ReplaceAll(text, " ", "")
			index[last] = append(index[last], c)
		}
	}
	return index
}

// cueBefore returns the cue that ends just before the word at i, or nil.
func cueBefore(text string, i int) *cue {
	end := wrapped.BeforeGap(text, i)
	if end == 0 || text[end-1] >= 128 {
		return nil
	}
	candidates := cues[text[end-1]]
	for k := range candidates {
		c := &candidates[k]
		if n := len(c.text); n > 1 && end > 1 && text[end-2] != c.text[n-2] && isAlnum(text[end-2]) {
			continue // most fail here, at less cost
		}
		start := wrapped.Before(text, end, c.text)
		if start < 0 || !startsWord(text, start) || start > 0 && text[start-1] == '_' {
			continue
		}
		if c.text == "@" && (start == 0 || text[start-1] <= ' ') && !isSlot(wordBefore(text, start)) {
			continue // the end of a setting's @=tag, or a decorator
		}
		if c.text == `\\` && start > 0 && isNameByte(text[start-1]) {
			continue // within a path, as JSON writes it
		}
		if c.loose && !c.numbered && determiners.has(wordBefore(text, start)) {
			continue // "the user submits" is prose
		}
		// After a gap, a sign such as = may as well end a line or have no value.
		if end < i && !c.loose && !isAlnum(text[end-1]) && text[end-1] != ':' && commonWords.has(text[i:nameEnd(text, i)]) {
			continue
		}
		if c.numbered && slices.ContainsFunc(failures, func(words string) bool { return wrapped.Before(text, start, words) >= 0 }) {
			return &unreached
		}
		return c
	}
	return nil
}
