package rewrite

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

func (r *rewriter) replacePronoun(ref *reference) []Edit {
	w := ref.word
	if !r.wanted(ref) || !refers(w) {
		return nil
	}
	n, ok := r.nameOf(ref)
	if !ok || !agrees(ref, n) {
		return nil
	}
	ref.innerDoubt = n.doubt
	if r.Annotate {
		span := ref.Span
		if w.next().attached() {
			span.End = w.next().span().End
		}
		return r.annotation(span, n, Pronoun)
	}
	if needed(ref, n) {
		return nil
	}
	if possesses(w) {
		return []Edit{{Span: ref.Span, Replacement: casedAs(w, r.possessive(n)), Kind: Pronoun}}
	}
	span, text, ok := quantified(w, n)
	verbs, agreed := verbEdits(w, n)
	if !ok || !agreed {
		return nil
	}
	return append([]Edit{{Span: span, Replacement: text, Kind: Pronoun}}, verbs...)
}

// wanted reports whether the options cover the pronoun.
func (r *rewriter) wanted(ref *reference) bool {
	if english.IsReflexive(ref.folded()) || ref.is("'t", "y'all", "thou") {
		return false
	}
	switch ref.pronoun() {
	case grammar.He, grammar.She, grammar.It, grammar.They:
		return true
	case grammar.I, grammar.You:
		return r.Dialogue && r.voiceAt(ref.word) != voice{}
	}
	return false
}

// agrees rules out a name of another number, which shows a wrong link. But "it" can be
// "the United States", and "they" one person, or people together.
func agrees(ref *reference, n name) bool {
	pronoun := ref.pronoun()
	if pronoun == grammar.They && !n.plural {
		return n.proper || slices.Contains([]string{"", "person", "organization", "animal"}, ref.entityType)
	}
	return pronoun.Number() != grammar.Singular || !n.plural || n.proper && (pronoun == grammar.It || !n.coordinated)
}

// needed reports whether grammar wants a pronoun in that place, and not a name.
func needed(ref *reference, n name) bool {
	w := ref.word
	switch {
	case isTag(w), w.attached(), w.previous().tag() == "HYPH", w.next().tag() == "HYPH":
		return true
	case possesses(w) && w.next().is("own") && (ref.repeated || !w.next().serves("amod")):
		return true // "on her own" is as reflexive as "by herself"
	case w.child("acl", "det", "amod").i > w.i && !w.next().is("all", "both", "each"), w.child("appos").exists(),
		w.serves("det", "vocative", "appos"):
		return true // "he who waits", "you two"
	case w.is("my", "your") &&
		(w.governor().serves("vocative") || w.next().is("dear", "majesty", "highness", "honour", "honor")):
		return true
	case w.is("her") && possesses(w) && !ref.repeated && w.previous().lemma() == "give" &&
		!w.previous().child("obl", "compound:prt").exists():
		return true // "it gives her headaches" is as likely as "it gives her address"
	case w.previous().class("ADJ") && w.previous().governor() == w:
		return true // "poor him"
	case w.serves("nsubj") && w.governor().class("PROPN") && w.governor().child("cop").exists() &&
		!w.governor().child("case").exists() &&
		slices.Contains(strings.Fields(n.text), w.governor().form()):
		return true // "I am Ana"
	case ref.named().source != nil && predicatedOf(ref.named().source.head, w):
		return true // "he is a doctor", in a scheme that links the two
	}
	return ref.conversational() && w.serves("nsubj") && boundLater(w)
}

// predicatedOf reports whether a noun says what w is, or becomes.
func predicatedOf(noun, w word) bool {
	return w.serves("nsubj") && noun == w.governor() && noun.child("cop").exists() ||
		w.serves("nsubj", "obj") && noun.serves("xcomp") && noun.governor() == w.governor()
}

// isTag reports whether w ends a question tag: ", aren't they?"
func isTag(w word) bool {
	verb, after := w.previous(), w.next()
	if verb.is("n't", "nt") {
		verb = verb.previous()
	}
	if after.is("not") {
		after = after.next()
	}
	auxiliary := verb.tag() == "MD" || slices.Contains([]string{"be", "do", "have"}, verb.lemma())
	return auxiliary && verb.previous().exists() && !verb.opens() &&
		(verb.previous().class("PUNCT") || verb.serves("parataxis")) &&
		(!after.exists() || after.class("PUNCT")) && !possesses(w)
}

// boundLater reports whether an "I" or "you" comes again in a form that has to stay,
// and would then seem to be someone else: "I hurt myself", "you left, didn't you?"
func boundLater(w word) bool {
	for later := w.next(); later.exists(); later = later.next() {
		if english.NominativeOf(later.folded()) == english.NominativeOf(w.folded()) &&
			(english.IsReflexive(later.folded()) || later.next().is("own") || isTag(later)) {
			return true
		}
	}
	return false
}

// possesses reports whether a pronoun is a possessive. Only "her" needs its sentence to tell.
func possesses(w word) bool {
	if !w.is("her") {
		return english.MayPossess(w.folded())
	}
	after := w.next()
	if !after.exists() || after.class("DET", "ADP", "CCONJ", "SCONJ", "AUX", "PRON") && after.next().tag() != "HYPH" ||
		after.is(".", ",", ";", ":", "!", "?") {
		return false
	}
	return w.tag() == "PRP$"
}

// selects holds for the "two", "most" and "eldest" of "two of them", and not for the "proud" of "proud of them".
func selects(w word) bool {
	return w.class("NUM", "DET") || english.DeterminerOf(w.folded()) == grammar.Quantified ||
		w.class("ADJ") && (english.IsLimiting(w.folded()) || w.child("det").exists())
}

// quantified returns the span to replace and its text, which take in a quantifier that
// only a pronoun can have there: "them all" becomes "all of the students".
func quantified(w word, n name) (doc.Span, string, bool) {
	span, after, quantifier := w.span(), w.next(), w.previous().previous()
	floating := after.is("all", "both", "each") &&
		(after.governor() == w || w.serves("nsubj") || !after.next().exists() || after.next().class("PUNCT"))
	partitive := w.previous().is("of") && w.governor() == quantifier && selects(quantifier)
	text := n.text
	if n.plural && !n.coordinated && (floating || partitive) {
		if first, rest, _ := strings.Cut(text, " "); first == "all" || first == "both" {
			text = "the " + rest
		} else if n.bare {
			text = "the " + text
		}
	}
	switch {
	case (floating || partitive) && !n.plural && !w.is("it"):
		return span, "", false
	case floating && !w.serves("nsubj") && !after.is("each"):
		span.End = after.span().End
		if !n.coordinated {
			return span, casedAs(w, after.folded()+" of "+text), true
		}
		if after.is("both") {
			text = "both " + text
		}
	case partitive && n.coordinated:
		span.Start = w.previous().span().Start
		return span, text, quantifier.is("both")
	}
	return span, casedAs(w, text), true
}
