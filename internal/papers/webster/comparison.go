package webster

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/nn/kernel"
)

// MaxPairValues is the most values that a Pair feature may have in a Comparison.
const MaxPairValues = 256

// Comparison is the values of a Set's features for a mention and its candidates, but for
// those of the entities alone. Each list is in the order of the Set's.
type Comparison struct {
	Anaphor []uint64
	// Pair has a value for each candidate, and Shift that of a feature with AlsoShift.
	Pair  [][]uint8
	Shift []uint8
	// Sparse has the candidates for which a feature is present, in order.
	Sparse [][]Hit
	// First is, for each competing feature, the first compatible candidate, or the
	// number of candidates.
	First []int32
}

// Hit is a sparse feature's value for one candidate.
type Hit struct {
	Candidate      int
	Value, Backoff uint64
}

// Resize makes room in c for the features of s.
func (c *Comparison) Resize(s *Set) {
	if len(c.Pair) != len(s.Pair) || len(c.Sparse) != len(s.Sparse) {
		c.Pair, c.Shift, c.Sparse = make([][]uint8, len(s.Pair)), make([]uint8, len(s.Pair)), make([][]Hit, len(s.Sparse))
	}
	c.Anaphor, c.First = kernel.Resize(c.Anaphor, len(s.Anaphor)), kernel.Resize(c.First, len(s.Competing))
}

// Compare fills c, whose memory it reuses. It works in p.
func (s *Set) Compare(c *Comparison, p *Pair, m *mention.Mention, candidates []forest.Candidate) {
	c.Resize(s)
	p.Start(m)
	for j, f := range s.Anaphor {
		c.Anaphor[j] = f.Anaphor(m)
	}
	for j, f := range s.Pair {
		if c.Pair[j] = kernel.Resize(c.Pair[j], len(candidates)); f.AlsoShift {
			c.Shift[j] = uint8(f.WithModel(p))
		}
	}
	for j := range s.Sparse {
		c.Sparse[j] = c.Sparse[j][:0]
	}
	for j := range s.Competing {
		c.First[j] = int32(len(candidates))
	}
	for i, candidate := range candidates {
		p.Next(candidate)
		for j, f := range s.Pair {
			if f.Pair != nil {
				c.Pair[j][i] = uint8(f.Pair(&p.Pair))
			} else {
				c.Pair[j][i] = uint8(f.WithModel(p))
			}
		}
		for j, f := range s.Sparse {
			if value, backoff := f.Sparse(p); value != 0 {
				c.Sparse[j] = append(c.Sparse[j], Hit{i, value, backoff})
			}
		}
		for j, f := range s.Competing {
			if c.First[j] > int32(i) && f.Compatible(&p.Pair) {
				c.First[j] = int32(i)
			}
		}
	}
}

// Profile appends the values of the features of an entity alone.
func (s *Set) Profile(values []uint64, e *forest.Entity) []uint64 {
	for _, f := range s.Antecedent {
		values = append(values, f.Antecedent(e))
	}
	return values
}
