package modelfile

import (
	"encoding/json"
	"fmt"
	"strings"
	"unsafe"

	"limeric/internal/nn/hash"
	"limeric/internal/nn/kernel"
)

// Number is an element of an array section. Arrays are little-endian, as every
// supported processor is.
type Number interface {
	~uint8 | ~int8 | ~int16 | ~int32 | ~uint32 | ~float32
}

// Bytes returns the memory of v as a section.
func Bytes[T Number](v []T) []byte { return kernel.Bytes(v) }

// SetJSON stores v, which must be plain data, as a JSON section.
func (s Sections) SetJSON(name string, v any) {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	s[name] = data
}

// SetMatrix stores m as three sections whose names start with name.
func (s Sections) SetMatrix(name string, m *kernel.Matrix) {
	s[name], s[name+".sums"], s[name+".scale"] = Bytes(m.Weights), Bytes(m.Sums), Bytes(m.Scale)
}

// Under returns the sections whose names start with one of the prefixes.
func (s Sections) Under(prefixes ...string) Sections {
	out := Sections{}
	for name, data := range s {
		for _, p := range prefixes {
			if strings.HasPrefix(name, p) {
				out[name] = data
			}
		}
	}
	return out
}

// Reader takes typed views of sections and keeps the first error, so that a
// loader checks once, before it uses any of them.
type Reader struct {
	Sections Sections
	Err      error
}

// Fail records that a section is not what its loader expects.
func (r *Reader) Fail(name, format string, args ...any) {
	if r.Err == nil {
		r.Err = fmt.Errorf("%w: section %q: %s", ErrDamaged, name, fmt.Sprintf(format, args...))
	}
}

func (r *Reader) bytes(name string) []byte {
	data, ok := r.Sections[name]
	if !ok {
		r.Fail(name, "missing")
	}
	return data
}

// JSON decodes a section into v.
func (r *Reader) JSON(name string, v any) {
	if err := json.Unmarshal(r.bytes(name), v); err != nil {
		r.Fail(name, "%v", err)
	}
}

// Index opens a section as an index of keys.
func (r *Reader) Index(name string) hash.Index {
	x, err := hash.OpenIndex(r.bytes(name))
	if err != nil {
		r.Fail(name, "%v", err)
	}
	return x
}

// Matrix opens what SetMatrix stored, which must have the given shape.
func (r *Reader) Matrix(name string, in, out int) kernel.Matrix {
	m := kernel.Matrix{
		In:      in,
		Weights: Array[int8](r, name, in*out),
		Sums:    Array[int32](r, name+".sums", out),
		Scale:   Array[float32](r, name+".scale", out),
	}
	if r.Err == nil {
		m.Tune()
	}
	return m
}

// AnyLength is the length of an array whose loader expects none in particular.
const AnyLength = -1

// Array returns a section of n numbers, which the caller must not change. It
// copies only where the bytes are not aligned.
func Array[T Number](r *Reader, name string, n int) []T {
	data, size := r.bytes(name), int(unsafe.Sizeof(T(0)))
	if n == AnyLength {
		n = len(data) / size
	}
	if len(data) != n*size {
		r.Fail(name, "%d bytes, want %d", len(data), n*size)
		return nil
	}
	var v []T
	if p := unsafe.Pointer(unsafe.SliceData(data)); uintptr(p)%uintptr(size) == 0 {
		v = unsafe.Slice((*T)(p), n)
	} else {
		v = make([]T, n)
		copy(Bytes(v), data)
	}
	if floats, ok := any(v).([]float32); ok {
		r.Weights(name, floats...)
	}
	return v
}

// Weights fails a section with a float that is no number, or so large that sums of
// products could overflow. No training gives one.
func (r *Reader) Weights(name string, weights ...float32) {
	const largest = 1e12
	for _, w := range weights {
		if !(-largest <= w && w <= largest) {
			r.Fail(name, "a weight of %v", w)
			return
		}
	}
}
