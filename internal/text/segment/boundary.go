package segment

import (
	"strings"

	"limeric/internal/lang/english"
)

// maxTrailers bounds the closing marks and citations that may follow a full stop.
const maxTrailers = 24

// endsSentence reports whether punctuation ends the sentence before the tokens
// ahead. lowerCase tells that the writer does not use capitals.
func endsSentence(sentence, ahead []token, lowerCase bool) bool {
	end := lastContent(sentence)
	if end < 0 {
		return false
	}
	mark, trailers := &sentence[end], sentence[end+1:]
	if mark.kind != stop && mark.kind != ellipsis && mark.kind != abbreviation && mark.kind != dash && len(trailers) == 0 {
		return false
	}
	if end == 0 && mark.kind != abbreviation || trails(ahead) {
		return false
	}
	next := firstWord(ahead)
	var quoted, bracketed, smiles bool
	for i := range trailers {
		t := &trailers[i]
		quoted = quoted || t.isQuote()
		bracketed = bracketed || t.form == ")"
		smiles = smiles || t.kind == emoji
	}
	forgotSpace := mark.kind == stop && next.capitalized() && len(sentence[end-1].form) > 1
	if !ahead[0].spaced && !forgotSpace {
		return false
	}
	switch mark.kind {
	case stop:
		exclaims := mark.form != "."
		switch {
		case next.lowerCase() && (quoted || bracketed):
			return false
		case next.lowerCase():
			return !exclaims && !isSpacedEllipsis(sentence[:end+1]) || lowerCase || len(mark.form) > 1
		case isSpacedEllipsis(sentence[:end+1]):
			return next.form != "I"
		case exclaims && quoted:
			return !reportsSpeech(ahead)
		case exclaims && bracketed:
			return !opensBracket(sentence[1:]) || opensWith(next)
		}
		return true
	case ellipsis:
		if quoted {
			return startsAfterQuote(ahead)
		}
		return next.capitalized()
	case abbreviation:
		initials := len(mark.form) == 2 && len(ahead) > 1 && ahead[1].form == "." // "J. I. Smith"
		return opensWith(next) && !initials || quoted && next.capitalized()
	case dash:
		if quoted {
			return startsAfterQuote(ahead)
		}
		// A speaker breaks off and starts again.
		if mark.form != "-" && opensWith(&ahead[0]) && next.form != "I" {
			return true
		}
	}
	return smiles && next.capitalized()
}

// lastContent returns the index of the last token that is not a closing mark, an
// emoji or a citation, or -1.
func lastContent(sentence []token) int {
	i := len(sentence) - 1
	for i >= 0 && len(sentence)-i < maxTrailers {
		t := &sentence[i]
		if t.kind != closer && t.kind != emoji {
			break
		}
		if t.form == "]" {
			for open := i - 2; open >= max(i-maxCitation, 0); open-- {
				if citationLen(sentence[open:i+1]) == i+1-open {
					i = open
					break
				}
			}
		}
		i--
	}
	return i
}

// maxCitation is the number of tokens in the longest citation.
const maxCitation = 9

// citationLen measures a mark such as "[17]", "[3, 4]" or "[citation needed]".
func citationLen(tokens []token) int {
	if len(tokens) < 3 || tokens[0].form != "[" {
		return 0
	}
	for i := 2; i < min(len(tokens), maxCitation); i++ {
		if tokens[i].form != "]" {
			continue
		}
		first, last := &tokens[1], &tokens[i-1]
		if first.numeric() || last.numeric() || last.form == "needed" || i == 2 && len(first.form) == 1 && first.lowerCase() {
			return i + 1
		}
		break
	}
	return 0
}

// trails reports whether the first token ahead cannot start a sentence.
func trails(ahead []token) bool {
	switch t := &ahead[0]; t.kind {
	case closer, pause, stop, emoji:
		return true
	case ellipsis:
		return len(ahead) == 1 || ahead[1].spaced || !ahead[1].isWord()
	}
	return citationLen(ahead) > 0
}

