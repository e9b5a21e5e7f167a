package network

import (
	"limeric/internal/coref/feature"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/pipeline"
	"limeric/internal/train/example"
	"limeric/internal/train/resolver"
)

// Method is the resolver.Method that trains a scorer.Network.
type Method struct {
	// Select finds the design's features by their names.
	Select func(names []string) (*feature.Set, error)
	// Members is the number of networks whose scores are averaged.
	Members                   int
	LearningRate, WeightDecay float32
	// These are the chances of hiding a word's row, any other row of a mention or
	// entity, and a number of a context.
	WordDropout, RowDropout, ContextDropout float32
	// Exploration is the chance, after the first epoch, that a move is the model's
	// own and not the right one. It lets the model learn to live with its mistakes.
	Exploration float32
	// SkipDangling is the chance of not learning from an excerpt's "it" or "they"
	// that has no antecedent there. A short text that stands alone seldom has one.
	SkipDangling float32
	// Paired is the chance that a document is read again with its mentions given.
	Paired float32
	// ShiftBias trades recall for precision.
	ShiftBias [mention.Kinds]float32
	Variation example.Variation
}

// Fast returns the recipe of the fast model.
func Fast() resolver.Recipe {
	return resolver.Recipe{
		Name: "fast",
		Design: pipeline.Design{
			Scorer: pipeline.NetworkScorer, Features: feature.Fast(), Coarse: true,
			Mentions: mention.Config{
				SpeakersFirst: true, SubjectsFirst: true, LookAhead: true, FixParseErrors: true, Anchors: true, Definitions: true,
			},
			Spans: finder.Config{
				Least: [finder.Schemes]float32{0.25}, TreeEdge: [finder.Schemes]float32{0.75}, WholeNames: true, Types: true,
			},
			Candidates: shiftreduce.Config{Constraints: true, Soft: rules.Fallible, Limits: forest.Limits{
				Window: 20, Recurring: 12, MaxDepth: 80, PerKey: 4, Prune: true, Mentions: 8, Entities: 4096,
			}},
		},
		Epochs: 8, MinWords: 500_000, MinCount: 12,
		Method: Method{
			Select:  feature.Select,
			Members: 2, LearningRate: 0.004, WeightDecay: 0.1,
			WordDropout: 0.35, RowDropout: 0.05, ContextDropout: 0.4,
			Exploration: 0.85, Paired: 0.3, SkipDangling: 0.85,
			ShiftBias: [...]float32{mention.Name: -0.8, mention.Nominal: -0.4, mention.Pronoun: -0.7},
			Variation: example.Variation{
				Reparse: 0.75, NoSpeakers: 0.4, Labels: 0.25, LowerCase: 0.05, NoArticles: 0.02, Rename: 0.5, Excerpts: 0.25,
				Regender: 0.5, Misname: 0.12, SingularThey: 0.04,
			},
		},
	}
}
