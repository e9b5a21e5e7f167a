package scorer

import (
	"limeric/internal/coref/feature"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
)

// The similarities of a mention to an entity. The first two are both to whichever of its
// mentions is most similar.
const (
	toMean = iota + 2
	toLast
	// Similarities is their number.
	Similarities
)

const (
	// KeySize is the length of a query, and of a key.
	KeySize = 64
	// EncodedContext is the length of the contexts that a SimilarityNetwork makes.
	EncodedContext = 256
	// keySteps is the integer that stands for 1 in a query or a key.
	keySteps = 256
	// similarityUnit also divides by the root of KeySize.
	similarityUnit = 1.0 / (keySteps * keySteps * 8)
)

// SimilarityNetwork is a Network that reads an encoder's vectors. From those it gives each
// mention its context, queries and keys. A reduction gains the products of the anaphor's
// queries with the keys of the entity's mentions, each weighed by the hidden layer, which
// knows how far it can be trusted.
type SimilarityNetwork struct {
	*Network
	SimilarityShape
	// Gates has the weights of the hidden layer for each similarity.
	Gates []int16
	// Second, unless it is nil, is the other member of an ensemble. It reads the annotator's contexts.
	Second *Network

	context, keys *encoder.Linear
}

// SimilarityShape is the scales of a SimilarityNetwork, and the constants that are fitted on dev.
type SimilarityShape struct {
	// GateUnit is what the integer 1 stands for in a gate's sum.
	GateUnit float32 `json:"gate_unit"`
	// MentionPenalty is what a reduction loses where the finder gives its anaphor a probability
	// of 0, and where it gives that to the only mention of its entity.
	MentionPenalty [2]float32 `json:"doubt"`
	Bias           Bias       `json:"bias"`
	// SecondWeights is how far the scores of a Second count, by the kind of mention.
	SecondWeights [mention.Kinds]float32 `json:"second_weights,omitzero"`
}

// Bias is added to the score of shift, where an encoder goes by more than it should.
type Bias struct {
	// Gendered is for "he" and "she", which it would keep from a nurse or a surgeon of the rarer gender.
	Gendered float32 `json:"gendered"`
	// Predicate is for a predicate nominal in LitBank's scheme, which it would link in modern text as GUM does.
	Predicate float32 `json:"predicate"`
}

// Of returns the bias for a mention.
func (b Bias) Of(m *mention.Mention, scheme Scheme) float32 {
	switch {
	case m.Pronoun == grammar.He || m.Pronoun == grammar.She:
		return b.Gendered
	case scheme == LitBank && m.Kind == mention.Nominal && m.Role == mention.Predicate:
		return b.Predicate
	}
	return 0
}

// Penalty is what a reduction loses, given the probabilities that its anaphor and the last
// mention of its entity, which has that size, are no mentions.
func (s *SimilarityShape) Penalty(anaphor, last float32, size int) float32 {
	penalty := float32(s.MentionPenalty[0] * anaphor)
	if size == 1 {
		penalty += float32(s.MentionPenalty[1] * last)
	}
	return penalty
}

const similaritySection = Prefix + "likeness"

// PackSimilarity adds to a file's sections what a SimilarityNetwork has beyond its Network and
// its shape. It reads the weights of training/scorer.py, for an encoder of the given width.
func PackSimilarity(s modelfile.Sections, r *safetensors.Reader, width int, gates []int16) {
	s[similaritySection+".gates"] = modelfile.Bytes(gates)
	encoder.PackNamed(s, similaritySection+".context", r, "scorer.context", 3*width, EncodedContext)
	encoder.PackNamed(s, similaritySection+".keys", r, "scorer.similarity", 3*width, 2*Similarities*KeySize)
}

// Store sets the shape in a file's sections.
func (s *SimilarityShape) Store(sections modelfile.Sections) { sections.SetJSON(similaritySection, s) }

// Unpack gives back the weights that PackSimilarity read, up to its rounding.
func (n *SimilarityNetwork) Unpack(weights safetensors.Set) {
	n.context.UnpackNamed(weights, "scorer.context")
	n.keys.UnpackNamed(weights, "scorer.similarity")
}

// OpenSimilarityNetwork returns the model in a file's sections, for an encoder of that width.
func OpenSimilarityNetwork(s modelfile.Sections, features *feature.Set, width int) (*SimilarityNetwork, error) {
	network, err := OpenNetwork(s, features, EncodedContext)
	if err != nil {
		return nil, err
	}
	r := &modelfile.Reader{Sections: s}
	n := &SimilarityNetwork{
		Network: network,
		Gates:   modelfile.Array[int16](r, similaritySection+".gates", Similarities*network.Width),
		context: encoder.OpenLinear(r, similaritySection+".context", 3*width, EncodedContext),
		keys:    encoder.OpenLinear(r, similaritySection+".keys", 3*width, 2*Similarities*KeySize),
	}
	r.JSON(similaritySection, &n.SimilarityShape)
	r.Weights(similaritySection, append(n.MentionPenalty[:], n.GateUnit, n.Bias.Gendered, n.Bias.Predicate)...)
	r.Weights(similaritySection, n.SecondWeights[:]...)
	return n, r.Err
}

// Begin implements Model.
func (n *SimilarityNetwork) Begin(scheme Scheme) Scorer { return n.NewScorer(scheme) }

// NewScorer is Begin for a trainer, which also reads the rows.
func (n *SimilarityNetwork) NewScorer(scheme Scheme) *SimilarityScorer {
	return &SimilarityScorer{NetworkScorer: n.Network.NewScorer(scheme), model: n, second: n.NewSecondScorer()}
}
