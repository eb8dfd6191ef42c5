package explain_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/explain/samples"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/catalogue/builtin"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/knowledge/rules"
	"github.com/condorwhy/condorwhy/parser"
)

func TestArticlesAreSound(t *testing.T) {
	base := builtIn(t)
	if err := markdown.Check(base); err != nil {
		t.Fatal(err)
	}
	runner := samples.NewRunner(base)
	for _, article := range rules.Of(base).Articles {
		for _, failure := range runner.Run(article) {
			t.Error(failure)
		}
	}
	for _, article := range rules.Of(base).Articles {
		for _, failure := range runner.Untaken(article) {
			t.Error(failure)
		}
	}
}

// A message that nothing shows may have a pattern that never matches.
func TestEveryMessageOccursSomewhere(t *testing.T) {
	base := builtIn(t)
	set := rules.Of(base)
	seen, recognisers := map[*rules.Message]bool{}, []*rules.Recogniser{rules.NewRecogniser(set), rules.NewOutputRecogniser(set)}
	read := func(text string) {
		if _, err := parser.Parse(strings.NewReader(text), func(record *parser.Record) {
			for _, recogniser := range recognisers {
				for _, hit := range recogniser.Recognise(record) {
					seen[hit.Message] = true
				}
			}
		}); err != nil {
			t.Fatal(err)
		}
	}
	for _, article := range set.Articles {
		for _, sample := range markdown.Samples(base, article.ID) {
			read(sample.Text)
		}
	}
	for _, c := range loadLabCases(t) {
		for _, log := range c.logs {
			read(string(log.Data))
		}
	}
	for _, message := range set.Messages {
		if !seen[message] && message.Observes == "" {
			t.Errorf("%s: the message %s is in no sample and no lab case", message.Article.ID, message.ID)
		}
	}
}

func TestEncodedRulesGiveTheSameReports(t *testing.T) {
	base := builtIn(t)
	encoded, err := knowledge.Encode(base)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := knowledge.Decode(encoded)
	if err != nil {
		t.Fatal(err)
	}
	knowledge.UseCatalogue(decoded, builtin.Load)
	for _, article := range rules.Of(base).Articles {
		for _, sample := range markdown.Samples(base, article.ID) {
			if !reflect.DeepEqual(reportWith(t, base, sample.Text), reportWith(t, decoded, sample.Text)) {
				t.Errorf("%s: the sample at line %d differs", article.ID, sample.Line)
			}
		}
	}
	if _, err := knowledge.Decode(encoded[:len(encoded)/2]); err == nil {
		t.Error("half of the rules were accepted")
	}
}

func TestEveryBareCodeIsExplained(t *testing.T) {
	set := rules.Of(builtIn(t))
	for _, table := range []string{"hold", "vacate"} {
		for _, row := range set.Table(table).Rows() {
			report := reportOn(t, fmt.Sprintf("Code %s Subcode 0", row.Code))
			if len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Verdict, row.Code) {
				t.Errorf("%s: got %+v", row.ID, report.Findings)
			}
		}
	}
}

func TestAFewBareWordsAreNeverCertain(t *testing.T) {
	const words = "ERROR: No such directory: /srv/runs\n"
	for text, want := range map[string]string{words: "likely", "$ condor_submit fit.sub\n" + words: "certain"} {
		if got := onlyFinding(t, reportOn(t, text), "submit-file-unopenable").Confidence; got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
