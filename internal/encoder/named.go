package encoder

import (
	"limeric/internal/modelfile"
	"limeric/internal/tensor"
)

// PackNamed stores a linear layer from the tensors that PyTorch gives one of that name. The
// section's name has at most 37 bytes. It does nothing if r has an error.
func PackNamed(s modelfile.Sections, section string, r *tensor.Reader, name string, in, out int) {
	if weight, bias := tensor.Values[float32](r, name+".weight", out, in), tensor.Values[float32](r, name+".bias", out); r.Err == nil {
		packLinear(s, section, weight, bias, nil)
	}
}

// UnpackNamed undoes PackNamed, up to its rounding.
func (l *Linear) UnpackNamed(weights tensor.Set, name string) {
	weight, bias := l.floats()
	weights[name+".weight"], weights[name+".bias"] = tensor.Of(weight, l.in), tensor.Of(bias)
}
