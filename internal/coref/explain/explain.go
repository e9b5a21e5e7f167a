// Package explain tells why the loop made a move: which entities competed, by how
// much, and which features decided it.
package explain

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/result"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
)

// What a decision holds at most, and the least weight that is worth a reader's time.
const (
	maxRivals     = 4
	maxExclusions = 3
	maxReasons    = 5
	enoughReasons = 2
	leastWeight   = 0.1
)

// Explainer explains the moves of one document. The zero value is ready to use.
type Explainer struct {
	layout   *layout
	lead     []doc.Reason
	competed map[*forest.Entity]bool
}

// layout is what depends on the features of a list of reasons alone. A network always lists the same.
type layout struct {
	features []string
	// first has the place where each feature first is, and firsts that for each place.
	first  map[string]int
	firsts []int
	topics []int
}

func (x *Explainer) layoutOf(reasons []doc.Reason) *layout {
	same := func(name string, r doc.Reason) bool { return name == r.Feature }
	if x.layout != nil && slices.EqualFunc(x.layout.features, reasons, same) {
		return x.layout
	}
	l := &layout{first: make(map[string]int, len(reasons))}
	for i, r := range reasons {
		if _, seen := l.first[r.Feature]; !seen {
			l.first[r.Feature] = i
		}
		l.features, l.firsts = append(l.features, r.Feature), append(l.firsts, l.first[r.Feature])
		l.topics = append(l.topics, feature.TopicOf(r.Feature))
	}
	x.layout = l
	return l
}

// Decision explains a move of the choice that s has just scored, before it is made.
// The report adds the mention and its entity.
func (x *Explainer) Decision(c *shiftreduce.Choice, move int, s shiftreduce.Scorer) *doc.Decision {
	d := &doc.Decision{Shift: move == shiftreduce.Shift, Rule: string(c.Rule), RuledOut: x.exclusions(c)}
	moves := make([]int, len(c.Candidates))
	for i := range moves {
		moves[i] = 1 + i
	}
	slices.SortStableFunc(moves, func(a, b int) int { return cmp.Compare(c.Scores[b], c.Scores[a]) })
	moves = moves[:min(len(moves), maxRivals)]

	reasons := func(move int) []doc.Reason {
		if explainer, ok := s.(scorer.Explainer); ok && c.Rule != rules.Hinted {
			return explainer.Explain(c.Mention, c.Candidates, move)
		}
		return nil
	}
	var parts [maxRivals][]doc.Reason
	d.Rivals = slices.Grow(d.Rivals, len(moves))
	for i, move := range moves {
		parts[i] = reasons(move)
		d.Rivals = append(d.Rivals, doc.Rival{
			Chain: result.Chain(c.Candidates[move-1].Entity), Reasons: strongest(parts[i], true, ""),
			Score: round(float64(c.Scores[move] - c.Scores[shiftreduce.Shift])), Probability: round(c.Probability(move)),
		})
	}
	var leading [2]*contender
	for i := range min(len(moves), len(leading)) {
		leading[i] = newContender(c, moves[i], &d.Rivals[i], parts[i], x.layoutOf(parts[i]).topics)
	}
	d.Summary = summary(d, c.Mention, leading[0], leading[1])
	switch {
	case d.Shift && len(moves) == 0:
	case d.Shift:
		d.Reasons = x.against(nil, parts[0], "")
	case len(moves) > 1 && d.Rivals[1].Score > 0:
		d.Reasons = x.against(parts[0], parts[1], d.Rivals[1].Name)
	default:
		d.Reasons = x.against(parts[0], nil, "")
	}
	return d
}

// against returns what speaks for one move against another, which is to the named rival. Shift has no reasons of
// its own, since every weight is a lead over it.
func (x *Explainer) against(made, other []doc.Reason, rival string) []doc.Reason {
	lead := x.lead[:0]
	lead = append(lead, made...)
	if made == nil {
		for _, r := range other {
			r.Weight = -r.Weight
			lead = append(lead, r)
		}
	} else if other != nil {
		x.subtract(lead, made, other, rival)
	}
	x.lead = lead
	// What compares the two tells a reader more than what describes one of them.
	if comparing := strongest(lead, false, "pair."); len(comparing) >= enoughReasons {
		return comparing
	}
	return strongest(lead, false, "")
}

// subtract takes a rival's reasons from lead, which is a copy of made.
func (x *Explainer) subtract(lead, made, other []doc.Reason, rival string) {
	l := x.layoutOf(made)
	for j, r := range other {
		i, shared := 0, j < len(made) && made[j].Feature == r.Feature
		if shared {
			i = l.firsts[j]
		} else if i, shared = l.first[r.Feature]; !shared {
			continue
		}
		lead[i].Weight -= r.Weight
		if made[i].Text == r.Text { // what both have decides nothing
			lead[i].Weight = 0
		} else if -r.Weight > made[i].Weight && r.Text != "" {
			lead[i].Text = "not “" + rival + "”, as " + r.Text
		}
	}
}

// strongest returns the reasons that weigh most in favour, or else either way, among those whose features
// start with prefix. Of equals the first leads, and no words are given twice.
func strongest(reasons []doc.Reason, eitherWay bool, prefix string) []doc.Reason {
	strength := func(r *doc.Reason) float64 {
		if eitherWay {
			return math.Abs(r.Weight)
		}
		return r.Weight
	}
	kept, least := make([]*doc.Reason, 0, maxReasons+1), float64(leastWeight)
	for i := range reasons {
		r := &reasons[i]
		own := strength(r)
		if own < least || r.Text == "" || !strings.HasPrefix(r.Feature, prefix) {
			continue
		}
		place := len(kept)
		for place > 0 && strength(kept[place-1]) < own {
			place--
		}
		if twin := slices.IndexFunc(kept, func(k *doc.Reason) bool { return k.Text == r.Text }); twin >= place {
			kept = slices.Delete(kept, twin, twin+1)
		} else if twin >= 0 {
			continue
		}
		if kept = slices.Insert(kept, place, r); len(kept) >= maxReasons {
			kept, least = kept[:maxReasons], strength(kept[maxReasons-1])
		}
	}
	out := slices.Grow([]doc.Reason(nil), len(kept))
	for _, r := range kept {
		out = append(out, doc.Reason{Feature: r.Feature, Text: r.Text, Weight: round(r.Weight)})
	}
	return out
}

// exclusions lists the nearest entities that did not get to compete. Where a rule
// requires one entity, only those that another forbids are worth naming.
func (x *Explainer) exclusions(c *shiftreduce.Choice) (out []doc.Exclusion) {
	// In the papers' presets the candidates may be thousands.
	if clear(x.competed); x.competed == nil {
		x.competed = map[*forest.Entity]bool{}
	}
	for _, candidate := range c.Candidates {
		x.competed[candidate.Entity] = true
	}
	for _, considered := range c.Considered {
		if len(out) == maxExclusions || x.competed[considered.Entity] {
			continue
		}
		rule := cmp.Or(rules.HintForbids(c.Mention, considered.Entity), rules.Forbids(c.Mention, considered.Entity))
		if c.Rule == "" {
			rule = cmp.Or(rule, rules.Preferred)
		}
		if rule != "" {
			out = append(out, doc.Exclusion{Chain: result.Chain(considered.Entity), Rule: string(rule)})
		}
	}
	return out
}

func round(x float64) float64 { return math.Round(x*100)/100 + 0 }
