package resolver

import (
	"math/rand/v2"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/text/annotate"
)

// addReading adds the mentions and the decisions of one annotation of a page.
func (f *Feed) addReading(p *page, corpus *Corpus, entities []doc.Entity, how reading, rng *rand.Rand) {
	e := &example{corpus: corpus}
	var proposals [][]annotate.Proposal
	entityAt := map[place]int{}
	if corpus.Coverage != SomeLinks {
		proposals = f.targets(p, corpus.Scheme, entities, entityAt)
		if corpus.Scheme != scorer.Paired {
			p.addTargets(corpus.Scheme, proposals)
		}
	}
	x, sentence := mention.NewExtractor(f.Base.Lexicon, f.Mentions), 0
	for _, passage := range p.seen {
		passage = slices.Clone(passage)
		for i := 0; i < len(passage) && proposals != nil; i, sentence = i+1, sentence+1 {
			passage[i].Proposals = proposals[sentence]
		}
		e.queue = append(e.queue, x.Passage(passage)...)
	}
	if corpus.Coverage == SomeLinks {
		f.labelLinks(p, e, entities)
	} else {
		for _, m := range e.queue {
			label, ok := entityAt[rangeKey(p.document.Sentences[m.Sentence], m.Words)]
			if !ok {
				label = spurious
			}
			e.labels = append(e.labels, label)
		}
	}
	f.addDecisions(p, e, how, rng)
}

func rangeKey(s *doc.Sentence, r doc.Range) place { return place{s, r.First*len(s.Words) + r.End - 1} }

// targets returns the mentions that an encoder should propose in each sentence. OntoNotes
// marks no singletons, so the tree's other phrases stand in for them.
func (f *Feed) targets(p *page, scheme scorer.Scheme, entities []doc.Entity, entityAt map[place]int) [][]annotate.Proposal {
	d := p.document
	proposals := make([][]annotate.Proposal, len(d.Sentences))
	for i := range proposals {
		proposals[i] = []annotate.Proposal{}
	}
	for label, e := range entities {
		for _, m := range e.Mentions {
			i, words, ok := d.Locate(m.Span)
			if !ok {
				continue
			}
			if _, twice := entityAt[rangeKey(d.Sentences[i], words)]; !twice {
				entityAt[rangeKey(d.Sentences[i], words)] = label
				proposals[i] = append(proposals[i], annotate.Proposal{Range: words, Chance: 1})
			}
		}
	}
	for i, s := range d.Sentences {
		anchorEach(s, proposals[i])
	}
	if scheme != scorer.OntoNotes {
		return proposals
	}
	x := mention.NewExtractor(f.Base.Lexicon, f.Mentions)
	for _, passage := range p.truth {
		for _, m := range x.Passage(passage) {
			if !slices.ContainsFunc(proposals[m.Sentence], func(q annotate.Proposal) bool {
				return q.Anchor == m.Anchor || q.Range == m.Words || q.Crosses(m.Words)
			}) {
				proposals[m.Sentence] = append(proposals[m.Sentence], annotate.Proposal{Range: m.Words, Anchor: m.Anchor, Chance: 1})
			}
		}
	}
	return proposals
}

// anchorEach gives the mentions of a sentence different anchors where it can. Of two with
// one head, the longer takes the highest word outside the shorter.
func anchorEach(s *doc.Sentence, proposals []annotate.Proposal) {
	slices.SortStableFunc(proposals, func(a, b annotate.Proposal) int { return a.Len() - b.Len() })
	for i := range proposals {
		p := &proposals[i]
		p.Anchor = mention.Anchor(s, p.Range)
		if !slices.ContainsFunc(proposals[:i], func(q annotate.Proposal) bool { return q.Anchor == p.Anchor }) {
			continue
		}
		var free []doc.Range
		for w := p.First; w < p.End; w++ {
			if !slices.ContainsFunc(proposals[:i], func(q annotate.Proposal) bool { return q.Has(w) }) {
				free = append(free, doc.Range{First: w, End: w + 1})
			}
		}
		if free != nil {
			p.Anchor = s.HeadOf(free...)
		}
	}
}

// labelLinks labels the tree's phrases, for a corpus that marks too few mentions to learn them from.
func (f *Feed) labelLinks(p *page, e *example, entities []doc.Entity) {
	x := mention.NewExtractor(f.Base.Lexicon, mention.Config{})
	x.Give(pipeline.Spans(entities))
	var gold []*mention.Mention
	for _, passage := range p.seen {
		gold = append(gold, x.Passage(passage)...)
	}
	e.label(gold, entities)
}

// scribe is a scorer that asks another, and notes the rows of what it was asked.
type scribe struct {
	shiftreduce.Scorer
	rows      *scorer.Rows
	pair      feature.Pair
	pairsRows []int32
}

func (s *scribe) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	s.Scorer.Score(scores, m, candidates)
	s.pairsRows = s.pairsRows[:0]
	s.pair.Start(m)
	for _, c := range candidates {
		s.pair.Next(c)
		s.pairsRows = s.rows.Pair(s.pairsRows, &s.pair)
	}
}

func (f *Feed) addDecisions(p *page, e *example, how reading, rng *rand.Rand) {
	s, o := &scribe{Scorer: f.guide.Weights.Begin(e.corpus.Scheme), rows: f.rows}, newOracle(e)
	// As for a network, what the constraints rule out teaches the near misses that they do not.
	machine, first := shiftreduce.New(shiftreduce.Config{Limits: f.Candidates.Limits}, s), p.mentions()
	for _, m := range e.queue {
		choice := machine.Classify(m)
		right, partial := o.moves(choice), e.corpus.Coverage == SomeLinks
		known := !partial || e.labels[m.Index] != spurious
		move := choice.Best()
		if known && (partial || rng.Float32() >= how.ownMoves) {
			move = bestAmong(choice.Scores, right, true)
		}
		if known && len(choice.Candidates) > 0 && (!right[shiftreduce.Shift] || !dangling(m) || rng.Float32() >= how.skipDangling) {
			for i, c := range choice.Candidates {
				// Where few are labelled, a first mention may yet belong with any that has no label.
				right[1+i] = right[1+i] || partial && right[shiftreduce.Shift] && !o.labelled(c.Entity)
			}
			p.addDecision(first, choice, s.pairsRows, right, partial)
		}
		entity := machine.Apply(move)
		o.observe(entity)
		p.addMention(m, p.firstWords[m.Sentence])
		p.addState(first, f.rows, e.corpus.Scheme, entity)
	}
}

func (o *oracle) labelled(e *forest.Entity) bool {
	return slices.ContainsFunc(e.Mentions, func(m *mention.Mention) bool { return o.labels[m.Index] != spurious })
}
