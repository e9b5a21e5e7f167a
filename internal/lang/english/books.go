package english

import (
	"strings"

	"limeric/internal/lang/grammar"
)

// Division is what a word in a heading calls a part of a book.
type Division uint8

// The divisions, after the value for any other word.
const (
	NoDivision Division = iota
	Chapter
	// Piece is what some books have in place of chapters, or beside them: "Letter", "Stave".
	Piece
	// Part holds chapters: "Book", "Volume".
	Part
	// Unnumbered is a chapter that has no number: "Prologue".
	Unnumbered
)

var divisionTable = tableOf(map[Division]string{
	Chapter: `chapter chap`,
	Piece:   `letter stave canto adventure story episode lecture`,
	Part:    `part book volume vol phase period epoch narrative act`,
	Unnumbered: `prologue epilogue prelude finale preface foreword afterword introduction introductory
conclusion postscript`,
})

// DivisionOf classifies a word of a heading.
func DivisionOf(word string) Division { return divisionTable.get(word) }

var numberTable = func() *wordTable[int] {
	t := map[string]int{}
	for _, list := range [...]string{
		`one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
		eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety`,
		`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
		sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth
		ninetieth`,
	} {
		for i, word := range strings.Fields(list) {
			t[word] = max(i+1, 10*(i-17))
		}
	}
	return tableFrom(t)
}()

// NumberOf returns the value of a cardinal or an ordinal of one word below a hundred, or 0.
func NumberOf(word string) int { return numberTable.get(word) }

var writingKindTable = tableOf(map[Writing]string{
	Letter: `letter letters telegram note report memorandum`,
	Diary:  `diary journal log notebook`,
	Account: `narrative narration statement story tale account confession testimony continuation
contributed resumed related`,
	Cutting: `cutting extract gazette`,
})

// Writing is a kind of document that a book may quote whole.
type Writing uint8

// The kinds of writing, after the value for any other word.
const (
	NoWriting Writing = iota
	Letter
	Diary
	Account
	Cutting
)

// WritingOf classifies a word of a heading.
func WritingOf(word string) Writing { return writingKindTable.get(word) }

var headingWordTable = tableSet(`a an the of from to by in on at for and his her its 's left kept written continued
	continues concluded late same etc`)

// MayBeLowerInHeading reports whether a heading may have the word without a capital.
func MayBeLowerInHeading(word string) bool {
	return headingWordTable.get(word) || WritingOf(word) != NoWriting || IsNameParticle(word)
}

var rankTable = tableOf(map[grammar.Gender]string{
	grammar.Masculine: `m count duke earl baron marquis viscount squire parson master grandfather grandpa don herr`,
	grammar.Feminine: `countess duchess baroness marchioness marquise mistress mother grandmother grandma granny auntie
		widow fräulein signorina`,
	grammar.Masculine | grammar.Feminine: `inspector constable superintendent commodore corporal bishop deacon dean
		nurse farmer hon honourable honorable lieut`,
})

// IsTitle is IsHonorific with the ranks and callings that novels put before a name.
func IsTitle(word string) bool {
	return IsHonorific(word) || rankTable.get(strings.TrimSuffix(word, ".")) != 0
}

// GenderOfTitle is GenderOf for any word of which IsTitle holds.
func GenderOfTitle(word string) grammar.Gender {
	if g := rankTable.get(strings.TrimSuffix(word, ".")); g == grammar.Masculine || g == grammar.Feminine {
		return g
	}
	return GenderOf(word)
}

var fullTitleTable = tableOf(map[string]string{
	"mr": `mister monsieur m`, "mrs": `madame mme`, "miss": `mademoiselle mlle`, "doctor": `dr`, "professor": `prof`,
	"captain": `capt`, "colonel": `col`, "general": `gen`, "major": `maj`, "lieutenant": `lt lieut`, "sergeant": `sgt`,
	"reverend": `rev`, "saint": `st`, "aunt": `auntie`,
})

// PlainTitle returns one spelling for the titles that mean the same, given in lower case.
func PlainTitle(title string) string {
	title = strings.TrimSuffix(title, ".")
	if plain := fullTitleTable.get(title); plain != "" {
		return plain
	}
	return title
}

var leadTable = tableSet(`old young little good oh o`)

// LeadsName is IsEpithet with the other words that often have a capital before a name.
func LeadsName(word string) bool { return IsEpithet(word) || leadTable.get(word) }

var locativeTable = tableSet(`at in into near throughout`)

// IsLocative reports whether a preposition far more often governs a place than a person.
func IsLocative(word string) bool { return locativeTable.get(word) }

var calendarTable = tableSet(`january february march april may june july august september october november december
	jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
	christmas easter`)

// IsCalendarName reports whether a word names a month, a day or a feast.
func IsCalendarName(word string) bool { return calendarTable.get(word) }

var placeWordTable = tableSet(`street road lane square park house hall court place abbey castle lodge farm cottage
	grange manor church chapel college school hotel inn club station bridge river lake hill hills wood island bay
	avenue gardens terrace row cross green end town city county company arms`)

// EndsPlaceName reports whether a name of several words that ends in this one is likely a place's.
func EndsPlaceName(word string) bool { return placeWordTable.get(word) }

var functionWordTable = tableSet(`a an the this that these those some any no every each all both such and but or nor
	so yet if as when while though although because since until then there here where what who whom whose which why
	how not now yes well ah oh at in into on of to for from by with without about after before over under up down out
	off again away back is was are were be been do does did have has had shall should would could can must`)

// IsFunctionWord reports whether a word is of a closed class, or a common interjection. "May" and "will" are
// left out, as they are names too.
func IsFunctionWord(word string) bool {
	return functionWordTable.get(word) || NominativeOf(word) != grammar.NoPronoun
}

var subjectOpenerTable = tableSet(`and but when while as if that then so though although because until yet which`)

// OpensSubject reports whether a name after the word is likely the subject of a clause.
func OpensSubject(word string) bool { return subjectOpenerTable.get(word) }

var firstNameTitleTable = tableSet(`sir dame lady lord miss master madam aunt uncle brother sister father mother
king queen
	prince princess don nurse`)

// TakesFirstName reports whether a title, as PlainTitle gives it, often stands before a first name alone.
func TakesFirstName(title string) bool { return firstNameTitleTable.get(title) }

var officeTable = tableSet(`admiral captain colonel general major lieutenant sergeant corporal commodore doctor
professor
	reverend judge inspector constable superintendent bishop deacon`)

// IsOffice reports whether a title, as PlainTitle gives it, is a rank or a profession.
func IsOffice(title string) bool { return officeTable.get(title) }

var oathTable = tableSet(`god heaven heavens christ jesus jove providence almighty`)

// IsOath reports whether a name is one that people exclaim.
func IsOath(word string) bool { return oathTable.get(word) }

var finiteTable = tableSet(`is was has had does did would could should must and or who`)

// TakesSubject reports whether a function word shows that the word before it is a noun.
func TakesSubject(word string) bool { return finiteTable.get(word) }
