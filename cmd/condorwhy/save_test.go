package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPipeIsReadAgainPastWhatMemoryHolds(t *testing.T) {
	data := bytes.Repeat([]byte("0123456789\n"), maxHeld/10)
	p := &pipe{source: bytes.NewReader(data)}
	defer p.close()
	if _, err := io.CopyN(io.Discard, p.reader(), maxHeld+5); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if again, err := io.ReadAll(p.reader()); err != nil || !bytes.Equal(again, data) || len(p.start) > maxHeld {
			t.Fatalf("read %d of %d bytes, with %d in memory: %v", len(again), len(data), len(p.start), err)
		}
	}
}

func TestADraftIsPublishedWholeOrNotAtAll(t *testing.T) {
	for _, publishes := range []bool{false, true} {
		parent := t.TempDir()
		d, err := newDraft(filepath.Join(parent, "out"))
		if err != nil {
			t.Fatal(err)
		}
		names := []string{"a", "a", "a/b", strings.Repeat("long", 100), "c"}
		for _, name := range names {
			file, err := d.create(name)
			if err != nil || file.Close() != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
		if publishes && d.publish() != nil {
			t.Fatal("not published")
		}
		d.discard()
		left, _ := os.ReadDir(parent)
		saved, _ := os.ReadDir(d.destination)
		if publishes && (len(left) != 1 || len(saved) != len(names)) || !publishes && len(left) != 0 {
			t.Errorf("published: %v; left %v with %v", publishes, left, saved)
		}
	}
}
