package encoder

import (
	"math"
	"slices"

	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
)

// ranges is what each input of a layer is centred on, and then multiplied by.
type ranges struct{ centre, gain []float32 }

// packLinear stores a layer whose weight has a row for each output, with the least error on
// inputs like the rows of samples. Without any, every processor gives the same bytes. The
// inputs are a multiple of kernel.Block.
func packLinear(s modelfile.Sections, name string, weight, bias []float32, inputs ranges, samples []float32) {
	out := padded(len(bias))
	in := len(weight) / len(bias)
	centre, gain := inputs.centre, inputs.gain
	putFixed(s, name+".centre", centre, math.Round)
	putFixed(s, name+".gain", gain, math.Ceil)

	// balanced has a row for each input, since all outputs are rounded together.
	balanced, scale, shifted := make([]float32, in*out), make([]float32, out), make([]float32, out)
	row := make([]float32, in)
	for o, b := range bias {
		sum := float64(b)
		for i, w := range weight[o*in:][:in] {
			sum += float64(w) * float64(centre[i])
			row[i] = w / gain[i]
			balanced[i*out+o] = row[i]
		}
		scale[o], shifted[o] = heaviestLane(row)/(kernel.LaneLimit-1), float32(sum)
	}
	putFixed(s, name+".bias", shifted, math.Round)
	putFixed(s, name+".scale", scale, math.Ceil)
	s[name] = modelfile.Bytes(roundWeights(balanced, scale, feedback(samples, centre, gain)))
}

// balance shares the range of each channel between its activations and its weights, as
// SmoothQuant does (Xiao et al. 2023).
func balance(weight []float32, in int, samples []float32) ranges {
	centre, gain := make([]float32, in), slices.Repeat([]float32{1}, in)
	if len(samples) == 0 {
		return ranges{centre, gain}
	}
	for row := range slices.Chunk(samples, in) {
		kernel.Axpy(centre, float32(in)/float32(len(samples)), row)
	}
	activations, weights := spread(samples, centre), spread(weight, make([]float32, in))
	for i := range gain {
		gain[i] = float32(math.Sqrt(weights[i] / activations[i]))
	}
	return ranges{centre, gain}
}

// spread is each column's distance from its centre, relative to the others'. None is
// near zero, since a channel that the samples leave idle may yet be used.
func spread(rows, centre []float32) []float64 {
	sums, total := make([]float64, len(centre)), 1e-30
	for row := range slices.Chunk(rows, len(centre)) {
		for i, v := range row {
			d := float64(v - centre[i])
			sums[i] += d * d
		}
	}
	for _, sum := range sums {
		total += sum
	}
	for i, sum := range sums {
		sums[i] = math.Sqrt(sum*float64(len(sums))/total + 0.05)
	}
	return sums
}

// heaviestLane is the greatest sum of the positive, or of the negative, weights in a lane.
func heaviestLane(row []float32) (heaviest float32) {
	for group := range slices.Chunk(row, kernel.LaneGroup) {
		var positive, negative [2]float32
		for i, w := range group {
			positive[kernel.Lane(i)] += max(w, 0)
			negative[kernel.Lane(i)] += max(-w, 0)
		}
		heaviest = max(heaviest, positive[0], positive[1], negative[0], negative[1])
	}
	return heaviest
}

// feedback returns the upper Cholesky factor of the balanced samples' covariance, or nil
// if there are none. Its row i tells how input i can make up for errors in the later ones.
func feedback(samples, centre, gain []float32) []float32 {
	in := len(gain)
	if len(samples) == 0 {
		return nil
	}
	const strip = kernel.Block
	u, rows := kernel.Dense(make([]float32, in*in), in), make([]float32, 256*in)
	for part := range slices.Chunk(samples, len(rows)) {
		x := kernel.Dense(rows[:len(part)], in)
		for r := range x.Rows {
			for i, v := range part[r*in:][:in] {
				rows[r*in+i] = (v - centre[i]) * gain[i]
			}
		}
		for i := 0; i < in; i += strip {
			kernel.Gemm(u.Slice(i, strip, i, in-i), x.Slice(0, x.Rows, i, strip).T(), x.Slice(0, x.Rows, i, in-i))
		}
	}
	trace := float32(1e-20)
	for i := range in {
		trace += u.Row(i)[i]
	}
	// The fewer the samples, the less their correlations are believed.
	damping := trace / float32(in) * (0.01 + 0.2*float32(in*in)/float32(len(samples)))
	for i := range in {
		row, from := u.Row(i), i/kernel.Panel*kernel.Panel
		for k := range i {
			kernel.Axpy(row[from:], -u.Row(k)[i], u.Row(k)[from:])
		}
		clear(row[:i])
		row[i] = float32(math.Sqrt(float64(max(row[i], 0) + damping)))
		for j := i + 1; j < in; j++ {
			row[j] /= row[i]
		}
	}
	return u.Data
}

// roundWeights rounds one input's weights after another, from the last, each making up for
// the errors so far, as GPTQ does (Frantar et al. 2023). It leaves the errors in weights.
func roundWeights(weights, scale, feedback []float32) []int8 {
	out := len(scale)
	in := len(weights) / out
	rounded, target := make([]int8, len(weights)), make([]float32, out)
	// used is how much of each lane's limits its positive and its negative weights have taken.
	used := make([][2]struct{ positive, negative int32 }, out)
	for i := in - 1; i >= 0; i-- {
		if (i+1)%kernel.LaneGroup == 0 {
			clear(used)
		}
		row := weights[i*out:][:out]
		copy(target, row)
		for j := i + 1; j < in && feedback != nil; j++ {
			kernel.Axpy(target, -feedback[i*in+j]/feedback[i*in+i], weights[j*out:][:out])
		}
		for o, step := range scale {
			if step == 0 {
				continue
			}
			lane := &used[o][kernel.Lane(i)]
			q := kernel.Round(max(-math.MaxInt8, min(target[o]/step, math.MaxInt8)))
			q = max(lane.negative-kernel.LaneLimit, min(q, kernel.LaneLimit-lane.positive))
			lane.positive, lane.negative = lane.positive+max(q, 0), lane.negative+max(-q, 0)
			rounded[kernel.WeightAt(in, o, i)], row[o] = int8(q), float32(q)*step-row[o]
		}
	}
	return rounded
}
