//go:build !purego

package kernel

func vector() bool { return active.level > scalar }

func (m *Matrix) affine(dst, bias []float32, x []int8) {
	level, vectors := active.level, len(x)/m.In
	switch {
	case level == scalar:
		m.eachBlock(dst, bias, x, affinePortable)
	case level == amxLevel && fitsTiles(vectors, m.In) && len(m.Scale) > 0:
		m.affineAMX(dst, bias, x)
	case level >= avx512Level && m.halved:
		affineHalvedAVX512(dst, bias, m.Scale, m.Sums, m.Weights, x, m.In, vectors)
	case level >= avx512Level:
		affineAVX512(dst, bias, m.Scale, m.Sums, m.Weights, x, m.In, vectors)
	case level == vnniLevel && m.halved:
		affineHalvedAVXVNNI(dst, bias, m.Scale, m.Sums, m.Weights, x, m.In, vectors)
	case level == vnniLevel:
		affineAVXVNNI(dst, bias, m.Scale, m.Sums, m.Weights, x, m.In, vectors)
	case m.halved:
		m.affineHalvedAVX2(dst, bias, x)
	default:
		affineAVX2(dst, bias, m.Scale, m.Sums, m.narrow, m.Weights, x, m.In)
	}
}

func (m *Matrix) affineHalvedAVX2(dst, bias []float32, x []int8) {
	var room [128]uint16
	for len(x) >= m.In {
		energies, s := room[:min(len(x)/m.In, len(room))], &m.spans
		if m.In%span == 0 {
			energiesAVX2(energies, x, m.In)
		} else {
			for i := range energies {
				energies[i] = unknownEnergy
			}
		}
		some := x[:len(energies)*m.In]
		affineHalvedAVX2(dst, bias, m.Scale, m.Sums, m.narrow, m.Weights, some, m.In, energies, s.limits, s.centres, s.starts)
		dst, x = dst[len(energies)*len(m.Scale):], x[len(some):]
	}
}

func squash(dst []int8, src []float32) {
	if vector() {
		squashAVX2(dst, src)
	} else {
		squashPortable(dst, src)
	}
}

func squashSums(dst []int8, src []int16, unit float32) {
	if vector() {
		squashSumsAVX2(dst, src, unit)
	} else {
		squashSumsPortable(dst, src, unit)
	}
}

func cells(state []int8, memory, recurred []float32, inputs [][]float32, outputs [][]int8, width int) {
	switch {
	case active.level >= avx512Level:
		cellsAVX512(state, memory, recurred, inputs, outputs, width)
	case vector():
		cellsAVX2(state, memory, recurred, inputs, outputs, width)
	default:
		cellsPortable(state, memory, recurred, inputs, outputs, width)
	}
}

func sumRows(dst, base []int16, table []int8, rows []int32) {
	if !vector() {
		sumRowsPortable(dst, base, table, rows)
		return
	}
	at := 0
	for ; at+2*Block <= len(dst); at += 2 * Block {
		to, from := (*[2 * Block]int16)(dst[at:]), (*[2 * Block]int16)(base[at:])
		if active.level >= avx512Level {
			sumWideRowsAVX512(to, from, table[at:], rows, len(dst))
		} else {
			sumWideRowsAVX2(to, from, table[at:], rows, len(dst))
		}
	}
	if at < len(dst) {
		sumRowsAVX2((*[Block]int16)(dst[at:]), (*[Block]int16)(base[at:]), table[at:], rows, len(dst))
	}
}

func sumValues(dst, base []int16, table []int8, firsts []int32, values []int, always uint64) {
	const wide = 2 * Block
	if !vector() || len(dst) != wide {
		sumValuesByRows(dst, base, table, firsts, values, always)
		return
	}
	require(sumValuesAVX2((*[wide]int16)(dst), (*[wide]int16)(base), table, firsts, values, always))
}

func reluDot(a, b, w []int16) int32 {
	if vector() {
		return reluDotAVX2(a, b, w)
	}
	return reluDotPortable(a, b, w)
}

func reluDotWithout(hidden, part, w []float64) float64 {
	if vector() {
		return reluDotWithoutAVX2(hidden, part, w)
	}
	return reluDotWithoutPortable(hidden, part, w)
}

func tile(c []float32, cRow int, a []float32, aRow, aCol int, b []float32, bRow, rows, run int) {
	if vector() {
		tileAVX2(c, cRow, a, aRow, aCol, b, bRow, rows, run)
	} else {
		tilePortable(c, cRow, a, aRow, aCol, b, bRow, rows, run)
	}
}

func axpy(y []float32, alpha float32, x []float32) {
	if vector() {
		axpyAVX2(y, alpha, x)
	} else {
		axpyPortable(y, alpha, x)
	}
}

func addRows(dst *[Block]float32, table []float32, rows []int32, width int) {
	if vector() {
		addRowsAVX2(dst, table, rows, width)
	} else {
		addRowsPortable(dst, table, rows, width)
	}
}

// adam returns how many of the values it has updated.
func adam(values, mean, variance, gradient []float32, step *[9]float32) int {
	if !vector() {
		return 0
	}
	adamAVX2(values, mean, variance, gradient, step)
	return len(gradient) &^ 7
}

func maxPlus(dst, table []float32, a, aStep, b, bStep, count int) {
	if vector() {
		maxPlusAVX2(dst, table[a:], table[b:], aStep, bStep, count)
	} else {
		maxPlusPortable(dst, table, a, aStep, b, bStep, count)
	}
}

func halve(dst, src []int8) {
	if vector() {
		halveAVX2(dst, src)
	} else {
		halvePortable(dst, src)
	}
}

func roundAll(dst []int16, src []float32) {
	if vector() {
		roundAVX2(dst, src)
	} else {
		roundAllPortable(dst, src)
	}
}

func argmax(scores []float32) int {
	if vector() && len(scores) >= Lanes {
		return argmaxAVX2(scores)
	}
	return argmaxPortable(scores)
}

func dotRows(dst, query, table []float32, first, step int) {
	if vector() {
		dotRowsAVX2(dst, query, table[first:], step)
	} else {
		dotRowsPortable(dst, query, table, first, step)
	}
}

func exps(scores []float32, top float32) {
	if vector() {
		expsAVX2(scores, top)
	} else {
		expsPortable(scores, top)
	}
}

func addShorts(dst, a, b []int16) {
	if vector() {
		addShortsAVX2(dst, a, b)
	} else {
		addShortsPortable(dst, a, b)
	}
}

func dotPair(query *[Block]int16, keys *[2 * Block]int16) (first, second int32) {
	if vector() {
		return dotPairAVX2(query, keys)
	}
	return dotTwice(query, keys)
}
