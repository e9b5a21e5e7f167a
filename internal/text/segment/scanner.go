package segment

import (
	"unicode"
	"unicode/utf8"
)

// A run is the text between two blanks, or MaxWordBytes of it.
type run struct {
	text  string
	start int
	place
}

// place is where a run stands on the page. Columns count characters from 0.
type place struct {
	// spaced tells that a blank comes before.
	spaced bool
	// breaks counts the line breaks before, up to blankLine.
	breaks            uint8
	column, endColumn int
}

// blankLine is the number of line breaks that always part paragraphs.
const blankLine = 2

// scanner finds runs. It is the only step that sees chunks: all that follows is
// a function of the runs alone.
type scanner struct {
	// held is an unfinished run or character, and offset is where it starts.
	held   string
	offset int
	// scanned is how much of held is known to belong to the run.
	scanned int
	next    place
	afterCR bool
	// blanks counts those since the last run.
	blanks int
	colour colourCode
}

// receiver takes the runs, and is told where nothing before depends on what follows.
type receiver interface {
	take(run)
	pause()
}

func (s *scanner) write(chunk string, to receiver) { s.scan(s.held+chunk, false, to) }

func (s *scanner) flush(to receiver) { s.scan(s.held, true, to) }

func (s *scanner) scan(text string, final bool, to receiver) {
	start, i := 0, s.scanned
	endRun := func() {
		if i > start {
			to.take(run{text[start:i], s.offset + start, s.next})
			s.next = place{column: s.next.endColumn, endColumn: s.next.endColumn}
			s.afterCR, s.blanks = false, 0
			start = i
		}
	}
	for i < len(text) {
		if s.colour == noCode { // Most characters only lengthen the run.
			plain := prefixLen(text[i:min(len(text), max(i, start+MaxWordBytes))], isPrintable)
			if i, s.next.endColumn = i+plain, s.next.endColumn+plain; i == len(text) {
				break
			}
		}
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			if !final && !utf8.FullRuneInString(text[i:]) {
				break
			}
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		if s.colour.takes(r) || isBlank(r) {
			endRun()
			s.skip(r)
			start += size
			if s.blanks++; r == Pause || s.blanks == maxBlanks {
				to.pause()
			}
		} else {
			if i+size-start > MaxWordBytes {
				endRun()
			}
			if !isMark(r) {
				s.next.endColumn++
			}
		}
		i += size
	}
	if final {
		endRun()
	}
	s.held, s.scanned, s.offset = text[start:], i-start, s.offset+start
}

// skip records a blank.
func (s *scanner) skip(r rune) {
	p := &s.next
	p.spaced = true
	switch r {
	case '\n', '\r', '\v', '\u0085', '\u2028':
		if r != '\n' || !s.afterCR {
			p.breaks = min(p.breaks+1, blankLine)
		}
		p.column = 0
	case '\f', '\u2029':
		p.breaks, p.column = blankLine, 0
	case '\t':
		p.column += 4
	default:
		if unicode.IsSpace(r) {
			p.column++
		}
	}
	p.endColumn = p.column
	s.afterCR = r == '\r'
}

// colourCode is how much has been seen of a terminal's code such as ESC [ 1;32 m, which text
// that was copied from one has. All of it is blank, or its end would join the next word.
type colourCode uint8

const (
	noCode colourCode = iota
	afterEscape
	inParameters
)

// takes reports whether r is part of a code.
func (c *colourCode) takes(r rune) bool {
	switch before := *c; {
	case r == '\x1b':
		*c = afterEscape
	case before == noCode:
		return false
	case before == afterEscape && r == '[', before == inParameters && ('0' <= r && r <= '9' || r == ';'):
		*c = inParameters
	default:
		*c = noCode
		return before == inParameters && (r == 'm' || r == 'K')
	}
	return true
}

func isPrintable(c byte) bool { return ' ' < c && c < 0x7f }

// isBlank reports whether r parts words: white space, control characters,
// zero-width spaces and direction marks.
func isBlank(r rune) bool {
	switch {
	case r < 0x7f:
		return r <= ' '
	case r <= 0xa0, r == 0x200b, r == 0x200e, r == 0x200f, r == 0xfeff,
		0x202a <= r && r <= 0x202e, 0x2066 <= r && r <= 0x2069:
		return true
	}
	return r >= 0x1680 && unicode.IsSpace(r)
}

// isMark reports whether r takes no room and belongs to the character before:
// a combining accent, a soft hyphen or a joiner.
func isMark(r rune) bool {
	return r == 0xad || r >= 0x300 && (r == 0x200c || r == 0x200d || r == 0x2060 || unicode.IsMark(r))
}
