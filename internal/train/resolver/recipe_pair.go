package resolver

import (
	"cmp"
	"errors"
	"fmt"

	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/papers/deniskuhn/syntax"
	"limeric/internal/pipeline"
	"limeric/internal/train/maxent"
)

// PairPresets are the five systems of Denis and Kuhn (2006), the baseline first.
var PairPresets = [...]string{"pair-baseline", "pair-tagger", "pair-tree", "pair-lfg", "pair-all"}

func pairPresets() map[string]func() Recipe {
	all := map[string]func() Recipe{}
	for i, depths := range [len(PairPresets)][]syntax.Depth{
		nil, {syntax.Tags}, {syntax.Tree}, {syntax.FStructure}, {syntax.Tags, syntax.Tree, syntax.FStructure},
	} {
		all[PairPresets[i]] = func() Recipe {
			return Recipe{
				Design: pipeline.Design{Scorer: pipeline.PairScorer, Pairs: mentionpair.Config{Features: mentionpair.Features(depths...), Window: 1000}},
				Epochs: 1, LeastUses: 250, Maxent: maxent.Settings{Variance: 1000, Iterations: 300},
			}
		}
	}
	return all
}

// PairOptions is the part of a user's configuration that only the pair presets have.
// What is nil stays as it is.
type PairOptions struct {
	Variance  *float64 `json:"variance,omitempty"`
	BestFirst *bool    `json:"best_first,omitempty"`
	Window    *int     `json:"window,omitempty"`
}

// PairOptions returns the options that give r.
func (r Recipe) PairOptions() PairOptions {
	if r.Scorer != pipeline.PairScorer {
		return PairOptions{}
	}
	return PairOptions{&r.Maxent.Variance, &r.Pairs.BestFirst, &r.Pairs.Window}
}

// Apply changes r.
func (o PairOptions) Apply(r *Recipe) error {
	switch {
	case o == PairOptions{}:
		return nil
	case r.Scorer != pipeline.PairScorer:
		return fmt.Errorf("only the pair presets have variance, best_first and window, and %s is not one", r.Name)
	}
	own := r.PairOptions()
	r.Maxent.Variance, r.Pairs.BestFirst, r.Pairs.Window = *cmp.Or(o.Variance, own.Variance), *cmp.Or(o.BestFirst, own.BestFirst), *cmp.Or(o.Window, own.Window)
	if r.Maxent.Variance <= 0 || r.Pairs.Window < 0 {
		return errors.New("variance must be above 0, and window 0 or more")
	}
	return nil
}
