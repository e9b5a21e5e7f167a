package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func floats(r *rand.Rand, n int, spread float64) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = float32(r.NormFloat64() * spread)
	}
	return v
}

func integers[T int8 | int16 | int32](r *rand.Rand, n, low, high int) []T {
	v := make([]T, n)
	for i := range v {
		v[i] = T(low + r.IntN(high-low+1))
	}
	return v
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func TestApplyIsExact(t *testing.T) {
	r := seeded()
	const in, out = 96, 2 * Block
	rows := make([][]int8, out)
	var m Matrix
	m.Reset(in, out)
	for o := range rows {
		rows[o] = integers[int8](r, in, -MaxWeight, MaxWeight)
	}
	// The extremes are where a vector instruction would saturate.
	rows[0], rows[1] = slices.Repeat([]int8{MaxWeight}, in), slices.Repeat([]int8{-MaxWeight}, in)
	// The second block is on both sides of what Tune lets be added in 16 bits.
	for o := Block; o < out; o++ {
		rows[o] = integers[int8](r, in, -32, 32)
	}
	rows[Block], rows[Block+1] = slices.Repeat([]int8{32}, in), slices.Repeat([]int8{-32}, in)
	rows[Block][9], rows[Block+1][20] = 33, -33
	for o, row := range rows {
		m.SetRow(o, row, r.Float32())
	}
	if m.Tune(); !slices.Equal(m.narrow, []uint64{0, 0b1111_1111_1001}) {
		t.Errorf("narrow: got %b", m.narrow)
	}
	x := slices.Concat(integers[int8](r, in, -One, One), slices.Repeat([]int8{One}, in), slices.Repeat([]int8{-One}, in))
	bias, got := floats(r, out, 1), make([]float32, 3*out)
	m.Apply(got, bias, x)
	for v := range 3 {
		portable := make([]float32, Block)
		affinePortable((*[Block]float32)(portable), (*[Block]float32)(bias), (*[Block]float32)(m.Scale), m.Weights,
			x[v*in:][:in])
		if !slices.Equal(portable, got[v*out:][:Block]) {
			t.Errorf("vector %d: the portable code differs", v)
		}
		for o, row := range rows {
			dot := 0
			for i, w := range row {
				dot += int(w) * int(x[v*in+i])
			}
			if want := float32(float32(dot)*m.Scale[o]) + bias[o]; got[v*out+o] != want {
				t.Fatalf("vector %d, output %d: got %v, want %v", v, o, got[v*out+o], want)
			}
		}
	}
}

func TestActivationsMatchPortable(t *testing.T) {
	r := seeded()
	const n = 4096
	gates := floats(r, n, 2)
	got, want := make([]int8, n), make([]int8, n)
	Squash(got, gates)
	squashPortable(want, gates)
	if !slices.Equal(got, want) {
		t.Error("Squash differs")
	}
	onEveryPath(t, func(r *rand.Rand) []int8 {
		SquashSums(got, integers[int16](r, n, -300, 300), 1.0/64)
		return slices.Clone(got)
	})
}

func TestCellsStepEachSequenceByItself(t *testing.T) {
	const width = 2 * Block
	for sequences := range 4 {
		r, size := seeded(), sequences*width
		memory, recurred := floats(r, size, 0.2), floats(r, 3*size, 1)
		var inputs [][]float32
		wantMemory, want := slices.Clone(memory), make([]int8, size)
		for k := range sequences {
			inputs = append(inputs, floats(r, 3*width, 2))
			cellPortable(want[k*width:][:width], wantMemory[k*width:], inputs[k], recurred[3*k*width:])
		}
		for _, path := range Paths() {
			restore := Use(path)
			after, state, outputs := slices.Clone(memory), make([]int8, size), make([][]int8, sequences)
			for k := range outputs {
				outputs[k] = make([]int8, width)
			}
			Cells(state, after, slices.Clone(recurred), inputs, outputs, width)
			restore()
			if !slices.Equal(after, wantMemory) || !slices.Equal(state, want) || !slices.Equal(slices.Concat(outputs...), want) {
				t.Errorf("%s differs for %d sequences", path, sequences)
			}
		}
	}
}

func TestTanhIsNearTanh(t *testing.T) {
	for x := -6.0; x <= 6; x += 0.01 {
		if got := float64(Tanh(float32(x))); math.Abs(got-math.Tanh(x)) > 0.025 {
			t.Fatalf("Tanh(%v) = %v", x, got)
		}
	}
}

func TestSumRowsAndReluDot(t *testing.T) {
	r := seeded()
	const width = 2 * Block
	table, base := integers[int8](r, 50*width, -128, 127), integers[int16](r, width, -500, 500)
	weights := integers[int16](r, width, -1000, 1000)
	for _, n := range []int{0, 1, 40} {
		rows, got, want := integers[int32](r, n, 0, 49), make([]int16, width), slices.Clone(base)
		SumRows(got, base, table, rows)
		var dot int32
		for i := range want {
			for _, row := range rows {
				want[i] += int16(table[int(row)*width+i])
			}
			dot += int32(max(want[i]+base[i], 0)) * int32(weights[i])
		}
		if !slices.Equal(got, want) {
			t.Errorf("SumRows of %d rows differs", n)
		}
		if d := ReluDot(got, base, weights); d != dot || reluDotPortable(got, base, weights) != dot {
			t.Errorf("ReluDot = %d, want %d", d, dot)
		}
	}
}

func TestSumValuesIsSumRowsOfThoseThatCount(t *testing.T) {
	r := seeded()
	for _, path := range Paths() {
		restore := Use(path)
		for _, width := range []int{Block, 2 * Block, 3 * Block} {
			table, base := integers[int8](r, 50*width, -128, 127), integers[int16](r, width, -500, 500)
			got, want := make([]int16, width), make([]int16, width)
			for n := range MaxValues + 1 {
				firsts, values, always := integers[int32](r, n, 0, 47), make([]int, n), r.Uint64()&r.Uint64()&(1<<n-1)
				var rows []int32
				for i := range values {
					if values[i] = r.IntN(3); values[i] != 0 || always>>i&1 != 0 {
						rows = append(rows, firsts[i]+int32(values[i]))
					}
				}
				SumValues(got, base, table, firsts, values, always)
				if sumRowsPortable(want, base, table, rows); !slices.Equal(got, want) {
					t.Errorf("%s differs on %d values, %d wide", path, n, width)
				}
			}
		}
		restore()
	}
}

func TestSumValuesChecksBounds(t *testing.T) {
	for _, value := range []int{-2, 1} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("no panic for %d", value)
				}
			}()
			sum := make([]int16, 2*Block)
			SumValues(sum, sum, make([]int8, 2*len(sum)), []int32{1}, []int{value}, 0)
		}()
	}
}

