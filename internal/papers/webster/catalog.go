package webster

import (
	"maps"
	"path"
	"slices"
	"sync"

	"limeric/internal/coref/feature"
	"limeric/internal/papers/deniskuhn/syntax"
)

// catalog has all that a linear model may be trained with: the thesis's features, the built-in
// models', and those of f-structures.
var catalog = sync.OnceValue(func() map[string]*Feature {
	others := plain(slices.Collect(maps.Values(feature.All())), syntax.Features())
	all := map[string]*Feature{}
	for _, f := range slices.Concat(table43(), secondary(), competition(), frameSemantics(), others) {
		if known := all[f.Name]; known != nil && known.Feature != f.Feature {
			panic("webster: two features are named " + f.Name)
		}
		all[f.Name] = f
	}
	return all
})

// Find returns the feature of that name, or nil.
func Find(name string) *Feature {
	if f := catalog()[name]; f != nil {
		return f
	}
	return numbered(name)
}

// Search names the features that a pattern selects, in alphabetical order.
func Search(pattern string) []string {
	if Find(pattern) != nil {
		return []string{pattern}
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(catalog())), func(name string) bool {
		return !catalog()[name].Matches(pattern)
	})
	if len(names) > 0 {
		return names
	}
	// The catalog has only the thesis's choices of a feature's number.
	stem := pattern[:len(pattern)-len(path.Ext(pattern))]
	for _, variant := range variantNames {
		if f := Find(stem + "." + variant); f != nil && f.Matches(pattern) {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return names
}
