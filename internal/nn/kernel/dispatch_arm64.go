//go:build !purego

package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Every Mac with an arm64 processor has the dot product instructions.
var hasDotProduct = cpu.ARM64.HasASIMDDP || runtime.GOOS == "darwin"

//go:noescape
func dotsNEON(dots *[Block]int32, weights, x []int8)

//go:noescape
func sumRowsNEON(dst, base *[Block]int16, table []int8, rows []int32, width int)

func sumRows(dst, base []int16, table []int8, rows []int32) {
	for at := 0; at < len(dst); at += Block {
		sumRowsNEON((*[Block]int16)(dst[at:]), (*[Block]int16)(base[at:]), table[at:], rows, len(dst))
	}
}

func (m *Matrix) affine(dst, bias []float32, x []int8) {
	if active.level == dotProductLevel {
		m.eachBlock(dst, bias, x, affineNEON)
	} else {
		m.eachBlock(dst, bias, x, affinePortable)
	}
}

func affineNEON(dst, bias, scale *[Block]float32, weights, x []int8) {
	var dots [Block]int32
	dotsNEON(&dots, weights, x)
	rescale(dst, bias, scale, &dots)
}
