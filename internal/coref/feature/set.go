package feature

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
)

// All returns the features of this package by name. The map must not be changed.
var All = sync.OnceValue(func() map[string]*Feature {
	all := map[string]*Feature{}
	for _, f := range slices.Concat(basic(), accessibility(), beyondThesis(), verdicts(), learned()) {
		if all[f.Name] != nil {
			panic("feature: two named " + f.Name)
		}
		all[f.Name] = f
	}
	return all
})

// Find returns the feature of that name, or nil.
func Find(name string) *Feature { return All()[name] }

// UnknownName is the error for a name that no feature has.
func UnknownName(name string) error {
	return fmt.Errorf("unknown feature %q: the model may be from a newer Limeric", name)
}

// Set is a model's features, by what they are asked of.
type Set struct{ Anaphor, Antecedent, Pair []*Feature }

// Select returns the named features, in order.
func Select(names []string) (*Set, error) {
	s := &Set{}
	for _, name := range names {
		f := Find(name)
		if f == nil {
			return nil, UnknownName(name)
		}
		s.Add(f)
	}
	return s, nil
}

// Add puts f last among its kind.
func (s *Set) Add(f *Feature) {
	switch {
	case f.Anaphor != nil:
		s.Anaphor = append(s.Anaphor, f)
	case f.Antecedent != nil:
		s.Antecedent = append(s.Antecedent, f)
	default:
		s.Pair = append(s.Pair, f)
	}
}

// OfAnaphor sets values to what each of s.Anaphor gives.
func (s *Set) OfAnaphor(values []uint64, m *mention.Mention) {
	for i, f := range s.Anaphor {
		if f.ofMention != nil {
			values[i] = uint64(f.ofMention(m))
		} else {
			values[i] = f.Anaphor(m)
		}
	}
}

// OfAntecedent sets values to what each of s.Antecedent gives.
func (s *Set) OfAntecedent(values []uint64, e *forest.Entity) {
	last := e.Last()
	for i, f := range s.Antecedent {
		switch {
		case f.ofMention != nil:
			values[i] = uint64(f.ofMention(last))
		case f.ofEntity != nil:
			values[i] = uint64(f.ofEntity(e))
		default:
			values[i] = f.Antecedent(e)
		}
	}
}

// All lists the features.
func (s *Set) All() []*Feature { return slices.Concat(s.Anaphor, s.Antecedent, s.Pair) }

// Matches reports whether a pattern selects f: by name, by class, or as class/subclass.
// A * in it stands for any part of a name.
func (f *Feature) Matches(pattern string) bool {
	matched, _ := path.Match(pattern, f.Name) // A malformed pattern matches nothing.
	return matched || pattern == string(f.Class) || f.Subclass != "" && pattern == string(f.Class)+"/"+f.Subclass
}

func names(features []*Feature) (all []string) {
	for _, f := range features {
		all = append(all, f.Name)
	}
	return all
}
