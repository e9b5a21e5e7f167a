package resolver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/scorer"
	"limeric/internal/pipeline"
)

// Config is a user's changes to a preset. What it leaves out stays as the preset has it.
type Config struct {
	Preset string `json:"preset,omitempty"`
	// Features replaces the preset's, and then Add and Remove apply in turn. Each lists
	// patterns, as feature.Search takes them.
	Features []string `json:"features,omitzero"`
	Add      []string `json:"add,omitempty"`
	Remove   []string `json:"remove,omitempty"`
	Prefixes []string `json:"prefixes,omitzero"`
	// Epochs is exact, where a preset's own may be raised for a small corpus.
	Epochs *int `json:"epochs,omitempty"`
	// LeastUses is Recipe's.
	LeastUses *int `json:"least_uses,omitempty"`
	// Resources are the paths of the files that the features look verbs up in.
	Resources []string `json:"resources,omitempty"`
	PairOptions
}

// Config returns the configuration that gives r.
func (r Recipe) Config() Config {
	c := Config{Preset: r.Name, Features: r.Features, Prefixes: r.Prefixes, PairOptions: r.PairOptions()}
	c.LeastUses = &r.LeastUses
	if r.LeastWords == 0 {
		c.Epochs = &r.Epochs
	}
	return c
}

// Recipe returns the preset with the changes.
func (c Config) Recipe() (Recipe, error) {
	r, err := Preset(cmp.Or(c.Preset, DefaultPreset))
	if err != nil {
		return r, err
	}
	if c.Epochs != nil && *c.Epochs < 1 || c.LeastUses != nil && *c.LeastUses < 1 {
		return r, errors.New("epochs and least_uses must be positive")
	}
	if c.Epochs != nil {
		r.Epochs, r.LeastWords = *c.Epochs, 0
	}
	r.LeastUses = *cmp.Or(c.LeastUses, &r.LeastUses)
	if c.Features != nil || c.Add != nil || c.Remove != nil {
		if r.Scorer == pipeline.PairScorer {
			return r, fmt.Errorf("the features of %s are fixed: choose another pair preset", r.Name)
		}
		if r.Features, err = c.features(r.Features); err != nil {
			return r, err
		}
	}
	if c.Prefixes != nil {
		if r.Scorer != pipeline.LinearScorer {
			return r, fmt.Errorf("only the thesis's presets have prefixes, and %s has none", r.Name)
		}
		r.Prefixes = c.Prefixes
	}
	if err := c.Apply(&r); err != nil {
		return r, err
	}
	return r, r.complete()
}

// features keeps the order of the preset's, on which a model's sums depend.
func (c Config) features(preset []string) ([]string, error) {
	matches := func(pattern, name string) bool {
		return cmp.Or(feature.Find(name), &feature.Feature{Name: name}).Matches(pattern)
	}
	var names []string
	if c.Features == nil {
		names = slices.Clone(preset)
	}
	for _, pattern := range slices.Concat(c.Features, c.Add) {
		found := slices.DeleteFunc(slices.Clone(preset), func(name string) bool { return !matches(pattern, name) })
		if found = append(found, feature.Search(pattern)...); len(found) == 0 {
			return nil, fmt.Errorf("%q is no feature or class of features", pattern)
		}
		for _, name := range found {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	before := slices.Clone(names)
	for _, pattern := range c.Remove {
		selected := func(name string) bool { return matches(pattern, name) }
		if !slices.ContainsFunc(before, selected) {
			return nil, fmt.Errorf("cannot remove %q: it is none of the features", pattern)
		}
		names = slices.DeleteFunc(names, selected)
	}
	if len(names) == 0 {
		return nil, errors.New("no feature is left")
	}
	return names, nil
}

// complete checks that the scorer can use the features, and makes extraction compute
// what they need.
func (r *Recipe) complete() error {
	features, err := feature.Select(r.Features)
	if err != nil {
		return err
	}
	features.Ask(&r.Mentions)
	if r.Scorer != pipeline.LinearScorer {
		for _, f := range features.All() {
			if f.LinearOnly {
				return fmt.Errorf("%s needs one of the thesis's presets, not %s", f.Name, r.Name)
			}
		}
		return nil
	}
	prefixes, err := scorer.ParsePrefixes(r.Prefixes)
	r.Mentions.Accessibility = r.Mentions.Accessibility || prefixes.Ranked()
	return err
}
