package english

var hyphenPrefixTable = tableSet(`e anti arch bi bio co counter cross de eco ex extra geo hyper
	inter intra macro mega meta micro mid mini mis multi neo non over pan para post pre pro proto pseudo
	psycho quasi re semi socio sub super trans tri ultra un uni vice`)

// KeepsHyphen reports whether a word is a prefix that stays joined to what
// follows its hyphen, as in the English treebanks: "non-profit", "e-mail".
func KeepsHyphen(word string) bool { return hyphenPrefixTable.get(word) }

var hyphenatedTable = tableSet(`uh-huh uh-oh uh-uh mm-hmm mm-hm mm-mm to-day to-morrow to-night
	good-bye good-by`)

// IsHyphenatedWord reports whether a spelling is one word despite its hyphen: "uh-huh", "to-day".
func IsHyphenatedWord(word string) bool { return hyphenatedTable.get(word) }
