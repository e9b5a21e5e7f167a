package doc

import (
	"sort"
	"strings"
)

// Markup is the prose of a text that also has markup, and the map from the one to the other.
// The stages read the prose, and what they find is moved to the source.
type Markup struct {
	Source, Prose string
	// pieces cover the prose, in order.
	pieces []piece
}

// Content is what a stretch of prose is in its source.
type Content uint8

// Only Plain content may be edited.
const (
	Plain Content = iota
	// Code is code in a line.
	Code
	// Target is words that also say where a link leads.
	Target
)

// piece is prose from start on. It is either a copy of its source, or stands for it as a whole.
type piece struct {
	start   int
	source  Span
	content Content
	copied  bool
}

// MarkupBuilder makes a Markup. The zero value is ready to use.
type MarkupBuilder struct {
	prose  strings.Builder
	pieces []piece
	// gap is held back until more prose follows it.
	gap string
}

// Gap parts the prose before from that after. Of several gaps, the last of the longest counts.
func (b *MarkupBuilder) Gap(blanks string) {
	if len(blanks) >= len(b.gap) {
		b.gap = blanks
	}
}

// Add appends the prose that a span of the source stands for. A span before the last is ignored.
func (b *MarkupBuilder) Add(prose string, source Span, content Content) {
	end := 0
	if n := len(b.pieces); n > 0 {
		end = b.pieces[n-1].source.End
	}
	if prose == "" || source.Start < end {
		return
	}
	if b.gap != "" && len(b.pieces) > 0 {
		b.pieces = append(b.pieces, piece{start: b.prose.Len(), source: Span{end, source.Start}})
		b.prose.WriteString(b.gap)
	}
	b.pieces, b.gap = append(b.pieces, piece{b.prose.Len(), source, content, len(prose) == source.Len()}), ""
	b.prose.WriteString(prose)
}

// Len is the bytes of prose so far, without a gap that is held back.
func (b *MarkupBuilder) Len() int { return b.prose.Len() }

// Finish returns the markup of the source.
func (b *MarkupBuilder) Finish(source string) *Markup {
	return &Markup{source, b.prose.String(), b.pieces}
}

// Edited returns the markup of an edited source, into which move takes each offset of the old one.
func (m *Markup) Edited(source string, move func(offset int) int) *Markup {
	var b MarkupBuilder
	for i, p := range m.pieces {
		end := len(m.Prose)
		if i+1 < len(m.pieces) {
			end = m.pieces[i+1].start
		}
		prose, to := m.Prose[p.start:end], Span{move(p.source.Start), move(p.source.End)}
		edited := source[to.Start:to.End]
		if p.copied || strings.TrimSpace(prose) != "" && edited != m.Source[p.source.Start:p.source.End] {
			prose = edited
		}
		if prose != "" {
			b.pieces = append(b.pieces, piece{b.prose.Len(), to, p.content, prose == edited})
			b.prose.WriteString(prose)
		}
	}
	return b.Finish(source)
}

// touching returns the pieces of a span of the prose, which must not be empty.
func (m *Markup) touching(s Span) []piece {
	after := func(at int) int {
		return sort.Search(len(m.pieces), func(i int) bool { return m.pieces[i].start > at })
	}
	return m.pieces[after(s.Start)-1 : after(s.End-1)]
}

// Locate returns the source of a span of the prose, with any markup inside it. An empty
// span, which stands for none, gives the zero value.
func (m *Markup) Locate(s Span) Span {
	if s.Len() == 0 {
		return Span{}
	}
	pieces := m.touching(s)
	first, last := pieces[0], pieces[len(pieces)-1]
	found := Span{first.source.Start, last.source.End}
	if first.copied {
		found.Start += s.Start - first.start
	}
	if last.copied {
		found.End = last.source.Start + s.End - last.start
	}
	return found
}

// place is the inverse of Locate, for one offset. In markup it gives the start of the prose that follows.
func (m *Markup) place(offset int) int {
	i := sort.Search(len(m.pieces), func(i int) bool { return m.pieces[i].source.End > offset })
	if i == len(m.pieces) {
		return len(m.Prose)
	}
	p := m.pieces[i]
	if p.copied {
		return p.start + max(offset-p.source.Start, 0)
	}
	return p.start
}

