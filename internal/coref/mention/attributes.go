package mention

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
)

// The indices of doc.Types.
const (
	TypeAbstract uint8 = iota
	TypeAnimal
	TypeEvent
	TypeObject
	TypeOrganization
	TypePerson
	TypePlace
	TypePlant
	TypeSubstance
	TypeTime
)

// ontoNotesTypes gives OntoNotes' types of name their nearest type and class.
var ontoNotesTypes = map[string]struct {
	entity uint8
	class  lexicon.Class
}{
	"PERSON": {TypePerson, lexicon.Person}, "ORG": {TypeOrganization, lexicon.Organization},
	"GPE": {TypePlace, lexicon.Location}, "LOC": {TypePlace, lexicon.Location}, "FAC": {TypePlace, lexicon.Location},
	"DATE": {TypeTime, lexicon.Date}, "TIME": {TypeTime, lexicon.Time}, "EVENT": {TypeEvent, lexicon.NoClass},
	"MONEY": {TypeAbstract, lexicon.Money}, "PERCENT": {TypeAbstract, lexicon.Percent},
	"PRODUCT": {TypeObject, lexicon.Object},
}

var classOfType = [len(doc.Types)]lexicon.Class{
	TypePerson: lexicon.Person, TypeOrganization: lexicon.Organization, TypePlace: lexicon.Location,
	TypeTime: lexicon.Date, TypeObject: lexicon.Object, TypeAnimal: lexicon.Object, TypePlant: lexicon.Object,
}

// certain is the Certainty of a type that the input states, or that a turn's label has.
const certain = 20

func (s *sentence) kind(p phrase) Kind {
	switch {
	case p.conjuncts > 0:
	case s.personalPronoun(p.head):
		return Pronoun
	case p.Len() == 1 && english.DeterminerOf(s.Tokens[p.head].Folded) == grammar.Demonstrative:
		return Pronoun
	case s.fixParseErrors && english.PassesForName(s.Tokens[p.head].Folded) &&
		(p.head+1 == p.End || !s.ownName(p.head+1)) && (p.head == p.First || !s.ownName(p.head-1)):
		return Nominal
	}
	if _, named := s.nameAt(p.head); named || s.proper(p.head) {
		return Name
	}
	return Nominal
}

// ownName is false for the second word of "Madam Mother", which is as little a name as the first.
func (s *sentence) ownName(i int) bool {
	return s.proper(i) && !english.PassesForName(s.Tokens[i].Folded)
}

func (s *sentence) determiner(p phrase) grammar.Determiner {
	for child := range s.children(p.head) {
		if relation := s.Words[child].Deprel; relation == "nmod:poss" && p.Has(child) {
			return grammar.Possessed
		} else if relation == "det" && p.Has(child) {
			return english.DeterminerOf(s.Tokens[child].Folded)
		}
	}
	if s.Words[p.First].UPOS == "NUM" && p.First != p.head {
		return grammar.Quantified
	}
	return english.DeterminerOf(s.Tokens[p.First].Folded)
}

func (s *sentence) number(p phrase, head int, use lexicon.Usage) grammar.Number {
	switch tag := s.Words[head].XPOS; {
	case p.conjuncts > 0 || tag == "NNS" || tag == "NNPS":
		return grammar.Plural
	case tag == "NN" || tag == "NNP":
		return grammar.Singular
	case use[lexicon.Plural] > 170:
		return grammar.Plural
	case use[lexicon.Plural] < 85 && use[lexicon.Evidence] > 0:
		return grammar.Singular
	}
	return 0
}

