package lfg

// Set is a set of small numbers.
type Set []uint64

func setSize(n int) int { return (n + 63) / 64 }

// NewSet returns an empty set for the numbers below n.
func NewSet(n int) Set { return make(Set, setSize(n)) }

// Add puts i in s.
func (s Set) Add(i int) { s[i/64] |= 1 << (i % 64) }

// Has is false for any number that s has no room for.
func (s Set) Has(i int) bool { return i >= 0 && i/64 < len(s) && s[i/64]&(1<<(i%64)) != 0 }

// Meets reports whether two sets have a number in common.
func (s Set) Meets(t Set) bool {
	for i := range min(len(s), len(t)) {
		if s[i]&t[i] != 0 {
			return true
		}
	}
	return false
}
