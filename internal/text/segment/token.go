package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// kind is what a token means for the end of a sentence.
type kind uint8

const (
	symbol       kind = iota
	word              // letters or digits
	address           // a URL, a file name, an e-mail address, a @handle or a #tag
	leading           // an abbreviation that ends no sentence: "Dr."
	abbreviation      // one that may: "etc.", "U.S.", "J."
	stop              // ".", "?!"
	ellipsis          // "...", "…"
	pause             // ",", ";", ":"
	dash              // "-", "--", "—"
	opener            // an opening bracket or quotation mark
	closer            // a closing one
	emoji             // also ":-)"
)

// A token is a word with its place. Only the first token of a run is spaced or
// has breaks; all share the run's columns.
type token struct {
	form  string
	start int
	kind  kind
	// depth counts the ">" before its line, in mail.
	depth uint8
	place
}

func (t *token) startsLine() bool { return t.breaks > 0 }

// isWord reports whether t is a word, a number or an abbreviation.
func (t *token) isWord() bool { return t.kind == word || t.kind == leading || t.kind == abbreviation }

func (t *token) capitalized() bool { return t.isWord() && unicode.IsUpper(firstRune(t.form)) }

// lowerCase is false for "iPhone" and "eBay", which may start a sentence.
func (t *token) lowerCase() bool {
	return t.isWord() && unicode.IsLower(firstRune(t.form)) && (len(t.form) < 2 || !isUpper(t.form[1]))
}

// isOneOf reports whether t starts with one of the marks.
func (t *token) isOneOf(marks string) bool { return strings.ContainsRune(marks, firstRune(t.form)) }

func (t *token) numeric() bool { return t.kind == word && isDigit(t.form[0]) }

func (t *token) isQuote() bool {
	return (t.kind == opener || t.kind == closer) && !strings.ContainsAny(t.form, "()[]{}_*")
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isUpper(c) || isLower(c) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

// isWordRune reports whether r is a letter or a digit of any script.
func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// at is s[i], or 0 outside s.
func at(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// prefixLen counts the leading bytes of s that pass the test.
func prefixLen(s string, test func(byte) bool) int {
	i := 0
	for i < len(s) && test(s[i]) {
		i++
	}
	return i
}

// all reports whether s is not empty and each of its bytes passes the test.
func all(s string, test func(byte) bool) bool { return s != "" && prefixLen(s, test) == len(s) }
