package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"limeric/internal/lang/english"
)

// lexer splits runs into tokens.
type lexer struct {
	// inSingle and inDouble tell that a quotation is open in this paragraph.
	inSingle, inDouble bool
}

// split appends the tokens of a run.
func (l *lexer) split(tokens []token, r run) []token {
	// In tokenised text, a mark that starts a line opens a quotation.
	if r.breaks == blankLine || r.breaks > 0 && (r.text == `"` || r.text == "'") {
		*l = lexer{}
	}
	pos := 0
	add := func(n int, k kind) {
		tokens = append(tokens, token{r.text[pos : pos+n], r.start + pos, k, 0, r.place})
		r.spaced, r.breaks = false, 0
		pos += n
	}
	if all(r.text, isLetter) && english.FusedAt(r.text) == 0 { // Most runs are one plain word.
		add(len(r.text), word)
		return tokens
	}
	mayHoldAddress := strings.ContainsAny(r.text, ".@:")
	for pos < len(r.text) {
		before, rest := r.text[:pos], r.text[pos:]
		if mayHoldAddress {
			if n := addressLen(before, rest); n > 0 {
				add(n, address)
				continue
			}
		}
		n, k := l.next(before, rest)
		if k != word {
			add(n, k)
			continue
		}
		for end := pos + n; pos < end; {
			add(hostLen(r.text[pos:end]), word)
		}
	}
	return tokens
}

// next measures the token that starts s, with its clitics if it is a word.
// before is the earlier part of the run.
func (l *lexer) next(before, s string) (int, kind) {
	r, size := utf8.DecodeRuneInString(s)
	if isWordRune(r) && !isKeycap(s) {
		return l.word(s)
	}
	if n := emoticonLen(before, s); n > 0 {
		return n, emoji
	}
	afterWord := isWordRune(lastRune(before))
	switch r {
	case '.', '!', '?', '…', '。', '！', '？':
		if r == '.' && isDigit(at(s, 1)) && !afterWord && !strings.ContainsAny(string(lastRune(before)), `)]"”`) {
			return 1 + numberLen(s[1:]), word
		}
		n := len(s) - len(strings.TrimLeft(s, ".!?…。！？"))
		if (r == '…' || at(s, 1) == '.') && !strings.ContainsAny(s[:n], "!?") {
			return n, ellipsis
		}
		return n, stop
	case ',', ';', ':':
		return repeatLen(s, size), pause
	case '-', '‐', '‑', '–', '—', '―':
		return repeatLen(s, size), dash
	case '(', '[', '{':
		for _, omission := range [...]string{"[...]", "[…]"} {
			if strings.HasPrefix(s, omission) {
				return len(omission), symbol
			}
		}
		return size, opener
	case ')', ']', '}':
		return size, closer
	case '\'', '’', '‘', '`':
		return l.singleQuote(before, s, size)
	case '"', '“', '”', '„', '«', '»':
		opens := r == '“' || r == '„' || r == '«' || r == '"' && facesRight(before, s[size:], !l.inDouble)
		l.inDouble = opens
		return size, side(opens)
	case '_', '*':
		n := repeatLen(s, size)
		if n > 3 || before == "" && n == len(s) {
			return n, symbol
		}
		return n, side(facesRight(before, s[n:], true))
	case '@', '#':
		if !afterWord && isLetter(at(s, 1)) {
			return 1 + prefixLen(s[1:], func(c byte) bool { return isAlnum(c) || c == '_' }), address
		}
		return repeatLen(s, size), symbol
	case '+':
		if n := numberLen(s[1:]); before == "" && n >= 7 { // a telephone number
			return 1 + n, word
		}
		return repeatLen(s, size), symbol
	case '=', '~', '<', '>', '$':
		return repeatLen(s, size), symbol
	case utf8.RuneError:
		return size, symbol
	}
	if r < utf8.RuneSelf && !isDigit(s[0]) {
		return 1, symbol
	}
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(s, -1)
	if r >= 0x2600 && unicode.Is(unicode.So, r) {
		return len(cluster), emoji
	}
	return len(cluster), symbol
}

// singleQuote tells an apostrophe that starts a word from a quotation mark.
func (l *lexer) singleQuote(before, s string, size int) (int, kind) {
	r, after := firstRune(s), s[size:]
	if strings.HasPrefix(after, s[:size]) { // ``TeX quotes''
		return 2 * size, side(facesRight(before, after[size:], r == '`' || r == '‘'))
	}
	n := alnumLen(after)
	opens := facesRight(before, after, !l.inSingle)
	isYear := n >= 2 && all(after[:2], isDigit) && (n == 2 || after[2:n] == "s") && apostropheLen(after[n:]) == 0
	if english.IsClitic(s[:size+n]) && apostropheLen(after[n:]) == 0 || opens && isYear ||
		opens && english.IsElision(after[:n]) && (isLower(after[0]) || english.FusedAt(s[:size+n]) > 0) {
		return size + n, word
	}
	opens = r == '‘' || r != '’' && opens
	l.inSingle = opens
	return size, side(opens)
}

// facesRight reports whether a mark with no direction of its own opens something,
// judging by its neighbours in the run. It returns guess where they do not tell.
func facesRight(before, after string, guess bool) bool {
	left, right := lastRune(before), firstRune(after)
	freeLeft := before == "" || strings.ContainsRune("([{“‘", left)
	freeRight := after == "" || strings.ContainsRune(")]},;:!?”", right) || after == "."
	switch {
	case freeLeft != freeRight:
		return freeLeft
	case isWordRune(left) != isWordRune(right) && !strings.ContainsRune(".!?,", left):
		return isWordRune(right)
	}
	return guess
}

func side(opens bool) kind {
	if opens {
		return opener
	}
	return closer
}

// repeatLen measures the repetitions of the first character, whose size is given.
func repeatLen(s string, size int) int {
	n := size
	for strings.HasPrefix(s[n:], s[:size]) {
		n += size
	}
	return n
}

// isKeycap reports whether s starts with an emoji that is built on a digit.
func isKeycap(s string) bool {
	return isDigit(s[0]) && strings.HasPrefix(strings.TrimPrefix(s[1:], "\ufe0f"), "\u20e3")
}

// emoticonLen measures a face such as ":-)" at the end of a run.
func emoticonLen(before, s string) int {
	face := strings.TrimRight(s[:min(len(s), 8)], ".,!")
	if len(s) > 8 || len(face) < 2 {
		return 0
	}
	switch face {
	case "<3", "^_^", "^^", "-_-", "(:":
		return len(face)
	}
	mouth := strings.TrimPrefix(strings.TrimPrefix(face[1:], "'"), "-")
	if !strings.ContainsAny(face[:1], ":;=") || mouth == "" {
		return 0
	}
	if strings.Trim(mouth, ")") == "" || strings.Trim(mouth, "(") == "" ||
		before == "" && len(mouth) == 1 && strings.ContainsAny(mouth, "DPpOo/|") {
		return len(face)
	}
	return 0
}
