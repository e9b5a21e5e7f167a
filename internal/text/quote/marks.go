package quote

import (
	"slices"
	"strings"
	"unicode"

	"limeric/internal/lang/english"
)

// maxDepth bounds nesting. Deeper marks are ignored.
const maxDepth = 4

// style is a family of marks that open and close one another.
type style uint8

const (
	noMark style = iota
	double
	single
	guillemet
	// dash opens a paragraph of speech, and nothing closes it.
	dash
)

// A span is a quotation while it is being attributed.
type span struct {
	// first and last are inclusive indices into the passage.
	first, last int
	depth       int
	style       style
	// opened and closed tell that first and last are its marks.
	opened, closed bool
	// unfinished tells that it is still open at the end of the passage.
	unfinished bool
	// continued tells that it goes on from the last passage, whose turn it has.
	continued bool
	speech    bool
	Form
	turn
}

// inner returns the words between the marks, inclusive. There may be none.
func (s *span) inner() (first, last int) {
	first, last = s.first, s.last
	if s.opened {
		first++
	}
	if s.closed {
		last--
	}
	return first, last
}

// direction is the side of a quotation that a mark can be on.
type direction uint8

const (
	either direction = iota
	opening
	closing
)

// mark classifies word i. A straight mark faces the word that it touches.
func (p *passage) mark(i int) (style, direction) {
	var s style
	switch p.words[i].Form {
	case "“", "„", "``", "‘‘":
		return double, opening
	case "”", "’’":
		return double, closing
	case "‘", "`":
		return single, opening
	case "’":
		return single, closing
	case "«":
		return guillemet, opening
	case "»":
		return guillemet, closing
	case `"`, "''":
		s = double
	case "'":
		s = single
	default:
		return noMark, either
	}
	before, after := p.at(i-1), p.at(i+1)
	left := p.touches(i) && !strings.ContainsRune("([“‘", before.initial())
	right := p.touches(i+1) && !strings.ContainsRune(")],;:!?”", after.initial()) && after.Form != "."
	switch {
	case i == 0 && p.newParagraph, right && !left:
		return s, opening
	case i == len(p.words)-1, left && !right:
		return s, closing
	case left && before.isPunctuation() != after.isPunctuation() && !before.isDash() && !after.isDash() &&
		after.isPunctuation():
		return s, closing
	case !left && !right:
		return s, p.sideOfFreeMark(i)
	}
	return s, either
}

// sideOfFreeMark judges a straight mark that touches no word, as in tokenised text.
func (p *passage) sideOfFreeMark(i int) direction {
	mark, before, after := &p.words[i], p.at(i-1), p.at(i+1)
	switch {
	case before.Form == mark.Form && after.capitalized(), before.Form == ":" && after.capitalized():
		return opening
	case after.Form == mark.Form, before.isPunctuation() && after.lowerCase() && english.IsSpeechVerb(after.Form):
		return closing
	}
	return either
}

// findSpans pairs the marks. carried are the quotations that the last passage
// left open. The spans are in order of opening.
func (p *passage) findSpans(carried []span) []span {
	if len(p.words) == 0 {
		return nil
	}
	var spans []span
	var open []int // indices into spans, outermost first
	start := 0
	for _, s := range carried {
		s.first, s.opened, s.continued, s.unfinished = start, p.newParagraph, true, false
		if p.newParagraph {
			if start == len(p.words) {
				break
			}
			if style, dir := p.mark(start); style != s.style || dir == closing {
				break
			}
			start++
		}
		open, spans = append(open, len(spans)), append(spans, s)
	}
	// closeFrom ends open[level] and those inside it at word last.
	closeFrom := func(level, last int) {
		for _, j := range open[level:] {
			spans[j].last = last
		}
		open = open[:level]
	}
	for i := start; i < len(p.words); i++ {
		style, dir := p.mark(i)
		if style == noMark {
			continue
		}
		level := len(open) - 1
		for level >= 0 && spans[open[level]].style != style {
			level--
		}
		switch {
		case level >= 0 && p.closes(i, dir, &spans[open[level]], level == len(open)-1):
			closeFrom(level+1, i-1)
			spans[open[level]].closed = true
			closeFrom(level, i)
		case dir != closing && p.opens(i, style, level >= 0):
			if level >= 0 && level == len(open)-1 && !p.closedTwice(i, style) {
				closeFrom(level, i-1) // its closing mark was forgotten
			}
			if len(open) < maxDepth {
				open = append(open, len(spans))
				spans = append(spans, span{first: i, depth: len(open) - 1, style: style, opened: true})
			}
		}
	}
	for _, j := range open {
		spans[j].last, spans[j].unfinished = len(p.words)-1, true
	}
	// A carried quotation may have ended before its first word.
	return slices.DeleteFunc(spans, func(s span) bool { return s.last < s.first })
}

