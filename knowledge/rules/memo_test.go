package rules_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

// A new Recogniser has no memo yet, so it says what a search finds.
func TestMemoGivesWhatASearchGives(t *testing.T) {
	base, err := markdown.Load()
	if err != nil {
		t.Fatal(err)
	}
	set, random := rules.Of(base), rand.New(rand.NewPCG(1, 1))
	remembering, compared := rules.NewRecogniser(set), 0
	check := func(record *parser.Record) {
		got, want := remembering.Recognise(record), rules.NewRecogniser(set).Recognise(record)
		compared += len(want)
		if !slices.EqualFunc(got, want, func(a, b rules.Hit) bool {
			return a.Message == b.Message && a.Weight == b.Weight && slices.Equal(a.Fields, b.Fields)
		}) {
			t.Fatalf("%q:\n  memo %+v\nsearch %+v", record.Text, got, want)
		}
	}
	for _, article := range set.Articles {
		for _, sample := range markdown.Samples(base, article.ID) {
			_, err := parser.Parse(strings.NewReader(sample.Text), func(record *parser.Record) {
				if record.Kind == parser.Text {
					return // never remembered, and a row's meaning depends on the heading before it
				}
				varied := *record
				for round := range 14 {
					// The same text comes often enough to be stored, then with other digits.
					if varied.Text = record.Text; round >= 7 {
						varied.Text = withOtherDigits(record.Text, random)
					}
					check(&varied)
				}
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if compared < 10000 {
		t.Errorf("only %d hits were compared", compared)
	}
}

func withOtherDigits(text string, random *rand.Rand) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' && random.IntN(3) == 0 {
			return '0' + random.Int32N(10)
		}
		return r
	}, text)
}
