package segment

import "slices"

// maxSpeechLines bounds the line breaks that one paragraph's quotations go over.
const maxSpeechLines = 40

// speech keeps a quotation, and the clause that reports it, in one paragraph
// where a text has a sentence a line.
type speech struct {
	// open tells that a quotation is, and single that its marks are.
	open, single bool
	// afterWord tells that the last token was a word.
	afterWord bool
}

func isSingleQuote(t *token) bool { return slices.Contains([]string{"'", "‘", "’", "`"}, t.form) }

// see follows the marks. One that is straight and stands alone may face either way.
func (s *speech) see(t *token) {
	if t.isQuote() {
		single, straight := isSingleQuote(t), t.form == `"` || t.form == "'"
		switch apostrophe := single && s.afterWord && !t.startsLine(); {
		case apostrophe:
		case !s.open:
			s.open, s.single = t.kind == opener || straight && t.spaced, single
		case single == s.single:
			s.open = t.kind == opener && !straight
		}
	}
	s.afterWord = t.isWord()
}

// goesOn reports whether the line ahead belongs with the quotation before it: it
// reports it, or it is a lone sentence and the next mark to come is a closing one.
func (s *speech) goesOn(sentence, ahead []token) bool {
	if !s.open {
		n := len(sentence)
		return n > 1 && sentence[n-1].isQuote() && sentence[n-2].form != "." && (ahead[0].lowerCase() || reportsSpeech(ahead))
	}
	firstLine := true
	for i := range ahead {
		t := &ahead[i]
		firstLine = firstLine && (i == 0 || !t.startsLine())
		switch {
		case t.isQuote() && isSingleQuote(t) == s.single && (!s.single || t.startsLine() || !ahead[i-1].isWord()):
			return !t.startsLine() && (t.kind == closer || standsFree(ahead[i:]))
		case t.breaks == blankLine, firstLine && i > 0 && ahead[i-1].form == "." && opensWith(t):
			return false
		}
	}
	return len(ahead) == Lookahead
}

// standsFree reports whether the tokens start with a straight mark that touches no word.
func standsFree(tokens []token) bool {
	t := &tokens[0]
	return (t.form == `"` || t.form == "'") && t.spaced && (len(tokens) == 1 || tokens[1].spaced)
}
