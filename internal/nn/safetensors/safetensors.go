// Package safetensors reads and writes safetensors, the format in which Go and the PyTorch
// recipe exchange weights and examples.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"limeric/internal/nn/modelfile"
)

// Tensor is an array whose last index varies fastest.
type Tensor struct {
	Type  string
	Shape []int
	Data  []byte
}

// Set is tensors by name.
type Set map[string]Tensor

// Element is a type that a tensor may hold.
type Element interface {
	uint8 | int16 | int32 | float32
}

func typeOf[T Element]() string {
	switch any(T(0)).(type) {
	case uint8:
		return "U8"
	case int16:
		return "I16"
	case int32:
		return "I32"
	}
	return "F32"
}

// Of views values as a tensor. Its first dimension is what the others leave.
func Of[T Element](values []T, others ...int) Tensor {
	first := len(values)
	for _, n := range others {
		first /= n
	}
	return Tensor{typeOf[T](), append([]int{first}, others...), modelfile.Bytes(values)}
}

type entry struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

// Encode returns the file that holds s.
func (s Set) Encode() []byte {
	names, entries, end := slices.Sorted(maps.Keys(s)), map[string]entry{}, 0
	for _, name := range names {
		t := s[name]
		entries[name] = entry{t.Type, t.Shape, [2]int{end, end + len(t.Data)}}
		end += len(t.Data)
	}
	header, _ := json.Marshal(entries) // It is plain data.
	out := append(binary.LittleEndian.AppendUint64(make([]byte, 0, 8+len(header)+end), uint64(len(header))), header...)
	for _, name := range names {
		out = append(out, s[name].Data...)
	}
	return out
}

// Decode returns tensors that point into data.
func Decode(data []byte) (Set, error) {
	if len(data) < 8 || binary.LittleEndian.Uint64(data) > uint64(len(data)-8) {
		return nil, errors.New("not a safetensors file")
	}
	body := 8 + int(binary.LittleEndian.Uint64(data))
	var entries map[string]entry
	if err := json.Unmarshal(data[8:body], &entries); err != nil {
		return nil, fmt.Errorf("not a safetensors file: %w", err)
	}
	delete(entries, "__metadata__")
	s := Set{}
	for name, e := range entries {
		start, end := e.Offsets[0], e.Offsets[1]
		if start < 0 || end < start || end > len(data)-body {
			return nil, fmt.Errorf("tensor %q lies outside the file", name)
		}
		s[name] = Tensor{e.Type, e.Shape, data[body+start : body+end]}
	}
	return s, nil
}

// Reader takes typed views of tensors and keeps the first error, so that its user checks once.
type Reader struct {
	Set Set
	Err error
}

// Size is one dimension of a tensor, or 0 with an error.
func (r *Reader) Size(name string, dimension int) int {
	if shape := r.Set[name].Shape; dimension < len(shape) && shape[dimension] >= 0 {
		return shape[dimension]
	}
	r.fail("tensor %q is missing, or has no dimension %d", name, dimension)
	return 0
}

func (r *Reader) fail(format string, args ...any) {
	if r.Err == nil {
		r.Err = fmt.Errorf(format, args...)
	}
}

// Values returns a tensor that has the given shape, and only floats that a model file may
// hold, or nil with an error.
func Values[T Element](r *Reader, name string, shape ...int) []T {
	t, ok := r.Set[name]
	if !ok || t.Type != typeOf[T]() || !slices.Equal(t.Shape, shape) {
		r.fail("tensor %q is %s%v, want %s%v", name, t.Type, t.Shape, typeOf[T](), shape)
		return nil
	}
	size := float64(binary.Size(T(0))) // An int could wrap round to the right size.
	for _, n := range shape {
		size *= float64(n)
	}
	if size != float64(len(t.Data)) || slices.ContainsFunc(shape, func(n int) bool { return n < 0 }) {
		r.fail("tensor %q has %d bytes, which is not its shape's", name, len(t.Data))
		return nil
	}
	bytes := modelfile.Reader{Sections: modelfile.Sections{name: t.Data}}
	values := modelfile.Array[T](&bytes, name, modelfile.AnyLength)
	if bytes.Err != nil {
		r.fail("tensor %q has a number that is huge or not finite: the training may have diverged", name)
		return nil
	}
	return values
}

// Under returns the tensors whose names start with prefix, by the rest of their names.
func (s Set) Under(prefix string) Set {
	inner := Set{}
	for name, t := range s {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			inner[rest] = t
		}
	}
	return inner
}

// Add adds the tensors of other, with prefix before their names.
func (s Set) Add(prefix string, other Set) {
	for name, t := range other {
		s[prefix+name] = t
	}
}

// Transposed returns the transpose of a matrix that has so many columns.
func Transposed(values []float32, columns int) []float32 {
	out, rows := make([]float32, len(values)), len(values)/columns
	for i, v := range values {
		out[i%columns*rows+i/columns] = v
	}
	return out
}
