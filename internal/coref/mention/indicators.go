package mention

import (
	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// Indicators is a set of the signs from which Recasens et al. (2013) predict
// that a mention is a singleton. Model files store a coefficient for each bit.
type Indicators uint32

// IndicatorCount is the number of bits in use.
const IndicatorCount = 22 + len(doc.Types)

func (s *sentence) setIndicators(m *Mention) {
	negated, modal, attitude := s.environment(m.Clause)
	position := 3 * m.Head / len(s.Words)
	for bit, shown := range [...]bool{
		m.Kind == Pronoun, m.Kind == Name, m.Animacy == Animate, m.Pronoun.Person() == 1, m.Pronoun.Person() == 2,
		m.Number == grammar.Plural, m.IndefiniteNominal() || m.BarePlural(), m.Determiner == grammar.Quantified,
		len(m.Content) > 1, len(m.Content) > 3,
		m.Words.First == 0, position == 0, position == 2,
		m.IsSubject(), m.Role == Object || m.Role == IndirectObject, m.Role == Oblique,
		m.Role == NounModifier || m.Role == Possessor, m.Role == Fragment || m.Role == Predicate, m.Role == Conjunct,
		negated, modal, attitude,
	} {
		if shown {
			m.Indicators |= 1 << bit
		}
	}
	if m.Kind == Name {
		m.Indicators |= 1 << (IndicatorCount - 1 - int(m.Type))
	}
}

// environment tells whether a clause is negated, modal, or under a verb of attitude.
func (s *sentence) environment(clause int) (negated, modal, attitude bool) {
	if clause < 0 {
		return false, false, false
	}
	for child := range s.children(clause) {
		negated = negated || s.Words[child].Deprel == "advmod" && english.IsNegation(s.Tokens[child].Folded)
		modal = modal || s.Words[child].XPOS == "MD"
	}
	w := &s.Words[clause]
	return negated, modal, w.Head != doc.Root && (w.Deprel == "ccomp" || w.Deprel == "xcomp") &&
		english.IsAttitudeVerb(s.Words[w.Head].Lemma)
}
