package kernel

import "math"

// HeadUnit divides the size of an attention head.
const HeadUnit = 2 * Panel

// Certain is the int16 that stands for a probability of 1. As a query's add up to about
// that, their products with any values fit an int32.
const Certain = math.MaxInt16

// Memory is the keys and values of one layer of attention. Both are in panels of Panel
// columns, where each column has two numbers side by side, then come the next two. For
// keys a column is a token, and for values it is a channel.
type Memory struct {
	heads, size, capacity int
	keys, values          []int16
}

// NewMemory returns room for capacity tokens, with heads of the given size.
func NewMemory(heads, size, capacity int) *Memory {
	require(size > 0 && size%HeadUnit == 0)
	capacity = roundUp(capacity, HeadUnit)
	return &Memory{heads, size, capacity, make([]int16, heads*size*capacity), make([]int16, heads*size*capacity)}
}

// Store sets the keys and values of n tokens from first on. Each has every head's channels,
// and is stride after the one before.
func (m *Memory) Store(first, n int, keys, values []int16, stride int) {
	width := m.heads * m.size
	require(first >= 0 && first+n <= m.capacity && stride >= 0 && min(len(keys), len(values)) >= (n-1)*stride+width)
	for c := 0; c < width; c += Panel {
		head, channels := m.keys[c/m.size*m.size*m.capacity+c%m.size*Panel:], m.values[c*m.capacity:]
		for t := 0; t < n; {
			start, place := (first+t)/Panel*Panel, (first+t)%Panel
			keysSquare, valuesSquare := (*square)(head[start*m.size:]), (*square)(channels[start*Panel:])
			count, from := min(Panel-place, n-t), t*stride+c
			if t += count; count == Panel {
				active.spread(keysSquare, valuesSquare, keys[from:], values[from:], stride)
			} else {
				spreadSome(keysSquare, valuesSquare, place, count, keys[from:], values[from:], stride)
			}
		}
	}
}

// square is a Panel of channels for a Panel of tokens, in the order of a Memory's keys or of its values.
type square = [Panel * Panel]int16

// spreadPortable fills two squares from tokens that are stride apart.
func spreadPortable(keysSquare, valuesSquare *square, keys, values []int16, stride int) {
	spreadSome(keysSquare, valuesSquare, 0, Panel, keys, values, stride)
}

// spreadSome is spreadPortable for n of the squares' tokens, from first on.
func spreadSome(keysSquare, valuesSquare *square, first, n int, keys, values []int16, stride int) {
	for t := range n {
		token := uint(first + t)
		spreadKey((*[Panel*Panel - 2*Panel + 2]int16)(keysSquare[2*token:]), (*[Panel]int16)(keys[t*stride:]))
		spreadValue((*[2*Panel - 1]int16)(valuesSquare[token/2*2*Panel+token%2:]), (*[Panel]int16)(values[t*stride:]))
	}
}

// spreadKey and spreadValue are spelled out, since the compiler unrolls no loop.
func spreadKey(dst *[Panel*Panel - 2*Panel + 2]int16, key *[Panel]int16) {
	pair := func(i int) { *(*[2]int16)(dst[i*Panel:]) = [2]int16(key[i:]) }
	pair(0)
	pair(2)
	pair(4)
	pair(6)
	pair(8)
	pair(10)
	pair(12)
	pair(14)
}

func spreadValue(dst *[2*Panel - 1]int16, v *[Panel]int16) {
	dst[0], dst[2], dst[4], dst[6], dst[8], dst[10], dst[12], dst[14] = v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
	dst[16], dst[18], dst[20], dst[22], dst[24], dst[26], dst[28], dst[30] = v[8], v[9], v[10], v[11], v[12],
		v[13], v[14], v[15]
}

// Head is the scales of an attention head.
type Head struct {
	// Score turns a query's product with a key into the base-2 logarithm of a weight.
	Score float32
	// Value turns the product of probabilities and values into an output.
	Value float32
}

// Attention is the working space of Attend.
type Attention struct {
	scores, mask, zeros []float32
	weights             []int16
}

// depthUnit divides the depth of a product. The tokens that fill it up have no weight.
const depthUnit = 8

// queryRun is the number of queries whose scores are in the cache at once.
const queryRun = 24

// Attend sets each row of dst to what a query finds among the first seen tokens of m.
// The queries are stride apart.
func (a *Attention) Attend(dst []float32, queries []int16, stride int, m *Memory, seen int, heads []Head) {
	width, padded := m.heads*m.size, roundUp(seen, HeadUnit)
	rows := len(dst) / width
	require(seen > 0 && seen <= m.capacity && len(heads) == m.heads && stride >= 0 &&
		len(queries) >= (rows-1)*stride+width)
	a.scores, a.weights = Resize(a.scores, queryRun*padded), Resize(a.weights, queryRun*padded)
	a.mask, a.zeros = Resize(a.mask, padded), Resize(a.zeros, m.size)
	clear(a.mask)
	for i := seen; i < padded; i++ {
		a.mask[i] = -1e30
	}
	for h, head := range heads {
		keys, values := m.keys[h*m.size*m.capacity:], m.values[h*m.size*m.capacity:]
		for r := 0; r < rows; r += queryRun {
			n := min(queryRun, rows-r)
			active.multiply(a.scores, queries[r*stride+h*m.size:], keys, a.mask, n, m.size, padded, stride,
				Panel*m.size, head.Score)
			active.softmax(a.weights, a.scores[:n*padded], padded)
			active.multiply(dst[r*width+h*m.size:], a.weights, values, a.zeros, n, roundUp(seen, depthUnit), width, padded,
				Panel*m.capacity, head.Value)
		}
	}
}

// multiplyPortable sets rows of len(bias) columns, a multiple of HeadUnit, to x times the
// panels, scaled, plus bias. depth is a positive multiple of depthUnit.
func multiplyPortable(
	dst []float32, x, panels []int16, bias []float32, rows, depth, dstStride, xStride, panelStride int, scale float32,
) {
	for c := 0; c < len(bias); c += Panel {
		panel := panels[c/Panel*panelStride:]
		for r := range rows {
			var dots [Panel]int32
			for i, row := 0, x[r*xStride:][:depth]; i < depth; i += 2 {
				x0, x1, w := int32(row[i]), int32(row[i+1]), (*[2 * Panel]int16)(panel[i*Panel:])
				for o := range dots {
					dots[o] += x0*int32(w[2*o]) + x1*int32(w[2*o+1])
				}
			}
			for o, dot := range dots {
				dst[r*dstStride+c+o] = float32(float32(dot)*scale) + bias[c+o]
			}
		}
	}
}

// softmaxPortable turns rows of base-2 logarithms into probabilities. It overwrites scores.
func softmaxPortable(dst []int16, scores []float32, width int) {
	for at := 0; at < len(scores); at += width {
		row := scores[at:][:width]
		top := greatestPortable(row)
		var sums lanes
		for i, s := range row {
			row[i] = exp2(max(s-top, -60))
			sums[i%Panel] += row[i]
		}
		scale := Certain / sums.total()
		for i, weight := range row {
			dst[at+i] = int16(min(Round(float32(weight*scale)), Certain))
		}
	}
}

// exp2 is within a ten-thousandth of its value. The cubic is a minimax fit from -0.5 to 0.5.
func exp2(x float32) float32 {
	whole := Round(x)
	return math.Float32frombits(math.Float32bits(cubic(x-float32(whole), 0.99992806, 0.693261, 0.24261189, 0.055171974)) +
		uint32(whole)<<23)
}
