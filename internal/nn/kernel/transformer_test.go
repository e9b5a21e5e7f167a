package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// onEveryPath returns what compute gives on the portable path, having checked that the others give the same.
func onEveryPath[T comparable](t *testing.T, compute func(r *rand.Rand) []T) []T {
	t.Helper()
	on := func(path string) []T {
		defer Use(path)()
		return compute(seeded())
	}
	want := on("portable")
	for _, path := range Paths() {
		if !slices.Equal(on(path), want) {
			t.Errorf("%s differs from the portable path", path)
		}
	}
	return want
}

func within(t *testing.T, what string, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("%s: got %v, want %v within %v", what, got, want, tolerance)
	}
}

func TestGeluMatchesPortable(t *testing.T) {
	x := []float32{-1e9, 1e9, 0, 1e-30}
	for v := float32(-8); v < 8; v += 0.00371 {
		x = append(x, v)
	}
	for i, got := range onEveryPath(t, func(*rand.Rand) []float32 { y := slices.Clone(x); Gelu(y); return y }) {
		within(t, "Gelu", got, float64(x[i])*math.Erfc(-float64(x[i])/math.Sqrt2)/2, 0.0002)
	}
}

func TestNormalizeMatchesPortable(t *testing.T) {
	const width = 3 * Panel
	r := seeded()
	x, residual, gain, bias := floats(r, 5*width, 3), floats(r, 5*width, 1), floats(r, width, 1), floats(r, width, 1)
	clear(x[:width])
	clear(residual[:width])
	got := onEveryPath(t, func(*rand.Rand) []float32 {
		y := slices.Clone(x)
		Normalize(y, residual, gain, bias)
		return y
	})
	for at := 0; at < len(x); at += width {
		var mean, square float64
		for i := at; i < at+width; i++ {
			mean, square = mean+float64(x[i]+residual[i])/width, square+math.Pow(float64(x[i]+residual[i]), 2)/width
		}
		for i := range width {
			z := (float64(x[at+i]+residual[at+i]) - mean) / math.Sqrt(square-mean*mean+1e-12)
			within(t, "Normalize", got[at+i], z*float64(gain[i])+float64(bias[i]), 1e-5)
		}
	}
}

func TestShortenMatchesPortable(t *testing.T) {
	x := append([]float32{0.5, 1.5, -2.5, 32767.4, 4e6, -4e6}, floats(seeded(), 3*Panel-6, 20000)...)
	got := onEveryPath(t, func(*rand.Rand) []int16 { y := make([]int16, len(x)); Shorten(y, x); return y })
	if want := []int16{0, 2, -2, math.MaxInt16, math.MaxInt16, math.MinInt16}; !slices.Equal(got[:6], want) {
		t.Errorf("got %v, want %v", got[:6], want)
	}
}

func TestDotMatchesPortable(t *testing.T) {
	got := onEveryPath(t, func(r *rand.Rand) []int32 {
		least, ones := slices.Repeat([]int16{math.MinInt16}, Block), slices.Repeat([]int16{1}, Block)
		a := integers[int16](r, 3*Block, math.MinInt16, math.MaxInt16)
		b := integers[int16](r, 3*Block, math.MinInt16, math.MaxInt16)
		return []int32{Dot(nil, nil), Dot(least, ones), Dot(least, least), Dot(a, b)}
	})
	if want := []int32{0, Block * math.MinInt16, 0}; !slices.Equal(got[:3], want) {
		t.Errorf("got %v, want %v", got[:3], want)
	}
}

// heaviestWeights puts every lane at one or both of its limits.
func heaviestWeights(r *rand.Rand, in, out int) []int8 {
	weights := make([]int8, in*out)
	for o := range out {
		for first := 0; first < in; first += LaneGroup {
			var lanes [2][]int
			for _, i := range r.Perm(LaneGroup) {
				lanes[Lane(i)] = append(lanes[Lane(i)], WeightAt(in, o, first+i))
			}
			for _, lane := range lanes {
				a, b := 1+r.IntN(LaneLimit-1), 1+r.IntN(LaneLimit-1)
				if o%3 != 0 {
					weights[lane[0]], weights[lane[1]] = int8(a), int8(LaneLimit-a)
				}
				if o%3 != 1 {
					weights[lane[2]], weights[lane[3]] = int8(-b), int8(b-LaneLimit)
				}
			}
		}
	}
	return weights
}

func TestProjectionMatchesPortable(t *testing.T) {
	checkProjection(t, 3*LaneGroup, 14)
	// AMX takes this width, and these rows in more than one strip.
	checkProjection(t, 2*Block, 35)
	// AVX2 finishes each group during the next, and takes 512 inputs at a time.
	for _, in := range []int{LaneGroup, 512, 1024 + LaneGroup} {
		checkProjection(t, in, 4)
	}
}

