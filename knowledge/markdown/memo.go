package markdown

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"sync"

	"github.com/condorwhy/condorwhy/knowledge/schema"
)

// memoFile spares each start most of its YAML, which is slow to read. A line
// holds the checksum of one front matter and its content as JSON. An article
// that has changed finds no line and is read from its YAML, so the memo may be
// old but is never wrong, and an edit need not renew it.
//
//go:generate go test -run=TestMemo -update
//go:embed memo.txt
var memoFile []byte

var memo = sync.OnceValue(func() map[string][]byte {
	entries := map[string][]byte{}
	for line := range bytes.Lines(memoFile) {
		key, entry, _ := bytes.Cut(line, []byte(" "))
		entries[string(key)] = entry
	}
	return entries
})

// memoEntry adds what an article's JSON leaves out for the browser's sake.
type memoEntry struct {
	*schema.Article
	Summary  string   `json:"summary,omitempty"`
	Versions string   `json:"versions,omitempty"`
	Sources  []string `json:"sources,omitempty"`
}

func memoKey(head []byte) string { return fmt.Sprintf("%08x-%d", crc32.ChecksumIEEE(head), len(head)) }

// recall gives what parseFrontMatter would, or nil if the memo lacks this front matter.
func recall(head []byte) *schema.Article {
	entry := memoEntry{Article: new(schema.Article)}
	if json.Unmarshal(memo()[memoKey(head)], &entry) != nil {
		return nil
	}
	article := entry.Article
	article.Summary, article.Versions, article.Sources = entry.Summary, entry.Versions, entry.Sources
	return article
}
