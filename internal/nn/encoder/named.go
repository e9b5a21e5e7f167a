package encoder

import (
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
)

// PackNamed stores a linear layer from the tensors that PyTorch gives one of that name. The
// section's name has at most 37 bytes. It does nothing if r has an error.
func PackNamed(s modelfile.Sections, section string, r *safetensors.Reader, name string, in, out int) {
	if weight, bias := safetensors.Values[float32](r, name+".weight", out, in), safetensors.Values[float32](r, name+".bias", out); r.Err == nil {
		packLinear(s, section, weight, bias, nil)
	}
}

// UnpackNamed undoes PackNamed, up to its rounding.
func (l *Linear) UnpackNamed(weights safetensors.Set, name string) {
	weight, bias := l.floats()
	weights[name+".weight"], weights[name+".bias"] = safetensors.Of(weight, l.in), safetensors.Of(bias)
}
