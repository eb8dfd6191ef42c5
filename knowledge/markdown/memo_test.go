package markdown

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"testing"

	"github.com/condorwhy/condorwhy/knowledge/articles"
)

var update = flag.Bool("update", false, "rewrite memo.txt")

func builtInHeads(t *testing.T) (heads [][]byte) {
	t.Helper()
	found, err := list(articles.Files)
	if err != nil {
		t.Fatal(err)
	}
	for _, article := range found {
		head, _, _ := bytes.Cut(article.Page.Source, []byte("\n---\n"))
		heads = append(heads, head)
	}
	return heads
}

func TestMemoAgreesWithTheArticles(t *testing.T) {
	heads := builtInHeads(t)
	if *update {
		writeMemo(t, heads)
		return
	}
	missing := 0
	for _, head := range heads {
		want, err := parseFrontMatter(head)
		if got := recall(head); got == nil {
			missing++
		} else if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the memo has %q otherwise than its YAML (%v): run go generate ./knowledge/markdown", got.Title, err)
		}
	}
	if missing > len(heads)/4 {
		t.Errorf("the memo lacks %d of %d articles, which slows every start: run go generate ./knowledge/markdown", missing, len(heads))
	}
}

func TestAnEditedArticleIsNotRecalled(t *testing.T) {
	for _, head := range builtInHeads(t) {
		if recall(bytes.Replace(head, []byte("title"), []byte("tilte"), 1)) != nil {
			t.Errorf("an edit goes unnoticed in %.80s", head)
		}
	}
}

func writeMemo(t *testing.T, heads [][]byte) {
	t.Helper()
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	for _, head := range heads {
		article, err := parseFrontMatter(head)
		if err == nil {
			file.WriteString(memoKey(head) + " ")
			err = encoder.Encode(memoEntry{article, article.Summary, article.Versions, article.Sources})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile("memo.txt", file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
