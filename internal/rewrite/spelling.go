package rewrite

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"limeric/internal/lang/english"
)

// apostropheOf returns the apostrophe that a text prefers, or else the one that
// suits its quotation marks.
func apostropheOf(text string) string {
	curly, straight := strings.Count(text, "’"), strings.Count(text, "'")
	if curly > straight || curly == straight && strings.Contains(text, "“") {
		return "’"
	}
	return "'"
}

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

// shouted reports whether a word has several letters, and all are capitals.
func shouted(s string) bool {
	return len(s) > 1 && hasLetter(s) && !strings.ContainsFunc(s, unicode.IsLower)
}

// capitalize leaves a word such as "eBay" as it is.
func capitalize(s string) string {
	if first, _, _ := strings.Cut(s, " "); strings.ContainsFunc(first, unicode.IsUpper) {
		return s
	}
	r, size := utf8.DecodeRuneInString(s)
	if !unicode.IsLower(r) {
		return s
	}
	return string(unicode.ToTitle(r)) + s[size:]
}

// casedAs gives a replacement the capitals that w has for its place in the text.
func casedAs(w word, replacement string) string {
	switch {
	case shouted(w.form()) && (shouted(w.previous().form()) || shouted(w.next().form())):
		return strings.ToUpper(replacement)
	case english.Capitalized(w.form()) && (w.opens() || !w.is("i") && !shouted(w.form())):
		return capitalize(replacement)
	}
	return replacement
}

// possessive returns "Ana's", "James's", "the students'" or "McDonald's".
func (r *rewriter) possessive(n name) string {
	text := n.brief
	if strings.HasSuffix(text, `"`) || strings.HasSuffix(text, "”") { // No marker follows a quotation mark.
		text = strings.TrimSuffix(strings.NewReplacer(`"`, "", "“", "", "”", "").Replace(text), ",")
	}
	switch folded := english.Fold(text); {
	case strings.HasSuffix(folded, "'s") || strings.HasSuffix(folded, "s'"):
		return text
	case strings.HasSuffix(folded, "s") && n.endsInPlural:
		return text + r.apostrophe
	}
	return text + r.apostrophe + "s"
}
