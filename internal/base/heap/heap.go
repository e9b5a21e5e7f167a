// Package heap sets how much garbage the process gathers between collections.
//
// By default that is as much as the live heap. But a collection costs only what it has to scan, and most of
// a resolver's heap is text, packed results and vectors, which have no pointers.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// leastGarbage keeps collections of a small heap rare.
	leastGarbage              = 16 << 20
	leastPercent, mostPercent = 25, 200
	// smallHeap is that much garbage and a resolver's workspace.
	smallHeap = leastGarbage + 14<<20
)

// Tune lets garbage grow, from now on, to two thirds of the heap's part that has pointers. With a
// GOGC in the environment it does nothing. It is for a program, and not for a library.
var Tune = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		useHugePages()
		retune(0)
	}
})

// retune runs again after each collection.
func retune(was int) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	now := percent(samples[0].Value.Uint64(), samples[1].Value.Uint64())
	if now != was {
		debug.SetGCPercent(now)
	}
	runtime.AddCleanup(new(*int), retune, now)
}

// percent is the GOGC for a live heap of which so many bytes are scanned.
func percent(live, scanned uint64) int {
	garbage := max(min(scanned, live)*2/3, leastGarbage)
	return int(min(max(100*garbage/max(live, 1), leastPercent), mostPercent))
}
