package site

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/condorwhy/condorwhy/knowledge/rules"
)

var publish = flag.Bool("publish", false, "add new articles and codes to published.txt")

// Links in mail archives last for ever, so an address in published.txt must too.
func TestPublishedAddressesRemain(t *testing.T) {
	base, err := loadArticles(nil)
	if err != nil {
		t.Fatal(err)
	}
	var current []string
	for _, article := range rules.Of(base).Articles {
		for _, id := range append([]string{article.ID}, article.Formerly...) {
			current = append(current, "e/"+id)
		}
		for _, row := range rules.Of(base).Table(article.Table).Rows() {
			current = append(current, "c/"+row.ID)
		}
	}
	list, err := os.ReadFile("published.txt")
	if err != nil {
		t.Fatal(err)
	}
	published := strings.Fields(string(list))
	for _, address := range published {
		if !slices.Contains(current, address) {
			t.Errorf("%s was published and is gone: restore it, or list its id under formerly: in the article that replaces it", address)
		}
	}
	all := slices.Concat(published, current)
	slices.Sort(all)
	all = slices.Compact(all)
	if *publish {
		if err := os.WriteFile("published.txt", []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if len(all) > len(published) {
		t.Logf("%d addresses are new: before a release, run go test ./site -run Published -publish", len(all)-len(published))
	}
}