func TestAddShortsAndDotPair(t *testing.T) {
	onEveryPath(t, func(r *rand.Rand) []int16 {
		a, b := integers[int16](r, 2*Block, -32768, 32767), integers[int16](r, 2*Block, -900, 900)
		first, second := DotPair((*[Block]int16)(a), (*[2 * Block]int16)(b))
		if first != dotPortable(a[:Block], b[:Block]) || second != dotPortable(a[:Block], b[Block:]) {
			t.Errorf("DotPair gives %d and %d", first, second)
		}
		want := a[Block+3] + b[Block+3]
		if AddShorts(a, a, b); a[Block+3] != want {
			t.Errorf("AddShorts gives %d, want %d", a[Block+3], want)
		}
		return a
	})
}

func TestSumRowsChecksBounds(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	SumRows(make([]int16, Block), make([]int16, Block), make([]int8, 2*Block), []int32{2})
}

func near(t *testing.T, what string, got, want []float32) {
	t.Helper()
	for i := range want {
		if math.Abs(float64(got[i]-want[i])) > 1e-3 {
			t.Fatalf("%s: element %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

func TestGemm(t *testing.T) {
	r := seeded()
	const inner, cols = 300, 2 * Panel
	for _, rows := range []int{1, 2, 3, 4, 5, 6, 61} {
		a, b := Dense(floats(r, rows*inner, 1), inner), Dense(floats(r, inner*cols, 1), cols)
		if rows%2 == 0 {
			a, b = Dense(a.Data, rows).T(), Dense(b.Data, inner).T()
		}
		got := floats(r, rows*cols, 1)
		want := slices.Clone(got)
		Gemm(Dense(got, cols), a, b)
		for i := range want {
			for k := range inner {
				want[i] += a.Data[i/cols*a.RowStride+k*a.ColStride] * b.Data[k*b.RowStride+i%cols*b.ColStride]
			}
		}
		near(t, "Gemm", got, want)
	}
}

func TestAxpyAndAddRows(t *testing.T) {
	r := seeded()
	const width = 2 * Block
	table, got := floats(r, 3*width, 1), floats(r, width, 1)
	want := slices.Clone(got)
	Axpy(got, 0.5, table)
	AddRows(got, table, []int32{2, 1})
	for i := range want {
		want[i] += 0.5*table[i] + table[width+i] + table[2*width+i]
	}
	near(t, "sum", got, want)
}

// Every height of tile and of strip is tried, and widths that AMX takes and that it does not.
func TestApplyIsTheSameOnEveryPath(t *testing.T) {
	const out = 3 * Block
	for _, in := range []int{16, 96, 128} {
		onEveryPath(t, func(r *rand.Rand) (all []float32) {
			m, bias := QuantizeMatrix(floats(r, in*out, 1), in), floats(r, out, 1)
			halved, _ := m.Halved()
			for _, vectors := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 17, 32, 33, 67} {
				signed := integers[int8](r, vectors*in, -One, One)
				positive, dst := integers[int8](r, vectors*in, 0, One), make([]float32, (vectors+1)*out)
				m.Apply(dst, bias, signed)
				all = append(all, dst...)
				halved.Apply(dst, bias, positive)
				all = append(all, dst...)
			}
			return all
		})
	}
}

func TestSumRowsIsTheSameOnEveryPath(t *testing.T) {
	const width = 3 * Block
	onEveryPath(t, func(r *rand.Rand) []int16 {
		sum := integers[int16](r, width, -500, 500)
		SumRows(sum, sum, integers[int8](r, 50*width, -128, 127), integers[int32](r, 40, 0, 49))
		return sum
	})
}

func BenchmarkApply(b *testing.B) {
	r := seeded()
	for _, path := range Paths() {
		for _, shape := range [][3]int{{1, 128, 384}, {4, 256, 384}, {20, 256, 384}} {
			n, in, out := shape[0], shape[1], shape[2]
			b.Run(fmt.Sprint(path, "/", n), func(b *testing.B) {
				defer Use(path)()
				whole, x := QuantizeMatrix(floats(r, in*out, 1), in), integers[int8](r, n*in, 32, 96)
				m, bias := whole.Halved()
				dst := make([]float32, n*out)
				for b.Loop() {
					m.Apply(dst, bias, x)
				}
				b.ReportMetric(float64(b.N*n*in*out)/float64(b.Elapsed()), "MAC/ns")
			})
		}
	}
}

func BenchmarkGemm(b *testing.B) {
	r := seeded()
	const rows, in, out = 500, 256, 384
	x, w, y := Dense(floats(r, rows*in, 1), in), Dense(floats(r, in*out, 1), out), Dense(make([]float32, rows*out), out)
	for b.Loop() {
		Gemm(y, x, w)
	}
	b.ReportMetric(float64(b.N)*rows*in*out/float64(b.Elapsed()), "MAC/ns")
}

func TestMaxPlusMatchesPortable(t *testing.T) {
	table := floats(seeded(), 400, 1)
	got, want := make([]float32, 2*Lanes), make([]float32, 2*Lanes)
	MaxPlus(got, table, 3, 20, 300, -19, 9)
	maxPlusPortable(want, table, 3, 20, 300, -19, 9)
	if !slices.Equal(got, want) || got[0] < table[3+8*20]+table[300-8*19] {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAdamMatchesPortable(t *testing.T) {
	r, step := seeded(), AdamStep{Scale: 0.5, Floor: 1e-12, Beta1: 0.9, Beta2: 0.98, Epsilon: 1e-6, Keep: 0.99, Rate: 0.1}
	values, mean, variance, gradient := floats(r, 8, 1), floats(r, 8, 1), slices.Repeat([]float32{0.3}, 8), floats(r, 8, 1)
	want, wantMean, wantVariance := slices.Clone(values), slices.Clone(mean), slices.Clone(variance)
	Adam(values, mean, variance, gradient, step)
	for i := range values {
		// One value is too few for the vector code.
		Adam(want[i:], wantMean[i:], wantVariance[i:], gradient[i:i+1], step)
		if math.Abs(float64(values[i]-want[i])) > 1e-5 {
			t.Errorf("%d: got %v, want %v", i, values[i], want[i])
		}
	}
}

func TestApplyHalved(t *testing.T) {
	r := seeded()
	const in, out = 64, 2 * Block
	var m Matrix
	m.Reset(in, out)
	for o := range out {
		m.SetRow(o, integers[int8](r, in, -20, 20), 0.01)
	}
	// These are on both sides of what may be added in 16 bits.
	m.SetRow(0, slices.Repeat([]int8{32}, in), 0.01)
	m.SetRow(Block, slices.Concat(slices.Repeat([]int8{-MaxWeight}, 16), make([]int8, in-16)), 0.01)
	halved, offset := m.Halved()
	if !slices.Equal(halved.narrow, []uint64{0b1111, 0b1110}) {
		t.Errorf("narrow: got %b", halved.narrow)
	}
	x := slices.Concat(integers[int8](r, in, -One, One), slices.Repeat([]int8{One}, in))
	u, exact, got, want := make([]int8, len(x)), make([]float32, 2*out), make([]float32, 2*out), make([]float32, 2*out)
	Halve(u, x)
	m.Apply(exact, make([]float32, out), x)
	halved.Apply(got, offset, u)
	halved.eachBlock(want, offset, u, affinePortable)
	if !slices.Equal(got, want) {
		t.Error("the portable code differs")
	}
	for o := 1; o < Block; o++ {
		if math.Abs(float64(got[o]-exact[o])) > 2 {
			t.Errorf("output %d: got %v for %v", o, got[o], exact[o])
		}
	}
}

func TestSmallKernelsMatchPortable(t *testing.T) {
	r := seeded()
	x, halved, wantHalved := integers[int8](r, 512, -One, One), make([]int8, 512), make([]int8, 512)
	Halve(halved, x)
	if halvePortable(wantHalved, x); !slices.Equal(halved, wantHalved) {
		t.Error("Halve differs")
	}
	v, rounded, wantRounded := append(floats(r, 60, 300), 0.5, -1.5, 1e6, -1e6), make([]int16, 64), make([]int16, 64)
	RoundAll(rounded, v)
	if roundAllPortable(wantRounded, v); !slices.Equal(rounded, wantRounded) {
		t.Error("RoundAll differs")
	}
}

func TestAsWeightsHalvesTowardsZero(t *testing.T) {
	x := make([]int8, 256)
	for i := range x {
		x[i] = int8(37 * i) // each value once, beside unlike ones
	}
	got := slices.Clone(x)
	AsWeights(got)
	for i, v := range x {
		if got[i] != v/2 {
			t.Errorf("got %d of %d", got[i], v)
		}
	}
}

func TestPartsOfAMatrixGiveItsOutputs(t *testing.T) {
	r := seeded()
	const in, out = 64, 3 * Block
	whole, x := QuantizeMatrix(floats(r, in*out, 1), in), integers[int8](r, in, 0, One)
	halved, _ := whole.Halved()
	for _, m := range []Matrix{whole, halved} {
		apply := func(m Matrix) []float32 {
			dst := make([]float32, len(m.Scale))
			m.Apply(dst, dst, x)
			return dst
		}
		all, chosen := apply(m), r.Perm(out)[:Block]
		if !slices.Equal(apply(m.Blocks(Block, out)), all[Block:]) {
			t.Errorf("halved %v: the last two blocks differ", m.halved)
		}
		for i, got := range apply(m.Select(chosen)) {
			if got != all[chosen[i]] {
				t.Errorf("halved %v: output %d is %v, want %v", m.halved, chosen[i], got, all[chosen[i]])
			}
		}
	}
}
