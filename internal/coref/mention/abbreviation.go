package mention

import (
	"strings"
	"unicode"

	"limeric/internal/doc"
)

const longestAbbreviation = 10

// longForm returns the last words of a range that a word abbreviates, or none. As in Schwartz and
// Hearst (2003), they start with its first letter and have the others in order. Of those that do,
// the ones whose initials give the most letters win, and then the fewest.
func (s *sentence) longForm(before doc.Range, short string) (long doc.Range) {
	var letters []rune
	capitals := 0
	for _, r := range short {
		if unicode.IsUpper(r) {
			capitals++
		}
		if unicode.IsLetter(r) {
			letters = append(letters, unicode.ToLower(r))
		}
	}
	if capitals < 2 || len(letters) > longestAbbreviation {
		return long
	}
	end, most := before.End, 0
	for end > before.First && s.Tokens[end-1].Folded == `"` {
		end--
	}
	for first := end - 1; first >= max(before.First, end-2*len(letters)-2); first-- {
		var text, initials strings.Builder
		for i := first; i < end; i++ {
			text.WriteString(s.Tokens[i].Folded)
			for _, r := range s.Tokens[i].Folded {
				initials.WriteRune(r)
				break
			}
		}
		if !s.content(first) || !strings.HasPrefix(text.String(), string(letters[0])) ||
			inOrder(letters, text.String()) < len(letters) {
			continue
		}
		if n := inOrder(letters, initials.String()); n > most && (n > 1 || first == end-1) {
			long, most = doc.Range{First: first, End: end}, n
		}
	}
	return long
}

// inOrder counts the letters that text has in their order, passing over those that it lacks.
func inOrder(letters []rune, text string) (n int) {
	for _, letter := range letters {
		if _, rest, ok := strings.Cut(text, string(letter)); ok {
			n, text = n+1, rest
		}
	}
	return n
}
