package feature

import (
	"limeric/internal/coref/forest"
	"limeric/internal/coref/mention"
	"limeric/internal/lang/grammar"
)

// compatible is the plain agreement that a reader would check first.
func compatible(m *mention.Mention, e *forest.Entity) bool {
	switch m.Pronoun {
	case grammar.I, grammar.We, grammar.You:
		return e.HasPronoun(m.Pronoun)
	case grammar.He, grammar.She:
		if e.Described == nil && !e.HasPronoun(m.Pronoun) || e.ShownGender == 0 && compare(m.ShownGender, e.NameGender) == disagree {
			return false
		}
	default:
		if e.Described == nil && !e.HasPronoun(m.Pronoun) {
			return false
		}
	}
	return compare(m.ShownGender, e.ShownGender) != disagree && compare(m.Number, e.Plurality()) != disagree &&
		compare(m.Animacy, e.Animacy) != disagree
}

// genderEvidence compares genders that the text shows on both sides, and failing
// that, with higher values, those that rest on a first name.
func genderEvidence(p *Pair) int {
	m := p.Anaphor
	if shown := compare(m.ShownGender, p.ShownGender); shown != unknown {
		return shown
	}
	if guessed := compare(m.ShownGender|m.NameGender, p.ShownGender|p.NameGender); guessed != unknown {
		return disagree + guessed
	}
	return unknown
}

// agreement compares what the two tell of their referents.
func agreement() []*Feature {
	return []*Feature{
		pair("gender-evidence", AttributeCohesion, 2*disagree+1, genderEvidence),
		pair("number-and-animacy", AttributeCohesion, agreements*agreements, func(p *Pair) int {
			return agreements*compare(p.Anaphor.Number, p.Plurality()) + compare(p.Anaphor.Animacy, p.Animacy)
		}),
		// Whether any mention has the anaphor's type, most have, and the same pronoun occurs.
		pair("type-and-pronoun", AttributeCohesion, 4*agreements, func(p *Pair) int {
			m := p.Anaphor
			if m.Opaque() || p.Described == nil && p.last.Opaque() {
				return 4 * pronounAgreement(p)
			}
			return is(p.Types[m.Type] > 0) + 2*is(p.Type() == m.Type) + 4*pronounAgreement(p)
		}),
		// The number of compatible entities above this one, and whether it is one too.
		pair("agreement-rank", Competition, 10, func(p *Pair) int { return 2*min(p.agreeing, 4) + is(p.agrees) }),
	}
}
