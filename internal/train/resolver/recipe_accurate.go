package resolver

import (
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/nn/hash"
	"limeric/internal/pipeline"
	"limeric/internal/text/window"
)

// accurateRecipe is the part of the accurate model's recipe that Go carries out. The
// rest is under training/.
func accurateRecipe() Recipe {
	return Recipe{
		Name: "accurate",
		Design: pipeline.Design{
			Scorer: pipeline.EncoderScorer, Features: feature.Accurate(), Coarse: true,
			Mentions:   mention.Config{SpeakersFirst: true, SubjectsFirst: true, LookAhead: true, Wary: true, Accessibility: true, Anchors: true},
			Candidates: shiftreduce.Config{Constraints: true, Limits: forest.Limits{Window: 28, Recurring: 16, Reach: 200, PerKey: 5, Mentions: 24, Entities: 4096}},
			Windows:    window.Config{Size: 384, Overlap: 64},
			Spans:      finder.Config{Least: [...]float32{0.2, 0.45, 0.55}, TreeEdge: [...]float32{2, 1, 1}},
		},
		Network: NetworkRecipe{
			OwnMoves: 0.7, Paired: 0.15, SkipDangling: 0.85, Doubt: [2]float32{1, 3},
			ShiftBias: [...]float32{mention.Name: 0.3, mention.Nominal: -0.3, mention.Pronoun: 0},
			Bias:      scorer.Bias{Gendered: -2, Predicate: 2},
			Variation: Variation{
				Reparse: 0.85, NoSpeakers: 0.45, Labels: 0.2, LowerCase: 0.04, Rename: 0.5, Excerpts: 0.2,
				Regender: 0.5, Misname: 0.1, SingularThey: 0.03,
			},
		},
	}
}

// closedRows numbers features that are no words, so that every mention has a row for each.
func closedRows(features *feature.Set) (*scorer.Rows, error) {
	var keys []uint64
	for _, f := range slices.Concat(features.Anaphor, features.Antecedent) {
		for value := range uint64(1 << 8) {
			if f.Values == feature.Open {
				keys = append(keys, f.Key(value))
			}
		}
	}
	return scorer.NewRows(features, hash.BuildIndex(keys))
}
