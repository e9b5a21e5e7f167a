// Package presets names the systems that a user can train, which are those of the two papers and the
// fast model, and applies a user's changes to them.
package presets

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"limeric/internal/papers/deniskuhn/pairs"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/perceptron"
	"limeric/internal/train/network"
	"limeric/internal/train/resolver"
)

// Default is the preset of the fast model.
const Default = "fast"

// recipes holds functions, since every run of the command lists the names, and few need the features.
func recipes() map[string]func() resolver.Recipe {
	all := map[string]func() resolver.Recipe{Default: fast}
	maps.Copy(all, perceptron.Recipes)
	for _, system := range pairs.Systems {
		all[system.Name] = system.Recipe
	}
	return all
}

// fast is network.Fast, to which a user may add the papers' features.
func fast() resolver.Recipe {
	r := network.Fast()
	method := r.Method.(network.Method)
	method.Select = webster.SelectForNetwork
	r.Method = method
	return r
}

// Names lists the presets.
func Names() []string { return slices.Sorted(maps.Keys(recipes())) }

// Named returns the recipe of a preset.
func Named(name string) (resolver.Recipe, error) {
	recipe, ok := recipes()[name]
	if !ok {
		return resolver.Recipe{}, fmt.Errorf("unknown preset %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	return recipe(), nil
}
