package main

import (
	"reflect"
	"testing"
)

type place struct {
	Line int `json:"line"`
}

type sample struct {
	place
	Name     string            `json:"name,omitempty"`
	Parent   *sample           `json:"parent"`
	Places   []place           `json:"places"`
	Counts   map[string]uint16 `json:"counts"`
	Event    *int              `json:"event,omitzero"`
	Untagged bool
	Skipped  any `json:"-"`
}

func TestDeclarationsFollowTheJSON(t *testing.T) {
	const want = `declare namespace types { interface sample { "line": number; "name"?: string; "parent": types.sample | null; ` +
		`"places": Array<types.place>; "counts": { [key: string]: number }; "event"?: number; "Untagged": boolean } }
declare namespace types { interface place { "line": number } }
`
	if got := declarations(reflect.TypeFor[sample]()); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
