// Package accurate holds the bytes of Limeric's model with an encoder. Most programs
// reach it through limeric.Accurate, and one that never does is linked without it.
package accurate

import (
	_ "embed"
	"unsafe"
)

//go:embed accurate.limeric
var file string

// Bytes returns the model file, in read-only memory.
func Bytes() []byte { return unsafe.Slice(unsafe.StringData(file), len(file)) }
