package english

import (
	"strings"

	"limeric/internal/lang/grammar"
)

// These words have a gender by their meaning. Occupations that anyone may hold
// are left out on purpose, "actor" and "chairman" among them.
var genderedTable = tableOf(map[grammar.Gender]string{
	grammar.Masculine: `man boy guy lad gentleman male father dad daddy papa pa grandfather grandpa stepfather
		godfather son grandson stepson brother stepbrother uncle nephew husband boyfriend fiancé groom
		bridegroom widower bachelor king prince duke emperor baron earl marquis viscount lord sir mister
		mr monsieur herr signor señor monk friar abbot pope sultan tsar czar schoolboy`,
	grammar.Feminine: `woman girl gal lass lady female mother mom mum mommy mummy mama mamma ma grandmother grandma
		granny stepmother godmother daughter granddaughter stepdaughter sister stepsister aunt auntie niece
		wife girlfriend fiancée bride widow spinster maiden queen princess duchess empress baroness countess
		marchioness dame madam madame ma'am mistress miss mrs ms mme mlle mademoiselle frau signora señora
		nun abbess goddess heroine actress waitress hostess stewardess governess landlady housewife
		chairwoman spokeswoman businesswoman policewoman congresswoman schoolgirl`,
})

// GenderOf returns the gender that a noun's lemma or a title has by its meaning.
func GenderOf(word string) grammar.Gender { return genderedTable.get(strings.TrimSuffix(word, ".")) }