// attribute follows Raghunathan et al. (2010): pronouns from a table, and other
// mentions from their tags, their names' types and the lexicon.
func (s *sentence) attribute(m *Mention, p phrase, core doc.Range, lex *lexicon.Lexicon) {
	token := &s.Tokens[p.head]
	m.Type, m.Certainty, m.Conjuncts, m.Determiner = token.Type, token.Certainty, p.conjuncts, s.determiner(p)
	if s.Retyped && p.conjuncts > 0 { // "Johnson & Johnson" is no person.
		anchor := &s.Tokens[s.anchorOf(p)]
		if m.Type, m.Certainty = anchor.Type, anchor.Certainty; namesFirm(&s.Sentence, s.anchorOf(p)) {
			m.Type = TypeOrganization
		}
	}
	if m.Kind == Pronoun {
		m.attributePronoun(token.Folded)
		return
	}
	head := s.lexicalHead(p.head, p.Range)
	lemma := s.Tokens[head].Folded
	if !s.proper(head) {
		lemma = strings.ToLower(s.Words[head].Lemma)
	}
	m.Usage, m.Cluster = lex.Usage(s.Tokens[head].Folded), lex.Cluster(english.Normalize(s.Words[head].Form))
	m.Number = s.number(p, head, m.Usage)
	if _, m.Senses = lex.WordNet(lemma); len(m.Senses) > 0 {
		m.Class, m.Supersense = lex.Class(m.Senses[0]), lex.Supersense(m.Senses[0])
		m.Lineage = lex.Lineage(s.lineages.Room(lexicon.UsualLineage), m.Senses[0])
	}
	if m.Kind == Name {
		s.attributeName(m, p, core, lex)
	}
	s.suspectName(m, core, lex)
	if m.Conjuncts == 0 && (m.Kind == Nominal || m.Type == TypePerson && len(m.NameWords) <= 1) && m.ShownGender == 0 {
		m.ShownGender = english.GenderOf(lemma)
	}
	m.UsageGender = usageGender(m.Usage)
	if s.fixParseErrors && !s.Retyped && m.Kind == Nominal && m.Conjuncts == 0 && m.Class != lexicon.NoClass &&
		m.Class <= lexicon.Person && personal(m.Usage) {
		m.Type = TypePerson
	}
	m.Animacy = Inanimate
	if m.Type == TypePerson || m.Type == TypeAnimal || m.ShownGender != 0 {
		m.Animacy = Animate
	}
}

func (m *Mention) attributePronoun(word string) {
	m.Pronoun, m.Reflexive = english.NominativeOf(word), english.IsReflexive(word)
	m.ShownGender, m.Number = m.Pronoun.Gender(), m.Pronoun.Number()
	switch m.Pronoun {
	case grammar.I, grammar.We, grammar.You, grammar.He, grammar.She:
		m.Animacy, m.Class, m.Type = Animate, lexicon.Person, TypePerson
	case grammar.It:
		m.Animacy = Inanimate
	}
}

// surerThanANoun is the Certainty from which a name's type stands against what its head means.
const surerThanANoun = 3.5

