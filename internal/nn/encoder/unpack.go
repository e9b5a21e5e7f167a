package encoder

import (
	"slices"

	"limeric/internal/nn/safetensors"
)

// Unpack returns the tensors that Pack was given, up to its rounding.
func (e *Encoder) Unpack() safetensors.Set {
	width, codes := e.sizes.Width, make([]uint8, 0, 2*len(e.embeddings.codes))
	for _, pair := range e.embeddings.codes {
		codes = append(codes, pair&15, pair>>4)
	}
	set := safetensors.Set{
		"words.codes":  safetensors.Of(codes, width),
		"words.scales": safetensors.Of(slices.Clone(e.embeddings.scales)),
		"positions":    safetensors.Of(slices.Clone(e.embeddings.positions), width),
		"shapes":       safetensors.Of(slices.Clone(e.embeddings.shapes), width),
	}
	norms := map[string]norm{"norm": e.embeddings.norm}
	for i, l := range e.layers {
		name := layerName(i)
		norms[name+"mix_norm"], norms[name+"contract_norm"] = l.mixNorm, l.contractNorm
		for part, linear := range map[string]*Linear{"attend": l.attention.linear, "mix": l.mix, "expand": l.expand, "contract": l.contract} {
			linear.UnpackNamed(set, name+part)
		}
	}
	for name, n := range norms {
		set[name+".weight"], set[name+".bias"] = safetensors.Of(slices.Clone(n.gain)), safetensors.Of(slices.Clone(n.bias))
	}
	return set
}
