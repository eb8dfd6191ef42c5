package facts

import (
	"fmt"
	"testing"
)

func TestTheVaultGivesBackWhatItTookFromBlocksOfEveryKind(t *testing.T) {
	const entries = 40_000
	var v vault
	places := make([]ref, entries)
	for i := range places {
		if i == entries/2 {
			v.size += roomy
		}
		places[i] = v.begin()
		v.numbers(int64(-i))
		v.text(fmt.Sprintf("Job %d was evicted from its machine", i))
	}
	if v.quick == 0 || v.quick == len(v.blocks) {
		t.Fatalf("%d of %d blocks are quick", v.quick, len(v.blocks))
	}
	for i := entries - 1; i >= 0; i -= 7 {
		if c := v.at(places[i]); c.int() != -i || c.text() != fmt.Sprintf("Job %d was evicted from its machine", i) {
			t.Fatalf("entry %d differs", i)
		}
	}
}
