// Package feature defines what the scorers see of a mention, of an entity, and of
// the two together.
//
// A feature is written once, here, with its name and class, and gives an integer.
// A model file lists its features by name, so a feature whose meaning changes
// must get a new name.
package feature

import (
	"math/bits"
	"slices"
	"sync"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/webster/verbs"
)

// Class is a group of features. The first seven are those of Table 4.3 in
// Webster (2016).
type Class string

// The classes.
const (
	Grammar           Class = "grammar"
	SurfaceCohesion   Class = "surface-cohesion"
	AttributeCohesion Class = "attribute-cohesion"
	LexicalCohesion   Class = "lexical-cohesion"
	Proximity         Class = "proximity"
	Discourse         Class = "discourse"
	Lexicalised       Class = "lexicalised"
	Conversation      Class = "conversation"
	Competition       Class = "competition"
	Secondary         Class = "secondary"
	FrameSemantics    Class = "frame-semantics"
)

// Open is the Values of a feature whose values are keys of words.
const Open = 0

// Feature is one question. Exactly one of its functions is set.
type Feature struct {
	Name  string
	Class Class
	// Subclass is a part of the class, or "".
	Subclass string
	// Values bounds the values from above, or is Open, which a Pair never is.
	Values int
	// Anaphor is asked for shift and for every reduction.
	Anaphor func(*mention.Mention) uint64
	// Antecedent depends on the entity alone, and changes only when that grows.
	Antecedent func(*forest.Entity) uint64
	// Pair is asked for every reduction. With AlsoShift it is asked for shift
	// too, about a pair with no entity.
	Pair      func(*Pair) int
	AlsoShift bool
	// Sparse is a Pair with open values, and is absent where it gives 0. The backoff,
	// unless it is 0, stands in for a value that training saw too little of.
	Sparse func(*Pair) (value, backoff uint64)
	// Compatible is the test for which the candidates compete, in the way of Contest.
	Compatible func(*Pair) bool
	Contest    Contest

	// LinearOnly marks a feature that the network cannot use.
	LinearOnly bool
	// Resource is what the feature looks predicates up in, or nil.
	Resource *verbs.Resource

	key   uint64
	words wording
	// asks makes extraction compute what the feature reads, and is nil where that always is.
	asks func(*mention.Config)
}

// Key identifies a value of f in a model file.
func (f *Feature) Key(value uint64) uint64 { return hash.Join(f.key, value) }

func anaphor(name string, class Class, values int, f func(*mention.Mention) int) *Feature {
	return &Feature{Name: "anaphor." + name, Class: class, Values: values, Anaphor: func(m *mention.Mention) uint64 { return uint64(f(m)) }}
}

func antecedent(name string, class Class, values int, f func(*forest.Entity) int) *Feature {
	return &Feature{Name: "entity." + name, Class: class, Values: values, Antecedent: func(e *forest.Entity) uint64 { return uint64(f(e)) }}
}

func pair(name string, class Class, values int, f func(*Pair) int) *Feature {
	return &Feature{Name: "pair." + name, Class: class, Values: values, Pair: f}
}

// closest asks an anaphor's feature of the entity's closest mention.
func closest(f *Feature) *Feature {
	return &Feature{
		Name: "closest" + f.Name[len("anaphor"):], Class: f.Class, Subclass: f.Subclass, Values: f.Values, words: f.words.ofClosest(), asks: f.asks,
		Antecedent: func(e *forest.Entity) uint64 { return f.Anaphor(e.Last()) },
	}
}

func word(name string, f func(*mention.Mention) uint64) *Feature {
	return &Feature{Name: "anaphor." + name, Class: Lexicalised, Values: Open, Anaphor: f}
}

// under puts features in a subclass.
func under(subclass string, features ...*Feature) []*Feature {
	for _, f := range features {
		f.Subclass = subclass
	}
	return features
}

// withClosest returns the features, each followed by its closest twin.
func withClosest(features ...*Feature) []*Feature {
	var all []*Feature
	for _, f := range features {
		all = append(all, f, closest(f))
	}
	return all
}

func is(b bool) int {
	if b {
		return 1
	}
	return 0
}

// coarse keeps 0 to 3 apart, and then has two values for each doubling, below limit.
func coarse(n, limit int) int {
	if n > 3 {
		length := bits.Len(uint(n))
		n = 2*length - 2 + n>>(length-2)&1
	}
	return min(n, limit-1)
}

var registry = sync.OnceValue(func() map[string]*Feature {
	all := map[string]*Feature{}
	for _, f := range slices.Concat(table43(), accessibility(), secondary(), competition(), frameSemantics(), beyondThesis(), fstructure(), verdicts()) {
		if all[f.Name] != nil {
			panic("feature: two named " + f.Name)
		}
		f.key, all[f.Name] = hash.String(f.Name), f
	}
	return all
})

func names(features []*Feature) []string {
	var all []string
	for _, f := range features {
		all = append(all, f.Name)
	}
	return all
}

// Thesis4 names the features of Table 4.3 in Webster (2016).
func Thesis4() []string { return names(table43()) }
