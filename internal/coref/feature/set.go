package feature

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/webster/verbs"
)

// Set is a model's features, by what they are asked of.
type Set struct {
	Anaphor, Antecedent, Pair []*Feature
	// Sparse and Competing are for the linear scorer alone.
	Sparse, Competing []*Feature
}

// Find returns the feature of that name, or nil.
func Find(name string) *Feature {
	if f := registry()[name]; f != nil {
		return f
	}
	f := numbered(name)
	if f != nil {
		f.key = hash.String(name)
	}
	return f
}

// Select returns the named features, in order.
func Select(names []string) (*Set, error) {
	s := &Set{}
	for _, name := range names {
		f := Find(name)
		if f == nil {
			return nil, fmt.Errorf("unknown feature %q: the model may be from a newer Limeric", name)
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
	case f.Sparse != nil:
		s.Sparse = append(s.Sparse, f)
	case f.Compatible != nil:
		s.Competing = append(s.Competing, f)
	default:
		s.Pair = append(s.Pair, f)
	}
}

// All lists the features.
func (s *Set) All() []*Feature {
	return slices.Concat(s.Anaphor, s.Antecedent, s.Pair, s.Sparse, s.Competing)
}

// Resources lists what the features look predicates up in.
func (s *Set) Resources() (all []verbs.Resource) {
	for _, f := range s.All() {
		if f.Resource != nil && !slices.Contains(all, *f.Resource) {
			all = append(all, *f.Resource)
		}
	}
	return all
}

// Require fails unless the library has every resource of the features.
func (s *Set) Require(library *verbs.Library) error {
	for _, f := range s.All() {
		if f.Resource != nil {
			if err := library.Require(*f.Resource); err != nil {
				return fmt.Errorf("%s %w", f.Name, err)
			}
		}
	}
	return nil
}

// Ask makes extraction compute what the features need.
func (s *Set) Ask(config *mention.Config) {
	config.Predicates = config.Predicates || s.Resources() != nil
	for _, f := range s.All() {
		if f.asks != nil {
			f.asks(config)
		}
	}
}

// Matches reports whether a pattern selects f: by name, by class, or as class/subclass.
// A * in it stands for any part of a name.
func (f *Feature) Matches(pattern string) bool {
	matched, _ := path.Match(pattern, f.Name) // A malformed pattern matches nothing.
	return matched || pattern == string(f.Class) || f.Subclass != "" && pattern == string(f.Class)+"/"+f.Subclass
}

// Search names the features that a pattern selects, in alphabetical order.
func Search(pattern string) []string {
	if Find(pattern) != nil {
		return []string{pattern}
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(registry())), func(name string) bool { return !registry()[name].Matches(pattern) })
	if len(names) > 0 {
		return names
	}
	// The registry has only the thesis's choices of a feature's number.
	stem := pattern[:len(pattern)-len(path.Ext(pattern))]
	for _, variant := range variantNames {
		if f := Find(stem + "." + variant); f != nil && f.Matches(pattern) {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return names
}
