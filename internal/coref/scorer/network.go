package scorer

import (
	"sync"

	"limeric/internal/base/arena"
	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/nn/kernel"
	"limeric/internal/nn/modelfile"
	"limeric/internal/text/annotate"
)

// The maps of a mention's context: for shifting it, for reducing it, and for
// reducing later mentions with an entity whose last mention or last description it is.
const (
	ShiftContext = iota
	AnaphorContext
	LastContext
	DescribedContext
	Contexts
)

// NetworkShape is the sizes and scales of a Network.
type NetworkShape struct {
	Width   int `json:"width"`
	Context int `json:"context"`
	// Step is the activation, and Unit the score, that the integer 1 stands for.
	Step float32 `json:"step"`
	Unit float32 `json:"unit"`
	// ShiftBias is added to the score of shift, by the kind of mention.
	ShiftBias [mention.Kinds]float32 `json:"shift_bias"`
}

// Network scores a move with one hidden layer, which is the sum of an embedding
// for each active feature and of maps of the annotator's view of the heads. It
// thus learns the conjunctions that a linear model must be given.
//
// The sum splits into the anaphor's part, the entity's part and the pair's. Only
// the last is worked out for each candidate, and all of it is in integers.
type Network struct {
	NetworkShape
	Rows *Rows
	// Shift and Reduce have an embedding for each row.
	Shift, Reduce []int8
	// Project maps a context to Contexts hidden layers.
	Project kernel.Matrix
	// Output is the weights of shift's hidden layer, then those of a reduction's.
	Output []int16
	// Uses counts how often training met each closed row, and Typical has the mean context
	// of the anaphor and then of an entity's mentions. Each is for one kind of anaphor after
	// another, and only explanations read them.
	Uses    []uint32
	Typical []int8

	// halved and offset are Project as it is run.
	halved kernel.Matrix
	offset []float32
	pairs  pairTable

	typicals func() *typicals
	// links is nil unless Linking set it.
	links *annotate.Linear
}

// Ready makes a network whose fields are set fit to score, and returns it.
func (n *Network) Ready() *Network {
	n.halved, n.offset = n.Project.Halved()
	n.pairs = n.newPairTable()
	n.typicals = sync.OnceValue(n.newTypicals)
	return n
}

const networkSection = Prefix + "network"

// Store adds the model to a file's sections.
func (n *Network) Store(s modelfile.Sections) {
	s.SetJSON(networkSection, n.NetworkShape)
	s[networkSection+".index"], s[networkSection+".output"] = n.Rows.vocabulary, modelfile.Bytes(n.Output)
	s[networkSection+".shift"], s[networkSection+".reduce"] = modelfile.Bytes(n.Shift), modelfile.Bytes(n.Reduce)
	s.SetMatrix(networkSection+".project", &n.Project)
	s[networkSection+".uses"], s[networkSection+".typical"] = modelfile.Bytes(n.Uses), modelfile.Bytes(n.Typical)
}

// OpenNetwork returns the model in a file's sections, whose annotator gives
// contexts of the given width.
func OpenNetwork(s modelfile.Sections, features *feature.Set, context int) (*Network, error) {
	r, n := &modelfile.Reader{Sections: s}, &Network{}
	r.JSON(networkSection, &n.NetworkShape)
	if n.Width <= 0 || n.Width > 4096 || n.Width%kernel.Block != 0 || n.Context != context {
		r.Fail(networkSection, "a layer of width %d over contexts of %d", n.Width, n.Context)
	}
	r.Weights(networkSection, append(n.ShiftBias[:], n.Step, n.Unit)...)
	var err error
	if n.Rows, err = NewRows(features, s[networkSection+".index"]); err != nil {
		r.Fail(networkSection+".index", "%v", err)
	}
	if r.Err != nil {
		return nil, r.Err
	}
	n.Shift = modelfile.Array[int8](r, networkSection+".shift", n.Rows.Len()*n.Width)
	n.Reduce = modelfile.Array[int8](r, networkSection+".reduce", n.Rows.Len()*n.Width)
	n.Project = r.Matrix(networkSection+".project", n.Context, Contexts*n.Width)
	n.Output = modelfile.Array[int16](r, networkSection+".output", 2*n.Width)
	n.Uses = modelfile.Array[uint32](r, networkSection+".uses", int(mention.Kinds)*n.Rows.Closed())
	n.Typical = modelfile.Array[int8](r, networkSection+".typical", 2*int(mention.Kinds)*n.Context)
	if r.Err != nil {
		return nil, r.Err
	}
	return n.Ready(), nil
}

// Begin implements Model.
func (n *Network) Begin(scheme Scheme) Scorer {
	if n.links != nil && scheme != Paired { // A mention that must have a partner may be unlike it.
		return pruningScorer{n.NewScorer(scheme)}
	}
	return n.NewScorer(scheme)
}

// NewScorer is Begin for a trainer, which also reads the rows.
func (n *Network) NewScorer(scheme Scheme) *NetworkScorer {
	layer := func() []int16 { return make([]int16, n.Width) }
	return &NetworkScorer{Network: n, scheme: scheme, hidden: layer(), common: layer(), zero: layer()}
}

