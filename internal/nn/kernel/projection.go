package kernel

import (
	"math"
	"slices"
)

// The weights of a Projection are in panels of Panel outputs. Within a panel, each output
// has its weights for four inputs side by side, then come the next four inputs.
//
// Without VNNI, AVX2 is fastest when it adds eight products in a 16-bit lane. So the
// positive weights of a lane must add up to no more than LaneLimit, and the negative ones
// to no less than -LaneLimit. That leaves a weight about seven bits.
const (
	LaneLimit = math.MaxInt16 / math.MaxUint8
	// LaneGroup is the number of consecutive inputs that share an output's two lanes.
	LaneGroup = 16
)

// Lane tells which of its group's lanes an input is added in.
func Lane(input int) int { return input / 2 % 2 }

// WeightAt is the place of a weight among those of a Projection with in inputs.
func WeightAt(in, output, input int) int {
	return output/Panel*Panel*in + input/4*4*Panel + output%Panel*4 + input%4
}

// Projection is a linear map of quantised rows. It is immutable.
type Projection struct {
	in      int
	weights []int8
	terms   []panelTerms
}

// panelTerms turn a panel's dot products into outputs.
type panelTerms = struct {
	// minusSum takes a row's zero off all its inputs at once.
	minusSum    [Panel]int32
	scale, bias [Panel]float32
}

// NewProjection returns the map whose weights are weights times their output's scale. The
// inputs are a multiple of LaneGroup, and the outputs of Block. If a lane is over its limit,
// results depend on the processor.
func NewProjection(in int, weights []int8, scale, bias []float32) *Projection {
	out := len(scale)
	require(in > 0 && in%LaneGroup == 0 && out%Block == 0 && len(weights) == in*out && len(bias) == out)
	weights = aligned(weights)
	p := &Projection{in, weights, make([]panelTerms, out/Panel)}
	for o := range out {
		p.terms[o/Panel].scale[o%Panel] = 1
	}
	// The weights' sums are their products with bytes that are all one above some zero.
	sums := make([]float32, out)
	active.project(sums, slices.Repeat([]uint8{1}, in), []grid{{step: 1}}, weights, p.terms, in, out)
	for o, sum := range sums {
		t := &p.terms[o/Panel]
		t.minusSum[o%Panel], t.scale[o%Panel], t.bias[o%Panel] = -int32(sum), scale[o], bias[o]
	}
	return p
}

// Apply stores the outputs of each row one after another in dst.
func (p *Projection) Apply(dst []float32, x *Rows) {
	out := len(p.terms) * Panel
	require(len(x.bytes) == len(x.grids)*p.in && len(dst) >= len(x.grids)*out)
	active.project(dst, x.bytes, x.grids, p.weights, p.terms, p.in, out)
}

func projectPortable(dst []float32, x []uint8, grids []grid, weights []int8, terms []panelTerms, in, out int) {
	for p := range out / Panel {
		panel, t := weights[p*Panel*in:][:Panel*in], &terms[p]
		for r, g := range grids {
			var dots [Panel]int32
			for i, row := 0, x[r*in:][:in]; i < in; i += 4 {
				x0, x1, x2, x3 := int32(row[i]), int32(row[i+1]), int32(row[i+2]), int32(row[i+3])
				w := (*[4 * Panel]int8)(panel[i*Panel:])
				for o := range dots {
					dots[o] += x0*int32(w[4*o]) + x1*int32(w[4*o+1]) + x2*int32(w[4*o+2]) + x3*int32(w[4*o+3])
				}
			}
			for o, dot := range dots {
				dst[r*out+p*Panel+o] = float32(float32(float32(dot+g.zero*t.minusSum[o])*g.step)*t.scale[o]) + t.bias[o]
			}
		}
	}
}

// Rows is vectors rounded to bytes, each on a grid that spans its own values.
type Rows struct {
	bytes []uint8
	grids []grid
	// spare is two rows that quantize may work in.
	spare []float32
}

// grid says that a byte stands for (byte - zero) * step. NEON's bytes are signed.
type grid = struct {
	zero int32
	step float32
}

// Quantize sets r to the rows of x, less centre and times gain, whose length is a
// multiple of Panel.
func (r *Rows) Quantize(x, centre, gain []float32) {
	require(len(gain)%Panel == 0 && len(centre) == len(gain) && len(x)%len(gain) == 0)
	r.bytes, r.grids = Resize(r.bytes, len(x)), Resize(r.grids, len(x)/len(gain))
	r.spare = Resize(r.spare, 2*len(gain))
	active.quantize(r.bytes, r.grids, x, centre, gain, r.spare)
}

func quantizePortable(dst []uint8, grids []grid, x, centre, gain, _ []float32) {
	width := len(gain)
	for r := range grids {
		row := x[r*width:][:width]
		low, high := float32(0), float32(1e-20) // a row of zeros needs a step too
		for i, v := range row {
			v = (v - centre[i]) * gain[i]
			low, high = min(low, v), max(high, v)
		}
		step := float32((high - low) * (1.0 / 255))
		inverse := 1 / step
		zero := -Round(float32(low * inverse))
		for i, v := range row {
			v = (v - centre[i]) * gain[i]
			dst[r*width+i] = uint8(max(0, min(Round(float32(v*inverse))+zero, math.MaxUint8)))
		}
		grids[r] = grid{zero, step}
	}
}
