package main

// ballast makes the heap look larger, so that the collector does not run during
// start-up, nor every few megabytes of a large log. Its pages are never touched.
var ballast []byte //nolint:unused // being reachable is its use

func relaxCollector() { ballast = make([]byte, 40<<20) }
