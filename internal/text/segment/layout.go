package segment

import (
	"slices"
	"strings"

	"limeric/internal/lang/english"
)

// lineBreak is what a line break means.
type lineBreak uint8

const (
	// softBreak is a space: the line was wrapped.
	softBreak lineBreak = iota
	paragraphBreak
)

// Widths of lines, in characters.
const (
	// A text is not taken to be wrapped at less than minWidth or more than maxWidth.
	minWidth = 24
	maxWidth = 132
	// usualWidth is assumed until a text shows its own.
	usualWidth = 64
)

// layout tells wrapped lines from headings, list items and paragraphs that have
// a line each. A wrapped line is one that had no room for the next word.
type layout struct {
	// width is the longest line of this paragraph that broke inside a sentence,
	// and earlierWidth that of the last paragraph that had one. Each may be 0.
	width, earlierWidth int
	// spacious tells that the last wrapped paragraph ended with a blank line.
	spacious bool
	// lines counts the line breaks that this paragraph has gone over.
	lines int

	// These describe the current paragraph: it starts in lower case, with a
	// bullet, with a "#", or with a speaker's label.
	lowerCase, item, heading, labelled bool

	// These describe the current line: its first column, its tokens, and its
	// words in lower case that a title would not leave so.
	indent, words, plainWords int
	// punctuated tells that it has a comma or a full stop, as a headline seldom does.
	punctuated bool

	speech speech
}

func (l *layout) startParagraph(ahead []token) {
	if l.width > 0 {
		l.earlierWidth, l.spacious = l.width, len(ahead) > 0 && ahead[0].breaks == blankLine
	}
	*l = layout{earlierWidth: l.earlierWidth, spacious: l.spacious}
	if len(ahead) > 0 {
		l.lowerCase = firstWord(ahead).lowerCase()
		l.item = startsItem(ahead)
		l.heading = l.item && ahead[0].form[0] == '#'
	}
}

// see records a token of the current line.
func (l *layout) see(t *token) {
	if l.words == 0 {
		l.indent, l.plainWords, l.punctuated = t.column, 0, false
	}
	l.punctuated = l.punctuated || t.form == "," || t.form == "."
	l.words++
	l.speech.see(t)
	if len(t.form) > 3 && t.lowerCase() && !english.Dangles(t.form) {
		l.plainWords++
	}
}

// judge says what the line break between the sentence so far and the tokens
// ahead means.
func (l *layout) judge(sentence, ahead []token) lineBreak {
	if len(sentence) == 0 || ahead[0].breaks == blankLine || l.heading {
		return paragraphBreak
	}
	last := &sentence[len(sentence)-1]
	if last.endColumn > maxWidth {
		l.width, l.earlierWidth = 0, 0
	}
	if l.parts(sentence, ahead) {
		return paragraphBreak
	}
	if l.showsWidth(last, &ahead[0]) {
		l.width = max(l.width, last.endColumn)
	}
	l.lines++
	return softBreak
}

