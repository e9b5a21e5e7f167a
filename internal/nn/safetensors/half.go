package safetensors

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// Widened returns the tensors with those of 16-bit floats converted to float32.
func (s Set) Widened() Set {
	widen := map[string]func(uint16) float32{
		"F16":  func(bits uint16) float32 { return float16.Frombits(bits).Float32() },
		"BF16": func(bits uint16) float32 { return math.Float32frombits(uint32(bits) << 16) },
	}
	wide := Set{}
	for name, t := range s {
		if convert := widen[t.Type]; convert != nil {
			values := make([]float32, len(t.Data)/2)
			for i := range values {
				values[i] = convert(binary.LittleEndian.Uint16(t.Data[2*i:]))
			}
			t = Tensor{typeOf[float32](), t.Shape, Of(values).Data}
		}
		wide[name] = t
	}
	return wide
}
