package segments

import "testing"

// That a joined module runs is shown by every browser test.
const (
	before = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01"
	after  = "\x00\x02\x01x"
	parted = before + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + after // out of order, as Go's are
)

func TestTheGapsBecomeZeros(t *testing.T) {
	const want = before + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + after
	if got, err := Join([]byte(parted)); string(got) != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhatCannotBeJoinedIsRefused(t *testing.T) {
	for name, module := range map[string]string{
		"cut short": parted[:len(parted)-len(after)-1],
		"passive":   before + "\x0b\x04\x01\x01\x01a",
		"counted":   parted + "\x0c\x01\x02",
	} {
		if _, err := Join([]byte(module)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
