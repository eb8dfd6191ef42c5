package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets garbage grow to about 40 MB, whatever is live, and renews that after each collection.
// The default of as much again would collect many times during start-up, and double a large ledger.
func paceCollector() {
	const (
		garbage      = 40 << 20
		smallestHeap = 4 << 20 // that the runtime reckons with
		leastPercent = 5       // keeps the collector's work in proportion to the input
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(leastPercent, 100*garbage/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
