package english

import (
	"strings"

	"limeric/internal/lang/grammar"
)

var honorificTable = tableSet(`mr mrs ms miss mx messrs mister dr doctor prof professor sir dame lord lady
	madam madame mme mlle mademoiselle monsieur herr frau signor signora señor señora rev reverend father
	sister brother aunt uncle captain capt colonel col general gen major maj lieutenant lt sergeant sgt
	admiral president senator sen rep governor gov mayor judge justice king queen prince princess saint st`)

// IsHonorific reports whether a word is a title that stands before a name.
func IsHonorific(word string) bool { return honorificTable.get(strings.TrimSuffix(word, ".")) }

var styleTable = tableOf(map[grammar.Style]string{
	grammar.Mister: `mr mister monsieur herr signor señor`, grammar.Master: `master`, grammar.Knight: `sir lord`,
	grammar.Missus: `mrs madame mme frau signora señora`, grammar.Miss: `miss mademoiselle mlle`,
	grammar.Lady: `lady dame`, grammar.Saint: `st saint`,
})

// StyleOf returns the style of a title.
func StyleOf(title string) grammar.Style { return styleTable.get(strings.TrimSuffix(title, ".")) }

var epithetTable = tableSet(`dear dearest darling poor master cousin`)

// IsEpithet reports whether a word before a name is no part of it, and no title either.
func IsEpithet(word string) bool { return epithetTable.get(word) }

const addresses = `sir madam madame ma'am mum miss mister master mistress papa mamma mama father mother aunt uncle
	dear darling doctor captain `

var (
	namelikeAddressTable = tableSet(addresses + `missus monsieur mademoiselle dearest`)
	addressTermTable     = tableSet(addresses + `honey sweetheart mom dad ma pa auntie grandma grandpa grandmother
		grandfather son daughter brother sister cousin child boy girl lad man woman friend fellow lord lady
		professor officer gentlemen ladies boys girls children friends folks guys`)
)

// IsTermOfAddress reports whether a common noun is one that people are called by: "sir", "friend".
func IsTermOfAddress(word string) bool { return addressTermTable.get(word) }

// PassesForName reports whether a way to call someone often has a capital, though it fits
// many people: "Sir", "Mother".
func PassesForName(word string) bool { return namelikeAddressTable.get(word) }
