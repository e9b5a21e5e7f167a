package encoder

import "limeric/internal/nn/safetensors"

// Unpack returns the tensors that Pack was given, up to its rounding, and "words" as floats.
// The caller must not change them.
func (e *Encoder) Unpack() safetensors.Set {
	weights := safetensors.Set{"heads": safetensors.Of([]int32{int32(e.sizes.Heads)})}
	e.embeddings.unpack(weights)
	for i, l := range e.layers {
		l.attentionNorm.unpack(weights, attentionNormPart.of(i).tensor)
		l.outputNorm.unpack(weights, outputNormPart.of(i).tensor)
	}
	for name, linear := range e.Linears() {
		linear.UnpackNamed(weights, name)
	}
	return weights
}

// Linears is the linear layers, by the names of their tensors.
func (e *Encoder) Linears() map[string]*Linear {
	all := map[string]*Linear{}
	for i, l := range e.layers {
		all[qkvPart.of(i).tensor], all[projectionPart.of(i).tensor] = l.attention.linear, l.projection
		all[upPart.of(i).tensor], all[downPart.of(i).tensor] = l.up, l.down
	}
	return all
}

// Ranges returns the centre and the gain of each linear layer's inputs. With those among its
// weights, Pack needs no samples.
func (e *Encoder) Ranges() safetensors.Set {
	ranges := safetensors.Set{}
	for name, l := range e.Linears() {
		ranges[name+".centre"], ranges[name+".gain"] = safetensors.Of(l.centre), safetensors.Of(l.gain)
	}
	return ranges
}

func (n norm) unpack(weights safetensors.Set, name string) {
	weights[name+".weight"], weights[name+".bias"] = safetensors.Of(n.gain), safetensors.Of(n.bias)
}
