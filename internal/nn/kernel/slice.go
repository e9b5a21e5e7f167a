package kernel

import (
	"slices"
	"unsafe"
)

// Resize returns s with length n and unspecified contents, reallocating only to grow.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/2)
	}
	return s[:n]
}

// aligned copies weights that do not start a cache line. A load that straddles two costs a
// third of the speed.
func aligned(weights []int8) []int8 {
	if uintptr(unsafe.Pointer(unsafe.SliceData(weights)))%64 != 0 {
		return slices.Clone(weights)
	}
	return weights
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
