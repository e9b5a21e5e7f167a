// Package feature defines what the scorers see of a mention, of an entity, and of
// the two together.
//
// A feature is written once, with its name and class, and gives an integer.
// A model file lists its features by name, so a feature whose meaning changes
// must get a new name. Those that only the papers' systems use are with the papers.
package feature

import (
	"math/bits"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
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
	// Pair is asked for every reduction.
	Pair func(*Pair) int
	// Asks makes extraction compute what the feature reads, and is nil where that always is.
	Asks func(*mention.Config)

	// Where one of these is set, Anaphor or Antecedent only wraps it. A closest twin's takes the entity's last mention.
	ofMention func(*mention.Mention) int
	ofEntity  func(*forest.Entity) int

	key   uint64
	words wording
}

// New returns a feature that has no function yet.
func New(name string, class Class, values int) *Feature {
	return &Feature{Name: name, Class: class, Values: values, key: hash.String(name)}
}

// Key identifies a value of f in a model file.
func (f *Feature) Key(value uint64) uint64 { return hash.Join(f.key, value) }

// OfAnaphor makes the feature anaphor.NAME.
func OfAnaphor(name string, class Class, values int, value func(*mention.Mention) int) *Feature {
	f := New("anaphor."+name, class, values)
	f.Anaphor, f.ofMention = func(m *mention.Mention) uint64 { return uint64(value(m)) }, value
	return f
}

// OfWord is OfAnaphor for the key of a word.
func OfWord(name string, key func(*mention.Mention) uint64) *Feature {
	f := New("anaphor."+name, Lexicalised, Open)
	f.Anaphor = key
	return f
}

// OfEntity makes the feature entity.NAME.
func OfEntity(name string, class Class, values int, value func(*forest.Entity) int) *Feature {
	f := New("entity."+name, class, values)
	f.Antecedent, f.ofEntity = func(e *forest.Entity) uint64 { return uint64(value(e)) }, value
	return f
}

// OfPair makes the feature pair.NAME.
func OfPair(name string, class Class, values int, value func(*Pair) int) *Feature {
	f := New("pair."+name, class, values)
	f.Pair = value
	return f
}

// closest asks an anaphor's feature of the entity's closest mention.
func closest(f *Feature) *Feature {
	c := New("closest"+f.Name[len("anaphor"):], f.Class, f.Values)
	c.Subclass, c.words, c.Asks = f.Subclass, f.words.ofClosest(), f.Asks
	c.Antecedent, c.ofMention = func(e *forest.Entity) uint64 { return f.Anaphor(e.Last()) }, f.ofMention
	return c
}

// Under puts features in a subclass.
func Under(subclass string, features ...*Feature) []*Feature {
	for _, f := range features {
		f.Subclass = subclass
	}
	return features
}

// WithClosest returns the features, each followed by its closest twin.
func WithClosest(features ...*Feature) []*Feature {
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

// Coarse keeps 0 to 3 apart, and then has two values for each doubling, below limit.
func Coarse(n, limit int) int {
	// Up to 3 nothing is shifted out, so this needs no branch.
	shift := bits.Len(uint(max(n, 0)|2)) - 2
	return min(2*shift+n>>shift, limit-1)
}
