package kernel

import (
	"encoding/binary"
	"math"
)

// MaxWeight bounds a quantised weight. With seven bits, a pair of products fits
// the int16 in which AVX2 would otherwise saturate.
const MaxWeight = 63

// Matrix is a quantised linear map from In activations to len(Scale) floats.
type Matrix struct {
	// In is a multiple of 8.
	In int
	// Weights are in blocks of Block outputs. Within a block, each output has
	// its weights for four inputs side by side, then come the next four inputs.
	Weights []int8
	// Sums is the sum of each output's weights, which lets AVX2 treat the
	// activations as unsigned.
	Sums  []int32
	Scale []float32
	// narrow has a word for each block, with a bit for each group of inputs.
	narrow []uint64
	halved bool
	// spans is there with halved.
	spans spans
}

// Reset makes m a map of at least out outputs, reusing its memory. Outputs have
// no meaning until SetRow.
func (m *Matrix) Reset(in, out int) {
	out = roundUp(out, Block)
	m.In, m.narrow, m.halved, m.spans = in, Resize(m.narrow, out/Block), false, spans{}
	clear(m.narrow)
	m.Weights, m.Sums, m.Scale = Resize(m.Weights, in*out), Resize(m.Sums, out), Resize(m.Scale, out)
}

// SetRow sets the weights of one output, each within ±MaxWeight.
func (m *Matrix) SetRow(out int, weights []int8, scale float32) {
	row, sum := Bytes(m.Weights[out/Block*Block*m.In+out%Block*4:]), -128*m.In
	for from, at := Bytes(weights[:m.In]), 0; len(from) >= 8; from, at = from[8:], at+8*Block {
		w, to := binary.LittleEndian.Uint64(from), (*[4*Block + 4]byte)(row[at:])
		binary.LittleEndian.PutUint32(to[:], uint32(w))
		binary.LittleEndian.PutUint32(to[4*Block:], uint32(w>>32))
		// Each is offset by 128, and the multiplication adds up four pairs.
		w ^= signBits
		sum += int((w&lowBytes + w>>8&lowBytes) * 0x0001000100010001 >> 48)
	}
	m.Sums[out], m.Scale[out] = int32(sum), scale
}

// AsWeights halves activations, towards zero, so that they are within ±MaxWeight. Their number is
// a multiple of 8.
func AsWeights(x []int8) {
	for b := Bytes(x); len(b) >= 8; b = b[8:] {
		w := binary.LittleEndian.Uint64(b)
		// Offset by 128 and with 1 more if negative, no byte carries into the next.
		w = (w ^ signBits + w&signBits>>7) >> 1 &^ signBits
		binary.LittleEndian.PutUint64(b, (w+signBits>>1)^signBits)
	}
}

// QuantizeMatrix rounds the map x -> x·w, where w has a row for each of in inputs.
func QuantizeMatrix(w []float32, in int) Matrix {
	out := len(w) / in
	var m Matrix
	m.Reset(in, out)
	weights := make([]int8, in)
	for o := range out {
		largest := 1e-9
		for i := range in {
			largest = max(largest, math.Abs(float64(w[i*out+o])))
		}
		step := largest / MaxWeight
		for i := range in {
			weights[i] = int8(math.Round(float64(w[i*out+o]) / step))
		}
		m.SetRow(o, weights, float32(step/One))
	}
	m.Tune()
	return m
}

// Floats undoes QuantizeMatrix, up to its rounding.
func (m *Matrix) Floats() []float32 {
	out := len(m.Scale)
	w := make([]float32, m.In*out)
	for o, scale := range m.Scale {
		for i := range m.In {
			w[i*out+o] = float32(m.Weights[o/Block*Block*m.In+i/4*4*Block+o%Block*4+i%4]) * scale * One
		}
	}
	return w
}

// Blocks returns the map to the outputs from first to end, which are multiples of Block. It shares m's memory.
func (m *Matrix) Blocks(first, end int) Matrix {
	require(first%Block == 0 && end%Block == 0)
	return Matrix{
		In: m.In, Weights: m.Weights[first*m.In : end*m.In], Sums: m.Sums[first:end], Scale: m.Scale[first:end],
		narrow: m.narrow[first/Block : end/Block], halved: m.halved, spans: m.spans.blocks(first, end, m.In),
	}
}

// Select returns the map to the given outputs, whose number is a multiple of Block.
func (m *Matrix) Select(outputs []int) Matrix {
	var some Matrix
	some.Reset(m.In, len(outputs))
	weights := make([]int8, m.In)
	for i, o := range outputs {
		for at := 0; at < m.In; at += 4 {
			copy(weights[at:at+4], m.Weights[o/Block*Block*m.In+at*Block+o%Block*4:])
		}
		some.SetRow(i, weights, m.Scale[o])
	}
	some.halved = m.halved
	some.Tune()
	return some
}

// Apply maps each vector of x, adds bias, and stores the results one after
// another in dst. For a single vector, bias may be dst.
func (m *Matrix) Apply(dst, bias []float32, x []int8) {
	out := len(m.Scale)
	require(out%Block == 0 && out <= min(len(bias), len(m.Sums), len(m.narrow)*Block) && m.In%8 == 0 &&
		len(m.Weights) >= out*m.In && len(dst) >= len(x)/m.In*out)
	// A block stays in the first-level cache while every vector passes it.
	m.affine(dst, bias, x)
}

// eachBlock is affine for a processor that maps one vector through one block at a time.
func (m *Matrix) eachBlock(
	dst, bias []float32, x []int8, one func(dst, bias, scale *[Block]float32, weights, x []int8),
) {
	for o := 0; o < len(m.Scale); o += Block {
		for v := range len(x) / m.In {
			one((*[Block]float32)(dst[v*len(m.Scale)+o:]), (*[Block]float32)(bias[o:]), (*[Block]float32)(m.Scale[o:]),
				m.Weights[o*m.In:(o+Block)*m.In], x[v*m.In:][:m.In])
		}
	}
}

func affinePortable(dst, bias, scale *[Block]float32, weights, x []int8) {
	var dots [Block]int32
	for i := 0; i < len(x); i += 4 {
		x0, x1, x2, x3 := int32(x[i]), int32(x[i+1]), int32(x[i+2]), int32(x[i+3])
		w := (*[4 * Block]int8)(weights[i*Block:])
		for o := range dots {
			dots[o] += x0*int32(w[4*o]) + x1*int32(w[4*o+1]) + x2*int32(w[4*o+2]) + x3*int32(w[4*o+3])
		}
	}
	rescale(dst, bias, scale, &dots)
}

func rescale(dst, bias, scale *[Block]float32, dots *[Block]int32) {
	for o, dot := range dots {
		dst[o] = float32(float32(dot)*scale[o]) + bias[o]
	}
}
