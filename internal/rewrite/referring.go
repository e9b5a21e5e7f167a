package rewrite

import (
	"slices"

	"limeric/internal/coref/mention"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// refers rules out the pronouns that stand for nobody, whatever they were linked to.
func refers(w word) bool {
	verb := w.governor()
	switch {
	case (w.serves("expl") && !controls(verb) || w.is("it") && empty(w)) && !fillsGap(w):
		return false
	case paired(w.previous().previous(), w) || paired(w, w.next().next()) || w.previous().is("/") || w.next().is("/"):
		return false
	case w.is("you") && w.previous().is("thank"):
		return false
	case w.is("you", "i") && verb == w.next() && verb.is("know", "mean", "see") && verb.serves("parataxis", "discourse") &&
		!verb.child("obj", "ccomp").exists() && verb.next().next().tag() != "''":
		return false
	}
	// A capital among capitals is part of a title: "Let It Be".
	return w.is("i") || w.opens() || shouted(w.form()) || !english.Capitalized(w.form()) ||
		!english.Capitalized(w.previous().form()) && !english.Capitalized(w.next().form())
}

// empty reports whether an "it" may well refer to nothing: it holds the place of a clause,
// tells the time, or is part of an idiom. The resolver rules out only the plain cases, but
// a pronoun that stays costs less than a wrong name.
func empty(it word) bool {
	predicate := it.governor()
	if !it.serves("nsubj", "expl") {
		return it.next().is("all") && !it.next().next().is("the", "day", "night", "year") ||
			it.previous().is("worth") || predicate.child("xcomp").child("csubj", "ccomp").exists()
	}
	// The parser may take the "rain" of "it began to rain" for a noun.
	to := predicate.next()
	if mention.Impersonal(it.s, predicate.i) || to.is("to") && english.IsWeatherVerb(to.next().folded()) {
		return true
	}
	if seeming := predicate.child("xcomp"); seeming.class("ADJ") {
		predicate = seeming
	}
	return extraposes(predicate) && !controls(predicate) || tellsTime(predicate) || singlesOut(it, predicate) ||
		comments(it, predicate)
}

// comments reports whether a clause is about what is said or done, and about no thing: "it means that", "what it
// means to", "it's up to you", "it was the right thing to do", and the aside ", it will be noted,".
func comments(it, predicate word) bool {
	after := predicate.next()
	switch {
	case predicate.lemma() == "mean" && predicate.class("VERB"):
		return after.is("that") || predicate.child("ccomp").exists() || after.is("to") && it.previous().is("what")
	case predicate.is("up"):
		return after.is("to") && after.next().class("PRON", "PROPN")
	case predicate.previous().is("to") && predicate.previous().previous().is("up"):
		return predicate.class("PRON", "PROPN")
	case predicate.is("thing"):
		return after.is("to") && after.next().is("do", "say")
	}
	return it.serves("nsubj:pass") && it.previous().is(",") && after.is(",") && english.IsSpeechVerb(predicate.lemma())
}

// extraposes reports whether a clause after the predicate is its real subject.
func extraposes(predicate word) bool {
	stative := predicate.child("cop", "aux:pass").exists() || predicate.class("ADJ")
	// After an adjective, an infinitive that has its own object or clause is the subject. Where it
	// has none, "it" is the missing object, and refers.
	infinitive := predicate.child("xcomp", "advcl", "ccomp")
	// The same holds for "it takes an hour to" and "it costs a pound to".
	spends := predicate.lemma() == "take" || predicate.lemma() == "cost"
	if spends && !infinitive.exists() {
		infinitive = predicate.child("obj").child("acl")
	}
	return predicate.child("csubj").exists() || stative && predicate.child("ccomp").exists() ||
		(predicate.class("ADJ") || spends) && infinitive.child("mark").is("to") &&
			infinitive.child("obj", "ccomp").exists()
}

// fillsGap reports whether a subject is the missing object of "hard to learn", which a parser takes for a clause
// like that of "hard to sleep". The verb must end its clause, or its object may be what follows.
func fillsGap(it word) bool {
	adjective := it.governor()
	to := adjective.next()
	if to.is("for") && to.next().class("PRON") {
		to = to.next().next()
	}
	verb := to.next()
	after := verb.next()
	if verb.is("set") && after.is("up") {
		after = after.next()
	} else if verb.is("get") && after.is("rid") {
		after = after.next().next()
	}
	return it.serves("nsubj", "expl") && english.IsToughAdjective(adjective.folded()) && to.is("to") &&
		english.WantsObject(verb.folded()) && (!after.exists() || after.is(".", "?", "!", "every", "if", "while"))
}

// controls reports whether an adjective's subject is also that of its infinitive: "it is big enough to hold a car".
func controls(adjective word) bool {
	if !adjective.class("ADJ") {
		return false
	} else if after := adjective.next(); after.is("enough") {
		return after.next().is("to") && !adjective.is("easy", "hard", "simple", "bad")
	}
	return adjective.next().is("to") && english.IsControlAdjective(adjective.folded())
}

// singlesOut reports whether a sentence only asks or tells which one it was: "Is it your aunt?", "It was Ana
// who rang". That "it" is no earlier thing.
func singlesOut(it, predicate word) bool {
	copula := predicate.child("cop")
	if !copula.exists() || predicate.child("case").exists() || predicate.i < it.i {
		return false
	}
	particular := predicate.class("PROPN", "PRON") ||
		predicate.class("NOUN") && (predicate.child("det").is("the") || predicate.child("nmod:poss").exists())
	return particular && (predicate.child("advcl:relcl").exists() ||
		(copula.i < it.i || copula.tag() == "VBD") && !predicate.child("amod", "nmod:unmarked", "acl").exists() &&
			!slices.ContainsFunc(slices.Collect(predicate.children("nmod")), func(w word) bool { return w.i > predicate.i }))
}

func tellsTime(predicate word) bool {
	time := english.TellsTime(predicate.folded()) || predicate.class("NUM") && english.TellsTime(predicate.next().folded())
	return time && predicate.child("cop").exists() && !predicate.child("case", "nmod:poss").exists() &&
		!predicate.child("det").is("the")
}

// paired reports whether two words are the "his" and "her" of "his or her".
func paired(a, b word) bool {
	return a.next().is("or") &&
		english.NominativeOf(a.folded()).Gender()|english.NominativeOf(b.folded()).
			Gender() == grammar.Masculine|grammar.Feminine
}
