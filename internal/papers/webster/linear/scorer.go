package linear

import (
	"bytes"
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/nn/kernel"
	"limeric/internal/papers/webster"
)

// Scorer scores one document with a Model. A trainer that has the values of the
// features already calls ScoreValues and ObserveValues in place of Score and Observe.
type Scorer struct {
	*Model
	// entities is by ID.
	entities []entity

	// These are what ScoreValues was last given.
	anaphor    form
	comparison *webster.Comparison
	candidates []int32

	// The rest is memory to reuse.
	pair    webster.Pair
	own     webster.Comparison
	ids     []int32
	profile []uint64
	// slots has the transitions of each candidate, and shared the rows that all have.
	slots   [][2]int32
	shared  []int32
	column  []uint8
	actives []active
}

type entity struct {
	closest form
	profile []uint64
	rows    []int32
}

// NewScorer is Begin for a trainer.
func (l *Model) NewScorer() *Scorer {
	return &Scorer{Model: l, pair: webster.Pair{Lifespan: &l.Lifespan, Verbs: l.Verbs}}
}

// Score implements shiftreduce.Scorer.
func (s *Scorer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	s.Features.Compare(&s.own, &s.pair, m, candidates)
	s.ids = s.ids[:0]
	for _, c := range candidates {
		s.ids = append(s.ids, int32(c.ID))
	}
	s.ScoreValues(scores, m, &s.own, s.ids)
}

// Observe implements shiftreduce.Scorer.
func (s *Scorer) Observe(e *forest.Entity) {
	s.profile = s.Features.Profile(s.profile[:0], e)
	s.ObserveValues(e.ID, e.Last(), s.profile)
}

// ObserveValues records an entity's closest mention, and the values of its own features.
func (s *Scorer) ObserveValues(id int, closest *mention.Mention, profile []uint64) {
	for id >= len(s.entities) {
		s.entities = append(s.entities, entity{})
	}
	e := &s.entities[id]
	e.closest, e.profile = formOf(closest), append(e.profile[:0], profile...)
	e.rows = s.appendRows(slices.Grow(e.rows[:0], len(profile)), s.Features.Antecedent, s.entityRows, profile)
}

func (s *Scorer) appendRows(rows []int32, features []*webster.Feature, closed [][]int32, values []uint64) []int32 {
	for j, value := range values {
		if row := s.rowOf(features[j], closed[j], value); row != noRow {
			rows = append(rows, row)
		}
	}
	return rows
}

func (s *Scorer) rowOf(f *webster.Feature, closed []int32, value uint64) int32 {
	if value < uint64(len(closed)) {
		return closed[value]
	}
	return s.row(f, value)
}

func (s *Scorer) hitRow(f *webster.Feature, hit webster.Hit) int32 {
	row := s.row(f, hit.Value)
	if row == noRow && hit.Backoff != 0 {
		return s.row(f, hit.Backoff)
	}
	return row
}

// ScoreValues sets the score of every move, from a comparison of m with the entities that
// have the given IDs.
func (s *Scorer) ScoreValues(scores []float32, m *mention.Mention, c *webster.Comparison, candidates []int32) {
	s.anaphor, s.comparison, s.candidates = formOf(m), c, candidates
	clear(scores)
	s.EachActive(shiftreduce.Shift, func(weight int) { scores[shiftreduce.Shift] += s.Weights[weight] })
	if len(candidates) == 0 {
		return
	}
	scores = scores[1:]
	r := reduction{s.Weights, int32(ReduceSlot + 1 + s.anaphor.kind), s.Prefixes.Ranked()}
	s.slots = kernel.Resize(s.slots, len(candidates))
	for i, id := range candidates {
		coarse, fine := s.Prefixes.transitions(s.entities[id].closest, s.anaphor)
		s.slots[i] = [2]int32{int32(coarse), int32(fine)}
		for _, row := range s.entities[id].rows {
			scores[i] += r.weight(row, s.slots[i])
		}
	}
	s.shared = s.appendRows(s.shared[:0], s.Features.Anaphor, s.anaphorRows, c.Anaphor)
	for j, column := range c.Pair {
		s.addColumn(scores, r, s.pairRows[j], column)
	}
	for j, f := range s.Features.Competing {
		if f.Competition != webster.Anaphoricity {
			s.column = kernel.Resize(s.column, len(candidates))
			for i := range s.column {
				s.column[i] = f.Competition.Place(i, int(c.First[j]))
			}
			s.addColumn(scores, r, s.competingRows[j], s.column)
		}
	}
	for j, hits := range c.Sparse {
		for _, hit := range hits {
			if row := s.hitRow(s.Features.Sparse[j], hit); row != noRow {
				scores[hit.Candidate] += r.weight(row, s.slots[hit.Candidate])
			}
		}
	}
	s.addShared(scores, r)
}

// reduction sums the prefixes of a row for one anaphor.
type reduction struct {
	weights []float32
	kind    int32
	ranked  bool
}

func (r reduction) weight(row int32, transitions [2]int32) float32 {
	sum := (r.weights[row+int32(ReduceSlot)] + r.weights[row+r.kind]) + r.weights[row+transitions[0]]
	if r.ranked {
		sum += r.weights[row+transitions[1]]
	}
	return sum
}

// addColumn adds one feature's weights. Most candidates are far away and alike, so
// where they have the last one's value it is shared by all, and the others are corrected.
func (s *Scorer) addColumn(scores []float32, r reduction, rows []int32, column []uint8) {
	slots, usual := s.slots[:len(column)], column[len(column)-1:]
	scores = scores[:len(column)]
	others := len(column) - bytes.Count(column, usual)
	if 3*others > len(column) {
		for i, value := range column {
			scores[i] += r.weight(rows[value], slots[i])
		}
		return
	}
	s.shared = append(s.shared, rows[usual[0]])
	for i := 0; others > 0; i++ {
		if column[i] != usual[0] {
			scores[i] += r.weight(rows[column[i]], slots[i]) - r.weight(rows[usual[0]], slots[i])
			others--
		}
	}
}

// addShared sums the shared rows once for each slot that is in use.
func (s *Scorer) addShared(scores []float32, r reduction) {
	var sums [maxSlots]float32
	var known [maxSlots]bool
	sum := func(slot int32) float32 {
		if !known[slot] {
			var total float32
			for _, row := range s.shared {
				total += s.Weights[row+slot]
			}
			sums[slot], known[slot] = total, true
		}
		return sums[slot]
	}
	common := sum(int32(ReduceSlot)) + sum(r.kind)
	for i, slots := range s.slots {
		if scores[i] += common + sum(slots[0]); r.ranked {
			scores[i] += sum(slots[1])
		}
	}
}
