package english

import "strings"

var nationalityTable = tableSet(`arab czech dutch french german greek swiss thai welsh roman latin catholic protestant
	muslim hindu buddhist islamic arabic nordic celtic soviet danish english british irish scottish spanish
	swedish finnish polish turkish jewish kurdish flemish israeli iraqi pakistani saudi somali filipino
	american african european mexican korean cuban moroccan kenyan chilean`)

var commonInIanTable = tableSet(`civilian median pedestrian vegetarian humanitarian authoritarian totalitarian
	egalitarian utilitarian agrarian sectarian lesbian ovarian avian mammalian utopian dystopian obese these`)

// IsNationality reports whether a folded adjective is one of a people, a place or a
// faith, and so has a capital anywhere in a sentence.
func IsNationality(adjective string) bool {
	if strings.HasSuffix(adjective, "ian") || strings.HasSuffix(adjective, "ese") {
		return !commonInIanTable.get(adjective)
	}
	return nationalityTable.get(adjective)
}
