package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/ascii85"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/site/internal/project"
	"github.com/condorwhy/condorwhy/site/internal/segments"
)

// An asset is a script or a style sheet.
type asset struct {
	name string // such as "page.js"
	text string
}

// path changes with the content, so that browsers may keep the file for ever.
func (a asset) path() string {
	sum := sha256.Sum256([]byte(a.text))
	extension := path.Ext(a.name)
	return fmt.Sprintf("assets/%s-%x%s", strings.TrimSuffix(a.name, extension), sum[:5], extension)
}

// hash allows the asset inline, in a Content-Security-Policy.
func (a asset) hash() string {
	sum := sha256.Sum256([]byte(a.text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// bundle joins a source of site/web with what it imports. Scripts become
// classic ones, because a page opened by file:// cannot load a module.
func bundle(checkout *project.Project, name, source string) (asset, error) {
	web := filepath.Join(checkout.Root, "site", "web")
	loader := api.LoaderJS
	if path.Ext(name) == ".css" {
		loader = api.LoaderCSS
	}
	result := api.Build(api.BuildOptions{
		Stdin:             &api.StdinOptions{Contents: source, ResolveDir: web, Loader: loader},
		AbsWorkingDir:     web,
		Alias:             map[string]string{"go-runtime": filepath.Join(checkout.GoRoot, "lib", "wasm", "wasm_exec.js")},
		Bundle:            true,
		Format:            api.FormatIIFE,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Engines: []api.Engine{
			{Name: api.EngineChrome, Version: "111"},
			{Name: api.EngineFirefox, Version: "121"},
			{Name: api.EngineSafari, Version: "16.4"},
		},
	})
	if len(result.Errors) > 0 {
		return asset{}, errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}), ""))
	}
	return asset{name, string(result.OutputFiles[0].Contents)}, nil
}

func compileEngine(checkout *project.Project, path string) ([]byte, error) {
	if err := checkout.Compile(browserProgram, path); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(path)
	if err == nil {
		wasm, err = segments.Join(wasm)
	}
	if err != nil {
		return nil, err
	}
	return wasm, os.WriteFile(path, wasm, 0o644)
}

// engineAsset compiles the WebAssembly to wasmPath, and packs it with the rules and the Worker's source.
func engineAsset(checkout *project.Project, base *knowledge.Base, wasmPath string) (asset, error) {
	wasm, err := compileEngine(checkout, wasmPath)
	if err != nil {
		return asset{}, err
	}
	rules, err := knowledge.Encode(base)
	if err != nil {
		return asset{}, err
	}
	worker, err := bundle(checkout, "worker.js", `import "go-runtime"; import "./worker/main.js";`)
	if err != nil {
		return asset{}, err
	}
	return dataAsset("engine.js", "condorwhyEngine", map[string]string{"worker": worker.text, "wasm": pack(wasm), "rules": pack(rules)})
}

// dataAsset sets a global variable. encoding/json escapes "<", so the script is safe inline.
func dataAsset(name, variable string, value any) (asset, error) {
	text, err := json.Marshal(value)
	return asset{name, fmt.Sprintf("var %s=%s;\n", variable, text)}, err
}

// pack gzips data and writes it in base 85, which costs a quarter where base64
// costs a third. unpack in web/packed.js is its inverse.
func pack(data []byte) string {
	var packed bytes.Buffer
	// With a valid level, and writing to memory, none of these can fail.
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	text := make([]byte, ascii85.MaxEncodedLen(packed.Len()))
	return unescapedDigits.Replace(string(text[:ascii85.Encode(text, packed.Bytes())]))
}

// unescapedDigits spells out Ascii85's shorthand, and swaps the digits that JSON would escape for unused letters.
var unescapedDigits = strings.NewReplacer("z", "!!!!!", `"`, "v", `\`, "w", "<", "x", ">", "y", "&", "z")
