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

// These mask every other byte of eight, and the sign of each.
const lowBytes, signBits = 0x00ff00ff00ff00ff, 0x8080808080808080

// Bytes returns the memory of s.
func Bytes[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}

// Fetch asks the processor to bring s into its cache, and does not wait for that. It changes nothing.
func Fetch[T any](s []T) {
	b := Bytes(s)
	fetch(unsafe.SliceData(b), len(b))
}
