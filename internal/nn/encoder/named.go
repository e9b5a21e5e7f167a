package encoder

import (
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
)

// PackNamed stores a linear layer from the tensors that PyTorch gives one of that name. The
// section's name has at most 37 bytes. It does nothing if r has an error.
func PackNamed(s modelfile.Sections, section string, r *safetensors.Reader, name string, in, out int) {
	weight := safetensors.Values[float32](r, name+".weight", out, in)
	bias := safetensors.Values[float32](r, name+".bias", out)
	if r.Err == nil {
		packLinear(s, section, weight, bias, balance(weight, in, nil), nil)
	}
}

// NewLinear quantises a layer whose weight has a row for each output. centre and gain are
// those of its inputs, as Ranges gives them, or nil.
func NewLinear(weight, bias, centre, gain []float32) (*Linear, error) {
	in, r := len(weight)/len(bias), &modelfile.Reader{Sections: modelfile.Sections{}}
	inputs := balance(weight, in, nil)
	copy(inputs.centre, centre)
	copy(inputs.gain, gain)
	packLinear(r.Sections, "", weight, bias, inputs, nil)
	return OpenLinear(r, "", in, len(bias)), r.Err
}

// Sizes is the number of inputs and of outputs.
func (l *Linear) Sizes() (in, out int) { return l.in, l.out }

// UnpackNamed undoes PackNamed, up to its rounding.
func (l *Linear) UnpackNamed(weights safetensors.Set, name string) {
	weight, bias := l.floats()
	weights[name+".weight"], weights[name+".bias"] = safetensors.Of(weight, l.in), safetensors.Of(bias)
}
