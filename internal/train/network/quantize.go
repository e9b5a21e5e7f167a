package network

import (
	"math"

	"limeric/internal/coref/scorer"
	"limeric/internal/nn/kernel"
)

// The tables of a member. Each is rows of memberWidth.
func shiftTable(m *member) []float32  { return m.shift.Values }
func reduceTable(m *member) []float32 { return m.reduce.Values }
func denseTable(m *member) []float32  { return m.dense.Values }

// join lays the members' rows side by side.
func (n *learner) join(table func(*member) []float32) []float32 {
	size := len(table(n.members[0]))
	joined := make([]float32, 0, size*len(n.members))
	for at := 0; at < size; at += memberWidth {
		for _, m := range n.members {
			joined = append(joined, table(m)[at:at+memberWidth]...)
		}
	}
	return joined
}

// scatter undoes join.
func (n *learner) scatter(table func(*member) []float32, joined []float32) {
	for at := 0; len(joined) > 0; at += memberWidth {
		for _, m := range n.members {
			joined = joined[copy(table(m)[at:at+memberWidth], joined):]
		}
	}
}

func largest(values []float32) float32 {
	top := float32(1e-6)
	for _, v := range values {
		top = max(top, v, -v)
	}
	return top
}

func inSteps[T int8 | int16](values []float32, step float32) []T {
	out := make([]T, len(values))
	for i, v := range values {
		out[i] = T(kernel.Round(v / step))
	}
	return out
}

func scaled[T int8 | int16 | float32](values []T, step float32) []float32 {
	out := make([]float32, len(values))
	for i, v := range values {
		out[i] = float32(v) * step
	}
	return out
}

func (n *learner) quantize() *scorer.Network {
	width, dense := len(n.members)*memberWidth, n.join(denseTable)
	return quantize(n.rows, n.join(shiftTable), n.join(reduceTable), dense[:len(dense)-2*width],
		dense[len(dense)-2*width:], len(n.members)).Linking(n.Base.Annotator.Links())
}

// This many steps keep the sum of the outputs within an int32.
const outputSteps = 500

// quantize returns the mean of that many members, which lie side by side.
func quantize(rows *scorer.Rows, shift, reduce, project, output []float32, members int) *scorer.Network {
	width := len(output) / 2
	context := len(project) / (scorer.Contexts * width)
	step, outputStep := max(largest(shift), largest(reduce))/math.MaxInt8, largest(output)/outputSteps
	q := &scorer.Network{
		NetworkShape: scorer.NetworkShape{
			Width: width, Context: context, Step: step, Unit: step * outputStep / float32(members),
		},
		Rows: rows, Shift: inSteps[int8](shift, step), Reduce: inSteps[int8](reduce, step),
		Project: kernel.QuantizeMatrix(scaled(project, 1/step), context), Output: inSteps[int16](output, outputStep),
	}
	return q.Ready()
}

func (n *learner) dequantize(q *scorer.Network) {
	n.scatter(shiftTable, scaled(q.Shift, q.Step))
	n.scatter(reduceTable, scaled(q.Reduce, q.Step))
	n.scatter(denseTable,
		append(scaled(q.Project.Floats(), q.Step), scaled(q.Output, q.Unit/q.Step*float32(len(n.members)))...))
}
