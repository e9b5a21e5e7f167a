package mention

import (
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/lang/lexicon"
	"limeric/internal/nn/hash"
)

func partyVoice(key string) VoiceID {
	if key == "" {
		return 0
	}
	return VoiceID(hash.String("<party>" + key))
}

// mailVoice is that of a sentence of mail, whose header says who writes to whom.
func mailVoice(mail *doc.Mail) Voice {
	v := Voice{Speaker: max(partyVoice(mail.From), Narrator), InMail: true}
	if mail.To != mail.From {
		v.Listener = partyVoice(mail.To)
	}
	v.Addressed = v.Listener != 0
	return v
}

// withParties puts the names and addresses of a thread's parties among the phrases, in place of those that they head.
func (s *sentence) withParties(phrases []phrase) []phrase {
	if s.Mail == nil {
		return phrases
	}
	for _, name := range s.Mail.Names {
		phrases = slices.DeleteFunc(phrases, func(p phrase) bool {
			return name.Has(p.head) && (p.conjuncts == 0 || p.Range == name.Range)
		})
		phrases = append(phrases, phrase{Range: name.Range, head: s.HeadOf(name.Range)})
	}
	slices.SortStableFunc(phrases, phrase.compare)
	return phrases
}

// hintParties gives a party's name the hint of an alias in it, as "Tom" is in "Reed, Tom".
func (s *sentence) hintParties(phrases []phrase) {
	for i := 0; s.Mail != nil && i < len(phrases); i++ {
		p := &phrases[i]
		if !slices.ContainsFunc(s.Mail.Names, func(name doc.PartyName) bool { return name.Range == p.Range }) {
			continue
		}
		for _, alias := range phrases {
			if p.hint == nil && alias.hint.Identified() && p.Has(alias.First) && p.Has(alias.End-1) {
				p.hint = alias.hint
			}
		}
	}
}

// nameParty describes m as the party or the speaker that it names, if it does. The annotator has seen few headers
// and addresses.
func (s *sentence) nameParty(m *Mention, lex *lexicon.Lexicon) {
	if s.Mail == nil {
		if s.Label && s.inverted(m.Words) {
			s.nameWhole(m, lex)
		}
		return
	}
	i := slices.IndexFunc(s.Mail.Names, func(name doc.PartyName) bool { return name.Range == m.Words })
	if i < 0 {
		return
	}
	name := s.Mail.Names[i]
	m.Party, m.Speaks, m.Refers = partyVoice(name.Party), partyVoice(name.Party), true
	m.Type, m.Class, m.Certainty, m.Animacy = TypePerson, lexicon.Person, certain, Animate
	switch {
	case name.Address:
		m.forgetName()
		user, _, _ := strings.Cut(strings.TrimPrefix(s.Tokens[m.Head].Folded, "mailto:"), "@")
		for word := range strings.FieldsFuncSeq(user, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if len(word) > 1 {
				m.AddressWords = append(m.AddressWords, hash.String(word))
			}
		}
	case m.Alias != m.Span || m.Kind != Name:
		s.nameWhole(m, lex)
	}
}

// inverted holds for "Reed, Tom".
func (s *sentence) inverted(r doc.Range) bool {
	return r.Len() > 2 && s.Words[r.First+1].Form == "," && !english.IsCompanyForm(s.Tokens[r.First+2].Folded)
}

// forgetName leaves m a name of one person that says nothing else.
func (m *Mention) forgetName() {
	m.Kind, m.Core, m.Tail, m.Pronoun, m.Conjuncts, m.Number = Name, m.Span, 0, grammar.NoPronoun, 0, grammar.Singular
	m.Genders, m.Personal, m.FirstName = Genders{}, PersonalName{}, lexicon.FirstName{}
	m.NameSpan, m.Alias, m.NameWords, m.Title, m.FullName = doc.Span{}, doc.Span{}, nil, 0, 0
}

// nameWhole takes all the words of m for a person's name, whatever their tags.
func (s *sentence) nameWhole(m *Mention, lex *lexicon.Lexicon) {
	m.forgetName()
	r, first := m.Words, 0
	if m.Inverted = s.inverted(r); m.Inverted {
		first = 2
	}
	for n := range r.Len() {
		if word := r.First + (first+n)%r.Len(); !s.punctuation(word) {
			m.NameWords, m.FullName = append(m.NameWords, s.keys[word]), hash.Join(m.FullName, s.keys[word])
		}
	}
	if m.NameWords == nil {
		return
	}
	m.NameSpan, m.Alias, m.FirstName = m.Span, m.Span, lex.FirstName(s.Tokens[r.First+first].Folded)
	m.Personal = PersonalName{Key: m.FullName, First: m.NameWords[0], Last: m.NameWords[len(m.NameWords)-1]}
	if m.Personal.Common = m.FirstName.Evidence >= commonName; m.Personal.Common {
		m.NameGender = m.FirstName.Gender()
	}
}

// pointAtParties settles whom the "I" and "you" of a message stand for, outside its quotations.
func pointAtParties(mentions []*Mention) {
	for _, m := range mentions {
		switch {
		case !m.InMail || m.Quoted:
		case m.Pronoun == grammar.I && m.Speaker != Narrator:
			m.Party = m.Speaker
		case m.Pronoun == grammar.You:
			m.Party = m.Listener
		}
	}
}
