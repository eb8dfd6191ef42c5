package secret

import (
	"strings"

	"github.com/condorwhy/condorwhy/explain/internal/redact/wrapped"
)

const minTokenLength = 20

// tokenPrefixes start tokens that need no label. Each is split at its anchor.
// "eyJ" is `{"` in base64, and so starts every JWT: IDTOKENS and SciTokens.
var tokenPrefixes = [256][]struct{ head, tail string }{
	'J': {{"ey", "J"}},
	'K': {{"A", "KIA"}},
	'_': {{"ghp", "_"}, {"gho", "_"}, {"ghs", "_"}, {"github", "_pat_"}, {"hf", "_"}},
	'-': {{"glpat", "-"}, {"xoxb", "-"}, {"xoxp", "-"}, {"sk", "-"}},
}

func prefixedToken(text string, i int) span {
	for _, prefix := range tokenPrefixes[text[i]] {
		start := wrapped.Before(text, i, prefix.head)
		if start < 0 || start > 0 && isAlnum(text[start-1]) && text[i] == '-' { // as in task-0001
			continue
		}
		if body := wrapped.After(text, i, prefix.tail); body >= 0 {
			end := tokenEnd(sample(text, body), body, isToken)
			if end-start >= minTokenLength && hasLongRandomRun(text[body:end]) {
				return span{start, tokenEnd(text, body, isToken)}
			}
		}
	}
	return span{}
}

// hasLongRandomRun tells a token from a file named like hf_model_2026.tar.
func hasLongRandomRun(text string) bool {
	for _, run := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("_-./", r) }) {
		if len(run) >= 14 && looksRandom(run) {
			return true
		}
	}
	return false
}

// authorization finds the credentials in an HTTP header's value.
func authorization(text string, i int) span {
	for _, scheme := range []string{"earer", "asic"} {
		if end := wrapped.After(text, i+1, scheme); end >= 0 {
			start := wrapped.AfterGap(text, end)
			stop := tokenEnd(sample(text, start), start, isToken)
			if (start > end || scheme == "earer") && stop-start >= 12 && text[start] != '_' && looksRandom(strings.Join(strings.Fields(text[start:stop]), "")) && !isPath(text[start:stop]) {
				return span{start, tokenEnd(text, start, isToken)}
			}
		}
	}
	return span{}
}

// privateKey finds the body of a PEM private key, given its first dash.
func privateKey(text string, i int) span {
	label := wrapped.After(text, i, "-----BEGIN")
	if label < 0 {
		return span{}
	}
	for at := label; at < label+16; at++ {
		start := wrapped.After(text, at, "PRIVATEKEY-----")
		if start < 0 {
			continue
		}
		first := wrapped.AfterGap(text, start)
		if strings.HasPrefix(text[first:], `\n`) { // as in a JSON string
			first += 2
		}
		if strings.HasPrefix(text[first:], mark) {
			break
		}
		const maxKey = 16 << 10
		if length := strings.Index(text[first:min(len(text), first+maxKey)], "-----END"); length >= 0 {
			return span{first, wrapped.BeforeGap(text, first+length)}
		}
		return span{first, tokenEnd(text, first, isToken)}
	}
	return span{}
}

// printedKey finds what SEC_DEBUG_PRINT_KEYS logs: KEYPRINTF: [24] 0a1b...
func printedKey(text string, i int) span {
	if i = wrapped.After(text, i, "KEYPRINTF:["); i < 0 {
		return span{}
	}
	i, _ = afterNumber(text, i)
	if i = wrapped.After(text, i, "]"); i < 0 {
		return span{}
	}
	start := wrapped.AfterGap(text, i)
	return span{start, keyEnd(text, start)}
}
