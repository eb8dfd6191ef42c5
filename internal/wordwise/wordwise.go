// Package wordwise examines text eight bytes at a time. Every byte of a log
// passes through it, and in WebAssembly the standard library takes them singly.
package wordwise

const (
	size  = 8
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

// word compiles to one load.
func word(s string) uint64 {
	_ = s[size-1]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func shortWord(s string) (w uint64) {
	for i := range len(s) {
		w |= uint64(s[i]) << (8 * i)
	}
	return w
}

// zeroDigits turns each digit into '0'.
func zeroDigits(w uint64) uint64 {
	value := w ^ '0'*ones
	digits := ^(value&^highs + (0x80-10)*ones | value) & highs
	return w &^ (digits >> 7 * 0x0f)
}

// Alike says whether two texts differ in nothing but the values of their digits.
func Alike(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	if len(a) < size {
		return zeroDigits(shortWord(a)) == zeroDigits(shortWord(b))
	}
	last := len(a) - size
	for at := 0; at < last; at += size {
		if x, y := word(a[at:at+size]), word(b[at:at+size]); x != y && zeroDigits(x) != zeroDigits(y) {
			return false
		}
	}
	return zeroDigits(word(a[last:])) == zeroDigits(word(b[last:]))
}

// Hash is the same for texts that are Alike. Use its high bits. It is not proof
// against chosen collisions.
func Hash(s string) uint64 {
	const odd = 0x9e3779b97f4a7c15
	if len(s) < size {
		return (zeroDigits(shortWord(s)) | uint64(len(s))<<56) * odd
	}
	hash, last := uint64(len(s))*odd, len(s)-size
	for at := 0; at < last; at += size {
		hash = (hash ^ hash>>29 ^ zeroDigits(word(s[at:at+size]))) * odd
	}
	return (hash ^ hash>>29 ^ zeroDigits(word(s[last:]))) * odd
}

// Equal is ==.
func Equal(a, b string) bool {
	if len(a) != len(b) || len(a) < size {
		return a == b
	}
	last := len(a) - size
	for at := 0; at < last; at += size {
		if word(a[at:at+size]) != word(b[at:at+size]) {
			return false
		}
	}
	return word(a[last:]) == word(b[last:])
}
