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
		if e.Described == nil && !e.HasPronoun(m.Pronoun) ||
			e.ShownGender == 0 && Agreement(m.ShownGender, e.NameGender) == Disagree {
			return false
		}
	default:
		if e.Described == nil && !e.HasPronoun(m.Pronoun) {
			return false
		}
	}
	return Agreement(m.ShownGender, e.ShownGender) != Disagree && Agreement(m.Number, e.Plurality()) != Disagree &&
		Agreement(m.Animacy, e.Animacy) != Disagree
}

// genderEvidence compares genders that the text shows on both sides, and failing
// that, with higher values, those that rest on a first name.
func genderEvidence(p *Pair) int {
	m := p.Anaphor
	if shown := Agreement(m.ShownGender, p.ShownGender); shown != Unknown {
		return shown
	}
	if guessed := Agreement(m.ShownGender|m.NameGender, p.ShownGender|p.NameGender); guessed != Unknown {
		return Disagree + guessed
	}
	return Unknown
}

func numberAndAnimacy(p *Pair) int {
	return Agreements*Agreement(p.Anaphor.Number, p.Plurality()) + Agreement(p.Anaphor.Animacy, p.Animacy)
}

// typeAndPronoun is whether any mention has the anaphor's type, most have, and the same pronoun occurs.
func typeAndPronoun(p *Pair) int {
	m := p.Anaphor
	if m.Opaque() || p.Described == nil && p.Closest.Opaque() {
		return 4 * PronounAgreement(p)
	}
	return is(p.Types[m.Type] > 0) + 2*is(p.Type() == m.Type) + 4*PronounAgreement(p)
}

// agreementRank is the number of compatible entities above this one, and whether it is one too.
func agreementRank(p *Pair) int {
	return 2*min(p.agreeing+int(p.Pruned.Agreeing), lastAgreementRank) + is(p.agrees)
}

// agreement compares what the two tell of their referents.
func agreement() []*Feature {
	return []*Feature{
		OfPair("gender-evidence", AttributeCohesion, 2*Disagree+1, genderEvidence),
		OfPair("number-and-animacy", AttributeCohesion, Agreements*Agreements, numberAndAnimacy),
		OfPair("type-and-pronoun", AttributeCohesion, 4*Agreements, typeAndPronoun),
		OfPair("agreement-rank", Competition, 2*lastAgreementRank+2, agreementRank),
	}
}
