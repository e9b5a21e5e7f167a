// Package large holds what Limeric trained of its large model. Most programs want
// limeric.Large instead.
package large

import _ "embed" // for the trained part

//go:embed trained.limeric
var trained []byte

// Trained returns the adapters and the heads, which the caller must not change. With the
// fast model and a pretrained encoder, they make a model.
func Trained() []byte { return trained }
