package study

import (
	"context"
	"slices"

	"limeric/internal/base/parallel"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/result"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
)

// predicted returns the texts as the model extracts them, and the entity that it gives each
// mention, before any filter.
func (c Corpus) predicted(ctx context.Context) (texts []*text, chains [][]int, err error) {
	model, responses := *c.Model, c.Annotation.Copies(c.Documents)
	if texts, err = c.extract(ctx, model.For(&model.Design), model.Mentions); err != nil {
		return nil, nil, err
	}
	model.Report, chains = result.Config{}, make([][]int, len(texts))
	return texts, chains, parallel.Try(ctx, c.Jobs, len(texts), func(i int) error {
		err := model.Resolve(ctx, responses[i], pipeline.Options{})
		entityAt := doc.EntitiesBySpan(responses[i].Entities)
		chains[i] = slices.Repeat([]int{none}, len(texts[i].queue))
		for j, m := range texts[i].queue {
			if entity, ok := entityAt[m.Span]; ok {
				chains[i][j] = entity
			}
		}
		return err
	})
}

// move is a mention before the whole forest. Both places are among the candidates, and are
// none for shift.
type move struct {
	mention    *mention.Mention
	candidates []forest.Candidate
	// made is the entity that the mention joins. right is that one if it has a mention of
	// the same gold entity, and else the shallowest that has.
	made, right int
}

// replay builds the forest in which each mention joins its chain.
func (t *text) replay(chains []int, visit func(move)) {
	f, entities, holds := forest.New(forest.Limits{}), map[int]*forest.Entity{}, map[[2]int]bool{}
	var candidates []forest.Candidate
	for i, m := range t.queue {
		candidates = f.Candidates(candidates[:0], m)
		e, label := entities[chains[i]], t.labels[i]
		isRight := func(c forest.Candidate) bool { return label != none && holds[[2]int{c.ID, label}] }
		next := move{
			m, candidates, slices.IndexFunc(candidates, func(c forest.Candidate) bool { return c.Entity == e }),
			slices.IndexFunc(candidates, isRight),
		}
		if next.made != none && isRight(candidates[next.made]) {
			next.right = next.made
		}
		if visit(next); e != nil {
			f.Reduce(m, e)
		} else if e = f.Shift(m); chains[i] != none {
			entities[chains[i]] = e
		}
		holds[[2]int{e.ID, label}] = true
	}
}
