package english

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Normalize returns the one spelling of a word's typographic variants: accents
// composed, ligatures and ellipses spelled out, quotation marks straight, and
// invisible characters gone. It keeps case, and never returns "" for a word.
func Normalize(word string) string {
	switch word {
	case "``", "''":
		return `"`
	case "--", "---":
		return "—"
	}
	if isASCII(word) {
		return word
	}
	plain := norm.NFKC.String(strings.Map(func(r rune) rune {
		switch r {
		case '‘', '’', 'ʼ', '´', '′':
			return '\''
		case '“', '”', '„', '«', '»':
			return '"'
		case '‐', '‑':
			return '-'
		}
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, word))
	if plain == "" {
		return word
	}
	return plain
}

// Fold returns a word normalised and in lower case.
func Fold(word string) string { return strings.ToLower(Normalize(word)) }

// Unaccent drops a word's accents, as the lexicons mostly do.
func Unaccent(word string) string {
	if isASCII(word) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}
