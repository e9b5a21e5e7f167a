package segment

import "slices"

// maxDepth is the deepest quoting that is told apart.
const maxDepth = 32

// margin takes the ">" off the quoted lines of mail, so that their sentences run on as others do.
type margin struct {
	// open tells that the line has had only marks, of which there are depth. breaks is what they stand after.
	open          bool
	depth, breaks uint8
	// above is the depth of the last line with words.
	above uint8
}

func isQuoteMark(t token) bool { return all(t.form, func(c byte) bool { return c == '>' }) }

// strip removes the marks in place, and gives the rest their depth. A change of depth starts a paragraph.
func (m *margin) strip(tokens []token) []token {
	kept := tokens[:0]
	for _, t := range tokens {
		if t.startsLine() {
			m.open, m.depth, m.breaks = true, 0, min(m.breaks+t.breaks, blankLine)
		}
		if m.open && isQuoteMark(t) {
			m.depth = uint8(min(int(m.depth)+len(t.form), maxDepth))
			continue
		}
		if m.open {
			if t.spaced, t.breaks = true, m.breaks; m.depth != m.above {
				t.breaks = blankLine
			}
			*m = margin{above: m.depth}
		}
		t.depth = m.above
		kept = append(kept, t)
	}
	return kept
}

// unquoted returns tokens that start a line as they would be in mail.
func unquoted(ahead []token) []token {
	quotes := func(t token) bool { return t.startsLine() && isQuoteMark(t) }
	if !isQuoteMark(ahead[0]) && !slices.ContainsFunc(ahead, quotes) {
		return ahead
	}
	m := margin{open: true}
	return m.strip(slices.Clone(ahead))
}
