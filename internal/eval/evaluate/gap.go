package evaluate

import (
	"limeric/internal/eval/align"
	"limeric/internal/eval/metric"
	"limeric/internal/format/gap"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// GAP counts the decisions on pairs of a pronoun and a name, two to a row, as the
// scorer of Webster et al. (2018) does.
type GAP struct {
	Masculine, Feminine Decisions
	// Other is the rows with any other pronoun. GAP itself has none.
	Other Decisions
}

// Decisions is the confusion matrix of yes-or-no answers.
type Decisions struct{ TruePositives, FalsePositives, FalseNegatives, TrueNegatives int }

// Score is the recall, precision and F1 of the answer yes.
func (d Decisions) Score() metric.Score {
	right := float64(d.TruePositives)
	return metric.NewScore(
		metric.Percent(right, right+float64(d.FalseNegatives)),
		metric.Percent(right, right+float64(d.FalsePositives)))
}

func (d *Decisions) add(e Decisions) {
	d.TruePositives += e.TruePositives
	d.FalsePositives += e.FalsePositives
	d.FalseNegatives += e.FalseNegatives
	d.TrueNegatives += e.TrueNegatives
}

func (d *Decisions) count(key, response bool) {
	switch {
	case key && response:
		d.TruePositives++
	case response:
		d.FalsePositives++
	case key:
		d.FalseNegatives++
	default:
		d.TrueNegatives++
	}
}

// Scored reports whether any key was a row of GAP.
func (g *GAP) Scored() bool { return *g != GAP{} }

// Overall is the decisions on all pronouns.
func (g *GAP) Overall() Decisions {
	all := g.Masculine
	all.add(g.Feminine)
	all.add(g.Other)
	return all
}

// Bias is the feminine F1 over the masculine, and is not ok where either is zero.
func (g *GAP) Bias() (ratio float64, ok bool) {
	feminine, masculine := g.Feminine.Score().F1, g.Masculine.Score().F1
	if feminine == 0 || masculine == 0 {
		return 0, false
	}
	return feminine / masculine, true
}

func (g *GAP) add(h *GAP) {
	g.Masculine.add(h.Masculine)
	g.Feminine.add(h.Feminine)
	g.Other.add(h.Other)
}

func (g *GAP) score(pair align.Pair) {
	question, ok := gap.RowOf(pair.Key)
	if !ok {
		return
	}
	a, b := question.Answer(pair.Response.Entities)
	if answers, ok := gap.RowOf(pair.Response); ok {
		a, b = answers.ACoref, answers.BCoref
	}
	decisions := &g.Other
	switch english.NominativeOf(pair.Key.Slice(question.Pronoun)) {
	case grammar.He:
		decisions = &g.Masculine
	case grammar.She:
		decisions = &g.Feminine
	}
	decisions.count(question.ACoref, a)
	decisions.count(question.BCoref, b)
}