func checkProjection(t *testing.T, in, most int) {
	const out = 2 * Block
	r := seeded()
	weights, scale, bias := heaviestWeights(r, in, out), floats(r, out, 0.01), floats(r, out, 1)
	centre, gain := make([]float32, in), slices.Repeat([]float32{1}, in)
	// Rows of the greatest and of the least byte are where a vector instruction would saturate.
	x := slices.Concat(gain, slices.Repeat([]float32{-1}, in), centre, floats(r, (most-3)*in, 1))
	for rows := range most + 1 {
		if rows == most {
			centre, gain = floats(r, in, 1), floats(r, in, 1)
		}
		got := onEveryPath(t, func(*rand.Rand) []float32 {
			var quantized Rows
			quantized.Quantize(x[:rows*in], centre, gain)
			dst := make([]float32, (rows+1)*out)
			NewProjection(in, weights, scale, bias).Apply(dst, &quantized)
			return dst
		})
		if slices.Max(got[rows*out:]) != 0 || slices.Min(got[rows*out:]) != 0 {
			t.Errorf("%d rows: wrote past them", rows)
		}
		for at, y := range got[:rows*out] {
			var sum, heft, low, high float64
			o := at % out
			for i, v := range x[at/out*in:][:in] {
				v, w := float64((v-centre[i])*gain[i]), float64(weights[WeightAt(in, o, i)])*float64(scale[o])
				sum, heft, low, high = sum+v*w, heft+math.Abs(w), min(low, v), max(high, v)
			}
			within(t, "Apply", y, sum+float64(bias[o]), 1e-5+heft*(high-low)/255/2)
		}
	}
}

func TestAttendMatchesPortable(t *testing.T) {
	const heads, size, tokens = 2, HeadUnit, 70
	const width, stride = heads * size, heads*size + 5
	r := seeded()
	queries, keys := integers[int16](r, tokens*stride, -8191, 8191), integers[int16](r, tokens*width, -8191, 8191)
	values := integers[int16](r, tokens*width, math.MinInt16, math.MaxInt16)
	// The second head is so sharp that nearly all its weights vanish.
	scales := []Head{
		{Score: 2e-8, Value: 1.0 / Certain / math.MaxInt16}, {Score: 1e-6, Value: 1.0 / Certain / math.MaxInt16},
	}
	for rows, seen := range []int{1, 1, 2, 3, 31, 32, 33, 64, 69, 70, queryRun + 9: 70} {
		if seen == 0 {
			continue
		}
		got := onEveryPath(t, func(*rand.Rand) []float32 {
			m, dst := NewMemory(heads, size, tokens), make([]float32, rows*width)
			m.Store(0, 7, keys, values, width)
			m.Store(7, tokens-7, keys[7*width:], values[7*width:], width)
			new(Attention).Attend(dst, queries, stride, m, seen, scales)
			return dst
		})
		for at, y := range got {
			var sum, total float64
			h, scores := at%width/size, make([]float64, seen)
			for token := range scores {
				for i := h * size; i < (h+1)*size; i++ {
					scores[token] += float64(queries[at/width*stride+i]) * float64(keys[token*width+i]) * float64(scales[h].Score)
				}
			}
			top := slices.Max(scores)
			for token, score := range scores {
				sum += math.Exp2(score-top) * float64(values[token*width+at%width]) / math.MaxInt16
				total += math.Exp2(score - top)
			}
			within(t, "Attend", y, sum/total, 0.001)
		}
	}
}

func TestMismatchedShapesPanicBeforeVectorCode(t *testing.T) {
	floats, shorts := make([]float32, 4*Block), make([]int16, 4*Block)
	var rows Rows
	rows.Quantize(floats, floats[:Block], floats[:Block])
	projection := func(in int) *Projection {
		return NewProjection(in, make([]int8, in*Block), floats[:Block], floats[:Block])
	}
	memory, head := NewMemory(1, HeadUnit, HeadUnit), make([]Head, 1)
	for name, misuse := range map[string]func(){
		"short outputs":    func() { projection(Block).Apply(floats[1:], &rows) },
		"another width":    func() { projection(2*Block).Apply(floats, &rows) },
		"short weights":    func() { NewProjection(Block, nil, floats, floats) },
		"part of a row":    func() { rows.Quantize(floats[1:], floats, floats) },
		"short residual":   func() { Normalize(floats, floats[1:], floats, floats) },
		"short second":     func() { Dot(shorts, shorts[1:]) },
		"short queries":    func() { new(Attention).Attend(floats, shorts[1:], HeadUnit, memory, 1, head) },
		"unstored tokens":  func() { new(Attention).Attend(floats, shorts, HeadUnit, memory, HeadUnit+1, head) },
		"too many to keep": func() { memory.Store(HeadUnit, 1, shorts, shorts, HeadUnit) },
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%s: no panic", name)
				}
			}()
			misuse()
		}()
	}
}
