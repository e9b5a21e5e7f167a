package rewrite

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// reach is how many mentions on each side of a reference are looked at.
const reach = 40

// surroundings is what the mentions around a reference show: who else it could mean, and what sort of text it is in.
type surroundings struct {
	// mentions is how many were looked at, and earlier how many of them come before the reference.
	mentions, earlier int
	// fitting counts the nouns and pronouns of other entities that agree with the reference: in its sentence,
	// the one before, the three before that, and since its antecedent and its last noun.
	fitting struct{ sentence, previous, further, between, sinceNoun int }
	// subject is the latest subject among those, and gendered the latest that shows the pronoun's gender.
	subject, gendered *step
	// lastSubject is the last subject of any entity, lastSame the last use of the same pronoun, and next the
	// entity's next mention.
	lastSubject, lastSame, next *step
	// clauseSubject is the subject of the reference's own clause.
	clauseSubject *step
	// same counts the other uses of the pronoun, for this entity and for any other. doubt sums theirs.
	same, sameElsewhere int
	doubt               float32
	// sameEarlier is the part of same that comes before. lastFitting is the latest step among fitting.
	sameEarlier int
	lastFitting int32
	// conversational counts "I", "we" and "you".
	conversational, quoted, names int
	// predicate is the noun that a copula equates the reference with.
	predicate *step
}

func (r *rewriter) survey(ref *reference, index int32) *surroundings {
	t := r.Trace
	own := t.step(index)
	n := &surroundings{
		subject: &noStep, gendered: &noStep, lastSubject: &noStep, lastSame: &noStep, next: &noStep, predicate: &noStep,
		clauseSubject: &noStep, lastFitting: -reach,
	}
	for i := max(index-reach, 0); i < min(index+reach, int32(len(t.steps))); i++ {
		switch s := t.step(i); {
		case i < index:
			n.count(s, own)
			n.seeEarlier(i, s, own, t.step(own.previous).noun)
		case i > index:
			n.count(s, own)
			if s.previous == index {
				n.next = s
			}
			if s.role == mention.Predicate && n.predicate == &noStep && ref.serves("nsubj") &&
				s.place.Contains(ref.governor().span()) {
				n.predicate = s
			}
		}
	}
	return n
}

func (n *surroundings) count(s, own *step) {
	n.mentions++
	n.quoted += is[int](s.quoted)
	n.names += is[int](s.kind == mention.Name)
	n.conversational += is[int](slices.Contains([]grammar.Nominative{grammar.I, grammar.We, grammar.You}, s.pronoun))
	if s.pronoun == own.pronoun && s.kind == mention.Pronoun {
		n.same += is[int](s.chain == own.chain)
		n.sameElsewhere += is[int](s.chain != own.chain)
		n.doubt += 1 - s.probability
	}
}

func (n *surroundings) seeEarlier(i int32, s, own *step, noun int32) {
	n.earlier++
	subject := s.role <= mention.PassiveSubject
	if subject {
		n.lastSubject = s
	}
	if subject && s.sentence == own.sentence && s.clause == own.clause {
		n.clauseSubject = s
	}
	if s.pronoun == own.pronoun && s.kind == mention.Pronoun {
		n.lastSame, n.sameEarlier = s, n.same
	}
	if s.chain == own.chain || s.role == mention.Compound || !s.fits(&own.attributes) {
		return
	}
	n.lastFitting = i
	back := own.sentence - s.sentence
	n.fitting.sentence += is[int](back <= 0)
	n.fitting.previous += is[int](back == 1)
	n.fitting.further += is[int](1 < back && back <= 4)
	n.fitting.between += is[int](i > own.previous)
	n.fitting.sinceNoun += is[int](i > noun)
	if subject {
		n.subject = s
	}
	if (s.ShownGender|s.NameGender)&own.pronoun.Gender() != 0 {
		n.gendered = s
	}
}

func is[T int | float32](b bool) T {
	if b {
		return 1
	}
	return 0
}
