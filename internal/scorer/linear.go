package scorer

import (
	"limeric/internal/feature"
	"limeric/internal/forest"
	"limeric/internal/hash"
	"limeric/internal/mention"
	"limeric/internal/modelfile"
	"limeric/internal/shiftreduce"
)

// The prefixes of Webster (2016), section 4.3.1. Every feature has a weight for
// each: unadorned, by the anaphor's kind, and for a reduction by the transition
// from the closest mention's kind. Shift has weights of its own.
const (
	kinds            = int(mention.Kinds)
	shiftPrefix      = 0
	reducePrefix     = shiftPrefix + 1 + kinds
	transitionPrefix = reducePrefix + 1 + kinds
	// Prefixes is the number of weights for a value of a feature.
	Prefixes = transitionPrefix + kinds*kinds
)

const (
	linearIndexSection    = Prefix + "linear.index"
	linearWeightsSection  = Prefix + "linear.weights"
	linearLifespanSection = Prefix + "linear.lifespan"
)

// Linear is the classifier of Webster (2016), section 4.2.2. Its features are
// binary, and a move scores the sum of their weights.
type Linear struct {
	Features *feature.Set
	Lifespan feature.Lifespan
	// Weights has Prefixes weights for each key of the vocabulary.
	Weights []float32

	vocabulary []byte
	index      hash.Index
}

// NewLinear returns a model with zero weights for the given values of features.
func NewLinear(features *feature.Set, keys []uint64, lifespan feature.Lifespan) (*Linear, error) {
	l := &Linear{Features: features, Lifespan: lifespan, Weights: make([]float32, len(keys)*Prefixes), vocabulary: hash.BuildIndex(keys)}
	var err error
	l.index, err = hash.OpenIndex(l.vocabulary)
	return l, err
}

// WithWeights returns a model that differs from l only in its weights.
func (l *Linear) WithWeights(weights []float32) *Linear {
	other := *l
	other.Weights = weights
	return &other
}

// Store adds the model to a file's sections.
func (l *Linear) Store(s modelfile.Sections) {
	s[linearIndexSection], s[linearWeightsSection] = l.vocabulary, modelfile.Bytes(l.Weights)
	s[linearLifespanSection] = modelfile.Bytes(l.Lifespan[:])
}

// OpenLinear returns the model in a file's sections.
func OpenLinear(s modelfile.Sections, features *feature.Set) (*Linear, error) {
	r := &modelfile.Reader{Sections: s}
	l := &Linear{Features: features, vocabulary: s[linearIndexSection], index: r.Index(linearIndexSection)}
	l.Weights = modelfile.Array[float32](r, linearWeightsSection, l.index.Len()*Prefixes)
	copy(l.Lifespan[:], modelfile.Array[int32](r, linearLifespanSection, len(l.Lifespan)))
	return l, r.Err
}

// Begin implements Model.
func (l *Linear) Begin(Scheme) shiftreduce.Scorer { return l.NewScorer() }

// NewScorer is Begin for a trainer, which also asks for active features.
func (l *Linear) NewScorer() *LinearScorer {
	return &LinearScorer{Linear: l, pair: feature.Pair{Lifespan: &l.Lifespan}}
}

// LinearScorer scores one document with a Linear.
type LinearScorer struct {
	*Linear
	pair feature.Pair
	// The rest is the positions in the vocabulary of what the last Score saw: for
	// the anaphor, for each entity by its ID, and for each move's pair.
	anaphor  []int32
	entities [][]int32
	pairs    []int32
	moves    []linearMove
}

type linearMove struct {
	entity     []int32
	first, end int
	prefixes   []int
}

var prefixTable = func() (table [kinds][kinds + 1][]int) {
	for anaphor := range kinds {
		table[anaphor][kinds] = []int{shiftPrefix, shiftPrefix + 1 + anaphor}
		for closest := range kinds {
			table[anaphor][closest] = []int{reducePrefix, reducePrefix + 1 + anaphor, transitionPrefix + closest*kinds + anaphor}
		}
	}
	return table
}()

// find appends a value's position, unless training saw too little of it.
func (s *LinearScorer) find(positions []int32, f *feature.Feature, value uint64) []int32 {
	if i := s.index.Find(f.Key(value)); i >= 0 {
		return append(positions, int32(i))
	}
	return positions
}

// Score implements shiftreduce.Scorer.
func (s *LinearScorer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	s.anaphor, s.pairs, s.moves = s.anaphor[:0], s.pairs[:0], s.moves[:0]
	for _, f := range s.Features.Anaphor {
		s.anaphor = s.find(s.anaphor, f, f.Anaphor(m))
	}
	s.pair.Start(m)
	for i := range scores {
		move := linearMove{first: len(s.pairs), prefixes: prefixTable[m.Kind][kinds]}
		if i != shiftreduce.Shift {
			c := candidates[i-1]
			s.pair.Next(c)
			move.entity, move.prefixes = s.entities[c.ID], prefixTable[m.Kind][c.Last().Kind]
		}
		for _, f := range s.Features.Pair {
			if i != shiftreduce.Shift || f.AlsoShift {
				s.pairs = s.find(s.pairs, f, uint64(f.Pair(&s.pair)))
			}
		}
		move.end = len(s.pairs)
		s.moves, scores[i] = append(s.moves, move), 0
		s.EachActive(i, func(weight int) { scores[i] += s.Weights[weight] })
	}
}

// EachActive visits the index in Weights of every active feature of a move that
// was last scored.
func (s *LinearScorer) EachActive(move int, visit func(weight int)) {
	m := &s.moves[move]
	for _, positions := range [...][]int32{s.anaphor, m.entity, s.pairs[m.first:m.end]} {
		for _, position := range positions {
			for _, prefix := range m.prefixes {
				visit(int(position)*Prefixes + prefix)
			}
		}
	}
}

// Observe implements shiftreduce.Scorer.
func (s *LinearScorer) Observe(e *forest.Entity) {
	if e.ID == len(s.entities) {
		s.entities = append(s.entities, nil)
	}
	positions := s.entities[e.ID][:0]
	for _, f := range s.Features.Antecedent {
		positions = s.find(positions, f, f.Antecedent(e))
	}
	s.entities[e.ID] = positions
}
