package resolver

import (
	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/coref/scorer"
	"limeric/internal/pipeline"
)

// thesisPresets are the systems of Tables 4.5, 5.10, 6.17 and 7.11 in Webster (2016).
func thesisPresets() map[string]func() Recipe {
	return map[string]func() Recipe{"thesis-4": thesis4, "thesis-5": thesis5, "thesis-6": thesis6, "thesis-7": thesis7}
}

func thesis4() Recipe {
	return Recipe{
		Design: pipeline.Design{
			Scorer: pipeline.LinearScorer, Features: feature.Thesis4(), Prefixes: []string{scorer.KindPrefix, scorer.TransitionPrefix},
			Mentions: mention.Config{NestedNames: true}, Report: result.Config{Guidelines: true},
		},
		Epochs: 4, LeastUses: 50,
	}
}

func thesis5() Recipe {
	r := thesis4()
	r.Prefixes, r.Mentions.Accessibility = append(r.Prefixes, scorer.ARTransitionPrefix), true
	return r
}

func thesis6() Recipe {
	r := thesis5()
	for _, pattern := range []string{
		"secondary/head-match", "secondary/attribute-pairs", "secondary/attribute-distance", "secondary/attribute-topicality",
		"competition/anaphoricity",
	} {
		r.Features = append(r.Features, feature.Search(pattern)...)
	}
	r.Mentions.Genre = true
	return r
}

func thesis7() Recipe {
	r := thesis6()
	r.Features, r.Mentions.Predicates = append(r.Features, "pair.same-brown-8.collapsed"), true
	return r
}
