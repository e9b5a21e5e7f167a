package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// A description keeps the modifiers that fit in longName words. No name has more than longestName.
const (
	longName    = 8
	longestName = 12
)

// name is what stands for a referent, as it is written inside a sentence.
type name struct {
	// brief is text without the words that could not take a possessive marker.
	text, brief string
	// plural is the number that a verb agrees with, and endsInPlural that of the
	// last word of brief.
	plural, endsInPlural bool
	proper, coordinated  bool
	// bare marks a common noun with no determiner.
	bare bool
	// doubt is the chance that a name inside this one is wrong.
	doubt float64
}

// occasion is where a name is used.
type occasion struct {
	at word
	// confidence is the reference's. A pronoun inside the name is named too, if the two together are sure enough.
	confidence float64
	// outer are the referents in whose names this one stands.
	outer []*referent
}

// nameFor returns the name of a referent for use at a word, if it has one there.
func (r *rewriter) nameFor(to *referent, at word) (name, bool) {
	return r.nameOn(to, occasion{at: at, confidence: 1})
}

// nameOf returns the name that was chosen for a reference.
func (r *rewriter) nameOf(ref *reference) (name, bool) {
	return r.nameOn(ref.named(), occasion{at: ref.word, confidence: ref.confidence})
}

func (r *rewriter) nameOn(to *referent, o occasion) (name, bool) {
	const deepest = 2
	if len(o.outer) > deepest || slices.Contains(o.outer, to) {
		return name{}, false
	}
	o.outer = append(o.outer, to)
	if to.members != nil {
		return r.nameOfGroup(to.members, o)
	}
	s := r.sourceOf(to)
	if s == nil {
		return name{}, false
	}
	n := name{proper: s.head.class("PROPN") || to.verbatim, coordinated: s.coordinated()}
	// The tagger takes some plural names for singular ones, which a "they" can correct.
	pluralName := n.proper && s.head.i == s.End-1 && english.NominativeOf(o.at.folded()) == grammar.They &&
		strings.HasSuffix(s.head.form(), "s") &&
		(s.word(s.First).is("the") || to.entityType != "" && to.entityType != "person" && to.entityType != "organization")
	n.plural = n.coordinated || plural(s.head) || pluralName
	switch {
	case to.verbatim:
		n.text, n.brief, n.endsInPlural = to.called, to.called, plural(s.word(s.End-1))
		return n, true
	case !s.phrase(), !s.identifies(), n.coordinated && s.holds(s.First, func(w word) bool { return w.is("or", "nor") }):
		return name{}, false
	case n.coordinated && (s.Len() > longName || s.holds(s.First, func(w word) bool { return w.serves("appos", "acl") })):
		return r.nameOfGroup(s.conjuncts(), o)
	case !n.proper && r.capitalIsOwn(s, to, o.at) && !r.inCode(s, s.First, s.Range):
		n.text = r.escaped(s, s.head, s.head.form())
		n.brief, n.proper = n.text, true
		return n, true
	}
	words := s.Range
	if s.predetermined(n.coordinated) {
		words.First++
	}
	brief := words
	if !n.coordinated {
		words.End, brief.End = s.ends()
	}
	var ok bool
	if n.text, n.doubt, ok = r.spell(s, words, o); !ok || words.Len() > longestName || !s.balanced(words) {
		return name{}, false
	}
	n.brief, _, _ = r.spell(s, brief, o)
	n.endsInPlural = plural(s.word(brief.End-1)) || pluralName
	n.bare = !n.proper && !s.Has(s.head.child("det", "nmod:poss").i) && !strings.HasPrefix(n.text, "the ")
	headline := !n.plural && to.entityType == "person" && english.GenderOf(s.head.folded()) == 0
	if n.bare && (headline || !n.coordinated && s.narrowed(brief.End)) {
		n.brief = "the " + n.brief
	}
	if n.bare && (headline || !n.coordinated && s.narrowed(words.End)) {
		n.text, n.bare = "the "+n.text, false
	}
	return n, true
}

// predetermined reports whether the name opens with an "all" or a "both" that it is
// complete without: "all the students", "both Ana and Leo".
func (s *source) predetermined(coordinated bool) bool {
	first := s.word(s.First)
	if !first.is("all", "both") || first == s.head || first.class("PROPN") ||
		english.Capitalized(first.form()) && !first.opens() {
		return false
	}
	return first.next().class("DET") || s.Has(s.head.child("nmod:poss").i) || coordinated && first.is("both")
}

func (r *rewriter) nameOfGroup(members []*referent, o occasion) (name, bool) {
	var before []string
	var last name
	doubt := 0.0
	for i, member := range members {
		if i > 0 {
			before = append(before, last.text)
		}
		var ok bool
		if last, ok = r.nameOn(member, o); !ok {
			return name{}, false
		}
		doubt = max(doubt, last.doubt)
	}
	start := strings.Join(before, ", ") + " and "
	return name{
		text: start + last.text, brief: start + last.brief, plural: true, endsInPlural: last.endsInPlural, coordinated: true,
		doubt: doubt,
	}, true
}

func plural(w word) bool {
	return w.tag() == "NNS" || w.tag() == "NNPS" || w.tag() == "CD" && !w.is("one", "1") ||
		w.class("ADJ") && w.child("det").is("the")
}

