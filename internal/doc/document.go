// Package doc is the data model that every format, stage and metric shares.
//
// A document always has its text, and every other layer points into that text
// with half-open byte spans. A layer that is absent has its zero value.
//
// It may import: nothing.
package doc

import (
	"iter"
	"strings"
)

// Span is the bytes [Start, End) of a document's text.
type Span struct{ Start, End int }

// Len is the span's length.
func (s Span) Len() int { return s.End - s.Start }

// Contains reports whether t lies within s.
func (s Span) Contains(t Span) bool { return s.Start <= t.Start && t.End <= s.End }

// Overlaps reports whether s and t share a position.
func (s Span) Overlaps(t Span) bool { return s.Start < t.End && t.Start < s.End }

// Compare gives reading order: by start, and the longer span first.
func (s Span) Compare(t Span) int {
	if s.Start != t.Start {
		return s.Start - t.Start
	}
	return t.End - s.End
}

// Document is a text with its layers of annotation.
type Document struct {
	ID string
	// Text is the source, which no stage changes. A format that holds only
	// words has a text made of them.
	Text string
	// Markup is nil unless only part of Text is prose.
	Markup *Markup
	// Context is earlier text, which is read but not reported.
	Context string
	// ContextTurns says who speaks which part of it, where the caller tells.
	ContextTurns []Turn
	// Turns says who speaks which part of a text that has no sentences yet.
	Turns []Turn
	// Sentences is nil until the text is segmented.
	Sentences []*Sentence
	Entities  []Entity
	// Quotations and Groups are in reading order. Only a resolver finds them.
	Quotations []Quotation
	Groups     []Group
	// Chapters are in order, and do not overlap. A resolver keeps those that a reader has set, which
	// must start at paragraphs, and otherwise finds them.
	Chapters []Chapter
	// Sections are in order, and Cast is what the resolver went by. A short text has neither.
	Sections []Section
	Cast     *Cast
	// Decisions is nil unless the resolver was asked to explain itself. Each is made as it is asked for.
	Decisions iter.Seq[Decision]
	// Network is nil unless it was asked for.
	Network []Edge
	// Detailed asks a writer for the head and name spans of mentions, which it
	// otherwise leaves out where it can.
	Detailed bool
	// Options is what the document itself asks for. No stage reads it.
	Options Options
	// Origin is what the reader keeps for the writer of the same format. No
	// stage reads it.
	Origin any
}

// Excerpt is the part of a text from byte Start on, which is all that a stream holds.
type Excerpt struct {
	Text  string
	Start int
}

// Slice returns the text that s selects, which must lie in the excerpt.
func (e Excerpt) Slice(s Span) string { return e.Text[s.Start-e.Start : s.End-e.Start] }

// Turn is one speaker's stretch of a conversation.
type Turn struct {
	Span
	Speaker string
	// Label marks a turn that is only its speaker's name, before their words.
	Label bool
}

// Conversation joins turns by line breaks. The zero value is ready to use.
type Conversation struct {
	Turns []Turn
	text  strings.Builder
}

// Add appends a turn.
func (c *Conversation) Add(speaker, text string) {
	if len(c.Turns) > 0 {
		c.text.WriteByte('\n')
	}
	c.Turns = append(c.Turns, Turn{Span: Span{c.text.Len(), c.text.Len() + len(text)}, Speaker: speaker})
	c.text.WriteString(text)
}

// Text is what the turns point into.
func (c *Conversation) Text() string { return c.text.String() }

// Slice returns the text that s selects.
func (d *Document) Slice(s Span) string { return d.Text[s.Start:s.End] }
