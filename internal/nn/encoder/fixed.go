package encoder

import (
	"math"

	"limeric/internal/nn/modelfile"
)

// Every float but a word's scale is stored in fixed point. A section has a float32, the
// unit, and then an int16 for each number.

// unitOf is a power of two, so that numbers that have been stored once are stored again exactly.
func unitOf(values []float32) float32 {
	_, exponent := math.Frexp(float64(max(largest(values), 1e-20)) / math.MaxInt16)
	return float32(math.Ldexp(1, exponent))
}

func largest(values []float32) (top float32) {
	for _, v := range values {
		top = max(top, v, -v)
	}
	return top
}

// putFixed stores values, and rounds them in place to what fixed will return.
func putFixed(s modelfile.Sections, name string, values []float32, round func(float64) float64) {
	unit, numbers := unitOf(values), make([]int16, 2+len(values))
	copy(modelfile.Bytes(numbers), modelfile.Bytes([]float32{unit}))
	for i, v := range values {
		numbers[2+i] = int16(round(float64(v / unit)))
		values[i] = float32(numbers[2+i]) * unit
	}
	s[name] = modelfile.Bytes(numbers)
}

// fixed returns the n numbers of a section, which are finite, or nil with an error.
func fixed(r *modelfile.Reader, name string, n int) []float32 {
	numbers := modelfile.Array[int16](r, name, 2+n)
	if r.Err != nil {
		return nil
	}
	unit := math.Float32frombits(uint32(uint16(numbers[0])) | uint32(uint16(numbers[1]))<<16)
	if !(unit > 0 && unit < 1e20) {
		r.Fail(name, "its unit is %v", unit)
		return nil
	}
	values := make([]float32, n)
	for i, v := range numbers[2:] {
		values[i] = float32(v) * unit
	}
	return values
}
