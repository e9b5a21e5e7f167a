package kernel

// Lanes is the number of floats that MaxPlus works on at once.
const Lanes = 8

// MaxPlus sets each dst[i] to the greatest table[a+k*aStep+i] + table[b+k*bStep+i] for k
// below count, which is positive. len(dst) is a multiple of Lanes.
func MaxPlus(dst, table []float32, a, aStep, b, bStep, count int) {
	for _, at := range [...]int{a, b, a + (count-1)*aStep, b + (count-1)*bStep} {
		_ = table[at:][len(dst)-1]
	}
	maxPlus(dst, table, a, aStep, b, bStep, count)
}

func maxPlusPortable(dst, table []float32, a, aStep, b, bStep, count int) {
	for k := range count {
		x, y := table[a+k*aStep:][:len(dst)], table[b+k*bStep:][:len(dst)]
		for i := range dst {
			if sum := x[i] + y[i]; k == 0 || sum > dst[i] {
				dst[i] = sum
			}
		}
	}
}