// identifies reports whether the name would pick out the same thing again. "Someone",
// "every pilot", "some of the crew" and the "bird" of "bird care" would not.
func (s *source) identifies() bool {
	first := s.word(s.First)
	if s.head.class("PROPN") && (!first.opens() || !first.class("DET")) {
		return true
	}
	for first.class("ADV") && first.i < s.head.i { // "almost every pilot", "very few pilots"
		first = first.next()
	}
	vague := english.IsProform(s.head.folded()) || english.DeterminerOf(s.head.folded()) != grammar.Bare
	return !vague && !english.IsBinder(first.folded()) &&
		!english.IsBinder(s.head.child("nmod:poss").child("det").folded()) &&
		!s.head.class("PRON", "ADV", "AUX") && !s.head.serves("compound")
}

// spell writes some words of a name for a later mention: definite, without the capital
// of a sentence's start, and with names for its own pronouns.
func (r *rewriter) spell(s *source, words doc.Range, o occasion) (spelled string, doubt float64, ok bool) {
	var b strings.Builder
	for i := words.First; i < words.End; i++ {
		w := s.word(i)
		if i > words.First && i < words.End-1 && w != s.head && filler(w) {
			continue
		}
		if i > words.First && w.span().Start > w.previous().span().End {
			b.WriteByte(' ')
		}
		text, skipped := s.article(w, words)
		switch {
		case r.inCode(s, i, words):
			text = r.spellCode(s, i, words)
		case skipped > 0:
			i += skipped - 1
		case i == s.First && s.justOwned(o):
			text = "the"
		case strings.HasPrefix(w.tag(), "PRP") && !s.head.class("PROPN"):
			inner, ok := r.spellPronoun(s, w, o)
			if !ok {
				return "", 0, false
			}
			text, doubt = inner.text, max(doubt, inner.doubt)
		default:
			text = r.escaped(s, w, s.uncapitalized(w))
		}
		b.WriteString(text)
	}
	return b.String(), doubt, true
}

// justOwned reports whether a thing's owner needs no second telling: "he took off his coat and folded the coat".
func (s *source) justOwned(o occasion) bool {
	owner, entityType := s.word(s.First), o.outer[len(o.outer)-1].entityType
	return s.head.s == o.at.s && owner.tag() == "PRP$" && owner.governor() == s.head &&
		english.NominativeOf(owner.folded()).Third() && entityType != "" && entityType != "person"
}

// article returns the definite form of an indefinite opening at w, and how many words
// that opening has. A coordination has one for each conjunct, and a possessor its own.
func (s *source) article(w word, words doc.Range) (string, int) {
	noun := w.governor()
	inConjunct := noun.serves("conj") && noun.governor() == s.head && w.serves("det")
	if w.i != words.First && !inConjunct || english.Capitalized(w.form()) && !w.opens() {
		return "", 0
	}
	n := english.Introducer(s.folded(doc.Range{First: w.i, End: words.End}))
	switch after := s.word(w.i + n); {
	case w.is("another"):
		return "the other", 1
	case w.is("that", "those") && w.serves("det"), w.is("the") && shouted(w.form()) && !shouted(w.next().form()):
		return "the", 1
	case n > 0 && !w.class("PROPN") && after.class("NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM", "PUNCT") &&
		after.tag() != "HYPH":
		return "the", n
	}
	if number := s.numberFrom(w); number.exists() && w.class("NUM") {
		return "the " + s.uncapitalized(w), 1
	} else if number.exists() { // A rough number is not said again.
		return "the", number.i + 1 - w.i
	}
	return "", 0
}

// numberFrom returns the last word of the number that w opens, as in "two men" and "more than ten men". It may
// not exist.
func (s *source) numberFrom(w word) word {
	for w.governor().i > w.i && w.governor().i < s.head.i && !w.class("DET", "PRON") {
		w = w.governor()
	}
	if w.class("NUM") && w.serves("nummod") && w.governor() == s.head && s.head.tag() == "NNS" {
		return w
	}
	return s.word(-1)
}

// uncapitalized is a word of the name, without a capital that it has only for its place.
func (s *source) uncapitalized(w word) string {
	form := s.in.Slice(w.span())
	proper := w.class("PROPN") || strings.HasPrefix(w.tag(), "NNP") ||
		w.class("ADJ") && (english.IsNationality(w.folded()) || s.head.class("PROPN") && english.Capitalized(w.next().form()))
	if english.IsHonorific(w.folded()) && w.next().class("PROPN") || initial(w) {
		return form
	}
	if proper || w.i != s.First || !w.opens() || w.is("i") || form != capitalize(strings.ToLower(form)) {
		return form
	}
	return strings.ToLower(form)
}

// spellPronoun writes the "her" of "her brother". It fails on a "my" that would mean
// someone else at the new place, and has no name.
func (r *rewriter) spellPronoun(s *source, w word, o occasion) (name, bool) {
	var ref *reference
	var from voice
	if s.in == r.Document {
		ref, from = r.pronouns[w.span().Start], r.voiceAt(w)
	}
	third, sameVoice := english.NominativeOf(w.folded()).Person() == 3, from == r.voiceAt(o.at)
	if ref != nil && ref.confidence*o.confidence >= r.MinConfidence && !english.IsReflexive(w.folded()) &&
		(third || !sameVoice || r.Dialogue && from != voice{}) &&
		!ref.placedIn(s.head.s.Span(cmp.Or(s.coordination, s.Range))) && !w.serves("nsubj") {
		o.confidence *= ref.confidence
		if n, ok := r.nameOn(ref.named(), o); ok {
			if n.doubt = 1 - float64(ref.confidence*(1-n.doubt)); possesses(w) {
				n.text = r.possessive(n)
			}
			return n, true
		}
	}
	return name{text: s.uncapitalized(w)}, third || sameVoice
}
