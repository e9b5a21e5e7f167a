// Package shiftreduce is the loop of Webster (2016), section 4.2.2: it reads
// each mention once, and either shifts it into the forest as a new entity or
// reduces it with one that is there.
package shiftreduce

import (
	"math"
	"slices"

	"limeric/internal/base/arena"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/rules"
	"limeric/internal/nn/kernel"
)

// Shift is the move that starts an entity. Move i+1 reduces with candidate i.
const Shift = 0

// Scorer scores the moves for the mentions of one document.
type Scorer interface {
	// Score sets the score of every move, as log odds up to a constant.
	Score(scores []float32, m *mention.Mention, candidates []forest.Candidate)
	// Observe is told of an entity that has just gained the mention last scored.
	Observe(e *forest.Entity)
}

// Pruner is a Scorer that can tell, with little work, some of the candidates that it would not choose.
type Pruner interface {
	// Prune is called before each Score, and returns the other candidates in the same slice.
	Prune(m *mention.Mention, candidates []forest.Candidate) []forest.Candidate
}

// Choice is the moves that are open to a mention. It lasts until the next one.
type Choice struct {
	Mention    *mention.Mention
	Candidates []forest.Candidate
	Scores     []float32
	// Rule is the constraint that forces the move, or its kind, and is otherwise empty.
	Rule rules.Rule
	// Members are the entities that the mention means together if it is shifted, or nil.
	Members []*forest.Entity
	// Considered is the candidates before any constraint.
	Considered []forest.Candidate
}

// Best is the move with the highest score. Shift must beat every reduction, and
// of equal reductions the shallowest wins.
func (c *Choice) Best() int {
	best := Shift
	for move, score := range c.Scores {
		if score > c.Scores[best] || best == Shift && score == c.Scores[best] {
			best = move
		}
	}
	return best
}

// Probability is the softmax of the scores for a move.
func (c *Choice) Probability(move int) float64 {
	total := 0.0
	for _, score := range c.Scores {
		if gap := float64(score - c.Scores[move]); gap > -12 {
			total += math.Exp(gap)
		}
	}
	return 1 / total
}

// Machine is the state of one document. Resolving is Classify and then Apply of
// the best move; training and a caller's hints apply moves of their own.
type Machine struct {
	forest      *forest.Forest
	constrained bool
	soft        rules.Set
	// all is the candidates before the soft rules.
	all    []forest.Candidate
	scorer Scorer
	// pruner is the scorer, or nil.
	pruner Pruner
	choice Choice
}

// Config says which entities are a mention's candidates. With the zero value all are.
type Config struct {
	Limits forest.Limits `json:"limits"`
	// Constraints applies package rules to them.
	Constraints bool `json:"constraints"`
	// Soft names the rules that bind nothing, and only mark the candidates for the scorer to weigh.
	Soft rules.Set `json:"soft,omitzero"`
}

// New returns a machine with an empty forest.
func New(config Config, scorer Scorer) *Machine {
	r := &Machine{forest: forest.New(config.Limits), constrained: config.Constraints, soft: config.Soft, scorer: scorer}
	if config.Limits.Prune {
		r.pruner, _ = scorer.(Pruner)
	}
	return r
}

// Borrow makes the first entities last only until the lease ends.
func (r *Machine) Borrow(l *arena.Lease) { r.forest.Borrow(l) }

// The least by which a reduction beats shift where grammar requires it, which is
// odds of 20 to 1, and where the caller does.
const (
	requiredLead = 3
	certainLead  = 12
)

// Classify scores the moves for the next mention of the queue.
func (r *Machine) Classify(m *mention.Mention) *Choice {
	c := &r.choice
	c.Mention, c.Candidates = m, r.forest.Candidates(c.Candidates[:0], m)
	if r.pruner != nil {
		c.Candidates = r.pruner.Prune(m, c.Candidates)
	}
	c.Considered = append(c.Considered[:0], c.Candidates...)
	r.constrain()
	c.Scores = kernel.Resize(c.Scores, 1+len(c.Candidates))
	r.scorer.Score(c.Scores, m, c.Candidates)
	switch {
	case c.Rule == rules.Hinted:
		c.Scores[Shift] = c.Scores[1] - certainLead
	case c.Rule != "" && len(c.Candidates) > 0:
		c.Scores[Shift] = min(c.Scores[Shift], slices.Max(c.Scores[1:])-requiredLead)
	}
	return c
}

// constrain narrows the candidates by the caller's hints, and then by grammar.
func (r *Machine) constrain() {
	c, m := &r.choice, r.choice.Mention
	c.Rule, c.Members = "", nil
	if m.Hint != nil && m.Hint.Among != nil {
		m.Hint = r.forest.Latest(m.Hint.Among, m)
	}
	if e := r.forest.Hinted(m.Hint); e != nil && m.Hint.Cast {
		i := slices.IndexFunc(c.Candidates, func(c forest.Candidate) bool { return c.Entity == e })
		if i < 0 {
			i, c.Candidates = len(c.Candidates), append(c.Candidates, forest.Candidate{Entity: e})
		}
		c.Candidates, c.Rule = append(c.Candidates[:0], c.Candidates[i]), rules.InCast
		return
	} else if e != nil {
		c.Candidates, c.Rule = append(c.Candidates[:0], forest.Candidate{Entity: e}), rules.Hinted
		return
	}
	if m.Hint != nil || r.forest.HasHints() {
		c.Candidates = slices.DeleteFunc(c.Candidates, func(c forest.Candidate) bool {
			return rules.HintForbids(m, c.Entity) != ""
		})
	}
	if !r.constrained {
		return
	}
	if c.Candidates, c.Rule = rules.Defined(m, c.Candidates); c.Rule != "" {
		return
	}
	// Who writes a message, or speaks a turn, is stated, and no guess to weigh.
	if r.soft == 0 || m.Party != 0 || m.StatedParty() {
		r.applyRules()
		return
	}
	r.all = append(r.all[:0], c.Candidates...)
	r.applyRules()
	c.Candidates, c.Rule = r.soft.Relax(m, r.all, c.Candidates, c.Rule)
}

func (r *Machine) applyRules() {
	c, m, narrator := &r.choice, r.choice.Mention, r.forest.Narrator()
	if narrator != nil && m.Narrates() && rules.HintForbids(m, narrator) == "" {
		i := slices.IndexFunc(c.Candidates, func(c forest.Candidate) bool { return c.Entity == narrator })
		if i < 0 {
			i, c.Candidates = len(c.Candidates), append(c.Candidates, forest.Candidate{Entity: narrator})
		}
		c.Candidates, c.Rule = append(c.Candidates[:0], c.Candidates[i]), rules.Narrates
		return
	}
	if c.Members = rules.Group(m, c.Candidates); c.Members != nil {
		c.Candidates, c.Rule = c.Candidates[:0], rules.Together
		return
	}
	c.Candidates, c.Rule = rules.Apply(m, c.Candidates)
}

// EndNarration is called where a text changes its narrator.
func (r *Machine) EndNarration() { r.forest.EndNarration() }

// Apply makes a move of the last choice, and returns the mention's entity, which
// is promoted to the top.
func (r *Machine) Apply(move int) *forest.Entity {
	var e *forest.Entity
	if move == Shift {
		e = r.forest.Shift(r.choice.Mention)
	} else {
		e = r.choice.Candidates[move-1].Entity
		r.forest.Reduce(r.choice.Mention, e)
	}
	r.scorer.Observe(e)
	return e
}
