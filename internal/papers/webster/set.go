package webster

import (
	"errors"
	"fmt"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
	"limeric/internal/papers/webster/verbs"
)

// Set is a linear model's features, by what they are asked of.
type Set struct {
	Anaphor, Antecedent, Pair []*Feature
	Sparse, Competing         []*Feature
}

// Select returns the named features, in order.
func Select(names []string) (*Set, error) {
	s := &Set{}
	for _, name := range names {
		f := Find(name)
		if f == nil {
			return nil, feature.UnknownName(name)
		}
		s.Add(f)
	}
	return s, nil
}

// SelectForNetwork is Select for a network, which may be trained with most of these features too.
func SelectForNetwork(names []string) (*feature.Set, error) {
	all, err := Select(names)
	if err != nil {
		return nil, err
	}
	s := &feature.Set{}
	for _, f := range all.All() {
		if f.LinearOnly() {
			return nil, errors.New("a network cannot use the feature " + f.Name)
		}
		s.Add(f.Feature)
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
	for _, f := range s.All() {
		if f.Asks != nil {
			f.Asks(config)
		}
	}
}
