package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Capitalized reports whether a word, as written, starts with a capital.
func Capitalized(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(r)
}

// Outline packs the first eight runs of a written word's capitals, small
// letters, digits and marks into a number. "McCoy" and "DeLay" have one outline.
func Outline(word string) uint64 {
	var outline uint64
	for _, r := range word {
		class := uint64('*')
		switch {
		case unicode.IsUpper(r):
			class = 'X'
		case unicode.IsLetter(r):
			class = 'x'
		case unicode.IsDigit(r):
			class = 'd'
		case r < utf8.RuneSelf:
			class = uint64(r)
		}
		if outline&0xff != class && outline>>56 == 0 {
			outline = outline<<8 | class
		}
	}
	return outline
}

var knownSuffixes = [...]string{"ed", "ing", "ion", "er", "est", "ly", "ity", "s"}

// Shapes is the number of values of Shape.
const Shapes = 4 * 2 * 2 * (len(knownSuffixes) + 1)

// DescribeShape says what a word of that Shape is like, as a predicate.
func DescribeShape(shape int) string {
	text := [...]string{"has no plain case", "is in capitals", "is capitalised", "is in lower case"}[shape%4]
	if shape&4 != 0 {
		text = "is a number"
	}
	if shape&8 != 0 {
		text += ", with a hyphen"
	}
	if suffix := shape / 16; suffix > 0 {
		text += ", ending in -" + knownSuffixes[suffix-1]
	}
	return text
}

// Shape is the word shape of Webster (2016), section 4.3.1: a written word's
// case, whether it is numeric, whether it has a hyphen, and its suffix.
func Shape(word string) int {
	if !isASCII(word) { // Or "’s" would be long enough to have a suffix.
		word = Normalize(word)
	}
	var upper, lower, digits int
	for _, r := range word {
		switch {
		case unicode.IsUpper(r):
			upper++
		case unicode.IsLower(r):
			lower++
		case unicode.IsDigit(r):
			digits++
		}
	}
	shape := 0
	switch {
	case upper > 1 && lower == 0:
		shape = 1
	case Capitalized(word):
		shape = 2
	case upper == 0 && lower > 0:
		shape = 3
	}
	if digits > 0 && upper+lower == 0 {
		shape += 4
	}
	if strings.Contains(word, "-") {
		shape += 8
	}
	for i, suffix := range knownSuffixes {
		if len(word) > len(suffix)+1 && strings.HasSuffix(word, suffix) && !strings.HasSuffix(word, "ss") {
			return shape + 16*(i+1)
		}
	}
	return shape
}
