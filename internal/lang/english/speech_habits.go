package english

var hesitationTable = tableSet(`um umm uh uhh uhm er erm hm hmm mm ah`)

// IsHesitation reports whether a word only fills a pause.
func IsHesitation(word string) bool { return hesitationTable.get(word) }

var lightVerbTable = tableSet(`do get go have make take mean matter happen seem look sound come put`)

// IsLightVerb reports whether a verb says so little that its "it" is often vague: "make it", "it happens".
func IsLightVerb(lemma string) bool { return lightVerbTable.get(lemma) }
