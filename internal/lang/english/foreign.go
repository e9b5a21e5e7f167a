package english

import (
	"strings"
	"unicode"
)

// sampleSize is how many bytes of a text IsForeign looks at.
const sampleSize = 2048

// commonWords are frequent in English and rare in other languages.
var commonWords = tableSet(`the and of to that it with for was were be been is are he she they you we his her their its
	him them my your our this these those have has had not but from at by which who what when will would can could there
	on or if in i s t`)

// foreignWords are frequent in another language of the Latin alphabet, and are not English.
var foreignWords = tableSet(
	`el la los las del que y en un una por con para su sus se lo es está ella él pero como más muy
	de le les des du et est une il elle ils dans pour qui pas sur au aux ce cette avec sa ses ne nous vous je à été
	der das und ist nicht ein eine einen einem dem den sie er ich mit zu von auf für sich ihr ihre auch im dass sein seine
	di che è della nel nella gli sono ha lei lui suo sua più uma um não os ao ele ela em foi seu da na com é e
	het een niet dat zijn ze hij zij haar voor op och att är det hon på som og ikke til av han
	się nie jest że w z jej jego bir ve bu için yang dan dengan untuk itu ini ja ei että hän oli și în că az és hogy`)

// IsForeign reports whether a text is plainly not English, by its script or its commonest
// words. It is false where there is too little to tell, and of a list of names or numbers.
func IsForeign(text string) bool {
	var latin, other, words, accented, common, foreign, uncommon int
	kinds := map[string]bool{}
	text = strings.ToValidUTF8(text[:min(len(text), sampleSize)], "")
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r)
	}) {
		folded := word // The tables ignore ASCII case.
		if words++; isASCII(word) {
			latin += len(word)
		} else {
			folded = Fold(word)
			for _, r := range word {
				if unicode.Is(unicode.Latin, r) {
					latin++
				} else if unicode.IsLetter(r) {
					other++
				}
			}
			if !Capitalized(word) {
				accented++
			}
		}
		switch {
		case commonWords.get(folded):
			common++
		case foreignWords.get(folded):
			foreign++
			kinds[strings.ToLower(folded)] = true
		case !Capitalized(word):
			uncommon++
		}
	}
	switch {
	case other >= 8 && other > 2*latin:
		return true
	// Names have their particles, but no other words in lower case.
	case len(kinds) >= 3 && uncommon > 0 && foreign > 2*common && 6*foreign >= words:
		return true
	}
	// A language that has none of those words may still show in its accents.
	return words >= 20 && 16*common < words && 6*accented >= words
}
