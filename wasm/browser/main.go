//go:build js && wasm

// Command browser is the engine as the page's Web Worker runs it.
//
// It sets the global function condorwhyCall(method, request, files). The
// request is JSON, and so is the answer: {"result": …} or {"error": "…"}.
// A call that needs bytes of a file returns {index, offset} instead, or
// {catalogue} for the source catalogue. It goes on in condorwhyFeed(bytes), which
// returns likewise. So a crash is always thrown at the caller, never in a callback.
//
// Only the knowledge base lasts from one call to the next, so the page may
// replace the Worker at any time.
package main

import (
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/condorwhy/condorwhy/knowledge"
)

var (
	base  *knowledge.Base
	steps = make(chan any)      // to JavaScript
	fed   = make(chan js.Value) // from it
)

type method func(request []byte, f files) (any, error)

var methods = map[string]method{
	"load":       load,
	"analyse":    decoded(analyse),
	"annotate":   decoded(annotate),
	"select":     decoded(selectLines),
	"extract":    decoded(extract),
	"reply":      decoded(reply),
	"share":      decoded(shareFinding),
	"openShared": decoded(openShared),
	"redact":     decoded(redactInput),
}

func main() {
	js.Global().Set("condorwhyCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() {
			result, err := call(args[0].String(), []byte(args[1].String()), files{args[2], new(chunk)})
			if err != nil {
				result, _ = json.Marshal(map[string]string{"error": err.Error()}) // strings always encode
			}
			steps <- string(result)
		}()
		return <-steps
	}))
	js.Global().Set("condorwhyFeed", js.FuncOf(func(_ js.Value, args []js.Value) any {
		fed <- args[0]
		return <-steps
	}))
	select {}
}

func call(name string, request []byte, f files) ([]byte, error) {
	run, ok := methods[name]
	if !ok {
		return nil, fmt.Errorf("the engine has no method %q", name)
	}
	result, err := run(request, f)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{"result": result})
}

func decoded[Request any](run func(Request, files) (any, error)) method {
	return func(text []byte, f files) (any, error) {
		var request Request
		if err := json.Unmarshal(text, &request); err != nil {
			return nil, err
		}
		return run(request, f)
	}
}

func load(rules []byte, _ files) (_ any, err error) {
	if base, err = knowledge.Decode(rules); err == nil {
		knowledge.UseCatalogue(base, sourceCatalogue.load)
	}
	return nil, err
}
