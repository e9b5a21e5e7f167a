package finetune

import (
	"fmt"
	"os"

	"github.com/edsrzf/mmap-go"

	"limeric/internal/base/parallel"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
)

// Products multiplies by the weights below the adapters, which never change, in int8. That is
// about three times as fast as PyTorch in float32, and is what will run. Gradients go back the
// same way, as in Wortsman et al. (2023).
type Products struct {
	layers map[Product]*encoder.Linear
	// shared is the memory of a file that PyTorch maps too.
	shared []float32
	jobs   int
}

// Product names a linear layer, or the map of its output's gradient to its input's.
type Product struct {
	Layer    string `json:"layer"`
	Backward bool   `json:"backward"`
}

// OpenProducts takes the file that holds the operands.
func (r *Run) OpenProducts(path string, jobs int) (*Products, error) {
	s, err := r.openStart()
	if err != nil {
		return nil, err
	}
	weights, err := readTensors(r.path(startWeights))
	if err != nil {
		return nil, err
	}
	p := &Products{layers: map[Product]*encoder.Linear{}, jobs: jobs}
	floats := &safetensors.Reader{Set: weights.Under(encoderWeights)}
	ranges, frozen := &safetensors.Reader{Set: s.encoder.Ranges()}, s.encoder.Slice(0, r.Encoder.Frozen).Linears()
	for name, l := range s.encoder.Linears() {
		if frozen[name] != nil {
			continue
		}
		in, out := l.Sizes()
		weight := safetensors.Values[float32](floats, name+".weight", out, in)
		bias := safetensors.Values[float32](floats, name+".bias", out)
		if floats.Err != nil {
			return nil, floats.Err
		}
		centre := safetensors.Values[float32](ranges, name+".centre", in)
		gain := safetensors.Values[float32](ranges, name+".gain", in)
		if p.layers[Product{name, false}], err = encoder.NewLinear(weight, bias, centre, gain); err != nil {
			return nil, err
		}
		p.layers[Product{name, true}], err = encoder.NewLinear(safetensors.Transposed(weight, in),
			make([]float32, in), nil, nil)
		if err != nil {
			return nil, err
		}
	}
	p.shared, err = mapFloats(path)
	return p, err
}

func mapFloats(path string) ([]float32, error) {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := mmap.Map(f, mmap.RDWR, 0)
	if err != nil {
		return nil, err
	}
	r := &modelfile.Reader{Sections: modelfile.Sections{path: data}}
	return modelfile.Array[float32](r, path, modelfile.AnyLength), r.Err
}

// Apply maps the rows at the start of the file to rows at its middle.
func (p *Products) Apply(which Product, rows int) error {
	l := p.layers[which]
	if l == nil {
		return fmt.Errorf("no layer %q has an adapter", which.Layer)
	}
	in, out := l.Sizes()
	if rows*max(in, out) > len(p.shared)/2 {
		return fmt.Errorf("%d rows do not fit the shared file", rows)
	}
	const run = 48
	x, y := p.shared[:rows*in], p.shared[len(p.shared)/2:]
	parallel.For(p.jobs, (rows+run-1)/run, func(i int) { l.Apply(y[i*run*out:], x[i*run*in:min((i+1)*run*in, len(x))]) })
	return nil
}
