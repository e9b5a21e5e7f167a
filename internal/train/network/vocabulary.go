package network

import (
	"cmp"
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

// openKeys returns the keys of the commonest of the open features' values that were used often enough.
func (c *valueCounter) openKeys(minCount, most int) []uint64 {
	uses := map[uint64]int{}
	for v, n := range c.uses {
		if key := v.feature.Key(v.value); n >= minCount {
			uses[key] = max(uses[key], n)
		}
	}
	keys := slices.SortedFunc(maps.Keys(uses), func(a, b uint64) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	return keys[:min(len(keys), most)]
}
