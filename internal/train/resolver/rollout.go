package resolver

import (
	"math/rand/v2"
	"slices"

	"limeric/internal/scorer"
	"limeric/internal/shiftreduce"
)

// side is what a network sees of an anaphor, or of an entity at one size.
type side struct {
	rows []int32
	// contexts is an anaphor's, or those of an entity's last mention and description.
	contexts [2][]int8
}

// decision is a choice that the machine met, as rows, with its right moves.
type decision struct {
	anaphor  side
	entities []*side
	// pairs has the rows of each candidate's pair in turn.
	pairs []int32
	right []bool
}

// rollOut resolves an example, mixing the model's moves with the right ones, and
// returns the decisions to learn from.
func (n *network) rollOut(model *scorer.Network, e *example, ownMoves float32, rng *rand.Rand) []decision {
	s, o := model.NewScorer(e.corpus.Scheme), newOracle(e)
	machine := shiftreduce.New(n.Candidates, s)
	var decisions []decision
	var entities []*side
	for _, m := range e.queue {
		choice := machine.Classify(m)
		right := o.moves(choice)
		known := e.corpus.Coverage == Everything || !right[shiftreduce.Shift] ||
			e.corpus.Coverage == SomeEntities && e.labels[m.Index] != spurious
		if known && len(choice.Candidates) > 0 {
			d := decision{anaphor: side{slices.Clone(s.AnaphorRows), [2][]int8{m.Context}}, pairs: slices.Clone(s.PairRows), right: slices.Clone(right)}
			d.entities = make([]*side, len(choice.Candidates))
			for i, c := range choice.Candidates {
				d.entities[i] = entities[c.ID]
			}
			decisions = append(decisions, d)
		}
		move := choice.Best()
		if known && rng.Float32() >= ownMoves {
			move = bestAmong(choice.Scores, right, true)
		}
		entity := machine.Apply(move)
		o.observe(entity)
		if entity.ID == len(entities) {
			entities = append(entities, nil)
		}
		entities[entity.ID] = &side{slices.Clone(s.EntityRows), [2][]int8{m.Context}}
		if entity.Described != nil {
			entities[entity.ID].contexts[1] = entity.Described.Context
		}
	}
	return decisions
}
