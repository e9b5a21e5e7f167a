package pairs

import (
	"limeric/internal/papers/deniskuhn/maxent"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/papers/deniskuhn/syntax"
	"limeric/internal/pipeline"
	"limeric/internal/train/resolver"
)

// System is a set of features: the baseline's, and those of some depths of syntax.
type System struct {
	Name   string
	Depths []syntax.Depth
}

// Systems are the paper's five, from the baseline to the one with every depth.
var Systems = [...]System{
	{"pair-baseline", nil},
	{"pair-tagger", []syntax.Depth{syntax.Tags}},
	{"pair-tree", []syntax.Depth{syntax.Tree}},
	{"pair-lfg", []syntax.Depth{syntax.FStructure}},
	{"pair-all", []syntax.Depth{syntax.Tags, syntax.Tree, syntax.FStructure}},
}

// Recipe says how to train the system.
func (s System) Recipe() resolver.Recipe {
	return resolver.Recipe{
		Name: s.Name, Epochs: 1, MinCount: 250,
		Design: pipeline.Design{
			Scorer: pipeline.PairScorer,
			Pairs:  pipeline.PairDesign{Features: mentionpair.Features(s.Depths...), Window: 1000},
		},
		Method: Method{maxent.Settings{Variance: 1000, Iterations: 300}},
	}
}
