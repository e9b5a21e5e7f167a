package finetune

import (
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/finder"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/nn/safetensors"
	"limeric/internal/pipeline"
	"limeric/internal/text/annotate"
	"limeric/internal/train/corpus"
	"limeric/internal/train/example"
)

// annotation is one corpus's entities in a text.
type annotation struct {
	*encodedText
	corpus   *corpus.Corpus
	entities []doc.Entity
	// targets is nil where too few mentions are marked to learn them from.
	targets [][]target
	// firstRow is that of the text's first word among the finder's outputs.
	firstRow               int
	ownMoves, skipDangling float32
}

// prediction is what the finder made of a batch. Its slices are nil where it is not to be followed.
type prediction struct {
	finder.Decoder
	outputs, types []float32
}

// Links returns the rest of the batch. With the finder's "outputs" and "types" among predicted,
// the decisions are on its mentions, so that the scorer meets its mistakes.
func (b *Batch) Links(predicted safetensors.Set) (safetensors.Set, error) {
	r, found := &safetensors.Reader{Set: predicted}, &prediction{}
	if _, ok := predicted["outputs"]; ok {
		found.Decoder = finder.Decoder{Config: b.feed.design.Spans, Distances: finder.ReadDistances(r)}
		found.outputs = safetensors.Values[float32](r, "outputs", len(b.marked)/3, finder.Outputs)
		if found.Types {
			found.types = safetensors.Values[float32](r, "types", len(b.wordToken), len(doc.Types))
		}
	}
	if r.Err != nil {
		return nil, r.Err
	}
	for _, a := range b.pending {
		b.addDecisions(a, b.example(a, found))
	}
	return b.links(), nil
}

func (b *Batch) example(a annotation, found *prediction) *example.Example {
	f, e := b.feed, &example.Example{Corpus: a.corpus}
	x := mention.NewExtractor(f.base.Lexicon, f.design.Mentions)
	given := mention.NewExtractor(f.base.Lexicon, mention.Config{})
	given.Give(pipeline.Spans(a.entities))
	var targets [][]target
	var gold []*mention.Mention
	for _, passage := range a.seen {
		p := scorer.Passage{Sentences: slices.Clone(passage), First: len(targets)}
		for i := range p.Sentences {
			targets = append(targets, b.propose(a, found, &p.Sentences[i], len(targets)))
		}
		queue := x.Passage(p.Sentences)
		e.Queue, e.Contexts = append(e.Queue, queue...), append(e.Contexts, p.Contexts(queue)...)
		if a.targets == nil {
			gold = append(gold, given.Passage(passage)...)
		}
	}
	if a.targets == nil {
		e.Label(gold, a.entities)
		return e
	}
	for _, m := range e.Queue {
		label := example.Spurious
		if i := slices.IndexFunc(targets[m.Sentence], func(t target) bool { return t.Range == m.Words }); i >= 0 {
			label = targets[m.Sentence][i].Entity
		}
		e.Labels = append(e.Labels, label)
	}
	if a.corpus.Labelled != nil {
		e.Weigh(e.Queue, a.entities)
	}
	return e
}

// propose gives sentence i of the text its types and its proposals, and returns those with their entities.
func (b *Batch) propose(a annotation, found *prediction, s *annotate.Sentence, i int) (targets []target) {
	if found.types != nil {
		s.Retype(found.types[a.firstWords[i]*len(doc.Types):])
	}
	if a.targets != nil {
		targets = a.targets[i]
	}
	if found.outputs != nil && a.corpus.Scheme != scorer.Paired {
		outputs := found.outputs[(a.firstRow+a.firstWords[i]-a.firstWords[0])*finder.Outputs:][:len(s.Words)*finder.Outputs]
		targets = withFound(targets, found.Decode(int(a.corpus.Scheme), outputs, mention.Phrases(*s, b.feed.design.Mentions)))
	} else if a.targets == nil {
		return nil // The tree's phrases stand in.
	}
	s.Proposals = []annotate.Proposal{}
	for _, t := range targets {
		s.Proposals = append(s.Proposals, t.Proposal)
	}
	return targets
}

// rowRecorder is a scorer that asks another, and notes the rows of what it was asked.
type rowRecorder struct {
	shiftreduce.Scorer
	rows     *scorer.Rows
	pair     feature.Pair
	pairRows []int32
}

func (s *rowRecorder) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	s.Scorer.Score(scores, m, candidates)
	s.pairRows = s.pairRows[:0]
	s.pair.Start(m)
	for _, c := range candidates {
		s.pair.Next(c)
		s.pairRows = s.rows.Pair(s.pairRows, &s.pair)
	}
}

func (b *Batch) addDecisions(a annotation, e *example.Example) {
	f := b.feed
	guide := f.guide.(*scorer.Network).NewScorer(a.corpus.Scheme)
	guide.Expect(e.Contexts)
	s, o := &rowRecorder{Scorer: guide, rows: f.rows}, example.NewOracle(e)
	// No rule binds, so that the scorer learns how far each can be trusted.
	config := shiftreduce.Config{Limits: f.design.Candidates.Limits, Constraints: true, Soft: rules.All}
	config.Limits.Mentions = trainedMentions
	machine, first, partial := shiftreduce.New(config, s), b.mentions(), a.corpus.Coverage == corpus.SomeLinks
	labelled := func(m *mention.Mention) bool { return e.Labels[m.Index] != example.Spurious }
	for _, m := range e.Queue {
		choice := machine.Classify(m)
		right, known, move := o.Moves(choice), !partial || labelled(m), choice.Best()
		if known && (partial || b.rng.Float32() >= a.ownMoves) {
			move = example.BestAmong(choice.Scores, right, true)
		}
		skipped := right[shiftreduce.Shift] && example.Dangling(m) && b.rng.Float32() < a.skipDangling
		if known && len(choice.Candidates) > 0 && !skipped {
			for i, c := range choice.Candidates {
				// Where few are labelled, a first mention may yet belong with any that has no label.
				right[1+i] = right[1+i] || partial && right[shiftreduce.Shift] && !slices.ContainsFunc(c.Mentions, labelled)
			}
			b.addDecision(first, choice, s.pairRows, right, partial, e.Weight(m))
		}
		entity := machine.Apply(move)
		o.Observe(entity)
		b.addMention(m, a.firstWords[m.Sentence])
		b.addState(first, f.rows, a.corpus.Scheme, entity)
	}
}
