package safetensors

import (
	"bytes"
	"math"
	"slices"
	"testing"
)

func sample() Set {
	return Set{"codes": Of([]uint8{1, 2, 3}), "weight": Of([]float32{1, 2, 3, 4, 5, 6}, 3)}
}

func TestRoundTrip(t *testing.T) {
	s, err := Decode(sample().Encode())
	r := &Reader{Set: s, Err: err}
	// The three bytes before it leave the weight unaligned.
	got := Values[float32](r, "weight", 2, 3)
	if r.Err != nil || !slices.Equal(got, []float32{1, 2, 3, 4, 5, 6}) || r.Size("codes", 0) != 3 {
		t.Errorf("got %v (%v)", got, r.Err)
	}
}

func TestReaderNamesWhatDoesNotFit(t *testing.T) {
	for want, read := range map[string]func(*Reader){
		`tensor "weight" is F32[2 3], want F32[3 2]`:       func(r *Reader) { Values[float32](r, "weight", 3, 2) },
		`tensor "codes" is U8[3], want I32[3]`:             func(r *Reader) { Values[int32](r, "codes", 3) },
		`tensor "codes" is missing, or has no dimension 1`: func(r *Reader) { r.Size("codes", 1) },
	} {
		r := &Reader{Set: sample()}
		if read(r); r.Err == nil || r.Err.Error() != want {
			t.Errorf("got %v, want %s", r.Err, want)
		}
	}
}

func TestValuesSaysWhatIsWrongWithTheData(t *testing.T) {
	for _, c := range []struct {
		Tensor
		want string
	}{
		{Of([]float32{1, float32(math.NaN())}),
			`tensor "x" has a number that is huge or not finite: the training may have diverged`},
		{Of([]float32{-1e30}), `tensor "x" has a number that is huge or not finite: the training may have diverged`},
		{Tensor{"F32", []int{2}, make([]byte, 4)}, `tensor "x" has 4 bytes, which is not its shape's`},
		{Tensor{"F32", []int{-1}, make([]byte, 4)}, `tensor "x" has 4 bytes, which is not its shape's`},
		{Tensor{"F32", []int{1 << 62}, nil}, `tensor "x" has 0 bytes, which is not its shape's`},
		{Tensor{"F32", []int{1 << 32, 1 << 32}, nil}, `tensor "x" has 0 bytes, which is not its shape's`},
	} {
		r := &Reader{Set: Set{"x": c.Tensor}}
		if got := Values[float32](r, "x", c.Shape...); got != nil || r.Err == nil || r.Err.Error() != c.want {
			t.Errorf("shape %v: got %v and %v, want %s", c.Shape, got, r.Err, c.want)
		}
	}
}

func FuzzSafetensors(f *testing.F) {
	file := sample().Encode()
	for _, data := range [][]byte{
		file, file[:len(file)-1], file[:20], bytes.Replace(file, []byte("[2,3]"), []byte("[9,3]"), 1),
	} {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, _ := Decode(data) // An error leaves no tensors.
		for name, tensor := range s {
			r := &Reader{Set: s}
			if values := Values[float32](r, name, tensor.Shape...); r.Err == nil && 4*len(values) != len(tensor.Data) {
				t.Errorf("%q has %d values in %d bytes", name, len(values), len(tensor.Data))
			}
		}
	})
}
