package lookup_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/condorwhy/condorwhy/explain/lookup"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
)

func builtIn(t *testing.T) *knowledge.Base {
	t.Helper()
	base, err := markdown.Load()
	if err != nil {
		t.Fatal(err)
	}
	return base
}

// site/test/library.test.js puts the same queries to the page.
func TestCodesAreReadAsPeopleTypeThem(t *testing.T) {
	var cases []struct {
		Query, Unknown string
		Codes          []string
	}
	text, err := os.ReadFile("testdata/queries.json")
	if err == nil {
		err = json.Unmarshal(text, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatal("no queries:", err)
	}
	set := rules.Of(builtIn(t))
	for _, c := range cases {
		reading := lookup.ReadCode(set, c.Query)
		var codes []string
		for _, code := range reading.Codes {
			codes = append(codes, code.ID)
		}
		if !slices.Equal(codes, c.Codes) || reading.Unknown != c.Unknown {
			t.Errorf("%q: got %v and the unknown %q, want %v and %q", c.Query, codes, reading.Unknown, c.Codes, c.Unknown)
		}
	}
}

func TestACodeLeadsToItsArticles(t *testing.T) {
	base := builtIn(t)
	leads := lookup.NewLeads(base)
	for _, c := range []struct{ query, among, never string }{
		{"hold 13", "input-file-missing", "memory-limit-exceeded"},
		{"hold 34", "memory-limit-exceeded", "input-file-missing"},
		{"exit 127", "job-command-not-found", "job-held"},
		{"shadow 108", "job-evicted", "job-held"},
		{"0xC0000135", "job-exited-nonzero", "job-held"},
	} {
		var ids []string
		for _, article := range leads.From(lookup.ReadCode(rules.Of(base), c.query).Codes[0].Row) {
			ids = append(ids, article.ID)
		}
		if !slices.Contains(ids, c.among) || slices.Contains(ids, c.never) {
			t.Errorf("%s leads to %v", c.query, ids)
		}
	}
}
