package wordwise

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// zeros sets the high bit of the first zero byte, and perhaps of later bytes.
func zeros(w uint64) uint64 { return (w - ones) &^ w & highs }

// Plain counts the leading bytes that are printable ASCII and none of ; \ * `.
// Near the end of the text it may stop short.
func Plain(s string) int {
	at := 0
	for ; at+size <= len(s); at += size {
		w := word(s[at : at+size])
		found := (w - ' '*ones) | (w + ones) | w |
			(w ^ ';'*ones - ones) | (w ^ '\\'*ones - ones) | (w ^ '*'*ones - ones) | (w ^ '`'*ones - ones)
		if found &= highs; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	return at
}

// IndexTriple is strings.Index for the first three bytes of triple.
func IndexTriple(s, triple string) int {
	a, b, c := triple[0], triple[1], triple[2]
	at := 0
	for ; at+size+2 <= len(s); at += size {
		part := s[at : at+size+2]
		if found := zeros((word(part) ^ uint64(a)*ones) | (word(part[1:]) ^ uint64(b)*ones) | (word(part[2:]) ^ uint64(c)*ones)); found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for ; at+2 < len(s); at++ {
		if s[at+2] == c && s[at+1] == b && s[at] == a {
			return at
		}
	}
	return -1
}

// CountLineFeeds is bytes.Count for "\n".
func CountLineFeeds(text []byte) (count int) {
	for ; len(text) >= size; text = text[size:] {
		w := binary.LittleEndian.Uint64(text) ^ '\n'*ones
		count += bits.OnesCount64(^(w&^highs + (0x80-1)*ones | w) & highs)
	}
	return count + bytes.Count(text, []byte("\n"))
}
