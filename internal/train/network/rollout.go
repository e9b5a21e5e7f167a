package network

import (
	"math/rand/v2"
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/coref/rules"
	"limeric/internal/coref/scorer"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/train/corpus"
	"limeric/internal/train/example"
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
	// ranking is set where shift does not compete. A corpus of links alone never has it
	// right, and would teach that everything is linked.
	ranking bool
	weight  float32
	kind    mention.Kind
	// likeliest is the candidate with the best score.
	likeliest int
}

// policy is how a document is gone through this time. The chances are Method's.
type policy struct {
	exploration, skipDangling float32
}

// rollOut resolves an example, mixing the model's moves with the right ones, and
// returns the decisions to learn from.
func (n *learner) rollOut(s *scorer.NetworkScorer, e *example.Example, how policy, rng *rand.Rand) []decision {
	// No rule binds: what they rule out teaches the near misses that they do not, and how far each can be trusted.
	config := shiftreduce.Config{Limits: n.Candidates.Limits}
	if n.Candidates.Soft != 0 {
		config.Constraints, config.Soft = true, rules.All
	}
	machine, o := shiftreduce.New(config, s), example.NewOracle(e)
	s.Expect(e.Contexts)
	var decisions []decision
	var entities []*side
	for _, m := range e.Queue {
		choice := machine.Classify(m)
		right := o.Moves(choice)
		known := e.Corpus.Coverage == corpus.Everything || !right[shiftreduce.Shift] ||
			e.Corpus.Coverage == corpus.SomeEntities && e.Labels[m.Index] != example.Spurious
		if known && len(choice.Candidates) > 0 &&
			(!right[shiftreduce.Shift] || !example.Dangling(m) || rng.Float32() >= how.skipDangling) {
			d := decision{
				anaphor: side{slices.Clone(s.AnaphorRows), [2][]int8{e.Contexts[m.Index]}}, pairs: s.PairRows(),
				right: slices.Clone(right), weight: e.Weight(m),
			}
			d.kind, d.likeliest = m.Kind, slices.Index(choice.Scores[1:], slices.Max(choice.Scores[1:]))
			d.ranking = e.Corpus.Coverage == corpus.SomeLinks
			d.entities = make([]*side, len(choice.Candidates))
			for i, c := range choice.Candidates {
				d.entities[i] = entities[c.ID]
			}
			decisions = append(decisions, d)
		}
		move := choice.Best()
		if known && rng.Float32() >= how.exploration {
			move = example.BestAmong(choice.Scores, right, true)
		}
		entity := machine.Apply(move)
		o.Observe(entity)
		if entity.ID == len(entities) {
			entities = append(entities, nil)
		}
		entities[entity.ID] = &side{slices.Clone(s.EntityRows), [2][]int8{e.Contexts[m.Index]}}
		if entity.Described != nil {
			entities[entity.ID].contexts[1] = e.Contexts[entity.Described.Index]
		}
	}
	return decisions
}