// parts reports whether a single line break parts two paragraphs.
func (l *layout) parts(sentence, ahead []token) bool {
	last, next := &sentence[len(sentence)-1], firstWord(ahead)
	width, known := l.widthAt(last, ahead)
	needed := last.endColumn + 1 + ahead[0].endColumn - ahead[0].column
	// Text that was wrapped by hand, or edited later, is ragged. Where blank lines
	// part the paragraphs, it is safe to allow more for that.
	slack := width / 8
	if known && l.spacious {
		slack = width / 3
	}
	full := last.endColumn <= maxWidth && needed > width-slack
	wrapped := l.lines > 0
	finished := endsSentence(sentence, ahead, l.lowerCase) || ahead[0].kind == emoji && isFinal(sentence)

	switch {
	case isRule(last) && l.words == 1 || isRule(&ahead[0]) && (len(ahead) == 1 || ahead[1].startsLine()):
		return true
	case startsItem(ahead):
		return l.item || !full || last.form == ":" || finished && (!known || !wrapped)
	case l.lines < maxSpeechLines && !l.labelled && ahead[0].column <= l.indent && l.speech.goesOn(sentence, ahead):
		return false
	case finished:
		indented := ahead[0].column > l.indent && !l.item && !l.labelled
		// Two quotations in a row are two speakers.
		return !known || !full || indented || last.isQuote() && ahead[0].isQuote() && !wrapped && !l.spacious
	case trails(ahead) && ahead[0].kind != emoji, last.kind == leading, last.kind == opener:
		return false
	case last.form == ":":
		return !full && !next.lowerCase()
	case last.kind == pause:
		// "Dear Ana," and "Best wishes," stand alone.
		return !full && !wrapped && l.words <= 4 && next.capitalized()
	case last.kind == dash:
		return !full && last.form != "-" && next.capitalized()
	case last.lowerCase() && english.Dangles(last.form):
		return false
	case next.lowerCase():
		// A title may stand above a text that uses no capitals.
		isTitle := !wrapped && l.plainWords == 0 && l.words > 1 && last.capitalized() && 3*needed < 2*longestLine(ahead)
		return !full && (l.lowerCase || isTitle && !known && !l.labelled && !l.punctuated)
	case !full:
		// A short text may be wrapped, and have no other line that shows it.
		narrow := !known && last.endColumn >= minWidth && needed > longestLine(ahead)
		return !narrow || !l.punctuated || !last.lowerCase() || l.lowerCase || l.labelled || opensWith(next) ||
			!slices.ContainsFunc(ahead, isStop)
	}
	// A full line may still be a headline, if it is the paragraph's first.
	isTitle := l.plainWords == 0 && l.words > 2 && !known
	return !wrapped && (isTitle || opensWith(&ahead[0]) && next.form != "I" && !known)
}

// widthAt estimates the width that the text is wrapped at, and reports whether
// a line before or ahead has shown that it is wrapped.
func (l *layout) widthAt(last *token, ahead []token) (width int, known bool) {
	width = l.width
	for i := 1; i < len(ahead) && ahead[i].breaks < blankLine; i++ {
		if ahead[i].startsLine() && l.showsWidth(&ahead[i-1], &ahead[i]) {
			width = max(width, ahead[i-1].endColumn)
		}
	}
	longest := longestLine(ahead)
	if longest > maxWidth {
		return longest, false
	}
	if width == 0 {
		width = l.earlierWidth
	}
	if width > 0 {
		return width, true
	}
	return max(usualWidth, longest, last.endColumn), false
}

// longestLine is the widest that the lines ahead are seen to be, up to a blank one.
func longestLine(ahead []token) (longest int) {
	for i := 1; i < len(ahead) && ahead[i].breaks < blankLine; i++ {
		longest = max(longest, ahead[i].endColumn)
	}
	return longest
}

func isStop(t token) bool { return t.kind == stop }

// showsWidth reports whether a line break between two tokens is plainly inside
// a sentence.
func (l *layout) showsWidth(last, next *token) bool {
	if last.endColumn < minWidth || last.endColumn > maxWidth {
		return false
	}
	if last.kind == leading || last.lowerCase() && english.Dangles(last.form) {
		return true
	}
	return (last.isWord() || last.kind == pause || last.kind == dash) && next.lowerCase() && !l.lowerCase
}

// isFinal reports whether the sentence ends with a full stop or the like.
func isFinal(sentence []token) bool {
	i := lastContent(sentence)
	return i >= 0 && sentence[i].kind == stop
}

// isRule reports whether t is a line drawn with characters: "-----", "====".
func isRule(t *token) bool {
	return len(t.form) >= 3 && strings.Trim(t.form, "-=_*~") == ""
}

// startsItem reports whether the tokens start with a bullet, the number of a list
// item, or the "#" of a heading.
func startsItem(line []token) bool {
	spacedAt := func(i int) bool { return i < len(line) && line[i].spaced && !line[i].startsLine() }
	switch form := line[0].form; {
	case strings.ContainsRune("•◦▪▫‣⁃●○■□►▸·✓✔", firstRune(form)):
		return true
	case form == "-" || form == "*" || form == "+" || form == "–" || form[0] == '#' && line[0].kind == symbol:
		return spacedAt(1)
	case form == "(":
		return spacedAt(3) && isEnumerator(line[1].form) && line[2].form == ")"
	default:
		return spacedAt(2) && form != "I" && isEnumerator(form) && (line[1].form == "." || line[1].form == ")")
	}
}
