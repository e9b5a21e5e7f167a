package english

import (
	"slices"
	"strings"
)

// introducers open a phrase that brings in something new. The longer come first.
var introducers = func() (list [][]string) {
	for words := range strings.SplitSeq(`a lot of, a number of, a couple of, a great many, a good many, quite a few,
		a few, a little bit of, lots of, plenty of, tons of, dozens of, tens of thousands of, hundreds of thousands of,
		hundreds of, thousands of, millions of, almost all, nearly all,
		such a, such an, quite a, so many, too many, so much, too much, a, an, one,
		some, many, most, several, various, numerous, certain, such`, ",") {
		list = append(list, strings.Fields(words))
	}
	return list
}()

// Introducer returns how many of a noun phrase's first words, which are folded, give
// way to "the" when it is mentioned again: 1 in "a pilot", and 3 in "a lot of fans".
func Introducer(words []string) int {
	for _, introducer := range introducers {
		if len(words) > len(introducer) && slices.Equal(words[:len(introducer)], introducer) {
			return len(introducer)
		}
	}
	return 0
}

var binderTable = tableSet(`any each either every few fewer neither no whatever whichever what which whose`)

// IsBinder reports whether a determiner picks out nobody in particular, so that a
// pronoun which it binds has no name: "every pilot checks her fuel".
func IsBinder(word string) bool { return binderTable.get(word) }
