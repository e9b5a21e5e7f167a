package metric

import "limeric/internal/doc"

// Tally adds up documents for every metric. The zero value is an empty corpus.
type Tally struct {
	// counts[BLANC] is its coreference links.
	counts   [len(All)]counts
	nonLinks counts
	// CorefUD follows that scorer where it differs from the reference scorer, which is in BLANC.
	CorefUD bool
}

// Add scores one document. Mentions match where their spans are equal, and
// singletons count: see [WithoutSingletons].
func (t *Tally) Add(key, response []doc.Entity) {
	ids := map[doc.Span]int{}
	number := func(entities []doc.Entity) Partition {
		p := make(Partition, len(entities))
		for i, e := range entities {
			for _, m := range e.Mentions {
				id, ok := ids[m.Span]
				if !ok {
					id = len(ids)
					ids[m.Span] = id
				}
				p[i] = append(p[i], id)
			}
		}
		return p
	}
	t.AddPartitions(number(key), number(response))
}

// AddPartitions scores one document whose mentions are matched already.
func (t *Tally) AddPartitions(key, response Partition) {
	o := newOverlap(key, response)
	flipped := o.transpose()
	links, nonLinks := blanc(o, flipped)
	t.Merge(&Tally{
		counts: [len(All)]counts{
			MUC:      {muc(o), muc(flipped)},
			BCubed:   {bCubed(o), bCubed(flipped)},
			CEAFm:    ceafM(o),
			CEAFe:    ceafE(o),
			BLANC:    links,
			LEA:      {lea(o), lea(flipped)},
			Mentions: {detected(o), detected(flipped)},
		},
		nonLinks: nonLinks,
	})
}

// Merge adds the documents of u.
func (t *Tally) Merge(u *Tally) {
	for m := range t.counts {
		t.counts[m].add(u.counts[m])
	}
	t.nonLinks.add(u.nonLinks)
	t.CorefUD = t.CorefUD || u.CorefUD
}

// Score returns one metric over the documents so far.
func (t *Tally) Score(m Metric) Score {
	if m == BLANC {
		return blancScore(t.counts[BLANC], t.nonLinks, t.CorefUD)
	}
	return t.counts[m].score()
}

// CoNLL is the mean F1 of MUC, B-cubed and CEAF-e, from 0 to 100.
func (t *Tally) CoNLL() float64 {
	return (t.Score(MUC).F1 + t.Score(BCubed).F1 + t.Score(CEAFe).F1) / 3
}

// Size is the number of mentions and of entities on one side.
type Size struct{ Mentions, Entities int }

// Sizes returns how much of the key and of the response has been scored.
func (t *Tally) Sizes() (key, response Size) {
	m, e := t.counts[CEAFm], t.counts[CEAFe]
	return Size{int(m.recall.whole), int(e.recall.whole)}, Size{int(m.precision.whole), int(e.precision.whole)}
}

// WithoutSingletons returns the entities that have two mentions or more. It
// leaves its argument as it is.
func WithoutSingletons(entities []doc.Entity) []doc.Entity {
	var kept []doc.Entity
	for _, e := range entities {
		if len(e.Mentions) > 1 {
			kept = append(kept, e)
		}
	}
	return kept
}
