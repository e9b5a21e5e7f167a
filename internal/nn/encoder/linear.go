package encoder

import (
	"slices"
	"sync"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
)

// Linear is a quantised linear layer. It is immutable.
type Linear struct {
	in, out int
	// An input is centred and multiplied by its gain before it is rounded, so that a few
	// large channels do not take up the whole of a byte.
	centre, gain []float32
	// These have outputs up to a multiple of kernel.Block.
	weights     []int8
	scale, bias []float32
	projection  *kernel.Projection
}

func padded(out int) int { return (out + kernel.Block - 1) / kernel.Block * kernel.Block }

// OpenLinear opens what PackNamed stored. It returns nil if r has an error.
func OpenLinear(r *modelfile.Reader, name string, in, out int) *Linear {
	l := readLinear(r, name, in, out)
	if l != nil {
		l.projection = kernel.NewProjection(in, l.weights, l.scale, l.bias)
	}
	return l
}

func readLinear(r *modelfile.Reader, name string, in, out int) *Linear {
	if in <= 0 || in > widest || in%kernel.Block != 0 || out <= 0 || out > mostPieces {
		r.Fail(name, "no layer has %d inputs and %d outputs", in, out)
		return nil
	}
	l := &Linear{
		in: in, out: out,
		weights: modelfile.Array[int8](r, name, in*padded(out)),
		centre:  fixed(r, name+".centre", in), gain: fixed(r, name+".gain", in),
		scale: fixed(r, name+".scale", padded(out)), bias: fixed(r, name+".bias", padded(out)),
	}
	if r.Err != nil {
		return nil
	}
	return l
}

// run is the number of rows that go through a layer together. Their outputs stay in the
// second-level cache, and every kind of tile divides it.
const run = 48

type linearSpace struct {
	rows kernel.Rows
	wide []float32
}

var linearSpaces = sync.Pool{New: func() any { return new(linearSpace) }}

// Apply maps each row of x to a row of dst. A row's result depends on no other row.
func (l *Linear) Apply(dst, x []float32) {
	space := linearSpaces.Get().(*linearSpace)
	defer linearSpaces.Put(space)
	wide := len(l.scale)
	for part := range slices.Chunk(x, run*l.in) {
		rows := len(part) / l.in
		if wide == l.out {
			l.apply(dst, part, &space.rows)
		} else {
			space.wide = kernel.Resize(space.wide, rows*wide)
			l.apply(space.wide, part, &space.rows)
			for r := range rows {
				copy(dst[r*l.out:][:l.out], space.wide[r*wide:])
			}
		}
		dst = dst[rows*l.out:]
	}
}

func (l *Linear) apply(dst, x []float32, rows *kernel.Rows) {
	rows.Quantize(x, l.centre, l.gain)
	l.projection.Apply(dst, rows)
}

// floats undoes packLinear, up to its rounding.
func (l *Linear) floats() (weight, bias []float32) {
	weight, bias = make([]float32, l.out*l.in), make([]float32, l.out)
	for o := range l.out {
		sum := float64(l.bias[o])
		for i := range l.in {
			weight[o*l.in+i] = float32(l.weights[kernel.WeightAt(l.in, o, i)]) * l.scale[o] * l.gain[i]
			sum -= float64(weight[o*l.in+i]) * float64(l.centre[i])
		}
		bias[o] = float32(sum)
	}
	return weight, bias
}
