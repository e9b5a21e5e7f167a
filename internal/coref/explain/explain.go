// Package explain tells why the loop made a move: which entities competed, by how
// much, and which features decided it.
package explain

import (
	"cmp"
	"math"
	"slices"
	"strings"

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

// Decision explains a move of the choice that s has just scored, before it is made.
// The report adds the mention and its entity.
func Decision(c *shiftreduce.Choice, move int, s shiftreduce.Scorer) *doc.Decision {
	d := &doc.Decision{Shift: move == shiftreduce.Shift, Rule: string(c.Rule), RuledOut: exclusions(c)}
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
	parts := make([][]doc.Reason, len(moves))
	for i, move := range moves {
		parts[i] = reasons(move)
		d.Rivals = append(d.Rivals, doc.Rival{
			Chain: result.Chain(c.Candidates[move-1].Entity), Reasons: strongest(slices.Clone(parts[i]), math.Abs),
			Score: round(float64(c.Scores[move] - c.Scores[shiftreduce.Shift])), Probability: round(c.Probability(move)),
		})
	}
	var leading [2]*contender
	for i := range min(len(moves), len(leading)) {
		leading[i] = newContender(c, moves[i], &d.Rivals[i], parts[i])
	}
	d.Summary = summary(d, c.Mention, leading[0], leading[1])
	switch {
	case d.Shift && len(moves) == 0:
	case d.Shift:
		d.Reasons = against(nil, parts[0], "")
	case len(moves) > 1 && d.Rivals[1].Score > 0:
		d.Reasons = against(parts[0], parts[1], d.Rivals[1].Name)
	default:
		d.Reasons = against(parts[0], nil, "")
	}
	return d
}

// against returns what speaks for one move against another, which is to the named rival. Shift has no reasons of
// its own, since every weight is a lead over it.
func against(made, other []doc.Reason, rival string) []doc.Reason {
	lead := slices.Clone(made)
	for _, r := range other {
		if i := slices.IndexFunc(made, func(own doc.Reason) bool { return own.Feature == r.Feature }); i >= 0 {
			lead[i].Weight -= r.Weight
			if made[i].Text == r.Text { // what both have decides nothing
				lead[i].Weight = 0
			} else if -r.Weight > made[i].Weight && r.Text != "" {
				lead[i].Text = "not “" + rival + "”, as " + r.Text
			}
		} else if made == nil {
			r.Weight = -r.Weight
			lead = append(lead, r)
		}
	}
	inFavour := func(weight float64) float64 { return weight }
	// What compares the two tells a reader more than what describes one of them.
	comparing := strongest(slices.DeleteFunc(slices.Clone(lead),
		func(r doc.Reason) bool { return !strings.HasPrefix(r.Feature, "pair.") }), inFavour)
	if len(comparing) >= enoughReasons {
		return comparing
	}
	return strongest(lead, inFavour)
}

func strongest(reasons []doc.Reason, strength func(weight float64) float64) []doc.Reason {
	slices.SortStableFunc(reasons, func(a, b doc.Reason) int {
		return cmp.Compare(strength(b.Weight), strength(a.Weight))
	})
	var kept []doc.Reason
	for _, r := range reasons {
		repeated := slices.ContainsFunc(kept, func(k doc.Reason) bool { return k.Text == r.Text })
		if len(kept) < maxReasons && strength(r.Weight) >= leastWeight && r.Text != "" && !repeated {
			r.Weight = round(r.Weight)
			kept = append(kept, r)
		}
	}
	return kept
}

// exclusions lists the nearest entities that did not get to compete. Where a rule
// requires one entity, only those that another forbids are worth naming.
func exclusions(c *shiftreduce.Choice) (out []doc.Exclusion) {
	// In the papers' presets the candidates may be thousands.
	competed := make(map[*forest.Entity]bool, len(c.Candidates))
	for _, candidate := range c.Candidates {
		competed[candidate.Entity] = true
	}
	for _, considered := range c.Considered {
		if competed[considered.Entity] {
			continue
		}
		rule := cmp.Or(rules.HintForbids(c.Mention, considered.Entity), rules.Forbids(c.Mention, considered.Entity))
		if c.Rule == "" {
			rule = cmp.Or(rule, rules.Preferred)
		}
		if rule != "" && len(out) < maxExclusions {
			out = append(out, doc.Exclusion{Chain: result.Chain(considered.Entity), Rule: string(rule)})
		}
	}
	return out
}

func round(x float64) float64 { return math.Round(x*100)/100 + 0 }
