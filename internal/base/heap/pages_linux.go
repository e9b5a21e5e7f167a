package heap

import (
	"runtime"
	"runtime/debug"
	"syscall"
)

// useHugePages asks for huge pages for the part of the heap that even a small job cycles through. Where the system
// gives them only on request, faulting that in page by page takes a thirtieth of a run of one second. The runtime has
// no setting for this, but the advice stays with the memory of a slice once that is collected.
func useHugePages() {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))                    // One collection is enough.
	_ = syscall.Madvise(make([]byte, smallHeap), syscall.MADV_HUGEPAGE) // A system without them is only slower.
	runtime.GC()
}
