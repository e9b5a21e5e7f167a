package mention

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/annotate"
	"limeric/internal/text/quote"
)

// Scene is what a book's cast says of one passage.
type Scene struct {
	// Names are the occurrences of its aliases, in reading order. Unlike a caller's, each is
	// passed over where the sentence shows that it is something else.
	Names []Required
	// Narrator is the hint of the section's "I", or nil. With Quoted, that "I" is in quotation marks.
	Narrator *Hint
	Quoted   bool
}

// SetScene is for the next passage.
func (x *Extractor) SetScene(scene Scene) { x.scene = scene }

// castName is words of a sentence that name someone in the cast.
type castName struct {
	doc.Range
	hint *Hint
}

// takeNames returns the cast's names in a sentence, and a copy of it in which they are proper nouns. The
// tagger sees one sentence, and takes "Fielding" for a verb where the book shows otherwise.
func (x *Extractor) takeNames(a annotate.Sentence) (annotate.Sentence, []castName) {
	var names []castName
	copied := false
	for ; len(x.scene.Names) > 0 && x.scene.Names[0].Start < a.Span(a.All()).End; x.scene.Names = x.scene.Names[1:] {
		name := x.scene.Names[0]
		r := a.Touching(name.Span)
		if r.Len() == 0 || a.Label || a.Words[r.First].Start != name.Start || !wholeName(a, r, name.End) {
			continue
		}
		names = append(names, castName{r, name.Hint})
		for i := r.First; i < r.End; i++ {
			if a.Words[i].XPOS != "NNP" && english.Capitalized(a.Words[i].Form) && !english.IsArticle(a.Tokens[i].Folded) {
				if !copied {
					a.Sentence, copied = a.Clone(), true
				}
				a.Words[i].UPOS, a.Words[i].XPOS = "PROPN", "NNP"
			}
		}
	}
	return a, names
}

// wholeName is false for "Hall" in "the Hall" and "Kellynch Hall", and for "Will" in "Will you come?"
func wholeName(a annotate.Sentence, r doc.Range, end int) bool {
	inName := func(i int) bool {
		word := a.Tokens[i].Folded
		return english.Capitalized(a.Words[i].Form) && annotate.Proper(&a.Words[i]) && !english.IsFunctionWord(word) &&
			!english.LeadsName(word) && !english.IsCalendarName(word)
	}
	before, after := "", ""
	if r.First > 0 {
		before = a.Tokens[r.First-1].Folded
	}
	if r.End < len(a.Words) {
		after = a.Tokens[r.End].Folded
	}
	first := a.Tokens[r.First].Folded
	switch {
	case a.Words[r.End-1].End > end+len("."), before != "" && inName(r.First-1), after != "" && inName(r.End),
		english.IsArticle(before) && !english.IsTitle(first):
		return false
	case r.Len() > 1:
		return true
	case english.IsCalendarName(first) && (english.IsLocative(before) || strings.ContainsAny(before+after, "0123456789")):
		return false
	}
	tag := a.Words[r.First].XPOS
	return tag != "MD" && tag != "VB" || !english.IsFunctionWord(after) || english.TakesSubject(after)
}

// withNames gives each name of the cast to the phrases that it heads, or makes a phrase of it.
func (s *sentence) withNames(phrases []phrase, names []castName, given bool) []phrase {
	for n := range names {
		name, found := &names[n], false
		for i := range phrases {
			switch p := &phrases[i]; {
			case p.conjuncts > 0 && p.Len() > name.Len():
			case name.Has(p.head):
				if p.name, found = name, true; !given && p.given.Len() == 0 {
					p.Range = doc.Range{First: min(p.First, name.First), End: max(p.End, name.End)}
				}
			case p.name == nil && p.Has(name.First) && name.Has(s.child(p.head, "appos")) && !s.proper(p.head) &&
				!s.personalPronoun(p.head) && s.Words[p.head].XPOS == "NN":
				p.name, found = name, true // "my friend Harriet"
			}
		}
		if !found && !given {
			p := phrase{Range: name.Range, head: s.HeadOf(name.Range), name: name}
			if p.End < len(s.Words) && s.genitive(p.End) {
				p.End++
			}
			phrases = append(phrases, p)
		}
	}
	if len(names) == 0 || given {
		return phrases
	}
	slices.SortStableFunc(phrases, phrase.compare)
	return slices.CompactFunc(phrases, func(a, b phrase) bool { return a.Range == b.Range })
}

// applyName makes m the character's, unless a caller has said whose it is, or an earlier mention holds the same name.
func (s *sentence) applyName(m *Mention, p phrase, earlier []*Mention) {
	if p.name == nil || m.Hint.Identified() {
		return
	}
	alias, heads := s.Span(p.name.Range), p.name.Has(p.head)
	taken := slices.ContainsFunc(earlier, func(outer *Mention) bool { return outer.Alias == alias && outer.Hint != nil })
	switch {
	case taken:
		m.Alias = doc.Span{}
		return
	case !heads && (m.Personal.Key == 0 || m.Type != TypePerson || p.name.hint.Refuses(pronounOf(m.ShownGender))):
		// In "Where is the key, Ana?" the name is no appositive.
		m.NameSpan, m.Alias, m.NameWords, m.Title, m.FullName, m.Personal = doc.Span{}, doc.Span{}, nil, 0, 0, PersonalName{}
		return
	}
	m.Alias, m.Refers, m.Subsumed, m.Number = alias, true, false, grammar.Singular
	m.applyHint(p.name.hint)
	m.Type, m.Class, m.Certainty, m.Animacy = TypePerson, classOfType[TypePerson], certain, Animate
}

func pronounOf(g grammar.Gender) grammar.Nominative {
	return map[grammar.Gender]grammar.Nominative{grammar.Masculine: grammar.He, grammar.Feminine: grammar.She}[g]
}

// giveNarrator gives the section's "I" to its narrator.
func (scene *Scene) giveNarrator(mentions []*Mention, quotations []quote.Quotation) {
	if scene.Narrator == nil {
		return
	}
	for _, m := range mentions {
		if m.Pronoun != grammar.I || m.Hint.Identified() || m.Party != 0 {
			continue
		}
		inner := func(q quote.Quotation) bool { return q.Speech && q.Depth > 0 && q.Contains(m.Position()) }
		if m.Narrates() || scene.Quoted && !slices.ContainsFunc(quotations, inner) {
			m.Hint, m.Signs = scene.Narrator, !m.Narrates()
		}
	}
}
