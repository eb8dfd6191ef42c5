package redact

import (
	"encoding/json"
	"testing"
)

func TestEveryStringIsEditedUnlessItIsMarkedAsOurOwn(t *testing.T) {
	type inner struct {
		Text string
		Kind string `redact:"own"`
	}
	type outer struct {
		inner
		Hosts   []string `redact:"host"`
		Pointer *inner
		ByHost  map[string][]inner
		Fields  map[string]any `redact:"values"`
		Pair    [2]string
		Empty   []string
	}
	original := outer{
		inner{"a", "b"}, []string{"c"}, &inner{"d", "e"}, map[string][]inner{"f": {{"g", "h"}}},
		map[string]any{"i": "j", "k": 1}, [2]string{"l", "m"}, []string{},
	}
	text := func(value outer) string {
		data, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	before := text(original)
	got := text(Copy(original, func(_ string, mark Mark) string { return "x" + string(mark) }))
	want := `{"Text":"x","Kind":"b","Hosts":["xhost"],"Pointer":{"Text":"x","Kind":"e"},"ByHost":{"x":[{"Text":"x","Kind":"h"}]},` +
		`"Fields":{"i":"x","k":1},"Pair":["x","x"],"Empty":[]}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if text(original) != before {
		t.Errorf("the original became %s", text(original))
	}
}
