// Package internal_test holds the layout that docs/architecture.md describes.
package internal_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/condorwhy/condorwhy/"

// From the bottom. The Worker's build uses the site's generator.
var floors = []string{"internal", "parser", "knowledge", "explain", "site", "wasm", "cmd", "scripts"}

// eachImport reads files of every build tag, tests too.
func eachImport(t *testing.T, visit func(file, imported string)) {
	t.Helper()
	root := os.DirFS("..")
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && file != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"node_modules", "testdata", "dist"}, entry.Name())) {
			return fs.SkipDir
		}
		if path.Ext(file) != ".go" {
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), "../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			visit(file, strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoImportClimbs(t *testing.T) {
	floorOf := func(name string) int {
		folder, _, _ := strings.Cut(name, "/")
		if !slices.Contains(floors, folder) {
			t.Fatalf("%s is on no floor", name)
		}
		return slices.Index(floors, folder)
	}
	eachImport(t, func(file, imported string) {
		if own, ok := strings.CutPrefix(imported, module); ok && floorOf(own) > floorOf(file) {
			t.Errorf("%s imports %s, from a higher floor", file, own)
		}
	})
}
