package presets

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/pipeline"
	"limeric/internal/train/resolver"
)

// Config is a user's changes to a preset. What it leaves out stays as the preset has it.
type Config struct {
	Preset string `json:"preset,omitempty"`
	// Features replaces the preset's, and then Add and Remove apply in turn. Each lists
	// patterns, as webster.Search takes them.
	Features []string `json:"features,omitzero"`
	Add      []string `json:"add,omitempty"`
	Remove   []string `json:"remove,omitempty"`
	Prefixes []string `json:"prefixes,omitzero"`
	// Epochs is exact, where a preset's own may be raised for a small corpus.
	Epochs *int `json:"epochs,omitempty"`
	// MinCount is resolver.Recipe's.
	MinCount *int `json:"least_uses,omitempty"`
	// Resources are the paths of the files that the features look verbs up in.
	Resources []string `json:"resources,omitempty"`
	PairOptions
}

// ConfigOf returns the configuration that gives r.
func ConfigOf(r resolver.Recipe) Config {
	c := Config{Preset: r.Name, Features: r.Features, Prefixes: r.Prefixes, PairOptions: pairOptionsOf(r)}
	c.MinCount = &r.MinCount
	if r.MinWords == 0 {
		c.Epochs = &r.Epochs
	}
	return c
}

// Recipe returns the preset with the changes.
func (c Config) Recipe() (resolver.Recipe, error) {
	r, err := Named(cmp.Or(c.Preset, Default))
	if err != nil {
		return r, err
	}
	if c.Epochs != nil && *c.Epochs < 1 || c.MinCount != nil && *c.MinCount < 1 {
		return r, errors.New("epochs and least_uses must be positive")
	}
	if c.Epochs != nil {
		r.Epochs, r.MinWords = *c.Epochs, 0
	}
	r.MinCount = *cmp.Or(c.MinCount, &r.MinCount)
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
	return r, complete(&r)
}

// features keeps the order of the preset's, on which a model's sums depend.
func (c Config) features(preset []string) ([]string, error) {
	matches := func(pattern, name string) bool {
		return webster.Find(name).Matches(pattern)
	}
	var names []string
	if c.Features == nil {
		names = slices.Clone(preset)
	}
	for _, pattern := range slices.Concat(c.Features, c.Add) {
		found := slices.DeleteFunc(slices.Clone(preset), func(name string) bool { return !matches(pattern, name) })
		if found = append(found, webster.Search(pattern)...); len(found) == 0 {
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
func complete(r *resolver.Recipe) error {
	features, err := webster.Select(r.Features)
	if err != nil {
		return err
	}
	features.Ask(&r.Mentions)
	if r.Scorer != pipeline.LinearScorer {
		for _, f := range features.All() {
			if f.LinearOnly() {
				return fmt.Errorf("%s needs one of the thesis's presets, not %s", f.Name, r.Name)
			}
		}
		return nil
	}
	prefixes, err := linear.ParsePrefixes(r.Prefixes)
	r.Mentions.Accessibility = r.Mentions.Accessibility || prefixes.Ranked()
	return err
}
