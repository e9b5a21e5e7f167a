// Package kernel is the arithmetic of the networks, with vector code for amd64
// (AVX2, VNNI, AVX-512 and AMX) and arm64 (NEON) chosen at run time.
//
// The functions that inference uses give the same bits on every processor:
// sums are integers that cannot saturate, and each float operation is rounded
// on its own, which the explicit float32 conversions here demand of the
// compiler. The functions for training, in float.go and adam.go, make no such promise.
// The purego build tag selects the portable code.
package kernel

import "math"

//go:generate go -C gen run . -out ../kernel_amd64.s -stubs ../stubs_amd64.go -pkg kernel

// Block is the number of outputs that a kernel computes at once. The width of
// every layer is a multiple of it.
const Block = 64

// One is the int8 that stands for an activation of 1.
const One = 127

// Tanh is a rational approximation of tanh that meets ±1 smoothly at ±3. The
// networks are trained with it, so it costs them nothing.
func Tanh(x float32) float32 {
	if x > 3 {
		x = 3
	} else if x < -3 {
		x = -3
	}
	square := float32(x * x)
	return float32(x*(27+square)) / (27 + float32(9*square))
}

// Gate squashes x into [0, 1].
func Gate(x float32) float32 { return float32(Tanh(x)*0.5) + 0.5 }

// Round rounds a number within ±4 million to the nearest integer, ties to even.
func Round(x float32) int32 {
	const integral = 3 << 22 // floats this large have no fraction
	return int32(float32(x+integral) - integral)
}

// Quantize rounds an activation in [-1, 1] to an int8.
func Quantize(x float32) int8 { return int8(Round(float32(x * One))) }

// Squash sets dst to the quantised Tanh of src. len(dst) is a multiple of 32.
func Squash(dst []int8, src []float32) { squash(dst, src[:len(dst)]) }

func squashPortable(dst []int8, src []float32) {
	for i, x := range src {
		dst[i] = Quantize(Tanh(x))
	}
}

// SquashSums is Squash of integers that count in the given unit.
func SquashSums(dst []int8, src []int16, unit float32) { squashSums(dst, src[:len(dst)], unit) }

func squashSumsPortable(dst []int8, src []int16, unit float32) {
	for i, x := range src {
		dst[i] = Quantize(Tanh(float32(float32(x) * unit)))
	}
}

// Cells is one step of an LSTM whose input and forget gates are coupled, for several sequences. The sum of a
// sequence's input and its part of recurred holds the forget gates, the candidates and the output gates, in that
// order. It updates memory, and sets both state and each output to the hidden layer, whose width is a multiple
// of Block. It may overwrite recurred.
func Cells(state []int8, memory, recurred []float32, inputs [][]float32, outputs [][]int8, width int) {
	size := len(inputs) * width
	require(width%Block == 0 && len(outputs) == len(inputs))
	for k, input := range inputs {
		require(len(input) >= 3*width && len(outputs[k]) >= width)
	}
	cells(state[:size], memory[:size], recurred[:3*size], inputs, outputs, width)
}

func cellsPortable(state []int8, memory, recurred []float32, inputs [][]float32, outputs [][]int8, width int) {
	for k, input := range inputs {
		cellPortable(outputs[k][:width], memory[k*width:], input, recurred[3*k*width:])
		copy(state[k*width:], outputs[k][:width])
	}
}

func cellPortable(hidden []int8, memory, input, recurred []float32) {
	n := len(hidden)
	for i := range hidden {
		candidate := Tanh(input[n+i] + recurred[n+i])
		memory[i] = candidate + float32(Gate(input[i]+recurred[i])*(memory[i]-candidate))
		hidden[i] = Quantize(Gate(input[2*n+i]+recurred[2*n+i]) * memory[i])
	}
}

// SumRows sets dst to base plus the given rows of table, each len(dst) wide,
// which is a multiple of Block. Sums wrap, so at most 256 rows should go into one.
func SumRows(dst, base []int16, table []int8, rows []int32) {
	checkRows(rows, len(table), len(dst))
	sumRows(dst, base, table, rows)
}

// checkRows stands in for the bounds checks that vector code lacks.
func checkRows(rows []int32, size, width int) {
	var last uint32
	for _, r := range rows {
		last = max(last, uint32(r))
	}
	if len(rows) > 0 && (uint64(last)+1)*uint64(width) > uint64(size) {
		panic("kernel: row out of range")
	}
}

func sumRowsPortable(dst, base []int16, table []int8, rows []int32) {
	copy(dst, base)
	for _, r := range rows {
		for i, v := range table[int(r)*len(dst):][:len(dst)] {
			dst[i] += int16(v)
		}
	}
}

// MaxValues is the most that SumValues takes.
const MaxValues = 64

// SumValues is SumRows of the rows firsts[i] + values[i], but for those whose value is 0 and that have no
// bit i in always.
func SumValues(dst, base []int16, table []int8, firsts []int32, values []int, always uint64) {
	require(len(values) <= MaxValues && always>>len(values) == 0)
	sumValues(dst, base, table, firsts[:len(values)], values, always)
}

func sumValuesByRows(dst, base []int16, table []int8, firsts []int32, values []int, always uint64) {
	var rows [MaxValues]int32
	n := 0
	for i, value := range values {
		counted := 0
		if uint64(value)|always>>i&1 != 0 { // This compiles to no branch.
			counted = 1
		}
		rows[n], n = firsts[i]+int32(value), n+counted
	}
	SumRows(dst, base, table, rows[:n])
}

// ReluDot returns the sum of max(a[i]+b[i], 0) * w[i]. len(w) is a multiple of 16.
func ReluDot(a, b, w []int16) int32 { return reluDot(a[:len(w)], b[:len(w)], w) }

func reluDotPortable(a, b, w []int16) int32 {
	var sum int32
	for i, weight := range w {
		sum += int32(max(a[i]+b[i], 0)) * int32(weight)
	}
	return sum
}

// AddShorts sets dst, whose length is a multiple of Block, to the sums of a and b. They wrap.
func AddShorts(dst, a, b []int16) { addShorts(dst, a[:len(dst)], b[:len(dst)]) }

func addShortsPortable(dst, a, b []int16) {
	for i := range dst {
		dst[i] = a[i] + b[i]
	}
}

// DotPair returns the Dot of query with each half of keys.
func DotPair(query *[Block]int16, keys *[2 * Block]int16) (first, second int32) {
	return dotPair(query, keys)
}

func dotTwice(query *[Block]int16, keys *[2 * Block]int16) (first, second int32) {
	return Dot(query[:], keys[:Block]), Dot(query[:], keys[Block:])
}

// RoundAll sets dst to the Round of src, held within an int16. len(src) is a multiple of 8.
func RoundAll(dst []int16, src []float32) { roundAll(dst[:len(src)], src) }

func roundAllPortable(dst []int16, src []float32) {
	for i, x := range src {
		dst[i] = int16(max(math.MinInt16, min(Round(x), math.MaxInt16)))
	}
}

func greatestPortable(scores []float32) float32 {
	top := scores[0]
	for _, s := range scores {
		if s > top {
			top = s
		}
	}
	return top
}
