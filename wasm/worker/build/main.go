// Build writes the Cloudflare Worker to dist/worker, and the site that it
// serves to dist/site. Run it from the root of the repository.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/condorwhy/condorwhy/internal/netlify"
	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/markdown"
	"github.com/condorwhy/condorwhy/site"
)

const source = "./wasm/worker"

func main() {
	var options site.Options
	flag.StringVar(&options.SiteURL, "site-url", "", "the `address` at which the Worker will be, for the site's links")
	flag.StringVar(&options.Out, "out", "dist", "the `folder` to write to")
	flag.Func("articles", "a `folder` of the site's own articles; may be repeated", func(folder string) error {
		options.Articles = append(options.Articles, folder)
		return nil
	})
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := build(options); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
	fmt.Println("wrote the site and the Worker to", options.Out)
}

func build(options site.Options) error {
	if _, err := os.Stat(source); err != nil {
		return errors.New("run this from the root of the repository")
	}
	folder, err := site.Build(options) // which also validates the articles
	if err != nil {
		return err
	}
	if err := writeHeaders(filepath.Join(folder, "_headers")); err != nil {
		return err
	}
	return buildWorker(filepath.Join(options.Out, "worker"), options.Articles)
}

// writeHeaders has Cloudflare send the headers that netlify.toml defines.
func writeHeaders(path string) error {
	rules, err := netlify.ReadHeaders("netlify.toml")
	if err != nil {
		return err
	}
	var text []byte
	for _, rule := range rules {
		text = fmt.Appendln(text, strings.TrimSuffix(rule.For, ".html")) // Cloudflare redirects to this
		for _, name := range slices.Sorted(maps.Keys(rule.Values)) {
			text = fmt.Appendf(text, "  %s: %s\n", name, rule.Values[name])
		}
	}
	return os.WriteFile(path, text, 0o666)
}

func buildWorker(out string, articles []string) error {
	rules, err := compile(articles)
	if err != nil {
		return err
	}
	// The library needs its own patched wasm_exec.js. This empties out first.
	if err := goCommand("run", "github.com/syumai/workers/cmd/workers-assets-gen", "-mode=go", "-o", out).Run(); err != nil {
		return fmt.Errorf("writing the JavaScript: %w", err)
	}
	scratch, err := os.MkdirTemp("", "condorwhy-worker")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	overlay, err := writeOverlay(scratch, rules)
	if err != nil {
		return err
	}
	wasm := filepath.Join(out, "app.wasm")
	// With one thread, a concurrent collection falls behind, and the heap grows far past its goal.
	// The library gives the program no environment, so GODEBUG is set by the linker.
	const linking = "-ldflags=-s -w -X runtime.godebugDefault=gcstoptheworld=1"
	compiler := goCommand("build", "-trimpath", linking, "-overlay", overlay, "-o", wasm, source)
	compiler.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if err := compiler.Run(); err != nil {
		return fmt.Errorf("compiling the Worker: %w", err)
	}
	return nil
}

func compile(articles []string) ([]byte, error) {
	var folders []fs.FS
	for _, folder := range articles {
		folders = append(folders, os.DirFS(folder))
	}
	base, err := markdown.Load(folders...)
	if err != nil {
		return nil, err
	}
	return knowledge.Encode(base)
}

// writeOverlay adds the rules to the package as a file that only the compiler sees.
func writeOverlay(scratch string, rules []byte) (path string, err error) {
	generated := filepath.Join(scratch, "rules.go")
	if err := os.WriteFile(generated, fmt.Appendf(nil, "package main\n\nfunc init() { compiledRules = %q }\n", rules), 0o600); err != nil {
		return "", err
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(source, "rules.go"): generated}})
	if err != nil {
		return "", err
	}
	path = filepath.Join(scratch, "overlay.json")
	return path, os.WriteFile(path, overlay, 0o600)
}

func goCommand(arguments ...string) *exec.Cmd {
	command := exec.Command("go", arguments...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command
}
