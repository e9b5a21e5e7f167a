package linear

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"limeric/internal/coref/mention"
)

// The prefixes of Webster (2016), sections 4.3.1 and 5.4.1. Beside its unadorned
// weight, a feature has one for each value of each prefix. Shift has weights of its
// own, and only the first prefix.
const (
	// KindPrefix is the anaphor's kind.
	KindPrefix = "kind"
	// TransitionPrefix is the kinds of the closest mention and of the anaphor.
	TransitionPrefix = "transition"
	// ARTransitionPrefix is their accessibility ranks.
	ARTransitionPrefix = "ar-transition"
	// ARRankingPrefix is which of the two ranks is higher.
	ARRankingPrefix = "ar-ranking"
)

// The slots of a row of weights.
const (
	kinds = int(mention.Kinds)
	ranks = int(mention.Accessibilities) - 1

	// ShiftSlot and ReduceSlot hold the unadorned weights. Those by kind follow each.
	ShiftSlot  = 0
	ReduceSlot = ShiftSlot + 1 + kinds
	// TransitionSlot is the first of those by the kinds of both mentions.
	TransitionSlot = ReduceSlot + 1 + kinds
	// RankSlot is the first of those of an accessibility prefix.
	RankSlot = TransitionSlot + kinds*kinds
	maxSlots = RankSlot + ranks*ranks
)

// Prefixes is the prefixes that are in use.
type Prefixes struct{ kind, transition, arTransition, arRanking bool }

// ParsePrefixes takes nil for those of chapter 4: the kind and the transition.
func ParsePrefixes(names []string) (Prefixes, error) {
	if names == nil {
		return Prefixes{kind: true, transition: true}, nil
	}
	known := []string{KindPrefix, TransitionPrefix, ARTransitionPrefix, ARRankingPrefix}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return Prefixes{}, fmt.Errorf("unknown prefix %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	has := func(name string) bool { return slices.Contains(names, name) }
	p := Prefixes{has(KindPrefix), has(TransitionPrefix), has(ARTransitionPrefix), has(ARRankingPrefix)}
	if p.arTransition && p.arRanking {
		return p, errors.New("the prefixes ar-transition and ar-ranking are alternatives: choose one")
	}
	return p, nil
}

// Ranked reports whether mentions need their accessibility.
func (p Prefixes) Ranked() bool { return p.arTransition || p.arRanking }

// Slots is the number of weights for a value of a feature.
func (p Prefixes) Slots() int {
	switch {
	case p.arTransition:
		return maxSlots
	case p.arRanking:
		return RankSlot + 3
	}
	return RankSlot
}

// form is what the prefixes see of a mention.
type form struct{ kind, rank int }

func formOf(m *mention.Mention) form { return form{int(m.Kind), max(int(m.Accessibility), 1) - 1} }

// transitions returns the two slots that depend on the closest mention. The second is
// only for an accessibility prefix.
func (p Prefixes) transitions(closest, anaphor form) (coarse, fine int) {
	coarse = TransitionSlot + closest.kind*kinds + anaphor.kind
	if p.arRanking {
		return coarse, RankSlot + 1 + cmp.Compare(anaphor.rank, closest.rank)
	}
	return coarse, RankSlot + anaphor.rank*ranks + closest.rank
}

// active appends the slots of a reduction with closest, or of shift where that is nil.
// Those of the prefixes that are not in use keep a weight of zero.
func (p Prefixes) active(slots []int, closest *form, anaphor form) []int {
	plain := ShiftSlot
	if closest != nil {
		plain = ReduceSlot
	}
	if slots = append(slots, plain); p.kind {
		slots = append(slots, plain+1+anaphor.kind)
	}
	if closest == nil {
		return slots
	}
	coarse, fine := p.transitions(*closest, anaphor)
	if p.transition {
		slots = append(slots, coarse)
	}
	if p.Ranked() {
		slots = append(slots, fine)
	}
	return slots
}

// SlotName says what a slot's weights are for: "name to pronoun".
func (p Prefixes) SlotName(slot int) string {
	names := [kinds]string{mention.Name: "name", mention.Nominal: "nominal", mention.Pronoun: "pronoun"}
	switch {
	case slot == ShiftSlot:
		return "shift"
	case slot < ReduceSlot:
		return "shift " + names[slot-ShiftSlot-1]
	case slot == ReduceSlot:
		return "reduce"
	case slot < TransitionSlot:
		return "reduce " + names[slot-ReduceSlot-1]
	case slot < RankSlot:
		return names[(slot-TransitionSlot)/kinds] + " to " + names[(slot-TransitionSlot)%kinds]
	case p.arRanking:
		return [...]string{"rank falls", "rank stays", "rank rises"}[slot-RankSlot]
	}
	return fmt.Sprintf("rank %d to %d", 1+(slot-RankSlot)%ranks, 1+(slot-RankSlot)/ranks)
}
