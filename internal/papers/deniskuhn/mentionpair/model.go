// Package mentionpair is the resolver of Denis and Kuhn (2006): a maximum-entropy
// classifier of pairs of mentions, and a rule that links each mention to one earlier one.
//
// It runs in the shift-reduce loop, where a link is a reduction with the
// antecedent's entity. A model is immutable, and scores alike on every processor.
package mentionpair

import (
	"errors"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/nn/hash"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
)

// Config is the choices that a model is run with.
type Config pipeline.PairDesign

// Candidates keeps the loop from walking a whole book's forest. An entity that lies
// deeper than the window is long has no mention in it.
func (c Config) Candidates() shiftreduce.Config {
	return shiftreduce.Config{Limits: forest.Limits{Window: c.Window, MaxDepth: c.Window}}
}

const (
	indexSection   = scorer.Prefix + "pair.index"
	weightsSection = scorer.Prefix + "pair.weights"
)

// Model gives the log odds that two mentions corefer, as the sum of the weights of their features.
type Model struct {
	Config
	Set *Set
	// Weights has one for each key of the vocabulary.
	Weights []float32

	vocabulary []byte
	index      hash.Index
}

func newModel(config Config) (*Model, error) {
	if len(config.Features) == 0 || config.Window < 0 {
		return nil, errors.New("a mention-pair model needs features, and a window of 0 or more")
	}
	set, err := Select(config.Features)
	return &Model{Config: config, Set: set}, err
}

// New returns a model with zero weights for the given values of features, which it sorts.
func New(config Config, keys []uint64) (*Model, error) {
	m, err := newModel(config)
	if err != nil {
		return nil, err
	}
	m.Weights, m.vocabulary = make([]float32, len(keys)), hash.BuildIndex(keys)
	m.index, err = hash.OpenIndex(m.vocabulary)
	return m, err
}

// Open returns the model in a file's sections.
func Open(s modelfile.Sections, config Config) (*Model, error) {
	m, err := newModel(config)
	if err != nil {
		return nil, err
	}
	r := &modelfile.Reader{Sections: s}
	m.vocabulary, m.index = s[indexSection], r.Index(indexSection)
	m.Weights = modelfile.Array[float32](r, weightsSection, m.index.Len())
	return m, r.Err
}

// Store adds the model to a file's sections.
func (m *Model) Store(s modelfile.Sections) {
	s[indexSection], s[weightsSection] = m.vocabulary, modelfile.Bytes(m.Weights)
}

// Find returns the index in Weights of a key, or -1 if training never saw it.
func (m *Model) Find(key uint64) int { return m.index.Find(key) }

// Begin implements scorer.Model.
func (m *Model) Begin(scorer.Scheme) scorer.Scorer { return m.NewScorer() }

// Read implements scorer.Scorer. The mentions tell this model all.
func (*Scorer) Read([]*mention.Mention, scorer.Passage) {}

func (m *Model) weight(f *feature, p *Pair) float32 {
	if key, active := f.value(p); active {
		if i := m.index.Find(key); i >= 0 {
			return m.Weights[i]
		}
	}
	return 0
}

func (m *Model) sum(within scope, p *Pair) (sum float32) {
	for _, f := range m.Set.byScope[within] {
		sum += m.weight(f, p)
	}
	return sum
}
