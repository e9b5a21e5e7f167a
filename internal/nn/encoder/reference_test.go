package encoder

import (
	"math"
	"math/rand/v2"
	"slices"

	"limeric/internal/nn/safetensors"
	"limeric/internal/text/window"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func normal(r *rand.Rand, n int, mean, spread float64) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = float32(mean + float64(r.NormFloat64()*spread))
	}
	return v
}

// randomWeights has, like BERT, a few channels that are far larger than the rest.
func randomWeights(r *rand.Rand, s sizes) safetensors.Set {
	set := safetensors.Set{
		"heads":     safetensors.Of([]int32{int32(s.Heads)}),
		"positions": safetensors.Of(normal(r, s.Positions*s.Width, 0, 0.03), s.Width),
		"shapes":    safetensors.Of(normal(r, window.Shapes*s.Width, 0, 0.03), s.Width),
	}
	words, bits := normal(r, s.Pieces*s.Width, 0, 0.05), map[bool]int{false: 4, true: 8}[s.ByteWords]
	RoundWords(set, words, s.Width, bits)
	set["words"] = safetensors.Of(words, s.Width)
	norm := func(name string) {
		gain, bias := normal(r, s.Width, 1, 0.1), normal(r, s.Width, 0, 0.1)
		gain[3], bias[5] = 2, 6
		set[name+".weight"], set[name+".bias"] = safetensors.Of(gain), safetensors.Of(bias)
	}
	linear := func(name string, in, out int) {
		set[name+".weight"] = safetensors.Of(normal(r, in*out, 0, 1.2/math.Sqrt(float64(in))), in)
		set[name+".bias"] = safetensors.Of(normal(r, out, 0, 0.2))
	}
	norm("norm")
	for i := range s.Layers {
		name := layerName(i)
		linear(name+"qkv", s.Width, 3*s.Width)
		linear(name+"projection", s.Width, s.Width)
		linear(name+"up", s.Width, s.Inner)
		linear(name+"down", s.Inner, s.Width)
		norm(name + "attention_norm")
		norm(name + "output_norm")
	}
	return set
}

// randomWindow has blocks of the given lengths.
func randomWindow(r *rand.Rand, s sizes, lengths ...int) (tokens []window.Token) {
	for block, n := range lengths {
		for range n {
			tokens = append(tokens, window.Token{
				ID: r.Int32N(int32(s.Pieces)), Block: uint16(block), Shape: uint8(r.IntN(window.Shapes)),
			})
		}
	}
	return tokens
}

// reference is training/encoder.py in float64, written plainly.
type reference struct {
	set   safetensors.Set
	sizes sizes
}

func (f reference) floats(name string) []float32 {
	return safetensors.Values[float32](&safetensors.Reader{Set: f.set}, name, f.set[name].Shape...)
}

func affine(weight, bias []float32, x []float64) (y []float64) {
	for o, b := range bias {
		sum := float64(b)
		for i, v := range x {
			sum += v * float64(weight[o*len(x)+i])
		}
		y = append(y, sum)
	}
	return y
}

func (f reference) linear(name string, x []float64) []float64 {
	return affine(f.floats(name+".weight"), f.floats(name+".bias"), x)
}

func (f reference) norm(name string, x, residual []float64) (y []float64) {
	mean, variance, n := 0.0, 1e-12, float64(len(x))
	for i := range x {
		mean += (x[i] + residual[i]) / n
	}
	for i := range x {
		variance += square(x[i]+residual[i]-mean) / n
	}
	gain, bias := f.floats(name+".weight"), f.floats(name+".bias")
	for i := range x {
		y = append(y, (x[i]+residual[i]-mean)/math.Sqrt(variance)*float64(gain[i])+float64(bias[i]))
	}
	return y
}

func (f reference) attention(query []float64, seen [][]float64) []float64 {
	width, size := f.sizes.Width, f.sizes.Width/f.sizes.Heads
	found := make([]float64, width)
	for head := 0; head < width; head += size {
		total := 0.0
		for _, other := range seen {
			score := 0.0
			for i := head; i < head+size; i++ {
				score += query[i] * other[width+i]
			}
			weight := math.Exp(score / math.Sqrt(float64(size)))
			total += weight
			for i := head; i < head+size; i++ {
				found[i] += weight * other[2*width+i]
			}
		}
		for i := head; i < head+size; i++ {
			found[i] /= total
		}
	}
	return found
}

func (f reference) encode(tokens []window.Token) []float64 {
	width, x := f.sizes.Width, make([][]float64, len(tokens))
	for t, token := range tokens {
		var word, place []float64
		for i, v := range f.floats("words")[int(token.ID)*width:][:width] {
			word = append(word, float64(v))
			place = append(place, float64(f.floats("positions")[t*width+i]+f.floats("shapes")[int(token.Shape)*width+i]))
		}
		x[t] = f.norm("norm", word, place)
	}
	for i := range f.sizes.Layers {
		name, projected := layerName(i), [][]float64{}
		for _, v := range x {
			projected = append(projected, f.linear(name+"qkv", v))
		}
		for t, token := range tokens {
			seen := t
			for seen < len(tokens) && tokens[seen].Block <= token.Block {
				seen++
			}
			hidden := f.norm(name+"attention_norm", x[t],
				f.linear(name+"projection", f.attention(projected[t], projected[:seen])))
			inner := f.linear(name+"up", hidden)
			for j, v := range inner {
				inner[j] = v * (1 + math.Erf(v/math.Sqrt2)) / 2
			}
			x[t] = f.norm(name+"output_norm", hidden, f.linear(name+"down", inner))
		}
	}
	return slices.Concat(x...)
}

// relativeError is the length of the error, over that of want less the mean of its rows.
func relativeError[T float32 | float64](got []T, want []float64, width int) float64 {
	mean := make([]float64, width)
	for i, v := range want {
		mean[i%width] += v * float64(width) / float64(len(want))
	}
	var wrong, all float64
	for i, v := range want {
		wrong, all = wrong+square(float64(got[i])-v), all+square(v-mean[i%width])
	}
	return math.Sqrt(wrong / all)
}

func square(x float64) float64 { return x * x }
