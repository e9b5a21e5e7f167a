package webster

import "math/bits"

// editDistance is Levenshtein's over the first 32 bytes, up to limit. It keeps a column
// of the table as bits, by the method of Myers (1999).
func editDistance(a, b string, limit int) int {
	a, b = a[:min(len(a), 32)], b[:min(len(b), 32)]
	if a == "" || distance(len(a), len(b)) >= limit {
		return min(distance(len(a), len(b)), limit)
	}
	// Bytes whose low or high halves differ have no bit in common.
	var low, high [16]uint32
	for i := range len(a) {
		low[a[i]&15] |= 1 << i
		high[a[i]>>4] |= 1 << i
	}
	rises, falls := ^uint32(0), uint32(0)
	for j := range len(b) {
		equal := low[b[j]&15]&high[b[j]>>4] | falls
		level := (equal&rises + rises) ^ rises | equal
		rightRises, rightFalls := (falls|^(level|rises))<<1|1, (level&rises)<<1
		rises, falls = rightFalls|^(level|rightRises), level&rightRises
	}
	rows := ^uint32(0) >> (32 - len(a))
	return min(len(b)+bits.OnesCount32(rises&rows)-bits.OnesCount32(falls&rows), limit)
}
