package english

var negationTable = tableSet(`not n't nt never no neither nor`)

// IsNegation reports whether a word negates its clause.
func IsNegation(word string) bool { return negationTable.get(word) }

var contrastTable = tableSet(`first second third fourth fifth sixth seventh eighth ninth tenth last next
	previous other another former latter one two three four five six seven eight nine ten left right upper
	lower north south east west northern southern eastern western old new older younger elder eldest
	youngest different red green blue yellow black white brown grey gray pink purple orange`)

// IsContrastive reports whether a modifier picks one thing out from others of
// its kind: "second", "other", "north".
func IsContrastive(word string) bool { return contrastTable.get(word) }

var postmodifierTable = tableSet(`, ( [ : ; – — --
	of in on at to for from with without by about between among under over near
	against during into through like as than who whom whose which that where when`)

// OpensPostmodifier reports whether a word inside a noun phrase most likely
// starts what follows the head: a preposition, a relative pronoun, a comma.
func OpensPostmodifier(word string) bool { return postmodifierTable.get(word) }

var limitingTable = tableSet(`other same own such many much more most few less least several only very certain
	former latter last next first second third whole`)

// IsLimiting reports whether an adjective says which or how many, and describes nothing: "other", "several".
func IsLimiting(word string) bool { return limitingTable.get(word) }
