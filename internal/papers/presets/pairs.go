package presets

import (
	"cmp"
	"errors"
	"fmt"

	"limeric/internal/papers/deniskuhn/pairs"
	"limeric/internal/train/resolver"
)

// PairOptions is the part of a user's configuration that only the pair presets have.
// What is nil stays as it is.
type PairOptions struct {
	Variance  *float64 `json:"variance,omitempty"`
	BestFirst *bool    `json:"best_first,omitempty"`
	Window    *int     `json:"window,omitempty"`
}

// pairOptionsOf returns the options that give r.
func pairOptionsOf(r resolver.Recipe) PairOptions {
	method, ok := r.Method.(pairs.Method)
	if !ok {
		return PairOptions{}
	}
	return PairOptions{&method.Variance, &r.Pairs.BestFirst, &r.Pairs.Window}
}

// Apply changes r.
func (o PairOptions) Apply(r *resolver.Recipe) error {
	method, ok := r.Method.(pairs.Method)
	switch {
	case o == PairOptions{}:
		return nil
	case !ok:
		return fmt.Errorf("only the pair presets have variance, best_first and window, and %s is not one", r.Name)
	}
	method.Variance = *cmp.Or(o.Variance, &method.Variance)
	r.Method = method
	r.Pairs.BestFirst, r.Pairs.Window = *cmp.Or(o.BestFirst, &r.Pairs.BestFirst), *cmp.Or(o.Window, &r.Pairs.Window)
	if method.Variance <= 0 || r.Pairs.Window < 0 {
		return errors.New("variance must be above 0, and window 0 or more")
	}
	return nil
}
