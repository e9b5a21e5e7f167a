package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/lexicon"
)

// word is a run of letters. Its key has neither case nor accents.
type word struct {
	doc.Span
	key string
}

func inWord(c rune) bool { return unicode.IsLetter(c) || unicode.In(c, unicode.Mn, unicode.Cf) }

func keyOf(form string) string { return english.Unaccent(english.Fold(form)) }

func wordsOf(text string) (words []word) {
	for i := 0; i < len(text); {
		start := strings.IndexFunc(text[i:], unicode.IsLetter)
		if start < 0 {
			break
		}
		start += i
		if i = strings.IndexFunc(text[start:], func(c rune) bool { return !inWord(c) }); i < 0 {
			i = len(text) - start
		}
		i += start
		words = append(words, word{doc.Span{Start: start, End: i}, keyOf(text[start:i])})
	}
	return words
}

func keysOf(text string) (keys []string) {
	for _, w := range wordsOf(text) {
		keys = append(keys, w.key)
	}
	return keys
}

func isInitial(key string) bool { return utf8.RuneCountInString(key) == 1 }

// vocabulary tells names from other words, by their keys.
type vocabulary struct{ *lexicon.Lexicon }

// ordinary reports whether English has the word in lower case. That holds for the most famous names too.
func (v vocabulary) ordinary(key string) bool {
	if english.OpensSentence(key) || english.IsProform(key) || english.IsNameParticle(key) {
		return true
	}
	parts, _ := v.WordNet(key)
	return parts != 0 || v.Cluster(key) != 0 && !v.commonFirstName(key)
}

// commonFirstName holds from about a thousand children on.
func (v vocabulary) commonFirstName(key string) bool { return v.FirstName(key).Evidence > 10 }

// title reports a word that goes before a name: "Dr", "Minister".
func (v vocabulary) title(key string) bool {
	if english.IsHonorific(key) {
		return true
	}
	_, senses := v.WordNet(key)
	return len(senses) > 0 && v.FirstName(key).Evidence == 0 && v.Cluster(key) != 0 &&
		lexicon.Female <= v.Class(senses[0]) && v.Class(senses[0]) <= lexicon.Person
}

// nationality reports "Dutch" and "Italians", but neither "Brian" nor "Petrosian".
func (v vocabulary) nationality(key string) bool {
	if !english.IsNationality(key) {
		key = strings.TrimSuffix(key, "s")
	}
	parts, _ := v.WordNet(key)
	return english.IsNationality(key) && parts != 0 && !v.commonFirstName(key)
}
