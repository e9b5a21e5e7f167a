package linear

import (
	"slices"

	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/coref/shiftreduce"
	"limeric/internal/doc"
	"limeric/internal/papers/webster"
)

// active is a feature that a move has.
type active struct {
	Value
	row int32
}

// active lists the features of a move that was last scored, and the slots of each.
// Both last until the next call.
func (s *Scorer) active(move int, slots []int) ([]active, []int) {
	c, all := s.comparison, s.actives[:0]
	add := func(f *webster.Feature, closed []int32, value uint64) {
		if row := s.rowOf(f, closed, value); row != noRow {
			all = append(all, active{Value{f, value}, row})
		}
	}
	for j, f := range s.Features.Anaphor {
		add(f, s.anaphorRows[j], c.Anaphor[j])
	}
	for j, f := range s.Features.Pair {
		if move != shiftreduce.Shift {
			add(f, s.pairRows[j], uint64(c.Pair[j][move-1]))
		} else if f.AlsoShift {
			add(f, s.pairRows[j], uint64(c.Shift[j]))
		}
	}
	for j, f := range s.Features.Competing {
		switch first := int(c.First[j]); {
		case (f.Competition == webster.Anaphoricity) != (move == shiftreduce.Shift):
		case move != shiftreduce.Shift:
			add(f, s.competingRows[j], uint64(f.Competition.Place(move-1, first)))
		case first < len(s.candidates):
			add(f, s.competingRows[j], 1)
		default:
			add(f, s.competingRows[j], 0)
		}
	}
	var closest *form
	if move != shiftreduce.Shift {
		e := &s.entities[s.candidates[move-1]]
		closest = &e.closest
		for j, f := range s.Features.Antecedent {
			add(f, s.entityRows[j], e.profile[j])
		}
		for j, f := range s.Features.Sparse {
			if i := slices.IndexFunc(c.Sparse[j], func(hit webster.Hit) bool { return hit.Candidate == move-1 }); i >= 0 {
				if row := s.hitRow(f, c.Sparse[j][i]); row != noRow {
					all = append(all, active{Value{f, c.Sparse[j][i].Value}, row})
				}
			}
		}
	}
	s.actives = all
	return all, s.Prefixes.active(slots, closest, s.anaphor)
}

// EachActive visits the index in Weights of every active feature of a move that was
// last scored, once for each prefix.
func (s *Scorer) EachActive(move int, visit func(weight int)) {
	features, slots := s.active(move, make([]int, 0, 4))
	for _, a := range features {
		for _, slot := range slots {
			visit(int(a.row) + slot)
		}
	}
}

// Explain implements scorer.Explainer. A reason sums a feature's weights under all the prefixes.
func (s *Scorer) Explain(_ *mention.Mention, _ []forest.Candidate, move int) []doc.Reason {
	reasons := s.reasons(move)
	if move == shiftreduce.Shift {
		return reasons
	}
	for _, r := range s.reasons(shiftreduce.Shift) {
		if i := slices.IndexFunc(reasons, func(own doc.Reason) bool { return own.Feature == r.Feature }); i >= 0 {
			reasons[i].Weight -= r.Weight
		} else {
			reasons = append(reasons, doc.Reason{Feature: r.Feature, Text: r.Text, Weight: -r.Weight})
		}
	}
	return reasons
}

func (s *Scorer) reasons(move int) (all []doc.Reason) {
	features, slots := s.active(move, nil)
	for _, a := range features {
		r := doc.Reason{Feature: a.Feature.Name}
		if labels := s.Labels(); labels != nil {
			r.Text = labels[int(a.row)/s.Prefixes.Slots()].Text
		} else {
			r.Text = a.Feature.Describe(a.Value.Value)
		}
		for _, slot := range slots {
			r.Weight += float64(s.Weights[int(a.row)+slot])
		}
		all = append(all, r)
	}
	return all
}
