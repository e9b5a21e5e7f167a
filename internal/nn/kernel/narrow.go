package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"
)

// Tune finds the groups of inputs whose products cannot overflow an int16 when they are
// added, which lets AVX2 do less for the same result. A matrix that Reset did not make
// needs it, and any other gains by it once its weights are final.
func (m *Matrix) Tune() {
	group, most := 8, math.MaxInt16/math.MaxUint8
	if m.halved {
		group, most, m.spans = 16, math.MaxInt16/math.MaxInt8, newSpans(m.Weights, m.In)
	}
	m.Weights = aligned(m.Weights)
	m.narrow = make([]uint64, len(m.Weights)/m.In/Block)
	for block := range m.narrow {
		for g := range min(m.In/group, 64) {
			if heaviestLane(m.Weights[(block*m.In+g*group)*Block:][:group*Block]) <= most {
				m.narrow[block] |= 1 << g
			}
		}
		// A branch that goes either way costs more than it saves.
		if 3*bits.OnesCount64(m.narrow[block]) < 2*m.In/group {
			m.narrow[block] = 0
		}
	}
}

// heaviestLane is the greatest sum of the positive, or of the negative, weights that go
// into one 16-bit lane.
func heaviestLane(weights []int8) (heaviest int) {
	// Four lanes are summed at once, each weight offset by 128 and in 16 bits of its own.
	const low, signs = lowBytes, signBits
	offset := 128 * len(weights) / (2 * Block)
	for lanes := 0; lanes < 4*Block; lanes += 8 {
		var positive, all uint64
		for i := lanes; i+8 <= len(weights); i += 4 * Block {
			w := binary.LittleEndian.Uint64((*[8]byte)(unsafe.Pointer(&weights[i]))[:])
			kept, shifted := w&^((w&signs)>>7*0xff), w^signs
			positive, all = positive+kept&low+kept>>8&low, all+shifted&low+shifted>>8&low
		}
		for range 4 {
			sum := int(uint16(positive))
			heaviest, positive, all = max(heaviest, sum, sum-int(uint16(all))+offset), positive>>16, all>>16
		}
	}
	return heaviest
}

// Halve rounds activations to seven bits, from 0 to 127. Their number is a multiple of 32.
func Halve(dst, src []int8) { halve(dst[:len(src)], src) }

func halvePortable(dst, src []int8) {
	for i, x := range src {
		dst[i] = x>>1 + 64
	}
}

// Halved returns the map that gives nearly what m does, of activations that Halve has
// rounded, once offset is added. Twice as many of its products fit an int16. m.In is a
// multiple of 16.
func (m *Matrix) Halved() (halved Matrix, offset []float32) {
	halved = Matrix{In: m.In, Weights: m.Weights, Sums: m.Sums, Scale: make([]float32, len(m.Scale)), halved: true}
	offset = make([]float32, len(m.Scale))
	for o, scale := range m.Scale {
		// A halved u stands for the two activations around 2u - 127.5.
		halved.Scale[o], offset[o] = 2*scale, float32(-127.5*float32(m.Sums[o]))*scale
	}
	halved.Tune()
	return halved, offset
}
