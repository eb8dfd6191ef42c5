//go:build js && wasm

package main

import "runtime"

// Bounds on a reservation, which is as large as the input.
const (
	leastReserved = 16 << 20
	mostReserved  = 80 << 20
)

var reserved int64

// reserveHeap grows the memory for a large input in one step. The runtime would
// take hundreds, and the browser collects its own garbage at many of them.
func reserveHeap(inputSize int64) {
	if size := min(inputSize, mostReserved); size >= reserved+leastReserved {
		runtime.KeepAlive(make([]byte, size))
		runtime.GC()
		reserved = size
	}
}
