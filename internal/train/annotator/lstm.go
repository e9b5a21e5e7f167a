package annotator

import "limeric/internal/nn/kernel"

// bidirectional runs one layer, and returns its output and its backward pass.
func (b *batch) bidirectional(layer int, x kernel.View) (kernel.View, func(kernel.View) kernel.View) {
	h := b.layout.Hidden
	y := b.matrix(x.Rows, 2*h)
	var passes [2]*recurrence
	for direction := range passes {
		passes[direction] = b.forward(2*layer+direction, x, y.Slice(0, y.Rows, direction*h, h))
	}
	return y, func(dy kernel.View) kernel.View {
		dx := b.matrix(x.Rows, x.Cols)
		for direction, r := range passes {
			r.backward(x, dy.Slice(0, dy.Rows, direction*h, h), dx)
		}
		return dx
	}
}

// recurrence is one direction's pass over a batch: kernel.Cell in floats, with
// what its derivative needs.
type recurrence struct {
	*batch
	index int
	// gates are squashed to [-1, 1].
	gates, slopes, memory        kernel.View
	earlierMemory, earlierHidden kernel.View
}

// step returns the rows of the t-th step, and those of the step before that
// belong to the same sentences.
func (r *recurrence) step(t int) (first, count, earlier, shared int) {
	last := len(r.starts) - 2
	position, before := t, t-1
	if r.index%2 == 1 {
		position, before = last-t, last-t+1
	}
	first, count = r.starts[position], r.starts[position+1]-r.starts[position]
	if t == 0 {
		return first, count, 0, 0
	}
	return first, count, r.starts[before], min(count, r.starts[before+1]-r.starts[before])
}

func (b *batch) forward(index int, x, y kernel.View) *recurrence {
	l, h := b.weights.lstms[index], b.layout.Hidden
	r := &recurrence{
		batch: b, index: index, gates: b.apply(l.input, x), slopes: b.matrix(x.Rows, 3*h),
		memory: b.matrix(x.Rows, h), earlierMemory: b.matrix(x.Rows, h), earlierHidden: b.matrix(x.Rows, h),
	}
	for t := range len(b.starts) - 1 {
		first, count, earlier, shared := r.step(t)
		for s := range shared {
			copy(r.earlierHidden.Row(first+s), y.Row(earlier+s))
			copy(r.earlierMemory.Row(first+s), r.memory.Row(earlier+s))
		}
		kernel.Gemm(r.gates.Slice(first, shared, 0, 3*h), r.earlierHidden.Slice(first, shared, 0, h), l.recurrent)
		for row := first; row < first+count; row++ {
			gates, before, memory, hidden := r.gates.Row(row), r.earlierMemory.Row(row), r.memory.Row(row), y.Row(row)
			squash(gates, r.slopes.Row(row))
			for i := range memory {
				memory[i] = gates[h+i] + (gates[i]*0.5+0.5)*(before[i]-gates[h+i])
				hidden[i] = (gates[2*h+i]*0.5 + 0.5) * memory[i]
			}
		}
	}
	return r
}

// backward adds to dx, and uses up dy and r.slopes.
func (r *recurrence) backward(x, dy, dx kernel.View) {
	l, gradient, h := r.weights.lstms[r.index], r.gradient.lstms[r.index], r.layout.Hidden
	dGates, dMemory := r.slopes, r.matrix(x.Rows, h)
	transposed := r.matrix(3*h, h)
	for i := range h {
		for j, w := range l.recurrent.Row(i) {
			transposed.Data[j*h+i] = w
		}
	}
	for t := len(r.starts) - 2; t >= 0; t-- {
		first, count, earlier, shared := r.step(t)
		for s := range count {
			row := first + s
			gates, before, memory := r.gates.Row(row), r.earlierMemory.Row(row), r.memory.Row(row)
			dHidden, dCell, d := dy.Row(row), dMemory.Row(row), dGates.Row(row)
			for i := range memory {
				forget, dm := gates[i]*0.5+0.5, dCell[i]+dHidden[i]*(gates[2*h+i]*0.5+0.5)
				d[i] *= 0.5 * dm * (before[i] - gates[h+i])
				d[h+i] *= dm * (1 - forget)
				d[2*h+i] *= 0.5 * dHidden[i] * memory[i]
				dCell[i] = dm * forget
			}
			if s < shared {
				copy(dMemory.Row(earlier+s), dCell)
			}
		}
		kernel.Gemm(dy.Slice(earlier, shared, 0, h), dGates.Slice(first, shared, 0, 3*h), transposed)
	}
	kernel.Gemm(gradient.recurrent, r.earlierHidden.T(), dGates)
	backward(l.input, gradient.input, x, dGates, dx)
}
