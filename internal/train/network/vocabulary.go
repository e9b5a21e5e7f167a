package network

import (
	"maps"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/train/example"
)

// valueCounter is a scorer that only counts the values of open features.
type valueCounter struct {
	features *feature.Set
	uses     map[value]int
}

type value struct {
	feature *feature.Feature
	value   uint64
}

func (c *valueCounter) Score(_ []float32, m *mention.Mention, _ []forest.Candidate) {
	for _, f := range c.features.Anaphor {
		if f.Values == feature.Open {
			c.uses[value{f, f.Anaphor(m)}]++
		}
	}
}

func (c *valueCounter) Observe(e *forest.Entity) {
	for _, f := range c.features.Antecedent {
		if f.Values == feature.Open {
			c.uses[value{f, f.Antecedent(e)}]++
		}
	}
}

// count follows the right moves through an example.
func (c *valueCounter) count(e *example.Example, limits forest.Limits) {
	machine, o := shiftreduce.New(shiftreduce.Config{Limits: limits}, c), example.NewOracle(e)
	for _, m := range e.Queue {
		o.Observe(machine.Apply(slices.Index(o.Moves(machine.Classify(m)), true)))
	}
}

// openKeys returns the keys of the open features' values that were used often enough.
func (c *valueCounter) openKeys(minCount int) []uint64 {
	keys := map[uint64]bool{}
	for v, uses := range c.uses {
		if uses >= minCount {
			keys[v.feature.Key(v.value)] = true
		}
	}
	return slices.Collect(maps.Keys(keys))
}
