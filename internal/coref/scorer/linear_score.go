package scorer

import (
	"bytes"
	"slices"

	"limeric/internal/coref/feature"
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/nn/kernel"
)

// LinearScorer scores one document with a Linear. A trainer that has the values of the
// features already calls Weigh and Note in place of Score and Observe.
type LinearScorer struct {
	*Linear
	// entities is by ID.
	entities []linearEntity

	// These are what Weigh was last given.
	anaphor    form
	comparison *feature.Comparison
	candidates []int32

	// The rest is memory to reuse.
	pair    feature.Pair
	own     feature.Comparison
	ids     []int32
	profile []uint64
	// slots has the transitions of each candidate, and shared the rows that all have.
	slots   [][2]int32
	shared  []int32
	column  []uint8
	actives []active
}

type linearEntity struct {
	closest form
	profile []uint64
	rows    []int32
}

// NewScorer is Begin for a trainer.
func (l *Linear) NewScorer() *LinearScorer {
	return &LinearScorer{Linear: l, pair: feature.Pair{Lifespan: &l.Lifespan, Verbs: l.Verbs}}
}

// Score implements shiftreduce.Scorer.
func (s *LinearScorer) Score(scores []float32, m *mention.Mention, candidates []forest.Candidate) {
	s.Features.Compare(&s.own, &s.pair, m, candidates)
	s.ids = s.ids[:0]
	for _, c := range candidates {
		s.ids = append(s.ids, int32(c.ID))
	}
	s.Weigh(scores, m, &s.own, s.ids)
}

// Observe implements shiftreduce.Scorer.
func (s *LinearScorer) Observe(e *forest.Entity) {
	s.profile = s.Features.Profile(s.profile[:0], e)
	s.Note(e.ID, e.Last(), s.profile)
}

// Note records an entity's closest mention, and the values of its own features.
func (s *LinearScorer) Note(id int, closest *mention.Mention, profile []uint64) {
	for id >= len(s.entities) {
		s.entities = append(s.entities, linearEntity{})
	}
	e := &s.entities[id]
	e.closest, e.profile = formOf(closest), append(e.profile[:0], profile...)
	e.rows = s.appendRows(slices.Grow(e.rows[:0], len(profile)), s.Features.Antecedent, s.entityRows, profile)
}

func (s *LinearScorer) appendRows(rows []int32, features []*feature.Feature, closed [][]int32, values []uint64) []int32 {
	for j, value := range values {
		if row := s.rowOf(features[j], closed[j], value); row != noRow {
			rows = append(rows, row)
		}
	}
	return rows
}

func (s *LinearScorer) rowOf(f *feature.Feature, closed []int32, value uint64) int32 {
	if value < uint64(len(closed)) {
		return closed[value]
	}
	return s.row(f, value)
}

func (s *LinearScorer) hitRow(f *feature.Feature, hit feature.Hit) int32 {
	row := s.row(f, hit.Value)
	if row == noRow && hit.Backoff != 0 {
		return s.row(f, hit.Backoff)
	}
	return row
}

// Weigh sets the score of every move, from a comparison of m with the entities that
// have the given IDs.
func (s *LinearScorer) Weigh(scores []float32, m *mention.Mention, c *feature.Comparison, candidates []int32) {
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
		if f.Contest != feature.Anaphoricity {
			s.column = kernel.Resize(s.column, len(candidates))
			for i := range s.column {
				s.column[i] = f.Contest.Place(i, int(c.First[j]))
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
func (s *LinearScorer) addColumn(scores []float32, r reduction, rows []int32, column []uint8) {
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
func (s *LinearScorer) addShared(scores []float32, r reduction) {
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
