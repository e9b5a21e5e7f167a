package pretty

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"limeric/internal/base/terminal"
	"limeric/internal/doc"
)

// eventKind orders the events that fall between the same two characters.
type eventKind int

const (
	closing eventKind = iota
	turning
	opening
)

// event is something to show between two characters.
type event struct {
	at   int
	kind eventKind
	// rank puts outer mentions first when they open, and last when they close.
	rank    int
	entity  int
	speaker string
}

// mark returns the text with its brackets, and its speakers where it does not name them.
func (s Style) mark(d *doc.Document) string {
	var (
		out  strings.Builder
		open []int // entities, innermost last
		at   int
	)
	flush := func(text string) {
		color := ""
		if len(open) > 0 {
			color = colorOf(open[len(open)-1])
		}
		out.WriteString(s.paint(color, terminal.Safe(text)))
	}
	for _, e := range events(d) {
		text := d.Text[at:e.at]
		at = e.at
		switch e.kind {
		case opening:
			flush(text)
			out.WriteString(s.paint(colorOf(e.entity), "["))
			open = append(open, e.entity)
		case closing:
			flush(text)
			out.WriteString(s.paint(colorOf(e.entity), "]"+subscript(e.entity+1)))
			for i, entity := range slices.Backward(open) {
				if entity == e.entity {
					open = slices.Delete(open, i, i+1)
					break
				}
			}
		case turning:
			if flush(strings.TrimRight(text, " ")); out.Len() > 0 && !strings.HasSuffix(text, "\n") {
				out.WriteByte('\n')
			}
			out.WriteString(s.paint(bold, oneLine(e.speaker)+":") + " ")
		}
	}
	flush(d.Text[at:])
	return out.String()
}

func events(d *doc.Document) []event {
	type bracket struct {
		doc.Span
		entity int
	}
	var brackets []bracket
	for i, e := range d.Entities {
		for _, m := range e.Mentions {
			for _, part := range partsOf(m) {
				brackets = append(brackets, bracket{part, i})
			}
		}
	}
	slices.SortStableFunc(brackets, func(a, b bracket) int { return a.Compare(b.Span) })
	all := turns(d)
	for rank, b := range brackets {
		all = append(all, event{at: b.Start, kind: opening, rank: rank, entity: b.entity}, event{
			at: b.End, kind: closing, rank: -rank, entity: b.entity,
		})
	}
	slices.SortStableFunc(all, func(a, b event) int { return cmp.Or(a.at-b.at, int(a.kind-b.kind), a.rank-b.rank) })
	return all
}

// partsOf is the stretches of text that m covers.
func partsOf(m doc.Mention) []doc.Span {
	if m.Parts != nil || m.Len() == 0 {
		return m.Parts
	}
	return []doc.Span{m.Span}
}

// turns marks each change of speaker, unless there is only one speaker or the
// text has labels of its own.
func turns(d *doc.Document) []event {
	var all []event
	for _, t := range d.Turns {
		if t.Label {
			return nil
		}
		if t.Speaker != "" {
			all = append(all, event{at: t.Start, kind: turning, speaker: t.Speaker})
		}
	}
	if d.Turns != nil {
		return all
	}
	for _, s := range d.Sentences {
		if s.Label {
			return nil
		}
		if s.Speaker != "" && (all == nil || all[len(all)-1].speaker != s.Speaker) {
			all = append(all, event{at: s.Words[0].Start, kind: turning, speaker: s.Speaker})
		}
	}
	if len(all) < 2 {
		return nil
	}
	return all
}

func subscript(n int) string {
	return strings.Map(func(digit rune) rune { return '₀' + digit - '0' }, strconv.Itoa(n))
}