// deepen sets each word's depth.
func (p *passage) deepen(spans []span) {
	for _, s := range spans {
		for i := s.first; i <= s.last; i++ {
			p.words[i].depth++
		}
	}
}

// closes reports whether mark i closes s, the open quotation of its style.
func (p *passage) closes(i int, dir direction, s *span, innermost bool) bool {
	switch {
	case dir == opening:
		// „German“ marks close with the English opening one, and a straight mark
		// is often typed on the wrong side of its space: "Yes, "she said.
		return p.words[s.first].Form == "„" || p.words[i].Form == `"` && innermost && p.at(i+1).lowerCase() &&
			!p.closedTwice(i, s.style)
	case s.style != single || !p.mayBeApostrophe(i):
		return true
	}
	next, dir := p.nextMark(i, single)
	if next == none {
		return innermost && p.words[i].XPOS != "POS"
	}
	dialect := p.at(s.first+1).capitalized() && p.dropsLetter(next)
	return innermost && dir == opening && !dialect
}

// opens reports whether mark i opens a quotation. inside tells that one of its
// style is open.
func (p *passage) opens(i int, style style, inside bool) bool {
	if style == double && p.touches(i) && unicode.IsDigit(p.at(i-1).initial()) {
		return false // inches
	}
	if style != single {
		return true
	}
	if p.words[i].XPOS == "POS" && !p.touches(i+1) || p.touches(i) && !p.at(i-1).isPunctuation() {
		return false
	}
	if inside && p.dropsLetter(i) {
		return false
	}
	next, dir := p.nextMark(i, single)
	return next != none && dir != opening || !p.at(i+1).lowerCase() && (i == 0 || p.at(i-1).isPunctuation()) ||
		p.words[i].Form == "‘"
}

// mayBeApostrophe reports whether single mark i could end a word: "boys'", "goin'".
func (p *passage) mayBeApostrophe(i int) bool {
	before := p.at(i - 1)
	if before.isPunctuation() || p.at(i+1).isPunctuation() || i == len(p.words)-1 {
		return false
	}
	return strings.HasSuffix(before.Form, "s") || strings.HasSuffix(before.Form, "in") ||
		before.is("o") || before.is("an") || before.is("th") || before.is("t") || before.is("wi")
}

// dropsLetter reports whether single mark i could start a word: "'orse".
func (p *passage) dropsLetter(i int) bool { return p.words[i].Form == "'" && p.at(i+1).lowerCase() }

// nextMark returns the first mark of the style after word i, or none.
func (p *passage) nextMark(i int, want style) (int, direction) {
	for i++; i < len(p.words); i++ {
		if style, dir := p.mark(i); style == want {
			return i, dir
		}
	}
	return none, either
}

// closedTwice reports whether the two marks of the style after i both close, so
// that i opens a quotation inside one of the same style.
func (p *passage) closedTwice(i int, style style) bool {
	i, dir := p.nextMark(i, style)
	if dir != closing {
		return false
	}
	_, dir = p.nextMark(i, style)
	return dir == closing
}
