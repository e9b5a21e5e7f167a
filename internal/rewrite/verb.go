package rewrite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// verbEdits returns what has to change when a name takes the place of the pronoun w:
// its contraction, and the verbs that agreed with it. It fails on a verb such as
// "wanna", which has no singular.
func verbEdits(w word, n name) (edits []Edit, ok bool) {
	pronoun := english.NominativeOf(w.folded())
	toSingular := !n.plural && (pronoun == grammar.They || pronoun.Person() < 3) && !w.serves("conj") &&
		!w.child("conj").exists()
	clitic := w.next()
	if clitic.attached() {
		if uncontracted(clitic) == "" {
			return nil, false
		}
		if !clitic.is("'s") || !takesS(n.text) {
			edits = append(edits, verbEdit(clitic, toSingular))
		}
	}
	if !toSingular {
		return edits, true
	}
	for _, verb := range agreeing(w) {
		if verb == clitic && clitic.attached() {
			continue
		}
		if verb.next().attached() && !verb.next().is("n't", "nt") {
			return nil, false
		}
		if e := verbEdit(verb, true); e.Replacement != verb.form() {
			edits = append(edits, e)
		}
	}
	return edits, true
}

// takesS reports whether "'s" reads well as a verb after a name.
func takesS(name string) bool {
	last, _ := utf8.DecodeLastRuneInString(name)
	return (unicode.IsLetter(last) || unicode.IsMark(last)) && !english.EndsInSibilant(strings.ToLower(name))
}

// verbEdit spells a verb out, and may put it in the third person singular.
func verbEdit(verb word, singular bool) Edit {
	form, space := verb.folded(), ""
	contracted := verb.attached() && uncontracted(verb) != ""
	if contracted {
		form, space = uncontracted(verb), " "
	}
	if singular && (!contracted || form == "am" || form == "are" || form == "have") {
		form = english.SingularVerb(form)
	}
	if shouted(verb.form()) {
		form = strings.ToUpper(form)
	} else if english.Capitalized(verb.form()) {
		form = capitalize(form)
	}
	return Edit{Span: verb.span(), Replacement: space + form, Kind: Verb}
}

// uncontracted tells "is" from "has", and "would" from "had", by the verb that follows.
func uncontracted(clitic word) string {
	verb := clitic.next()
	for verb.class("ADV", "PART") && !verb.is("better") || verb.is("all", "both") {
		verb = verb.next()
	}
	perfect := verb.tag() == "VBN" || verb.tag() == "VBD"
	if clitic.is("'s", "s") {
		perfect = english.ShowsPerfect(verb.folded()) && !verb.is("better") ||
			perfect && (clitic.lemma() == "have" || !clitic.serves("aux:pass", "cop") || verb.child("obj", "ccomp").exists())
	} else if verb.is("better", "best") {
		perfect = true
	}
	return english.Uncontracted(clitic.folded(), perfect)
}

// agreeing returns the verbs whose form depends on the subject w.
func agreeing(w word) (verbs []word) {
	if !w.serves("nsubj") && !w.is("they", "i") {
		// In "have you the key?" the parser may see an order.
		if verb := w.previous(); w.is("you") && verb.is("have", "are", "were", "do") && verb.opens() {
			return []word{verb}
		}
		return nil
	}
	if verb := w.previous(); w.is("i") && verb.is("am") { // It has no other subject, whatever the tree says.
		return []word{verb}
	}
	predicate := w.governor()
	first := finite(predicate, w)
	// Where the parse is wrong, the verb is still most likely the next word.
	if after := w.next(); after.verbal() && (!w.serves("nsubj") || !first.verbal() || first.i > after.i) {
		if first, predicate = after, after; after.serves("aux", "cop") {
			predicate = after.governor()
		}
	}
	if inflects(first) && !subjunctive(first, predicate, w) {
		verbs = append(verbs, first)
	}
	infinitive := first.tag() == "MD" || first.serves("aux") && first.lemma() == "do" || subjunctive(first, predicate, w)
	return appendCoordinated(verbs, predicate, w, infinitive)
}

// appendCoordinated adds the later verbs that share a predicate's subject. After an
// infinitive they are infinitives too, unless something sets them apart.
func appendCoordinated(verbs []word, predicate, subject word, infinitive bool) []word {
	for later := range predicate.children("conj", "parataxis") {
		// The parser may take the middle of a list for a new clause.
		if later.i < predicate.i || later.serves("parataxis") && (later.tag() != "VBP" || !later.child("conj").exists()) {
			continue
		}
		if later.child("nsubj", "csubj", "expl").exists() {
			break
		}
		verb := finite(later, subject)
		apart := verb != later && verb.tag() != "VB" || later.child("cc").is("but", "yet") || later.previous().is("never")
		if inflects(verb) && (apart || !infinitive) &&
			(verb.tag() != "VB" || predicate.tag() != "VBD" && !later.child("mark").exists()) {
			verbs = append(verbs, verb)
		}
		infinitive = infinitive && !apart || verb.tag() == "MD" || verb.serves("aux") && verb.lemma() == "do"
		verbs = appendCoordinated(verbs, later, subject, infinitive)
	}
	return verbs
}

// finite is the word of a predicate that carries tense.
func finite(predicate, subject word) word {
	outer := predicate.child("nsubj:outer")
	for verb := range predicate.children("aux", "cop") {
		// In "the trouble is they are late", the first copula has another subject.
		if !outer.exists() || outer == subject || verb.i > subject.i {
			return verb
		}
	}
	return predicate
}

func inflects(verb word) bool { return verb.tag() == "VBP" || verb.tag() == "VB" || verb.is("were") }

// subjunctive reports whether a verb has its form for its mood: "insist that they go",
// "were they to go".
func subjunctive(verb, predicate, subject word) bool {
	if verb.is("were") {
		return predicate.serves("advcl") && verb.i < subject.i || predicate.governor().lemma() == "wish"
	}
	return verb.tag() == "VB" &&
		(predicate.child("mark").is("to", "for") || english.IsMandative(predicate.governor().lemma()))
}