func (s *sentence) attributeName(m *Mention, p phrase, core doc.Range, lex *lexicon.Lexicon) {
	// A network takes "the Senate" for an idea, and "Hale Academy" for a place, unless they act.
	if m.Class == lexicon.Organization && s.Retyped && m.Certainty < surerThanANoun &&
		(m.Determiner == grammar.Definite || m.Type != TypePerson && core.Len() > 1) {
		m.Type = TypeOrganization
	}
	m.Class = classOfType[m.Type]
	if name, ok := s.nameAt(p.head); ok {
		if given, ok := ontoNotesTypes[name.Type]; ok {
			m.Type, m.Class, m.Certainty = given.entity, given.class, certain
		} else if t := slices.Index(doc.Types[:], name.Type); t >= 0 && !s.Retyped {
			m.Type, m.Class = uint8(t), classOfType[t]
		}
	}
	if s.fixParseErrors && !s.Retyped && m.Alias.Contains(m.HeadSpan) && m.plainlyPersonal() {
		m.Type, m.Class, m.Certainty = TypePerson, lexicon.Person, certain
	}
	if m.Conjuncts > 0 || !s.proper(p.head) {
		return
	}
	name := s.nameAround(p.head, core)
	if s.fixParseErrors && s.incorporated(name) {
		m.Type, m.Class, m.Certainty = TypeOrganization, lexicon.Organization, certain
	}
	first, titled := s.Tokens[name.First].Folded, false
	for i := core.First; i < name.First; i++ {
		titled = titled || english.IsHonorific(s.Tokens[i].Folded)
		if s.Words[i].Head == p.head && s.Words[i].Deprel != "nmod:poss" || i == p.head {
			m.ShownGender |= english.GenderOf(s.Tokens[i].Folded)
		}
	}
	if title, words := spelledName(s.Words[name.First].Form); words != nil {
		first, titled = words[0], title != "" && len(words) == 1
		m.ShownGender |= english.GenderOf(title)
	}
	if m.ShownGender == grammar.Masculine|grammar.Feminine {
		m.ShownGender = 0 // "Mr. and Mrs. Hale"
	}
	if name.Len() > 1 {
		m.Usage = s.nameUsage(name, lex)
	}
	if titled && name.Len() == 1 {
		m.Usage = lexicon.Usage{} // a surname says nothing of its bearer
	} else {
		m.FirstName = lex.FirstName(first)
	}
	switch {
	case m.Type != TypePerson && m.Type != TypeAnimal:
		m.ShownGender = 0
	case m.FirstName.Evidence == 0:
		m.NameGender = usageGender(m.Usage) &^ grammar.Neuter
	default:
		m.NameGender = m.FirstName.Gender()
	}
}

// incorporated holds for a name that ends in a company's legal form.
func (s *sentence) incorporated(name doc.Range) bool {
	last := name.End - 1
	return name.Len() > 1 && english.IsCompanyForm(s.Tokens[last].Folded) && english.Capitalized(s.Words[last].Form)
}

// commonName is the Evidence of a name that some 4,000 children have had.
const commonName = 13

// suspectName gives a lone, bare word the gender that it has as a common first
// name, whatever the annotator took it for: many names are also words or places.
func (s *sentence) suspectName(m *Mention, core doc.Range, lex *lexicon.Lexicon) {
	if core.Len() > 1 || m.Number == grammar.Plural ||
		m.Kind == Nominal && !english.Capitalized(s.Words[core.First].Form) {
		return
	}
	if name := lex.FirstName(s.Tokens[core.First].Folded); name.Evidence >= commonName {
		m.FirstName, m.NameGender = name, name.Gender()
	}
}

// nameUsage backs off from the whole name to its first word, and then to its last.
func (s *sentence) nameUsage(name doc.Range, lex *lexicon.Lexicon) lexicon.Usage {
	words := make([]string, 0, 8)
	for _, t := range s.Tokens[name.First:name.End] {
		words = append(words, t.Folded)
	}
	for _, phrase := range [...]string{strings.Join(words, " "), words[0] + " !"} {
		if use := lex.Usage(phrase); use[lexicon.Evidence] > 0 {
			return use
		}
	}
	return lex.Usage("! " + words[len(words)-1])
}

// personal reports whether a word is far more often "he" or "she" than "it".
func personal(use lexicon.Usage) bool {
	return int(use[lexicon.Masculine])+int(use[lexicon.Feminine]) > 3*int(use[lexicon.Neuter])+32
}

// usageGender is the gender that has twice the uses of the others together.
func usageGender(use lexicon.Usage) grammar.Gender {
	total := int(use[lexicon.Masculine]) + int(use[lexicon.Feminine]) + int(use[lexicon.Neuter])
	for i, gender := range [...]grammar.Gender{
		lexicon.Masculine: grammar.Masculine, lexicon.Feminine: grammar.Feminine, lexicon.Neuter: grammar.Neuter,
	} {
		if 3*int(use[i]) > 2*total && total > 50 {
			return gender
		}
	}
	return 0
}