// Holds reports whether any of a span of the prose has that content.
func (m *Markup) Holds(s Span, content Content) bool {
	for _, p := range m.touching(s) {
		if p.content == content {
			return true
		}
	}
	return false
}

// Unbroken reports whether there is no markup inside a span of the prose, but for escapes
// and the starts of lines.
func (m *Markup) Unbroken(s Span) bool {
	pieces := m.touching(s)
	for i, p := range pieces {
		written := m.Source[p.source.Start:p.source.End]
		if i > 0 && p.source.Start != pieces[i-1].source.End ||
			strings.ContainsAny(written, "\r\n") && strings.Trim(written, " \t\r\n>") != "" {
			return false
		}
	}
	return true
}

// Prose returns the document for the stages to read, which is d itself unless it has markup.
func (d *Document) Prose() *Document {
	if d.Markup == nil {
		return d
	}
	prose := &Document{
		ID: d.ID, Text: d.Markup.Prose, Context: d.Context, ContextTurns: d.ContextTurns, Detailed: d.Detailed,
		Options: d.Options, Origin: d.Origin,
	}
	for _, t := range d.Turns {
		t.Span = Span{d.Markup.place(t.Start), d.Markup.place(t.End)}
		prose.Turns = append(prose.Turns, t)
	}
	for _, c := range d.Chapters {
		c.Span = Span{d.Markup.place(c.Start), d.Markup.place(c.End)}
		prose.Chapters = append(prose.Chapters, c)
	}
	return prose
}

// Adopt takes over what the stages have added to d.Prose(), which is of no use afterwards.
// Words keep the forms that they have in the prose, and entities their names.
func (d *Document) Adopt(prose *Document) {
	if prose == d {
		return
	}
	d.Sentences, d.Entities, d.Detailed = prose.Sentences, prose.Entities, prose.Detailed
	d.Quotations, d.Groups, d.Decisions = prose.Quotations, prose.Groups, prose.Decisions
	d.Network = prose.Network
	// A reference may be shared, and is moved once.
	moved := map[*Reference]bool{nil: true}
	move := func(spans ...*Span) {
		for _, s := range spans {
			*s = d.Markup.Locate(*s)
		}
	}
	moveReference := func(r *Reference) {
		if !moved[r] {
			moved[r] = true
			move(&r.Span)
		}
	}
	moveText := func(s *Span, text *string) {
		move(s)
		*text = d.Slice(*s)
	}
	if d.Chapters == nil {
		d.Chapters = prose.Chapters
		for i := range d.Chapters {
			move(&d.Chapters[i].Span)
		}
	}
	d.Sections, d.Cast = prose.Sections, prose.Cast
	for i := range d.Sections {
		move(&d.Sections[i].Span)
		moveReference(d.Sections[i].Narrator)
	}
	for _, s := range d.Sentences {
		for i := range s.Words {
			move(&s.Words[i].Span)
		}
	}
	for _, e := range d.Entities {
		for i := range e.Mentions {
			m := &e.Mentions[i]
			move(&m.Span, &m.Head, &m.Core, &m.Name)
		}
	}
	for i := range d.Quotations {
		q := &d.Quotations[i]
		moveText(&q.Span, &q.Text)
		moveReference(q.Speaker)
		moveReference(q.Addressee)
	}
	for i := range d.Groups {
		g := &d.Groups[i]
		moveText(&g.Span, &g.Text)
		for j := range g.Members {
			moveReference(&g.Members[j])
		}
	}
	if unmoved := d.Decisions; unmoved != nil {
		d.Decisions = func(yield func(Decision) bool) {
			for decision := range unmoved {
				moveText(&decision.Span, &decision.Text)
				for j := range decision.Rivals {
					move(&decision.Rivals[j].Latest)
				}
				for j := range decision.RuledOut {
					move(&decision.RuledOut[j].Latest)
				}
				if !yield(decision) {
					return
				}
			}
		}
	}
}
