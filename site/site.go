// Package site builds condorwhy's static site, its offline copies and its
// release binaries. It exists for scripts/build and scripts/serve, and works
// only inside a checkout.
package site

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/site/internal/project"
)

const (
	singleFileName = "condorwhy.html"
	bundleName     = "condorwhy-offline.zip"
)

var browserProgram = project.Program{
	Package: "./wasm/browser", OS: "js", Arch: "wasm",
	// Inlining is a tenth of the download, and pays only in what runs for every line of a log.
	Inlined: []string{
		"runtime", "internal/runtime/...", "internal/abi", "internal/bytealg", "internal/byteorder", "internal/stringslite",
		"cmp", "strings", "bytes", "unicode/utf8", "math/bits", "encoding/binary", "github.com/klauspost/compress/...",
		"./internal/wordwise", "./parser", "./explain/internal/facts",
	},
}

// Options say what to build.
type Options struct {
	Out      string   // the folder to write to; "" means dist in the checkout
	SiteURL  string   // the public address used in links; "" if there is none
	Articles []string // folders of a site's own articles
	Release  bool     // also write the binaries and offline copies to release/
}

// Build writes condorwhy.wasm and the folder site, and returns that folder's path.
// The same commit, toolchain and options give the same bytes.
func Build(o Options) (string, error) {
	siteURL, err := cleanSiteURL(o.SiteURL)
	if err != nil {
		return "", err
	}
	checkout, err := project.Open()
	if err != nil {
		return "", err
	}
	out := filepath.Join(checkout.Root, "dist")
	if o.Out != "" {
		if out, err = filepath.Abs(o.Out); err != nil {
			return "", err
		}
	}
	base, err := loadArticles(o.Articles)
	if err != nil {
		return "", err
	}
	g, err := newGenerator(checkout, base, siteURL, filepath.Join(out, "condorwhy.wasm"))
	if err != nil {
		return "", err
	}
	downloads, err := g.downloads()
	if err != nil {
		return "", err
	}
	hosted, err := g.folder(downloads)
	if err != nil {
		return "", err
	}
	folder := filepath.Join(out, "site")
	if err := hosted.write(folder); err != nil {
		return "", err
	}
	if o.Release {
		err = writeRelease(checkout, downloads, filepath.Join(out, "release"))
	}
	return folder, err
}

// cleanSiteURL returns the address with one slash at its end.
func cleanSiteURL(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || strings.ContainsAny(address, "?#") {
		return "", fmt.Errorf("the site's address must look like https://example.org/condorwhy/, not %q", address)
	}
	return strings.TrimRight(u.String(), "/") + "/", nil
}

func loadArticles(folders []string) (*knowledge.Base, error) {
	var own []fs.FS
	for _, folder := range folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is not a folder of articles", folder)
		}
		own = append(own, os.DirFS(folder))
	}
	base, err := markdown.Load(own...)
	if err != nil {
		return nil, err
	}
	return base, markdown.Check(base)
}