// firstWord returns the first token that is not an opening mark or a dash.
func firstWord(ahead []token) *token {
	i := 0
	for i < min(len(ahead)-1, 4) && (ahead[i].kind == opener || ahead[i].kind == dash || ahead[i].kind == ellipsis) {
		i++
	}
	return &ahead[i]
}

// opensWith reports whether t has a capital that only a new sentence explains.
func opensWith(t *token) bool {
	return t.capitalized() && english.OpensSentence(t.form)
}

// isSpacedEllipsis reports whether the tokens end with ". .".
func isSpacedEllipsis(tokens []token) bool {
	n := len(tokens)
	return n > 1 && tokens[n-1].form == "." && tokens[n-2].form == "."
}

func opensBracket(tokens []token) bool {
	for i := range tokens {
		if tokens[i].form == "(" {
			return true
		}
	}
	return false
}

// startsAfterQuote reports whether the tokens start a sentence after a quotation
// that trails off or is broken off.
func startsAfterQuote(ahead []token) bool {
	return (firstWord(ahead).capitalized() || ahead[0].kind == opener) && !reportsSpeech(ahead)
}

// reportsSpeech reports whether the tokens start a clause such as "Tom asked.",
// which belongs with the quotation before it.
func reportsSpeech(ahead []token) bool {
	for i := range min(len(ahead), 5) {
		t := &ahead[i]
		switch {
		case t.lowerCase():
			return i > 0 && english.IsSpeechVerb(t.form)
		case !t.isWord():
			return false
		}
	}
	return false
}

// ownsStop reports whether the full stop between the sentence and the tokens
// ahead belongs to the last word. startsLine tells that this word starts a line.
func ownsStop(sentence, ahead []token, startsLine bool) bool {
	last, next := &sentence[len(sentence)-1], &ahead[0]
	if last.kind != word || next.breaks == blankLine {
		return false
	}
	if len(sentence) == 1 && (startsLine || last.numeric()) && (!next.startsLine() || !startsLine) &&
		isEnumerator(last.form) {
		return true
	}
	if last.form == "I" { // an initial only among other parts of a name
		return next.capitalized() && !opensWith(next) && len(sentence) > 1 &&
			sentence[len(sentence)-2].capitalized()
	}
	if last.form == "al" && len(sentence) > 1 && strings.HasPrefix(sentence[len(sentence)-2].form, "et") {
		return !opensWith(next)
	}
	if last.form == "v" ||
		len(last.form) == 1 && len(sentence) > 1 && sentence[len(sentence)-2].form == "(" && last.lowerCase() {
		return true // "Roe v. Wade", "(b. March 1950)"
	}
	doubtful := english.AbbreviationOf(last.form) == english.DoubtfulAbbreviation ||
		len(last.form) == 1 && isLower(last.form[0])
	switch {
	case next.form == "," || next.form == ";":
		return !last.numeric()
	case next.form == "(" && last.capitalized() && len(sentence) > 1 && sentence[len(sentence)-2].form == ",":
		return doubtful // "Salem, Ore. (AP)"
	case next.numeric(), next.kind == abbreviation && len(next.form) > 2:
		return doubtful
	case next.lowerCase():
		return doubtful && !strings.EqualFold(last.form, "no")
	}
	return last.form == "Co" && !opensWith(next)
}

// isEnumerator reports whether a word can number a list item: "3", "2.1", "b", "IV".
func isEnumerator(form string) bool {
	switch {
	case isDigit(form[0]):
		return prefixLen(form, isDigit) <= 3 && strings.Trim(form, "0123456789.") == ""
	case len(form) == 1:
		return isLetter(form[0])
	}
	return strings.Trim(form, "IVX") == "" || strings.Trim(form, "ivx") == ""
}
