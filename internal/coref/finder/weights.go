package finder

import (
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
)

// Prefix starts the name of every section of a finder.
const Prefix = "spans/"

const hiddenSize = 256

// Pack adds a finder to a file's sections. It reads the weights of training/spans.py, for
// vectors of the given width.
func Pack(s modelfile.Sections, r *safetensors.Reader, width int) {
	encoder.PackNamed(s, Prefix+"hidden", r, "spans.hidden", width, hiddenSize)
	encoder.PackNamed(s, Prefix+"output", r, "spans.output", hiddenSize, outputs)
	s[Prefix+"schemes"] = modelfile.Bytes(safetensors.Values[float32](r, "spans.schemes", Schemes, hiddenSize))
	s[Prefix+"distances"] = modelfile.Bytes(safetensors.Values[float32](r, "spans.distances", Schemes, sides, distances))
}

// Unpack undoes Pack, up to its rounding.
func (f *Finder) Unpack(weights safetensors.Set) {
	f.hidden.UnpackNamed(weights, "spans.hidden")
	f.output.UnpackNamed(weights, "spans.output")
	weights["spans.schemes"], weights["spans.distances"] = safetensors.Of(f.schemes, hiddenSize), safetensors.Of(f.distances, sides, distances)
}

// Open returns the finder in a file's sections.
func Open(r *modelfile.Reader, config Config, width int) *Finder {
	return &Finder{
		Config: config, width: width,
		hidden:    encoder.OpenLinear(r, Prefix+"hidden", width, hiddenSize),
		output:    encoder.OpenLinear(r, Prefix+"output", hiddenSize, outputs),
		schemes:   modelfile.Array[float32](r, Prefix+"schemes", Schemes*hiddenSize),
		distances: modelfile.Array[float32](r, Prefix+"distances", Schemes*sides*distances),
	}
}
