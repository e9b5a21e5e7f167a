package pretrained

import (
	"maps"
	"slices"
	"strings"

	"limeric/internal/base/parallel"
	"limeric/internal/nn/safetensors"
)

// The suffixes of a linear layer's low-rank adapter (Hu et al. 2022). Its weight gains B times A.
const (
	adapterA = ".lora_a"
	adapterB = ".lora_b"
)

// Adapt returns the weights with what training made of them. A tensor of tuned replaces the
// one of its name, and an adapter is added to its layer.
func Adapt(weights, tuned safetensors.Set) (safetensors.Set, error) {
	r := &safetensors.Reader{Set: maps.Clone(weights)}
	maps.Copy(r.Set, tuned.Widened())
	for _, name := range slices.Sorted(maps.Keys(tuned)) {
		name, ok := strings.CutSuffix(name, adapterA)
		if !ok {
			continue
		}
		out, in, rank := r.Size(name+".weight", 0), r.Size(name+".weight", 1), r.Size(name+adapterA, 0)
		weight := slices.Clone(safetensors.Values[float32](r, name+".weight", out, in))
		a := safetensors.Values[float32](r, name+adapterA, rank, in)
		b := safetensors.Values[float32](r, name+adapterB, out, rank)
		if r.Err != nil {
			return nil, r.Err
		}
		parallel.For(0, out, func(o int) {
			row := weight[o*in:][:in]
			for k, factor := range b[o*rank:][:rank] {
				for i, v := range a[k*in:][:in] {
					row[i] += float32(factor * v) // Rounded, so that no processor fuses it.
				}
			}
		})
		r.Set[name+".weight"] = safetensors.Of(weight, in)
	}
	return r.Set, nil
}
