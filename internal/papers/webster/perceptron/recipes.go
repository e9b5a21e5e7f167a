package perceptron

import (
	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/pipeline"
	"limeric/internal/train/resolver"
)

// Recipes are the systems of Tables 4.5, 5.10, 6.17 and 7.11 in Webster (2016).
var Recipes = map[string]func() resolver.Recipe{
	"thesis-4": thesis4, "thesis-5": thesis5, "thesis-6": thesis6, "thesis-7": thesis7,
}

func thesis4() resolver.Recipe {
	return resolver.Recipe{
		Name: "thesis-4", Method: Method{},
		Design: pipeline.Design{
			Scorer: pipeline.LinearScorer, Features: webster.Thesis4(),
			Prefixes: []string{linear.KindPrefix, linear.TransitionPrefix},
			Mentions: mention.Config{NestedNames: true}, Report: result.Config{Guidelines: true},
		},
		Epochs: 4, MinCount: 50,
	}
}

func thesis5() resolver.Recipe {
	r := thesis4()
	r.Name = "thesis-5"
	r.Prefixes, r.Mentions.Accessibility = append(r.Prefixes, linear.ARTransitionPrefix), true
	return r
}

func thesis6() resolver.Recipe {
	r := thesis5()
	r.Name = "thesis-6"
	for _, pattern := range []string{
		"secondary/head-match", "secondary/attribute-pairs", "secondary/attribute-distance", "secondary/attribute-topicality",
		"competition/anaphoricity",
	} {
		r.Features = append(r.Features, webster.Search(pattern)...)
	}
	r.Mentions.Genre = true
	return r
}

func thesis7() resolver.Recipe {
	r := thesis6()
	r.Name = "thesis-7"
	r.Features, r.Mentions.Predicates = append(r.Features, "pair.same-brown-8.collapsed"), true
	return r
}
