//go:build js && wasm

// The worker is condorwhy's optional HTTP API, as a Cloudflare Worker. Build it
// with go run ./wasm/worker/build.
package main

import (
	"sync"

	"github.com/syumai/workers"

	"github.com/condorwhy/condorwhy/knowledge"
	"github.com/condorwhy/condorwhy/knowledge/catalogue/builtin"
	"github.com/condorwhy/condorwhy/wasm/worker/internal/api"
)

// compiledRules is filled in by the build. Every request starts a new Go
// instance, so compiling the articles here would be paid for each time.
var compiledRules string

func main() {
	workers.Serve(api.Handler(sync.OnceValues(func() (*knowledge.Base, error) {
		base, err := knowledge.Decode([]byte(compiledRules))
		if err == nil {
			knowledge.UseCatalogue(base, builtin.Load)
		}
		return base, err
	}), limitMemory()))
}
