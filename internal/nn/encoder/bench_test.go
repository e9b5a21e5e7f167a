package encoder

import (
	"fmt"
	"slices"
	"testing"

	"limeric/internal/nn/kernel"
)

func BenchmarkExtend(b *testing.B) {
	for name, s := range map[string]sizes{
		"accurate": {Pieces: 100, Positions: 384, Width: 384, Inner: 1536, Heads: 12, Layers: 12},
		// Four layers are enough to overflow the caches.
		"fifth-of-large": {Pieces: 100, Positions: 512, Width: 1024, Inner: 4096, Heads: 16, Layers: 4, ByteWords: true},
	} {
		b.Run(name, func(b *testing.B) { benchmarkExtend(b, s) })
	}
}

func benchmarkExtend(b *testing.B, s sizes) {
	r := seeded()
	e, _ := pack(b, randomWeights(r, s))
	for _, path := range kernel.Paths() {
		for _, block := range []int{s.Positions, 32, 12} {
			b.Run(fmt.Sprintf("%s/%d", path, block), func(b *testing.B) {
				defer kernel.Use(path)()
				tokens := randomWindow(r, s, slices.Repeat([]int{block}, s.Positions/block)...)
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
