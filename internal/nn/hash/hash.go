// Package hash gives words and features their keys, and finds keys in a model
// file. Model files store these keys, so the functions must never change.
package hash

// String returns the key of s.
func String(s string) uint64 {
	h := uint64(14695981039346656037) // FNV-1a
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * 1099511628211
	}
	return scramble(h)
}

// Join returns the key of the ordered pair (a, b).
func Join(a, b uint64) uint64 {
	return scramble(a*0x9e3779b97f4a7c15 + b + 1)
}

// scramble spreads every bit of h over the whole key.
func scramble(h uint64) uint64 {
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}
