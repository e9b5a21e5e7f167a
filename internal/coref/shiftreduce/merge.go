package shiftreduce

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/rules"
)

// Second returns the entity that the mention shows to be one with that of a reduction,
// or nil. It is asked before the move is made.
func (r *Machine) Second(move int) *forest.Entity {
	c := &r.choice
	if !r.constrained || move == Shift || c.Mention.Personal.Key == 0 && c.Mention.Speaks == 0 {
		return nil
	}
	return rules.Same(c.Mention, c.Candidates[move-1].Entity, c.Considered, r.forest.Narrator())
}

// Merger is a Scorer that keeps something of each mention with its entity.
type Merger interface {
	// Merging is told of two entities, either of which is about to absorb the other.
	Merging(a, b *forest.Entity)
}

// Merge makes one entity of the one that Apply has just returned and that of Second.
// It returns nil if the forest has forgotten that in between.
func (r *Machine) Merge(e, second *forest.Entity) (into, from *forest.Entity) {
	if second.Removed() {
		return nil, nil
	}
	if m, ok := r.scorer.(Merger); ok {
		m.Merging(e, second)
	}
	into, from = r.forest.Merge(e, second)
	r.scorer.Observe(into)
	return into, from
}
