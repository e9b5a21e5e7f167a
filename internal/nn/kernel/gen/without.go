package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// reluDotWithout has eight sums, which it folds in halves.
func reluDotWithout() {
	function("reluDotWithoutAVX2", "func(hidden, part, w []float64) float64")
	hidden, part, w := base("hidden"), base("part"), base("w")
	v := zeros(3)
	sums, zero := v[:2], v[2]
	loop("unit", length("w"), 8, func() {
		for i, t := range loadAll(hidden, len(sums)) {
			asm.VSUBPD(at(part, 32*i), t, t)
			asm.VMAXPD(zero, t, t)
			asm.VMULPD(at(w, 32*i), t, t)
			asm.VADDPD(t, sums[i], sums[i])
		}
		advance(hidden, 64)
		advance(part, 64)
		advance(w, 64)
	})
	t := asm.XMM()
	asm.VADDPD(sums[1], sums[0], sums[0])
	asm.VEXTRACTF128(operand.U8(1), sums[0], t)
	asm.VADDPD(sums[0].AsX(), t, t)
	asm.VHADDPD(t, t, t)
	asm.Store(t, asm.ReturnIndex(0))
	leave()
}
