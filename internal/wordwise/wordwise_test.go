package wordwise

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// randomText favours the bytes at the edges of each class.
func randomText(random *rand.Rand) []byte {
	const edges = "0099/: ~\x1f\x7f\x80\xb0\xff\x00\n\n\x0b\x8a;\\*`"
	text := make([]byte, random.IntN(40))
	for i := range text {
		switch text[i] = 'a'; random.IntN(6) {
		case 0:
			text[i] = edges[random.IntN(len(edges))]
		case 1:
			text[i] = byte('0' + random.IntN(10))
		case 2:
			text[i] = byte(' ' + random.IntN(95))
		}
	}
	return text
}

func TestAgreesWithBytewise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	isDigit := func(c byte) bool { return c >= '0' && c <= '9' }
	for range 50000 {
		bytes := randomText(random)
		text := string(bytes)

		plain := 0
		for plain < len(text) && text[plain] >= ' ' && text[plain] <= '~' && strings.IndexByte(";\\*`", text[plain]) < 0 {
			plain++
		}
		if got, want := Plain(text), min(plain, len(text)/size*size); got != want {
			t.Fatalf("Plain(%q) = %d, want %d", text, got, want)
		}
		if got, want := CountLineFeeds(bytes), strings.Count(text, "\n"); got != want {
			t.Fatalf("CountLineFeeds(%q) = %d, want %d", text, got, want)
		}
		if len(text) < 3 {
			continue
		}
		at := random.IntN(len(text) - 2)
		for _, triple := range []string{text[at : at+3], "a0a"} {
			if got, want := IndexTriple(text, triple), strings.Index(text, triple); got != want {
				t.Fatalf("IndexTriple(%q, %q) = %d, want %d", text, triple, got, want)
			}
		}
		at = random.IntN(len(text))
		bytes[at] ^= 1 << random.IntN(8)
		other, want := string(bytes), isDigit(text[at]) && isDigit(bytes[at])
		if Equal(text, other) || !Equal(text, strings.Clone(text)) {
			t.Fatalf("Equal is wrong about %q or %q", text, other)
		}
		if Alike(text, other) != want || (Hash(text) == Hash(other)) != want || Alike(text, text+"0") {
			t.Fatalf("%q and %q: alike %v, want %v, or their hashes say otherwise", text, other, Alike(text, other), want)
		}
	}
}
