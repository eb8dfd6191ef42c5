package secret

import (
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

const (
	oldKeyLength   = 40  // hex digits, before 9.9.0
	keyLength      = 64  // hex digits
	maxSessionInfo = 600 // bytes in the brackets before the key
)

// claimKey finds the secret half of <address>#started#sequence#[settings]key,
// given the first '#'.
func claimKey(text string, i int) span {
	i, digits := afterNumber(text, i+1)
	if i = wrapped.After(text, i, "#"); i < 0 || digits < 6 {
		return span{}
	}
	i, digits = afterNumber(text, i)
	start := wrapped.After(text, i, "#")
	if start < 0 || digits == 0 {
		return span{}
	}
	key := start
	if open := wrapped.After(text, start, "["); open >= 0 {
		length := strings.IndexByte(text[open:min(len(text), open+maxSessionInfo)], ']')
		if length < 0 {
			return span{}
		}
		key = open + length + 1
	}
	if end := keyEnd(text, key); end > key {
		return span{start, end}
	}
	return span{}
}

// keyOfCutClaim finds a key whose claim id has lost its start, given the ']'
// that closes the settings.
func keyOfCutClaim(text string, i int) span {
	if wrapped.Before(text, i, ";") >= 0 {
		if end := keyEnd(text, i+1); end-i > 16 {
			return span{i + 1, end}
		}
	}
	return span{}
}

func afterNumber(text string, i int) (end, digits int) {
	for {
		next := wrapped.AfterGap(text, i)
		stop := wrapped.Skip(text, next, isDigit)
		if stop == next {
			return i, digits
		}
		i, digits = stop, digits+stop-next
	}
}

// keyEnd returns the end of the hex key at i. A key's length is known, so even
// a short wrapped remainder can be told from the next word.
func keyEnd(text string, i int) int {
	end := wrapped.Skip(text, i, isAlnum)
	for length := end - i; length < keyLength; {
		next := wrapped.AfterGap(text, end)
		stop := wrapped.Skip(text, next, isHex)
		startsOther := stop < len(text) && (isName(text[stop]) || text[stop] == '/' || text[stop] == ':')
		if stop == next || startsOther || length == oldKeyLength && stop-next < 8 {
			break
		}
		end, length = stop, length+stop-next
	}
	return end
}
