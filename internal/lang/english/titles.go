package english

import "strings"

var honorificTable = tableSet(`mr mrs ms miss mx messrs mister dr doctor prof professor sir dame lord lady
	madam madame mme mlle mademoiselle monsieur herr frau signor signora señor señora rev reverend father
	sister brother aunt uncle captain capt colonel col general gen major maj lieutenant lt sergeant sgt
	admiral president senator sen rep governor gov mayor judge justice king queen prince princess saint st`)

// IsHonorific reports whether a word is a title that stands before a name.
func IsHonorific(word string) bool { return honorificTable.get(strings.TrimSuffix(word, ".")) }

// Style is the titles that tell relatives apart. Nobody has two of them, as a rule:
// Mrs. Hale is not Miss Hale, and Master Hale is not Mr. Hale.
type Style uint8

// The styles, after the value for any other title or none.
const (
	NoStyle Style = iota
	Mister
	Master
	Knight
	Missus
	Miss
	Lady
	Saint
)

var styleTable = tableOf(map[Style]string{
	Mister: `mr mister monsieur herr signor señor`, Master: `master`, Knight: `sir lord`,
	Missus: `mrs madame mme frau signora señora`, Miss: `miss mademoiselle mlle`, Lady: `lady dame`, Saint: `st saint`,
})

// StyleOf returns the style of a title.
func StyleOf(title string) Style { return styleTable.get(strings.TrimSuffix(title, ".")) }

// Inseparable reports whether the title stays before a first name even among friends:
// Lady Anne is not the Anne of the same story.
func (s Style) Inseparable() bool { return s == Knight || s == Lady || s == Saint }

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
