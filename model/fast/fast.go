// Package fast holds the bytes of Limeric's default model. Most programs reach it
// through limeric.Fast, and one that never does is linked without it.
package fast

import (
	_ "embed"
	"unsafe"
)

//go:embed fast.limeric
var file string

// Bytes returns the model file, in read-only memory.
func Bytes() []byte { return unsafe.Slice(unsafe.StringData(file), len(file)) }
