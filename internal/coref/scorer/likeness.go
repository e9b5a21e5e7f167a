package scorer

import (
	"math"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/nn/encoder"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
)

// The ways in which a mention is likened to an entity. The first two are both to
// whichever of its mentions is likest.
const (
	toMean = iota + 2
	toLast
	// Ways is their number.
	Ways
)

const (
	keySize = 64
	// EncodedContext is the length of the contexts that a Likeness makes.
	EncodedContext = 256
	// keySteps is the integer that stands for 1 in a query or a key.
	keySteps = 256
	// likenessUnit also divides by the root of keySize.
	likenessUnit = 1.0 / (keySteps * keySteps * 8)
)

// Likeness is what an encoder adds to a Network. It gives each mention its context, a query
// and a key. A reduction gains the products of the anaphor's query with the keys of the
// entity's mentions, each weighed by the hidden layer, which knows how far it can be trusted.
type Likeness struct {
	LikenessShape
	// Gates has the weights of the hidden layer for each way.
	Gates []int16

	context, keys *encoder.Linear
}

// LikenessShape is the scales of a Likeness.
type LikenessShape struct {
	// GateUnit is what the integer 1 stands for in a gate's sum.
	GateUnit float32 `json:"gate_unit"`
	// Doubt is what a reduction loses where its anaphor is surely no mention, and where the
	// only mention of its entity is none. Training sees no such mentions.
	Doubt [2]float32 `json:"doubt"`
	Bias  Bias       `json:"bias"`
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
	case m.Pronoun == english.He || m.Pronoun == english.She:
		return b.Gendered
	case scheme == LitBank && m.Kind == mention.Nominal && m.Role == mention.Predicate:
		return b.Predicate
	}
	return 0
}

const likenessSection = Prefix + "likeness"

// PackLikeness adds one to a file's sections. It reads the weights of training/scorer.py,
// for an encoder's vectors of the given width.
func PackLikeness(s modelfile.Sections, r *safetensors.Reader, width int, shape LikenessShape, gates []int16) {
	s.SetJSON(likenessSection, shape)
	s[likenessSection+".gates"] = modelfile.Bytes(gates)
	encoder.PackNamed(s, likenessSection+".context", r, "scorer.context", 3*width, EncodedContext)
	encoder.PackNamed(s, likenessSection+".keys", r, "scorer.likeness", 3*width, 2*Ways*keySize)
}

// Unpack gives back the weights that PackLikeness read, up to its rounding.
func (l *Likeness) Unpack(weights safetensors.Set) {
	l.context.UnpackNamed(weights, "scorer.context")
	l.keys.UnpackNamed(weights, "scorer.likeness")
}

// OpenLikeness returns the one in a file's sections, for a network of that hidden size.
func OpenLikeness(r *modelfile.Reader, width, hidden int) *Likeness {
	l := &Likeness{
		Gates:   modelfile.Array[int16](r, likenessSection+".gates", Ways*hidden),
		context: encoder.OpenLinear(r, likenessSection+".context", 3*width, EncodedContext),
		keys:    encoder.OpenLinear(r, likenessSection+".keys", 3*width, 2*Ways*keySize),
	}
	r.JSON(likenessSection, &l.LikenessShape)
	r.Weights(likenessSection, append(l.Doubt[:], l.GateUnit, l.Bias.Gendered, l.Bias.Predicate)...)
	return l
}

// Describe sets the Context, Query and Key of each mention. vectors has, for one mention
// after another, those of its anchor, its first word and its last.
func (l *Likeness) Describe(queue []*mention.Mention, vectors []float32) {
	const size = Ways * keySize
	contexts, keys := make([]float32, len(queue)*EncodedContext), make([]float32, len(queue)*2*size)
	l.context.Apply(contexts, vectors)
	l.keys.Apply(keys, vectors)
	for i := range keys {
		keys[i] = max(math.MinInt16, min(keys[i]*keySteps, math.MaxInt16))
	}
	for i, m := range queue {
		m.Context, m.Query, m.Key = make([]int8, EncodedContext), make([]int16, size), make([]int16, size)
		kernel.Squash(m.Context, contexts[i*EncodedContext:])
		kernel.RoundAll(m.Query, keys[2*i*size:][:size])
		kernel.RoundAll(m.Key, keys[(2*i+1)*size:][:size])
	}
}

// parts returns what each way adds to a reduction whose hidden layer is a plus b.
func (l *Likeness) parts(m *mention.Mention, e *forest.Entity, a, b []int16) (parts [Ways]float32) {
	product := func(way int, earlier *mention.Mention) int64 {
		return int64(kernel.Dot(m.Query[way*keySize:][:keySize], earlier.Key[way*keySize:][:keySize]))
	}
	sums := [Ways]int64{math.MinInt64, math.MinInt64, toLast: product(toLast, e.Last())}
	for _, earlier := range e.Mentions {
		sums[0], sums[1] = max(sums[0], product(0, earlier)), max(sums[1], product(1, earlier))
		sums[toMean] += product(toMean, earlier)
	}
	sums[toMean] /= int64(len(e.Mentions))
	for way, sum := range sums {
		gate := 1 + float32(float32(kernel.ReluDot(a, b, l.Gates[way*len(a):][:len(a)]))*l.GateUnit)
		parts[way] = float32(float32(float32(sum)*likenessUnit) * gate)
	}
	return parts
}

func (l *Likeness) score(m *mention.Mention, e *forest.Entity, a, b []int16) float32 {
	parts := l.parts(m, e, a, b)
	return parts[0] + parts[1] + parts[toMean] + parts[toLast]
}

// Doubts is what a reduction loses by Doubt.
func (l *Likeness) Doubts(m *mention.Mention, e *forest.Entity) float32 {
	doubt := float32(l.Doubt[0] * m.Doubt)
	if e.Size == 1 {
		doubt += float32(l.Doubt[1] * e.Last().Doubt)
	}
	return doubt
}

// explain gives the likeness that the pair has.
func (l *Likeness) explain(m *mention.Mention, e *forest.Entity, likeness float32) []doc.Reason {
	text := "read in their context, its mentions fit this one"
	if likeness < 0 {
		text = "read in their context, its mentions do not fit this one"
	}
	return []doc.Reason{
		{Feature: "pair.likeness", Text: text, Weight: float64(likeness)},
		{Feature: "pair.doubt", Text: "one of the two may be no mention", Weight: -float64(l.Doubts(m, e))},
	}
}