// NetworkScorer scores one document with a Network.
type NetworkScorer struct {
	*Network
	// AnaphorRows are those of the last Score that had candidates, and EntityRows those of the last Observe.
	AnaphorRows, EntityRows []int32

	scheme Scheme
	// offset is where its part of an entity's Encoding starts.
	offset int
	pair   feature.Pair
	// values are those of the features of the last pairs, one pair after another.
	values []int
	projector
	// common is the anaphor's part of a reduction, with the rows that pairs have in common.
	hidden, common, zero []int16
	encodings            arena.Arena[int16]
	attribution          *attribution
}

// layers has room for the encodings of some hundreds of entities, and for a projector.
var layers = arena.Pool[int16]{Size: 3 << 16}

// Borrow implements Borrower.
func (s *NetworkScorer) Borrow(l *arena.Lease) {
	s.encodings = layers.Lend(l)
	s.rounded = s.encodings.Room(projectedTogether * Contexts * s.Width)
	s.linked = s.encodings.Room(projectedTogether * 2 * linkWidth)
}

func (s *NetworkScorer) context(which int) []int16 { return s.contexts[which*s.Width:][:s.Width] }

// Read implements Scorer.
func (s *NetworkScorer) Read(queue []*mention.Mention, passage Passage) {
	s.Expect(passage.Contexts(queue))
	if len(queue) >= projectedTogether { // Then most of it is soon read.
		s.Rows.index.Fetch()
	}
}

// Score implements shiftreduce.Scorer.
func (s *NetworkScorer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	s.scoreShift(scores, m, candidates)
	for i := range candidates {
		scores[1+i] = s.scoreReduction(i, candidates[i].Entity)
	}
}

// scoreShift also readies the reductions, and reports whether there are any.
func (s *NetworkScorer) scoreShift(scores []float32, m *mention.Mention, candidates []forest.Candidate) bool {
	s.projectNext(s.Network)
	if scores[shiftreduce.Shift] = 0; len(candidates) == 0 {
		return false
	}
	s.AnaphorRows = s.Rows.Anaphor(s.AnaphorRows[:0], s.scheme, m)
	for _, row := range s.AnaphorRows {
		if s.Rows.Open(row) { // A word's rows are seldom in the cache, and arrive while the pairs are compared.
			kernel.Fetch(s.Shift[int(row)*s.Width:][:s.Width])
			kernel.Fetch(s.Reduce[int(row)*s.Width:][:s.Width])
		}
	}
	s.compareAll(m, candidates)
	kernel.SumRows(s.hidden, s.context(ShiftContext), s.Shift, s.AnaphorRows)
	shift := kernel.ReluDot(s.hidden, s.zero, s.Output[:s.Width])
	scores[shiftreduce.Shift] = float32(float32(shift)*s.Unit) + s.ShiftBias[m.Kind]

	anaphor := s.context(AnaphorContext)
	kernel.SumRows(anaphor, anaphor, s.Reduce, s.AnaphorRows)
	kernel.AddShorts(s.common, anaphor, s.pairs.common)
	return true
}

// compareAll sets values.
func (s *NetworkScorer) compareAll(m *mention.Mention, candidates []forest.Candidate) {
	// A candidate that is copied just after a part of it is written has to wait for that, so these come first.
	for i := 0; s.links != nil && i < len(candidates); i++ {
		c := &candidates[i]
		c.Similarity[0], c.Similarity[1] = s.similarities(s.queryAndKey, c.Entity)
	}
	s.pair.Start(m)
	s.values = s.values[:0]
	for i := range candidates {
		s.pair.Next(candidates[i])
		s.values = s.Rows.pairValues(s.values, &s.pair)
	}
}

// PairRows returns those of the last Score that had candidates, the pairs one after another.
func (s *NetworkScorer) PairRows() []int32 { return s.Rows.ofPairs(nil, s.values) }

// valuesOf returns those of the pair with the ith candidate.
func (s *NetworkScorer) valuesOf(i int) []int {
	return s.values[i*len(s.Rows.pair):][:len(s.Rows.pair)]
}

// scoreReduction scores that with the ith candidate, e. It leaves in hidden all but the entity's part.
func (s *NetworkScorer) scoreReduction(i int, e *forest.Entity) float32 {
	s.pairs.sum(s.hidden, s.common, s.valuesOf(i))
	return float32(float32(kernel.ReluDot(s.hidden, e.Encoding[s.offset:], s.Output[s.Width:])) * s.Unit)
}

// Observe implements shiftreduce.Scorer.
func (s *NetworkScorer) Observe(e *forest.Entity) {
	if size := s.offset + 2*s.Width + len(s.queryAndKey); len(e.Encoding) < size {
		e.Encoding = append(s.encodings.Make(size)[:0], e.Encoding...)[:size]
	}
	if s.links != nil {
		s.keepKey(e)
	}
	sum, described := e.Encoding[s.offset:][:s.Width], e.Encoding[s.offset+s.Width:]
	if e.Described == e.Last() {
		copy(described, s.context(DescribedContext))
	}
	s.EntityRows = s.Rows.Antecedent(s.EntityRows[:0], e)
	for _, row := range s.EntityRows {
		if s.Rows.Open(row) {
			kernel.Fetch(s.Reduce[int(row)*s.Width:][:s.Width])
		}
	}
	kernel.AddShorts(sum, s.context(LastContext), described)
	kernel.SumRows(sum, sum, s.Reduce, s.EntityRows)
}
