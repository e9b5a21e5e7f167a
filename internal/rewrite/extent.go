package rewrite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// complete moves the edges of a name to where a reader would put them, given the mention that has it.
func (s *source) complete(mention doc.Span, person bool) {
	inMention := func(w word) bool { return w.exists() && mention.Contains(w.span()) }
	s.takeGivenName(inMention, person)
	if person && s.head.class("PROPN") {
		s.mendTitle(inMention)
		// Only a first name and a surname take letters after them: "Ana ROTH" has none.
		whole := 2 + is[int](english.IsHonorific(s.word(s.First).folded()))
		for s.Len() > whole && !shouted(s.word(s.First).form()) && postNominal(s.word(s.End-1).form()) {
			s.End--
		}
		s.head = s.word(s.head.s.HeadOf(s.Range))
	}
	// The "B." that opens "B. J. Ruiz was born" passes for the letter of an item.
	for initial(s.word(s.First)) && initial(s.word(s.First-1)) {
		s.First--
	}
	if s.followsArticle() {
		s.First--
	}
	// "The Duke" and "Joan" go on, and "Ana Ruiz of Lima" does not.
	if of := s.word(s.End); s.head.class("PROPN") && of.is("of") && (s.Len() == 1 || s.word(s.First).is("the")) {
		for w := of.next(); inMention(w) && (w.is("the") || english.Capitalized(w.form())); w = w.next() {
			s.End = w.i + 1
		}
	}
	for s.First < s.head.i && s.stray(s.word(s.First)) {
		s.First++
	}
	// The noun of "a lot of fans" is "fans".
	n := english.Introducer(s.folded(s.Range))
	if noun := s.word(s.First + n - 1).governor(); s.head.i < s.First+n && s.Has(noun.i) && noun.i >= s.First+n {
		s.head = noun
	}
}

// takeGivenName makes "Bo" of "a dog called Bo", and for a person "Ana Ruiz" of "coach Ana Ruiz".
func (s *source) takeGivenName(inMention func(word) bool, person bool) {
	if s.head.class("PROPN") || s.coordinated() {
		return
	}
	first := s.head.child("appos", "flat")
	if next := s.head.next(); !first.exists() && inMention(next) { // The tree may have the two as separate objects.
		first = next
	}
	if verb := s.word(s.endOfHead()); verb.is("called", "named") {
		first = verb.next()
	} else if !person || !first.class("PROPN") {
		return
	} else if earlier := first.child("compound"); earlier.exists() && earlier.i > s.head.i {
		first = earlier
	}
	end := first
	for inMention(end) && (end.class("PROPN") || end.tag() == "HYPH") {
		end = end.next()
	}
	if given := (doc.Range{First: first.i, End: end.i}); given.Len() > 0 && !inMention(end) {
		s.Range, s.head = given, s.word(first.s.HeadOf(given))
	}
}

// followsArticle reports whether the name has lost its "the", as in "the Queen".
func (s *source) followsArticle() bool {
	before := s.word(s.First - 1)
	return before.is("the") && s.Has(before.governor().i)
}

// mendTitle leaves a person's title whole, or takes it off.
func (s *source) mendTitle(inMention func(word) bool) {
	first := s.word(s.First)
	before, joiner := first.previous(), first.previous()
	if joiner.is("the") {
		joiner = joiner.previous()
	}
	switch title := english.IsHonorific(first.folded()) && english.StyleOf(first.folded()) == grammar.NoStyle; {
	case english.JoinsName(joiner.folded()) && inMention(joiner.previous()):
		// In "Minister of Trade Ana Ruiz", the tree may tell where the office ends.
		if office := joiner.governor(); s.Has(office.i) && office.i < s.End-2 && office.next().governor() != office &&
			!office.serves("root") {
			s.First = office.i + 1
			break
		}
		for inMention(s.word(s.First - 1)) {
			s.First--
		}
	case title && s.Len() > 1 && inMention(before) && (before.class("PROPN", "NOUN") || before.is("vice", "-")):
		s.First++ // the "President" of "Vice President Ruiz"
	case s.Len() > 2 && !english.Capitalized(first.form()) && (title || first.class("NOUN")) &&
		english.Capitalized(first.next().form()):
		s.First++ // "coach Ana Ruiz"
	}
}

