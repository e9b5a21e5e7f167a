package segment

import (
	"strings"
	"unicode/utf8"

	"limeric/internal/lang/english"
)

// word measures the word that starts s, with its clitics and its own full stop.
func (l *lexer) word(s string) (int, kind) {
	if isDigit(s[0]) {
		n := numberLen(s)
		suffix := s[n : n+alnumLen(s[n:])]
		if english.IsUnit(suffix) || dottedLen(s[n:]) > 0 {
			return n, word
		}
		return joinedLen(s, n+len(suffix)), word
	}
	n := alnumLen(s)
	if n == len(s) {
		return n, word
	}
	if dotted := dottedLen(s); dotted > 0 {
		switch {
		case s[dotted-1] != '.':
			return dotted, word
		case english.AbbreviationOf(s[:dotted-1]) == english.LeadingAbbreviation:
			return dotted, leading
		}
		return dotted, abbreviation
	}
	n = joinedLen(s, n)
	form, rest := s[:n], s[n:]
	switch {
	case at(rest, 0) == '.' && (at(rest, 1) != '.' || at(rest, 2) != '.'):
		if k := abbreviationKind(form); k != word {
			return n + 1, k
		}
	case rest == "-" && isFragment(form):
		return n + 1, word
	case rest == "/" && form == "w", strings.HasPrefix(rest, "#") && form == "C":
		return n + 1, word
	case strings.HasPrefix(rest, "++") && form == "C":
		return n + 2, word
	case strings.HasPrefix(rest, "$") && n <= 2 && all(form, isUpper): // US$
		return n + 1, symbol
	case !l.inSingle && (n > 3 && strings.HasSuffix(form, "in") || form == "o" || form == "an"): // goin'
		return n + apostropheLen(rest), word
	}
	return n, word
}

// abbreviationKind is word unless the full stop after form surely belongs to it.
// The assembler settles the doubtful ones, since it sees what follows.
func abbreviationKind(form string) kind {
	if len(form) == 1 && isUpper(form[0]) && form != "I" {
		return abbreviation
	}
	switch english.AbbreviationOf(form) {
	case english.LeadingAbbreviation:
		return leading
	case english.TitleAbbreviation:
		if isUpper(form[0]) {
			return leading
		}
	case english.TrailingAbbreviation:
		return abbreviation
	}
	return word
}

// isFragment reports whether a word before a hanging hyphen is cut short: "th-", "pre-".
func isFragment(form string) bool {
	return all(form, isLetter) && (len(form) == 1 || english.KeepsHyphen(form) || !hasVowel(form))
}

func hasVowel(s string) bool { return strings.ContainsAny(s, "aeiouyAEIOUY") }

// alnumLen measures the leading letters and digits, with their accents.
func alnumLen(s string) int {
	n := 0
	for {
		n += prefixLen(s[n:], isAlnum)
		if at(s, n) < utf8.RuneSelf {
			return n
		}
		r, size := utf8.DecodeRuneInString(s[n:])
		if !isWordRune(r) && (n == 0 || !isMark(r)) {
			return n
		}
		n += size
	}
}

// joinedLen extends the word s[:n] over the punctuation that words may contain.
func joinedLen(s string, n int) int {
	for part := 0; n < len(s); {
		size := max(apostropheLen(s[n:]), 1)
		left, right := s[part:n], s[n+size:]
		right = right[:alnumLen(right)]
		if right == "" {
			break
		}
		var joins bool
		switch s[n] {
		case '-':
			joins = english.KeepsHyphen(left) || english.IsHyphenatedWord(s[:n+1+len(right)])
		case '&':
			joins = len(left) <= 2 && len(right) <= 2
		case '/':
			joins = part == 0 && len(left) == 1 && len(right) == 1 && at(s, n+2) != '/' || left == "s" && right == "he"
		case '.':
			joins = isDigit(s[n-1]) && isDigit(right[0])
		case '_':
			joins = true
		default:
			joins = apostropheLen(s[n:]) > 0
		}
		if !joins {
			break
		}
		part = n + size
		n = part + len(right)
	}
	return n
}

// apostropheLen measures a leading apostrophe, or a mark that is typed for one.
func apostropheLen(s string) int {
	switch r, size := utf8.DecodeRuneInString(s); r {
	case '\'', '’', '`', '´':
		return size
	}
	return 0
}

// numberLen measures a number, a time, a date or a telephone number.
func numberLen(s string) int {
	n := prefixLen(s, isDigit)
	if n == 0 {
		return 0
	}
	if dashed := dashedNumberLen(s, n); dashed > 0 {
		return dashed
	}
	for strings.IndexByte(".,:/", at(s, n)) >= 0 {
		digits := prefixLen(s[n+1:], isDigit)
		// A comma parts thousands, or the lakhs of "1,00,000", but not "[17,18]".
		lakhs := digits == 2 && at(s, n+3) == ',' && prefixLen(s[n+4:], isDigit) == 3
		if digits == 0 || s[n] == ',' && digits != 3 && !lakhs {
			break
		}
		n += 1 + digits
	}
	return n
}

// dashedNumberLen measures "555-0100" or "2024-05-01", but not the range "10-12".
// The first group has n digits.
func dashedNumberLen(s string, n int) int {
	first, last, groups := n, 0, 1
	for at(s, n) == '-' && isDigit(at(s, n+1)) {
		last = prefixLen(s[n+1:], isDigit)
		n += 1 + last
		groups++
	}
	if groups > 2 || last == 4 && first != 4 && s[first-1] != '0' {
		return n
	}
	return 0
}

// dottedLen measures an abbreviation with a full stop inside: "U.S.", "Ph.D.", "p.m".
func dottedLen(s string) int {
	n, parts := 0, 0
	for {
		letters := prefixLen(s[n:], isLetter)
		// Of longer parts only "Ph.D." and "B.Sc." pass, not "so.I".
		fits := letters == 1 || letters == 2 && isUpper(s[n]) && !english.OpensSentence(s[n:n+2]) && at(s, n+2) == '.'
		if !fits || alnumLen(s[n:]) != letters {
			break
		}
		n += letters
		parts++
		if at(s, n) != '.' {
			break
		}
		n++
	}
	if parts < 2 {
		return 0
	}
	return n
}

// hostLen measures the first syntactic word of a written one: "do" in "don't".
func hostLen(s string) int {
	if all(s, isDigit) {
		return len(s)
	}
	n := len(s)
	// The longest chain is of the kind "shouldn't've".
	for range 3 {
		i := strings.LastIndexFunc(s[:n], func(r rune) bool { return r == '\'' || r == '’' || r == '`' || r == '´' })
		if i <= 0 {
			break
		}
		switch ending := s[i+apostropheLen(s[i:]) : n]; {
		case i > 1 && english.IsClitic(s[i-1:n]):
			n = i - 1
		case english.IsClitic(s[i:n]) || ending == "s":
			n = i
		default:
			return n
		}
	}
	if i := english.FusedAt(s[:n]); i > 0 && n == len(s) && s != "IM" {
		return i
	}
	return n
}
