package webster

import (
	"slices"
	"strings"

	"limeric/internal/coref/feature"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/nn/hash"
	"limeric/internal/papers/webster/verbs"
)

// The classes that the later chapters add.
const (
	Secondary      feature.Class = "secondary"
	FrameSemantics feature.Class = "frame-semantics"
)

// Feature is a feature of the linear classifier, which has three more kinds than a network.
// Exactly one function is set, here or in the feature.Feature.
type Feature struct {
	*feature.Feature
	// WithModel is a Pair that also reads the model's coefficients or resources. With AlsoShift it is
	// asked for shift too, about a pair with no entity.
	WithModel func(*Pair) int
	AlsoShift bool
	// Sparse is a Pair with open values, and is absent where it gives 0. The backoff,
	// unless it is 0, stands in for a value that training saw too little of.
	Sparse func(*Pair) (value, backoff uint64)
	// Compatible is the test for which the candidates compete, in the way of Competition.
	Compatible  func(*feature.Pair) bool
	Competition Competition
	// Resource is what the feature looks predicates up in, or nil.
	Resource *verbs.Resource

	// spell words a value that stands for frames.
	spell func(value uint64, l *verbs.Library) string
}

// Pair is a feature.Pair with what a linear model holds beside its weights.
type Pair struct {
	feature.Pair
	Lifespan *Lifespan
	Verbs    *verbs.Library
}

// plain lists features that any scorer can use.
func plain(lists ...[]*feature.Feature) (all []*Feature) {
	for _, f := range slices.Concat(lists...) {
		all = append(all, &Feature{Feature: f})
	}
	return all
}

// LinearOnly reports whether a network cannot use f.
func (f *Feature) LinearOnly() bool {
	return f.WithModel != nil || f.Sparse != nil || f.Compatible != nil
}

// Glossary knows what the keys of some words and frames stand for.
type Glossary struct {
	words feature.Glossary
	verbs *verbs.Library
}

// NewGlossary has the words, lemmas, tags and genres of docs, and the frames of a library unless that is nil.
func NewGlossary(docs []*doc.Document, library *verbs.Library) Glossary {
	g := Glossary{feature.Glossary{}, library}
	for _, d := range docs {
		g.words[hash.String(doc.Genre(d.ID))] = doc.Genre(d.ID)
		for _, s := range d.Sentences {
			for _, w := range s.Words {
				for _, word := range [...]string{english.Fold(w.Form), strings.ToLower(w.Lemma), w.XPOS} {
					g.words[hash.String(word)] = word
				}
			}
		}
	}
	return g
}

// Spell is Describe with the words that g knows.
func (f *Feature) Spell(value uint64, g Glossary) string {
	if f.spell != nil && g.verbs != nil {
		return f.spell(value, g.verbs)
	}
	return f.Feature.Spell(value, g.words)
}

func is(b bool) int {
	if b {
		return 1
	}
	return 0
}

func distance(a, b int) int { return max(a-b, b-a) }
