package resolver

import (
	"context"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
)

// observer is a network that counts what is typical of the decisions that it scores.
type observer struct {
	*scorer.NetworkScorer
	typical *typical
	// contexts has that of each mention, which the pipeline drops.
	contexts map[*mention.Mention][]int8
}

// observe is for a network that was trained elsewhere.
func observe(ctx context.Context, m pipeline.Model, docs []*doc.Document) *typical {
	n := m.Weights.(*scorer.Network)
	o := &observer{NetworkScorer: n.NewScorer(m.Scheme), typical: newTypical(n.Rows, n.Context), contexts: map[*mention.Mention][]int8{}}
	m.Weights = o
	_, _ = Evaluation{Condition: GivenWords, Jobs: 1}.Responses(ctx, &m, docs) // It fails only with ctx.
	return o.typical
}

func (o *observer) Begin(scorer.Scheme) shiftreduce.Scorer {
	clear(o.contexts)
	return o
}

func (o *observer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	o.NetworkScorer.Score(scores, m, candidates)
	if o.contexts[m] = m.Context; len(candidates) == 0 {
		return
	}
	d := decision{
		anaphor: side{o.AnaphorRows, [2][]int8{m.Context}}, pairs: o.PairRows, entities: make([]*side, len(candidates)),
		kind: m.Kind, likeliest: slices.Index(scores[1:], slices.Max(scores[1:])),
	}
	e := candidates[d.likeliest].Entity
	d.entities[d.likeliest] = &side{o.Rows.Antecedent(nil, e), [2][]int8{o.contexts[e.Last()]}}
	o.typical.count([]decision{d})
}
