package network

import (
	"context"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/nn/modelfile"
	"limeric/internal/nn/safetensors"
	"limeric/internal/pipeline"
	"limeric/internal/train/evaluation"
)

// PackScorer adds to a file's sections the scorer that training/scorer.py trained, on an
// encoder of that width. Its constants are zero.
func PackScorer(s modelfile.Sections, r *safetensors.Reader, rows *scorer.Rows, width int) error {
	hidden := r.Size("scorer.output", 1)
	table := func(name string, rows, columns int) []float32 {
		return safetensors.Values[float32](r, "scorer."+name, rows, columns)
	}
	shift, reduce := table("shift", rows.Len(), hidden), table("reduce", rows.Len(), hidden)
	project := table("project.weight", scorer.Contexts*hidden, scorer.EncodedContext)
	output := table("output", 2+scorer.Similarities, hidden)
	if r.Err != nil {
		return r.Err
	}
	n := quantize(rows, shift, reduce, safetensors.Transposed(project, scorer.EncodedContext), output[:2*hidden], 1)
	newTypical(rows, n.Context).store(n)
	n.Store(s)
	gates := output[2*hidden:]
	step := largest(gates) / outputSteps
	(&scorer.SimilarityShape{GateUnit: n.Step * step}).Store(s)
	scorer.PackSimilarity(s, r, width, inSteps[int16](gates, step))
	return r.Err
}

// UnpackScorer undoes PackScorer, up to its rounding.
func UnpackScorer(weights safetensors.Set, n *scorer.SimilarityNetwork) {
	project := safetensors.Transposed(scaled(n.Project.Floats(), n.Step), scorer.Contexts*n.Width)
	output := append(scaled(n.Output, n.Unit/n.Step), scaled(n.Gates, n.GateUnit/n.Step)...)
	weights.Add("scorer.", safetensors.Set{
		"shift":          safetensors.Of(scaled(n.Shift, n.Step), n.Width),
		"reduce":         safetensors.Of(scaled(n.Reduce, n.Step), n.Width),
		"project.weight": safetensors.Of(project, n.Context), "output": safetensors.Of(output, n.Width),
	})
	n.Unpack(weights)
}

// FitTypical gives n, the scorer of m, what its explanations take for typical: its decisions on docs.
func FitTypical(ctx context.Context, m pipeline.Model, n *scorer.SimilarityNetwork, docs []*doc.Document) {
	o := &observer{SimilarityScorer: n.NewScorer(m.Scheme), typical: newTypical(n.Rows, n.Context)}
	m.Weights = o
	// It fails only with ctx.
	_, _ = evaluation.Evaluation{Condition: evaluation.GivenWords, Jobs: 1}.Responses(ctx, &m, docs)
	o.typical.store(n.Network)
}

// observer is a scorer that counts the decisions that it scores.
type observer struct {
	*scorer.SimilarityScorer
	typical  *typical
	contexts map[*mention.Mention][]int8
}

func (o *observer) Begin(scorer.Scheme) scorer.Scorer {
	o.contexts = map[*mention.Mention][]int8{}
	return o
}

func (o *observer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	o.SimilarityScorer.Score(scores, m, candidates)
	if o.contexts[m] = o.AnaphorContext; len(candidates) == 0 {
		return
	}
	d := decision{
		anaphor: side{o.AnaphorRows, [2][]int8{o.AnaphorContext}}, pairs: o.PairRows(),
		entities: make([]*side, len(candidates)),
		kind:     m.Kind, likeliest: slices.Index(scores[1:], slices.Max(scores[1:])),
	}
	e := candidates[d.likeliest].Entity
	d.entities[d.likeliest] = &side{o.Rows.Antecedent(nil, e), [2][]int8{o.contexts[e.Last()]}}
	o.typical.count([]decision{d})
}
