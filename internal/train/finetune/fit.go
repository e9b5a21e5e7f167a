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
	Soft           rules.Set              `json:"soft"`
}

func constantsOf(m *pipeline.Model) constants {
	n := m.Weights.(*scorer.SimilarityNetwork)
	return constants{m.Spans, n.ShiftBias, n.MentionPenalty, n.Bias, m.Candidates.Soft}
}

func (c *constants) set(m *pipeline.Model) {
	n := m.Weights.(*scorer.SimilarityNetwork)
	m.Spans, m.Proposer.(*pipeline.Encoding).Finder.Config, m.Candidates.Soft = c.Finder, c.Finder, c.Soft
	n.ShiftBias, n.MentionPenalty, n.Bias = c.ShiftBias, c.MentionPenalty, c.Bias
}

// knob is a constant, with the steps in which it moves and its range.
type knob struct {
	value           *float32
	step, low, high float32
	// schemes is those that it bears on.
	schemes []scorer.Scheme
}

func (c *constants) knobs() (knobs []knob) {
	all := []scorer.Scheme{scorer.OntoNotes, scorer.GUM, scorer.LitBank}
	for i := range all {
		knobs = append(knobs,
			knob{&c.Finder.Least[i], 0.1, 0.04, 0.9, all[i : i+1]}, knob{&c.Finder.TreeEdge[i], 0.75, 0, 4, all[i : i+1]})
	}
	for i := range c.MentionPenalty {
		knobs = append(knobs, knob{&c.MentionPenalty[i], 1, 0, 6, all})
	}
	for i := range c.ShiftBias {
		knobs = append(knobs, knob{&c.ShiftBias[i], 0.5, -3, 3, all})
	}
	return append(knobs, knob{&c.Bias.Gendered, 1, -4, 4, all}, knob{&c.Bias.Predicate, 1, -4, 4, all[scorer.LitBank:]})
}

// leastGain is the F1, summed over the dev sets, by which a change must win. Less is noise.
const leastGain = 0.08

// fit moves one constant at a time for as long as the dev sets gain, and gives m the result.
func fit(ctx context.Context, m *pipeline.Model, dev []dataset, jobs int, log func(string)) error {
	c := constantsOf(m)
	best, err := scoreAll(ctx, m, dev, jobs)
	// better keeps the scores that m now has, if they win.
	better := func(schemes []scorer.Scheme) bool {
		c.set(m)
		scores, gain := slices.Clone(best), 0.0
		for i, d := range dev {
			if err == nil && slices.Contains(schemes, d.Scheme) {
				scores[i], err = d.score(ctx, m, jobs)
				gain += scores[i] - best[i]
			}
		}
		if err != nil || gain < leastGain {
			return false
		}
		best = scores
		now, _ := json.Marshal(c) // It is plain data.
		log(fmt.Sprintf("%s with %s", describe(dev, best), now))
		return true
	}
	for _, k := range c.knobs() {
		for _, step := range [...]float32{k.step, -k.step} {
			began := *k.value
			for kept := began; ; kept = *k.value {
				if *k.value += step; *k.value < k.low || *k.value > k.high || !better(k.schemes) {
					*k.value = kept
					break
				}
			}
			if *k.value != began {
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
