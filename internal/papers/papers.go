// Package papers holds what only the two papers need: webster for Webster (2016), deniskuhn for Denis
// and Kuhn (2006), presets for the names of their systems, and figure for their tables and charts.
// No stage knows of them. This package itself has the parts that open their models.
//
// It may import: base, coref, doc, eval, format, lang, nn, pipeline, text, train.
package papers

import (
	"limeric/internal/coref/scorer"
	"limeric/internal/nn/modelfile"
	"limeric/internal/papers/deniskuhn/mentionpair"
	"limeric/internal/papers/deniskuhn/syntax"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/linear"
	"limeric/internal/pipeline"
)

// Parts opens the model of any preset, and the built-in ones too.
var Parts = pipeline.Parts{
	Features: webster.SelectForNetwork,
	Scorers: map[string]func(modelfile.Sections, *pipeline.Design) (scorer.Model, error){
		pipeline.LinearScorer: openLinear,
		pipeline.PairScorer:   openPair,
	},
	Locator: syntax.Locator{},
}

func openLinear(s modelfile.Sections, d *pipeline.Design) (scorer.Model, error) {
	features, err := webster.Select(d.Features)
	if err != nil {
		return nil, err
	}
	return linear.Open(s, features, d.Prefixes)
}

func openPair(s modelfile.Sections, d *pipeline.Design) (scorer.Model, error) {
	return mentionpair.Open(s, mentionpair.Config(d.Pairs))
}
