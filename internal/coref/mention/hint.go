package mention

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/grammar"
)

// Hint is what a caller says of a mention. The mentions of one entity share theirs.
type Hint struct {
	// Entity is nil where the caller only says that a span is a mention.
	Entity *doc.EntityHint
	// Pronouns has bit 1<<n for each third-person pronoun that may refer to the
	// entity, or is 0 where any may.
	Pronouns uint8
	// Cast is set where a book's cast says so, which is less sure than a caller.
	Cast bool
	// Among, in place of Entity, has the characters who share an alias.
	Among []*Hint
}

// Identified reports whether the hint, which may be nil, says which entity is meant.
func (h *Hint) Identified() bool { return h != nil && h.Entity != nil }

// Stated reports whether the hint, which may be nil, is a caller's own.
func (h *Hint) Stated() bool { return h != nil && !h.Cast }

// OfCast reports whether the hint, which may be nil, is a cast's.
func (h *Hint) OfCast() bool { return h != nil && h.Cast }

// Takes reports whether the hint, which may be nil, lists n among its pronouns.
func (h *Hint) Takes(n grammar.Nominative) bool { return h != nil && h.Pronouns&(1<<n) != 0 }

// Refuses reports whether the hint, which may be nil, lists only other pronouns than n.
func (h *Hint) Refuses(n grammar.Nominative) bool {
	return h != nil && h.Pronouns != 0 && n.Third() && !h.Takes(n)
}

// Required is a span that must be a mention.
type Required struct {
	doc.Span
	Hint *Hint
}

// Require adds mentions, in reading order, to those of the next passage.
func (x *Extractor) Require(required []Required) { x.required = required }

// takeRequired puts the required mentions that start in the sentence among its
// phrases. Each replaces the phrase that has its head, unless that has more of a
// name: the alias "Ana" leaves "Ana Roth" a mention too, of the same entity.
func (x *Extractor) takeRequired(phrases []phrase) []phrase {
	s, before := &x.sentence, len(x.required)
	for ; len(x.required) > 0 && x.required[0].Start < s.Span(s.All()).End; x.required = x.required[1:] {
		p, ok := s.phraseAt(x.required[0].Span)
		if !ok {
			continue
		}
		p.hint = x.required[0].Hint
		kept := phrases[:0]
		for _, q := range phrases {
			alike := q.given.Len() == 0 && p.Has(q.head) && (q.conjuncts == 0 || q.Range == p.Range)
			if alike && !p.Has(s.lexicalHead(q.head, q.Range)) && p.hint.Identified() {
				q.hint, alike = p.hint, false
			}
			if !alike && q.given != p.given {
				kept = append(kept, q)
			}
		}
		phrases = append(phrases[:len(kept)], p)
	}
	if len(x.required) < before {
		slices.SortStableFunc(phrases, phrase.compare)
	}
	return phrases
}

// applyHint lets a hint overrule what the words suggest of the referent.
func (m *Mention) applyHint(h *Hint) {
	if m.Hint = h; !h.Identified() || m.Kind == Pronoun {
		return
	}
	personal := h.Takes(grammar.He) || h.Takes(grammar.She)
	if t := slices.Index(doc.Types[:], h.Entity.Type); t >= 0 {
		m.Type, m.Certainty, m.Class = uint8(t), certain, classOfType[t]
	} else if personal && m.Type != TypeAnimal {
		m.Type, m.Certainty, m.Class = TypePerson, certain, classOfType[TypePerson]
	}
	m.Animacy = Inanimate
	if personal || m.Type == TypePerson || m.Type == TypeAnimal {
		m.Animacy = Animate
	}
	if h.Pronouns == 0 {
		return
	}
	m.Genders = Genders{}
	for _, n := range [...]grammar.Nominative{grammar.He, grammar.She, grammar.It} {
		if h.Takes(n) {
			m.ShownGender, m.Number = m.ShownGender|n.Gender(), grammar.Singular
		}
	}
}
