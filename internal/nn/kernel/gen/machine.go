package main

import "math"

// panel is the number of 32-bit lanes that a row-wise kernel works on at once.
const panel = 16

// operation is an instruction that every machine has, on 32-bit lanes.
type operation int

const (
	add operation = iota
	subtract
	multiply
	divide
	minimum
	maximum
	and
	addIntegers
	subtractIntegers
	// The rest have one operand.
	squareRoot
	toInteger
	toExponent // a shift into a float's exponent
)

// vector is the number of a vector register.
type vector int

// integer is a general register, which only its machine can read.
type integer any

// machine writes instructions for one kind of processor.
type machine interface {
	// shape is the number of vector registers, and the bytes in one.
	shape() (registers, bytes int)
	begin(name, signature string)
	end()

	base(parameter string) integer
	length(parameter string) integer
	scalar(parameter string) integer
	clone(r integer) integer
	advance(r integer, bytes int)
	// repeat runs body while count, which it lowers by step each time, is at least step.
	// The step is an int or a register.
	repeat(count integer, step any, body func())

	constant(dst vector, bits uint32)
	parameter(dst vector, name string)
	do(op operation, dst, a, b vector)
	// swap exchanges each run of so many bytes with its neighbour.
	swap(dst, src vector, bytes int)
	// addProducts adds all the products of the int16s of a and b to sum, in any lanes. It overwrites a.
	addProducts(sum, a, b vector)

	load(dst vector, from integer, offset int)
	store(to integer, offset int, src vector)
	storeFirst(to integer, offset int, src vector)
	returnFirst(src vector)
	// These saturate a panel of integers, which they overwrite.
	storeShorts(to integer, src []vector)
	storeBytes(to integer, src []vector)
	// leastByte is the least that storeBytes stores.
	leastByte() int32
}

// value is a panel of lanes in as many registers as that takes, or one register that
// stands for each of them.
type value []vector

// writer writes a function in terms of panels, so that every machine rounds alike.
type writer struct {
	machine
	used, registers, bytes int
}

func write(m machine, name, signature string, body func(w *writer)) {
	w := &writer{machine: m}
	w.registers, w.bytes = m.shape()
	m.begin(name, signature)
	body(w)
	m.end()
}

func (w *writer) take(n int) (v value) {
	for ; n > 0; n, w.used = n-1, w.used+1 {
		v = append(v, vector(w.used))
	}
	if w.used > w.registers {
		panic("out of vector registers")
	}
	return v
}

func (w *writer) panel() value { return w.take(4 * panel / w.bytes) }

// scope frees the registers that body takes.
func (w *writer) scope(body func()) {
	used := w.used
	body()
	w.used = used
}

func (w *writer) fill(v value, bits uint32) value {
	for _, r := range v {
		w.constant(r, bits)
	}
	return v
}

func (w *writer) float(x float32) value { return w.fill(w.take(1), math.Float32bits(x)) }

func (w *writer) floats(xs ...float32) (v []value) {
	for _, x := range xs {
		v = append(v, w.float(x))
	}
	return v
}

func (w *writer) set(dst value, op operation, operands ...value) value {
	a, b := operands[0], operands[len(operands)-1]
	for i, r := range dst {
		w.do(op, r, a[i%len(a)], b[i%len(b)])
	}
	return dst
}

func (w *writer) update(v value, op operation, operands ...value) value {
	return w.set(v, op, append([]value{v}, operands...)...)
}

func (w *writer) read(from integer) value {
	v := w.panel()
	for i, r := range v {
		w.load(r, from, i*w.bytes)
	}
	return v
}

// updateFrom is update with an operand in memory.
func (w *writer) updateFrom(v value, op operation, from integer) value {
	w.scope(func() { w.update(v, op, w.read(from)) })
	return v
}

func (w *writer) write(to integer, v value) {
	for i, r := range v {
		w.store(to, i*w.bytes, r)
	}
}

// reduce folds v in halves, and returns its first register with the result in every lane.
func (w *writer) reduce(op operation, v value) value {
	for ; len(v) > 1; v = v[:len(v)/2] {
		w.update(v[:len(v)/2], op, v[len(v)/2:])
	}
	w.scope(func() {
		other := w.take(1)
		for bytes := w.bytes / 2; bytes >= 4; bytes /= 2 {
			w.swap(other[0], v[0], bytes)
			w.update(v, op, other)
		}
	})
	return v
}

// sweep runs body on each panel of count floats, moving the pointers along.
func (w *writer) sweep(count integer, body func(), pointers ...integer) {
	w.repeat(count, panel, func() {
		w.scope(body)
		for _, p := range pointers {
			w.advance(p, 4*panel)
		}
	})
}

// cubic takes its coefficients from the constant one up.
func (w *writer) cubic(x value, c []value) value {
	p := w.update(w.set(w.panel(), multiply, x, c[3]), add, c[2])
	w.update(w.update(p, multiply, x), add, c[1])
	return w.update(w.update(p, multiply, x), add, c[0])
}
