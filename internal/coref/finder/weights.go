package finder

import (
	"limeric/internal/doc"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
)

// Prefix starts the name of every section of a finder.
const Prefix = "spans/"

const hiddenSize = 256

// Pack adds a finder to a file's sections. It reads the weights of training/finder.py, for
// vectors of the given width.
func Pack(s modelfile.Sections, r *safetensors.Reader, config Config, width int) {
	encoder.PackNamed(s, Prefix+"hidden", r, "finder.hidden", width, hiddenSize)
	encoder.PackNamed(s, Prefix+"output", r, "finder.output", hiddenSize, Outputs)
	s[Prefix+"schemes"] = modelfile.Bytes(safetensors.Values[float32](r, "finder.schemes", Schemes, hiddenSize))
	s[Prefix+"distances"] = modelfile.Bytes(ReadDistances(r))
	if config.Types {
		encoder.PackNamed(s, Prefix+"types", r, "finder.types", width, len(doc.Types))
	}
}

// ReadDistances returns Decoder.Distances from the weights of training/finder.py.
func ReadDistances(r *safetensors.Reader) []float32 {
	return safetensors.Values[float32](r, "finder.distances", Schemes, sides, distances)
}

// Unpack undoes Pack, up to its rounding. The finder is one that Open returned.
func (f *Finder) Unpack(weights safetensors.Set) {
	for name, layer := range map[string]Layer{"hidden": f.Hidden, "output": f.Output, "types": f.TypeScores} {
		if l, ok := layer.(*encoder.Linear); ok {
			l.UnpackNamed(weights, "finder."+name)
		}
	}
	weights["finder.schemes"] = safetensors.Of(f.SchemeVectors, hiddenSize)
	weights["finder.distances"] = safetensors.Of(f.Distances, sides, distances)
}

// Open returns the finder in a file's sections.
func Open(r *modelfile.Reader, config Config, width int) *Finder {
	f := &Finder{
		Decoder:       Decoder{config, modelfile.Array[float32](r, Prefix+"distances", Schemes*sides*distances)},
		Hidden:        encoder.OpenLinear(r, Prefix+"hidden", width, hiddenSize),
		Output:        encoder.OpenLinear(r, Prefix+"output", hiddenSize, Outputs),
		SchemeVectors: modelfile.Array[float32](r, Prefix+"schemes", Schemes*hiddenSize),
		width:         width,
	}
	if config.Types {
		f.TypeScores = encoder.OpenLinear(r, Prefix+"types", width, len(doc.Types))
	}
	return f
}
