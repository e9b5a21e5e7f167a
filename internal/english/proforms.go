package english

var proformTable = tableSet(`
	i me my mine myself we us our ours ourselves
	you your yours yourself yourselves ya thou thee thy thine thyself
	he him his himself she her hers herself it its itself
	they them their theirs themselves themself 'em em
	this that these those one all some many most few several none
	who whom whose which what when where how whoever whomever whatever
	someone somebody something anyone anybody everyone everybody everything nobody nothing`)

// IsProform reports whether a word that stands alone says nothing of what it
// refers to: a pronoun of any kind, a demonstrative or a bare quantifier.
func IsProform(word string) bool { return proformTable.get(word) }

var postmodifierTable = tableSet(`, ( [ : ; – — --
	of in on at to for from with without by about between among under over near
	against during into through like as than who whom whose which that where when`)

// OpensPostmodifier reports whether a word inside a noun phrase most likely
// starts what follows the head: a preposition, a relative pronoun, a comma.
func OpensPostmodifier(word string) bool { return postmodifierTable.get(word) }
