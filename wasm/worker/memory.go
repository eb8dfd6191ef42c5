//go:build js && wasm

package main

import (
	"runtime/debug"
	"runtime/metrics"
)

// maxTaken is what Go's runtime may take of the 128 MB that Cloudflare gives an isolate. The rest
// holds the program's data and the pieces of the body. test/worker.test.js measures it.
const maxTaken = 90 << 20

// limitMemory keeps garbage small, and returns what tells that too much is taken even so.
// WebAssembly never gives memory back, so what is taken now is also the peak.
func limitMemory() (isFull func() bool) {
	debug.SetGCPercent(33) // under SetMemoryLimit, input that nearly fills it takes minutes
	return func() bool {
		taken := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
		metrics.Read(taken)
		return taken[0].Value.Uint64() > maxTaken
	}
}
