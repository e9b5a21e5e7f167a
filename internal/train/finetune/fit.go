package finetune

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"limeric/internal/coref/finder"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/scorer"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
)

// constantsSection holds those of the model that training goes on from.
const constantsSection = "constants"

// constants is what no gradient reaches, and dev decides.
type constants struct {
	Finder         finder.Config          `json:"finder"`
	ShiftBias      [mention.Kinds]float32 `json:"shift_bias"`
	MentionPenalty [2]float32             `json:"mention_penalty"`
	Bias           scorer.Bias            `json:"bias"`
	Ensemble       [mention.Kinds]float32 `json:"ensemble,omitzero"`
	Soft           rules.Set              `json:"soft"`
}

func constantsOf(m *pipeline.Model) constants {
	n := m.Weights.(*scorer.SimilarityNetwork)
	return constants{m.Spans, n.ShiftBias, n.MentionPenalty, n.Bias, n.SecondWeights, m.Candidates.Soft}
}

func (c *constants) set(m *pipeline.Model) {
	n := m.Weights.(*scorer.SimilarityNetwork)
	m.Spans, m.Proposer.(*pipeline.Encoding).Finder.Config, m.Candidates.Soft = c.Finder, c.Finder, c.Soft
	n.ShiftBias, n.MentionPenalty, n.Bias, n.SecondWeights = c.ShiftBias, c.MentionPenalty, c.Bias, c.Ensemble
}

// parameter is a constant, with the steps in which it moves and its range.
type parameter struct {
	value           *float32
	step, low, high float32
	// schemes is those that it bears on.
	schemes []scorer.Scheme
}

var allSchemes = []scorer.Scheme{scorer.OntoNotes, scorer.GUM, scorer.LitBank}

func (c *constants) parameters() (parameters []parameter) {
	all := allSchemes
	if c.Ensemble != [mention.Kinds]float32{} {
		for i := range c.Ensemble {
			parameters = append(parameters, parameter{&c.Ensemble[i], 0.15, 0, 1, all})
		}
	}
	for i := range all {
		parameters = append(parameters,
			parameter{&c.Finder.Least[i], 0.1, 0.04, 0.9, all[i : i+1]},
			parameter{&c.Finder.TreeEdge[i], 0.75, 0, 4, all[i : i+1]})
	}
	for i := range c.MentionPenalty {
		parameters = append(parameters, parameter{&c.MentionPenalty[i], 1, 0, 6, all})
	}
	for i := range c.ShiftBias {
		parameters = append(parameters, parameter{&c.ShiftBias[i], 0.5, -3, 3, all})
	}
	return append(parameters, parameter{&c.Bias.Gendered, 1, -4, 4, all}, parameter{
		&c.Bias.Predicate, 1, -4, 4, all[scorer.LitBank:],
	})
}

// leastGain is the F1, summed over the dev sets, by which a change must win. Less is noise.
const leastGain = 0.08

// fit moves one constant at a time for as long as the dev sets gain, and gives m the result.
// The first set counts as much as the others together.
func fit(ctx context.Context, m *pipeline.Model, dev []dataset, jobs int, log func(string)) error {
	c := constantsOf(m)
	best, err := scoreAll(ctx, m, dev, jobs)
	// better keeps the scores that m now has, if they win.
	better := func(schemes []scorer.Scheme) bool {
		c.set(m)
		scores, gain, weight := slices.Clone(best), 0.0, float64(max(len(dev)-1, 1))
		for i, d := range dev {
			if err == nil && slices.Contains(schemes, d.Scheme) {
				scores[i], err = d.score(ctx, m, jobs)
				gain += weight * (scores[i] - best[i])
			}
			weight = 1
		}
		if err != nil || gain < leastGain {
			return false
		}
		best = scores
		now, _ := json.Marshal(c) // It is plain data.
		log(fmt.Sprintf("%s with %s", describe(dev, best), now))
		return true
	}
	// A lower bias towards shift pays only with higher penalties, so the two first move together.
	for _, step := range [...][2]float32{{1, 0.5}, {2, 0.5}, {2, 1}, {3, 1}, {3, 1.5}} {
		kept, penalty, bias := c, step[0], -step[1]
		c.MentionPenalty, c.ShiftBias = [...]float32{penalty, 1.5 * penalty}, [...]float32{bias, bias, bias}
		if !better(allSchemes) {
			c = kept
		}
	}
	for _, p := range c.parameters() {
		for _, step := range [...]float32{p.step, -p.step} {
			began := *p.value
			for kept := began; ; kept = *p.value {
				if *p.value += step; *p.value < min(p.low, kept) || *p.value > max(p.high, kept) || !better(p.schemes) {
					*p.value = kept
					break
				}
			}
			if *p.value != began {
				break
			}
		}
	}
	c.set(m)
	return err
}

func (d dataset) evaluation(jobs int) evaluation.Evaluation {
	e := evaluation.Evaluation{Scheme: scorer.SchemeNames[d.Scheme], Singletons: d.Scheme != scorer.OntoNotes, Jobs: jobs}
	if d.words {
		e.Condition = evaluation.GivenWords
	}
	return e
}

// score is CoNLL F1, or for a corpus of links GAP's F1.
func (d dataset) score(ctx context.Context, m *pipeline.Model, jobs int) (float64, error) {
	if d.Coverage == corpus.SomeLinks {
		return d.evaluation(jobs).GAP(ctx, m, d.Documents)
	}
	tally, err := d.evaluation(jobs).Run(ctx, m, d.Documents)
	return tally.CoNLL(), err
}

func scoreAll(ctx context.Context, m *pipeline.Model, dev []dataset, jobs int) (scores []float64, err error) {
	scores = make([]float64, len(dev))
	for i := 0; i < len(dev) && err == nil; i++ {
		scores[i], err = dev[i].score(ctx, m, jobs)
	}
	return scores, err
}

func describe(dev []dataset, scores []float64) string {
	var each []string
	for i, d := range dev {
		measure := "CoNLL F1"
		if d.Coverage == corpus.SomeLinks {
			measure = "F1"
		}
		each = append(each, fmt.Sprintf("%s dev: %s %.2f", d.Name, measure, scores[i]))
	}
	return strings.Join(each, ", ")
}