// postNominal holds for letters after a name, such as "OBE" and "PhD", but not for "VIII". It is narrower than
// english.PostNominal, since a name that has lost a surname in capitals must not be written into a text.
func postNominal(form string) bool {
	return 3 <= len(form) && len(form) <= 4 && english.Capitalized(form) && english.Capitalized(form[len(form)-1:]) &&
		strings.Trim(form, "IVX") != ""
}

// initial holds for a capital with a full stop.
func initial(w word) bool {
	letter, size := utf8.DecodeRuneInString(w.form())
	return unicode.IsUpper(letter) && w.form()[size:] == "."
}

// stray reports whether a word at the start of a phrase belongs to what was said before it: the "and" of "and
// the crew", and the "even" of "even the crew".
func (s *source) stray(w word) bool {
	if initial(w) && initial(w.next()) {
		return false
	} else if w.tag() == "LS" || len(w.form()) == 2 && w.form()[1] == '.' && w.form() == w.folded() {
		return true // an item's letter
	}
	if english.Capitalized(w.form()) && !w.opens() || s.head.class("PROPN") && english.Capitalized(w.next().form()) &&
		english.Capitalized(w.form()) || w.next().tag() == "HYPH" || w.is("both") {
		return false
	}
	return filler(w) || w.class("CCONJ", "SCONJ", "AUX") || w.is(",", ";", ":") || w.class("ADP") && w.serves("case") ||
		w.class("ADV") && (english.IsArticle(w.next().folded()) || w.next().class("PRON", "PROPN")) &&
			english.Introducer(s.folded(s.Range)) == 0 ||
		w.tag() == "``" && !s.balanced(s.Range)
}

// filler holds for "um" with its commas, and for a word that is said again.
func filler(w word) bool {
	hesitates := func(w word) bool {
		return english.IsHesitation(w.folded()) && !shouted(w.form()) ||
			w.class("INTJ") && w.serves("discourse") && w.form() == w.folded()
	}
	return hesitates(w) || w.is(",") && (hesitates(w.next()) || hesitates(w.previous())) ||
		w.is(w.next().form()) && w.class("DET", "PRON", "ADP")
}

func (s *source) folded(words doc.Range) (folded []string) {
	for i := words.First; i < words.End; i++ {
		folded = append(folded, s.word(i).folded())
	}
	return folded
}

// phrase reports whether the words are a noun phrase, and neither a clause nor a way to address someone.
func (s *source) phrase() bool {
	if s.head.class("PROPN") {
		return !s.holds(s.First, func(w word) bool { return w.i < s.head.i && tensed(w) && w.form() == w.folded() })
	}
	// After a determiner, the tagger may have mistaken the noun of "the cook left".
	determined := s.Has(s.head.child("det").i) || s.word(s.First).class("DET") && !s.Has(s.head.child("nsubj").i)
	noun := s.head.class("NOUN", "X", "SYM") || determined && s.head.class("NUM", "ADJ", "VERB")
	return noun && !s.head.serves("vocative", "discourse") && !s.holds(s.First, func(w word) bool {
		return w.i < s.head.i && (tensed(w) || w.tag() == "PRP" && !possesses(w) || strings.HasPrefix(w.tag(), "W"))
	})
}

// coordinated reports whether the name joins nouns. What follows "and" may also be a new clause.
func (s *source) coordinated() bool {
	second := s.head.child("conj")
	return s.Has(second.i) && !second.child("nsubj").exists()
}

func tensed(w word) bool {
	return w.class("AUX") || (w.tag() == "VBZ" || w.tag() == "VBP" || w.tag() == "VBD") && !w.serves("amod", "compound")
}

