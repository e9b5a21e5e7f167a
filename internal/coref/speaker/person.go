package speaker

import (
	"maps"
	"slices"
)

// person is an entity that may speak.
type person struct {
	// into is the person who absorbed this one, or nil.
	into *person
	Traits
	// seen is the number of the latest mention.
	seen int
	// tags counts the turns that a tag has given them.
	tags int
	// calls are the latest vocatives in those turns, and answers those in the turns before.
	calls, answers []uint64

	// The rest counts only the mentions that show them to be there whatever the resolver makes of pronouns:
	// the narrator's "I", and names in the narration or in vocatives. latest is the last of those.
	latest      sighting
	appearances int
	// lately and formerly are those counts as of latest, fading fast and slowly.
	lately, formerly float64
}

// The sentences over which person.lately and person.formerly fall by a factor of e.
const latelySentences, formerlySentences = 25, 200

// presence returns lately and formerly as of a sentence.
func (p *person) presence(sentence int) (lately, formerly float64) {
	ago := float64(max(0, sentence-p.latest.Position.Sentence))
	return float64(p.lately * exp(-ago/latelySentences)), float64(p.formerly * exp(-ago/formerlySentences))
}

func (p *person) appear(m sighting) {
	lately, formerly := p.presence(m.Position.Sentence)
	p.latest, p.appearances, p.lately, p.formerly = m, p.appearances+1, lately+1, formerly+1
}

// current follows the merges. It is nil for nil.
func (p *person) current() *person {
	for p != nil && p.into != nil {
		p = p.into
	}
	return p
}

const (
	maxPeople = 4096
	maxHabits = 12
)

// people is those who were lately mentioned, by entity.
type people struct {
	byEntity map[int]*person
	mentions int
}

// of returns nil for nobody.
func (all *people) of(party Party) *person {
	if !party.Known {
		return nil
	}
	all.mentions++
	p := all.byEntity[party.Entity]
	if p == nil {
		if len(all.byEntity) >= maxPeople {
			maps.DeleteFunc(all.byEntity, func(_ int, p *person) bool { return p.seen < all.mentions-maxPeople/2 })
		}
		p = &person{}
		all.byEntity[party.Entity] = p
	}
	p.seen = all.mentions
	return p.current()
}

func (all *people) merge(m Merge) {
	from := all.byEntity[m.From]
	if from == nil || from.into != nil {
		return
	}
	into := all.of(Party{Known: true, Entity: m.Into})
	if into == from {
		return
	}
	into.Named, into.Described = into.Named || from.Named, into.Described || from.Described
	into.Narrates, into.Person = into.Narrates || from.Narrates, into.Person || from.Person
	if from.appearances > into.appearances {
		into.latest, into.lately, into.formerly = from.latest, from.lately, from.formerly
	}
	into.appearances += from.appearances
	into.tags, from.into = into.tags+from.tags, into
}

// remember puts a word at the end of a bounded set.
func remember(set []uint64, word uint64) []uint64 {
	set = slices.DeleteFunc(set, func(w uint64) bool { return w == word })
	return append(slices.Delete(set, 0, max(0, len(set)+1-maxHabits)), word)
}
