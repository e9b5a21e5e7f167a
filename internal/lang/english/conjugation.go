package english

import "strings"

var singularVerbTable = tableFrom(map[string]string{
	"am": "is", "are": "is", "were": "was", "have": "has",
	// These stay: the first halves of "ain't", "can't" and "won't", and verbs that only look present.
	"ai": "ai", "ca": "ca", "wo": "wo", "be": "be", "got": "got", "better": "better", "is": "is", "was": "was",
})

// SingularVerb returns the form that a folded verb which agrees with "I", "you" or
// "they" takes after "she": "does" for "do", "was" for "were".
func SingularVerb(verb string) string {
	if irregular := singularVerbTable.get(verb); irregular != "" {
		return irregular
	}
	afterConsonant := len(verb) > 1 && !strings.ContainsAny(verb[len(verb)-2:][:1], "aeiou")
	switch {
	case strings.HasSuffix(verb, "y") && afterConsonant:
		return verb[:len(verb)-1] + "ies"
	case strings.HasSuffix(verb, "o") && afterConsonant, EndsInSibilant(verb):
		return verb + "es"
	}
	return verb + "s"
}

// EndsInSibilant reports whether a folded word is spelled so that an "s" after it
// makes a syllable.
func EndsInSibilant(word string) bool {
	for _, ending := range [...]string{"s", "x", "z", "sh", "ch"} {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

var contractionTable = tableFrom(map[string][2]string{
	"s": {"is", "has"}, "d": {"would", "had"},
	"m": {"am", "am"}, "re": {"are", "are"}, "ve": {"have", "have"}, "ll": {"will", "will"},
})

// Uncontracted spells out a folded auxiliary such as "'re", with or without its
// apostrophe, and returns "" for any other word. In the perfect, "'s" is "has" and
// "'d" is "had".
func Uncontracted(clitic string, perfect bool) string {
	forms := contractionTable.get(strings.TrimPrefix(clitic, "'"))
	if perfect {
		return forms[1]
	}
	return forms[0]
}

var perfectTable = tableSet(`been got gotten had better come become arrived died happened fallen risen grown`)

// ShowsPerfect reports whether a word is never passive, so that an "'s" or "'d"
// before it is a form of "have".
func ShowsPerfect(word string) bool { return perfectTable.get(word) }

var mandativeTable = tableSet(`advise ask demand insist order propose recommend request require suggest urge
	essential imperative important necessary vital`)

// IsMandative reports whether a lemma takes a subjunctive, as in "insist that she go".
func IsMandative(lemma string) bool { return mandativeTable.get(lemma) }

var pluralVerbTable = tableFrom(map[string]string{"is": "are", "was": "were", "has": "have", "does": "do"})

// PluralVerb returns the form of an auxiliary that agrees with "they", or "".
func PluralVerb(word string) string { return pluralVerbTable.get(word) }
