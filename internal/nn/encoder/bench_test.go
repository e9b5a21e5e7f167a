package encoder

import (
	"fmt"
	"slices"
	"testing"

	"limeric/internal/nn/kernel"
)

func BenchmarkExtend(b *testing.B) {
	s, r := sizes{Pieces: 100, Positions: 512, Width: 384, Inner: 1536, Heads: 12, Layers: 12}, seeded()
	e, _ := pack(b, randomWeights(r, s), s, randomWindow(r, s, 8))
	for _, path := range kernel.Paths() {
		for _, block := range []int{384, 32, 12} {
			b.Run(fmt.Sprintf("%s/%d", path, block), func(b *testing.B) {
				defer kernel.Use(path)()
				tokens := randomWindow(r, s, slices.Repeat([]int{block}, 384/block)...)
				for b.Loop() {
					w := e.Begin()
					for part := range slices.Chunk(tokens, block) {
						w.Extend(part)
					}
					w.Release()
				}
				b.ReportMetric(float64(b.N*len(tokens))/b.Elapsed().Seconds(), "tokens/s")
			})
		}
	}
}
