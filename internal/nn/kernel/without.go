package kernel

// ReluDotWithout returns the sum of max(hidden[i]-part[i], 0) * w[i]. len(w) is a multiple of 8.
func ReluDotWithout(hidden, part, w []float64) float64 {
	return reluDotWithout(hidden[:len(w)], part[:len(w)], w)
}

func reluDotWithoutPortable(hidden, part, w []float64) float64 {
	var s [8]float64
	for i, weight := range w {
		s[i&7] += float64(max(hidden[i]-part[i], 0) * weight)
	}
	return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
}
