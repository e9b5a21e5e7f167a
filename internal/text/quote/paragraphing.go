package quote

// paragraphing tells whether a text keeps the convention of a paragraph a turn.
// A corpus often does not: it has no paragraphs, or one for each sentence.
type paragraphing struct {
	// runOn tells that this paragraph has had two quotations in a row.
	runOn bool
	// lines counts the latest paragraphs of narration that are one sentence on
	// the next line, less a share for each that is not.
	lines int
	// end is the byte after the last passage.
	end int
}

const (
	// enoughLines is the evidence for a sentence a line, and mostLines what is kept of it.
	enoughLines, mostLines = 3, 12
	// proseWeight is how many lines one paragraph of several sentences outweighs.
	proseWeight = 3
)

// absent takes the next passage, and reports whether its turns must be told apart
// by their words alone.
func (g *paragraphing) absent(p *passage, spans []span) bool {
	if len(p.words) == 0 {
		return false
	}
	first, last := &p.words[0], &p.words[len(p.words)-1]
	switch {
	case !p.nextLine && first.Start-g.end > len("\n"):
		g.lines = 0
	case len(spans) > 0:
	case first.sentence == last.sentence:
		g.lines = min(g.lines+1, mostLines)
	default:
		g.lines = max(g.lines-proseWeight, 0)
	}
	g.end, g.runOn = last.End, g.runOn && !p.newParagraph
	closed := none
	for i := range spans {
		if s := &spans[i]; s.depth == 0 && s.speech {
			g.runOn = g.runOn || closed != none && s.first == closed+1
			closed = s.last
		}
	}
	return g.runOn || g.lines >= enoughLines
}
