package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/format/words"
)

// side is the mentions of a key or of a response that are scored.
type side struct {
	text     string
	entities [][]*mention
	// sort puts mentions in order of start, and then of end.
	mentions []*mention
	byExtent map[extent]*mention
	repeated int
}

type mention struct {
	doc.Mention
	extent extent
	index  int // in side.mentions
	entity int // in side.entities
	number int // in Result.Mentions
	twin   *mention

	words []doc.Range
	// empty are the empty nodes that count among its words.
	empty []node
	// Only head and partial matching set the head.
	head head
}

const unnumbered = -1

// extent is equal in two mentions that are the same.
type extent struct {
	span doc.Span
	// detail spells the parts of a discontinuous mention, and the places of its empty nodes.
	detail string
}

// node is the place of an empty node, or the zero value.
type node struct {
	sentence int
	id       string
}

func nodeOf(zero *doc.EmptyNode) node {
	if zero == nil {
		return node{}
	}
	return node{zero.Sentence, zero.ID}
}

// newSide drops singletons before it drops what an earlier entity has, so that a
// stray singleton cannot take a mention from a chain. Without allEmpty, the only
// empty node that counts is a zero's head.
func newSide(d *doc.Document, singletons, allEmpty bool) *side {
	n := 0
	for _, e := range d.Entities {
		n += len(e.Mentions)
	}
	s := &side{text: d.Text, mentions: make([]*mention, 0, n), byExtent: make(map[extent]*mention, n)}
	block := make([]mention, 0, n)
	for _, e := range d.Entities {
		all := make([]*mention, len(e.Mentions))
		for i, m := range e.Mentions {
			block = append(block, newMention(d.Text, m, allEmpty))
			all[i] = &block[len(block)-1]
		}
		if !singletons && !slices.ContainsFunc(all, func(m *mention) bool { return m.extent != all[0].extent }) {
			continue
		}
		kept := all[:0]
		for _, m := range all {
			if s.byExtent[m.extent] != nil {
				s.repeated++
				continue
			}
			s.byExtent[m.extent], m.entity = m, len(s.entities)
			kept = append(kept, m)
		}
		if len(kept) > 0 {
			s.entities = append(s.entities, kept)
			s.mentions = append(s.mentions, kept...)
		}
	}
	return s
}

func (s *side) sort() {
	slices.SortStableFunc(s.mentions, func(a, b *mention) int {
		if a.Span != b.Span {
			return cmp.Or(a.Start-b.Start, a.End-b.End)
		}
		return cmp.Or(a.size()-b.size(), slices.CompareFunc(a.empty, b.empty, func(a, b node) int {
			return cmp.Or(a.sentence-b.sentence, len(a.id)-len(b.id), strings.Compare(a.id, b.id))
		}))
	})
	for i, m := range s.mentions {
		m.index = i
	}
}

// newMention ignores space: at a mention's ends, and as a gap between its parts.
func newMention(text string, m doc.Mention, allEmpty bool) mention {
	m.Span = trim(text, m.Span)
	var parts []doc.Span
	for _, part := range m.Parts {
		part = trim(text, part)
		last := len(parts) - 1
		if last >= 0 && (part.Start <= parts[last].End || strings.TrimSpace(text[parts[last].End:part.Start]) == "") {
			parts[last].End = max(parts[last].End, part.End)
		} else {
			parts = append(parts, part)
		}
	}
	e := extent{span: m.Span}
	if m.Parts = nil; len(parts) > 1 {
		m.Parts, e.detail = parts, fmt.Sprint(parts)
	}
	var empty []node
	if allEmpty {
		for _, n := range m.Empty {
			empty = append(empty, nodeOf(n))
		}
	} else if m.Zero != nil {
		empty = []node{nodeOf(m.Zero)}
	}
	switch {
	case empty == nil:
	case m.Len() == 0:
		e = extent{detail: fmt.Sprint(empty)}
	case allEmpty:
		e.detail += fmt.Sprint(empty)
	}
	return mention{Mention: m, extent: e, empty: empty, number: unnumbered}
}

// findWords gives each mention its words.
func (s *side) findWords(index words.Index) {
	block := make([]doc.Range, 0, len(s.mentions))
	for _, m := range s.mentions {
		first := len(block)
		for _, piece := range m.pieces() {
			if r, ok := index.Cover(piece); ok {
				block = append(block, r)
			}
		}
		m.words = slices.Clip(block[first:])
	}
}

func trim(text string, s doc.Span) doc.Span {
	left := strings.TrimLeftFunc(text[s.Start:s.End], unicode.IsSpace)
	start := s.End - len(left)
	return doc.Span{Start: start, End: start + len(strings.TrimRightFunc(left, unicode.IsSpace))}
}

// pieces are the stretches of text that a mention covers.
func (m *mention) pieces() []doc.Span {
	switch {
	case m.Parts != nil:
		return m.Parts
	case m.Len() == 0:
		return nil
	}
	return []doc.Span{m.Span}
}