// ends returns where a name stops: alone, and before a possessive marker. Of what follows its head it keeps
// "of" phrases and proper names, and never a clause. A common noun takes the marker after "of" phrases only.
func (s *source) ends() (alone, possessing int) {
	alone = s.endOfHead()
	for end := alone; end <= s.End; end++ {
		if s.balanced(doc.Range{First: s.First, End: end}) {
			alone = end
			break
		}
	}
	proper, longest := s.head.class("PROPN"), longName
	if proper {
		longest = longestName
	}
	if proper && s.Len() <= longest && s.balanced(s.Range) && !s.holds(alone, outsideProperName) {
		return s.End, s.End
	}
	for possessing = alone; alone < s.End; {
		modifier := doc.Range{First: alone, End: s.endOfModifier(alone)}
		if modifier.End-s.First > longest || !s.belongs(modifier) {
			break
		}
		if possessing == alone && (proper || !s.word(alone).class("ADP", "VERB") || s.word(alone).is("of")) {
			possessing = modifier.End
		}
		alone = modifier.End
	}
	return alone, possessing
}

func outsideProperName(w word) bool {
	return w.is(",", ";") || w.form() == w.folded() && w.class("NOUN", "VERB", "AUX", "ADJ", "ADV", "PRON", "INTJ")
}

// endOfModifier is the end of a title in quotation marks, or else the next preposition, clause or stop.
func (s *source) endOfModifier(first int) int {
	w := s.word(first + 1)
	if s.word(first).tag() == "``" {
		for s.Has(w.i) && w.previous().tag() != "''" {
			w = w.next()
		}
		return w.i
	}
	for ; s.Has(w.i); w = w.next() {
		hyphenated := w.tag() == "HYPH" || w.previous().tag() == "HYPH" || w.next().tag() == "HYPH"
		opensPhrase := w.i == first+1 || w.previous().class("CCONJ")
		if !hyphenated && w.tag() != "POS" && (w.class("ADP", "SCONJ", "PART", "PUNCT", "PRON", "INTJ", "AUX") ||
			w.class("VERB") && !w.serves("amod", "compound") || w.class("ADV") && !w.next().class("ADJ") ||
			w.class("DET") && !opensPhrase || strings.HasPrefix(w.tag(), "W")) {
			break
		}
	}
	return w.i
}

// belongs reports whether a modifier helps to tell which thing is meant, and is whole.
func (s *source) belongs(modifier doc.Range) bool {
	first, last := s.word(modifier.First), s.word(modifier.End-1)
	switch {
	case first.tag() == "``":
		return s.balanced(modifier)
	case last.serves("nsubj") && !s.Has(last.governor().i) && last != s.head && first.class("PROPN"),
		last.serves("nsubj") && s.Has(last.governor().i):
		return false // "the book Ana wrote"
	case first.is("between") && !plural(last) && !slices.Contains(s.folded(modifier), "and"):
		return false // It has lost its second half.
	case first.is("of"):
		return last.class("NOUN", "PROPN", "NUM") && (!s.head.class("PROPN") || !outsideProperName(last))
	}
	return last.class("PROPN") && (first.class("ADP", "PROPN") && !s.head.class("PROPN") || first.is("called", "named"))
}

// narrowed reports whether a modifier that narrows the noun down lies beyond the end of the name. "Patients
// who smoke" are then "the patients", and not all patients.
func (s *source) narrowed(end int) bool {
	for modifier := range s.head.children("acl", "nmod") {
		if modifier.i >= end {
			return !s.word(end).class("PUNCT")
		}
	}
	return false
}

// capitalIsOwn reports whether a lone word that the tagger took for a common noun is a name: "Flint" for a man,
// or a contract's "Customer".
func (r *rewriter) capitalIsOwn(s *source, to *referent, at word) bool {
	w := s.head
	if s.Len() > 1 || !english.Capitalized(w.form()) || plural(w) {
		return false
	}
	if r.inner == nil {
		r.inner = map[string]int{}
		for _, sentence := range r.Sentences {
			for i, other := range sentence.Words {
				if strings.HasPrefix(other.XPOS, "NN") && i > 0 && !(word{sentence, i - 1}).class("PUNCT") {
					r.inner[other.Form]++
				}
			}
		}
	}
	if r.inner[w.form()] > r.inner[w.folded()] {
		return true
	}
	// A person's common noun goes without an article only in headlines and notes.
	prose := false
	for _, other := range w.s.Words {
		prose = prose || other.UPOS == "DET" || other.UPOS == "AUX" || other.XPOS == "VBD"
	}
	pronoun := english.NominativeOf(at.folded())
	return prose && (pronoun == grammar.He || pronoun == grammar.She || to.entityType == "person" ||
		to.entityType == "organization")
}
