// Package hint checks what a caller says of a document, and finds the mentions
// that it requires.
package hint

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"limeric/internal/coref/mention"
	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// Error is a hint that is wrong, or two that conflict.
type Error struct{ error }

func errorf(format string, args ...any) error {
	return Error{fmt.Errorf("hints: "+format, args...)}
}

// Is reports whether err is the fault of a caller's hints.
func Is(err error) bool {
	_, ok := errors.AsType[Error](err)
	return ok
}

// Finder finds the required mentions of one document, a passage at a time.
type Finder struct {
	aliases []*trie
	// spans are those still to come, in reading order.
	spans []mention.Required
}

// NewFinder checks a document's hints against each other and against the shared ones,
// which may be nil, and their spans against text.
func NewFinder(shared *Roster, hints doc.Hints, text string) (*Finder, error) {
	shared = cmp.Or(shared, &Roster{})
	own, err := newRoster(hints.Entities, shared)
	if err != nil {
		return nil, err
	}
	f, anyEntity := &Finder{spans: own.spans}, new(mention.Hint)
	for _, r := range [...]*Roster{shared, own} {
		if r.aliases.next != nil {
			f.aliases = append(f.aliases, &r.aliases)
		}
	}
	for _, span := range hints.Mentions {
		f.spans = append(f.spans, mention.Required{Span: span, Hint: anyEntity})
	}
	return f, f.check(text)
}

// check refuses a span that is no words of the text, or cannot be its entity's.
func (f *Finder) check(text string) error {
	for _, r := range f.spans {
		if r.Start < 0 || r.End > len(text) || r.Len() <= 0 {
			return errorf("the span of bytes %d-%d is not within the text, which has %d", r.Start, r.End, len(text))
		}
		if splitsCharacter(text, r.Start) || splitsCharacter(text, r.End) {
			return errorf("the span of bytes %d-%d splits a character", r.Start, r.End)
		}
		words := text[r.Start:r.End]
		if !strings.ContainsFunc(words, wordCharacter) {
			return errorf("the mention %.60q has no letter or digit", words)
		}
		if r.Hint.Refuses(english.NominativeOf(english.Fold(words))) {
			return errorf("entity %q has the mention %q, but other pronouns", r.Hint.Entity.ID, words)
		}
	}
	if len(f.spans) == 0 {
		return nil
	}
	all := slices.Concat(f.spans, f.Aliases(doc.Excerpt{Text: text}, doc.Span{End: len(text)}))
	slices.SortStableFunc(all, compare)
	for i := 1; i < len(all); i++ {
		if a, b := all[i-1], all[i]; a.Span == b.Span && b.Hint.Identified() && a.Hint != b.Hint {
			return errorf("%.60q cannot be a mention of both %q and %q", text[a.Start:a.End], a.Hint.Entity.ID, b.Hint.Entity.ID)
		}
	}
	slices.SortStableFunc(f.spans, compare)
	return nil
}

func splitsCharacter(text string, at int) bool {
	for start := at - 1; start >= max(0, at-utf8.UTFMax+1); start-- {
		if _, size := utf8.DecodeRuneInString(text[start:]); start+size > at {
			return true
		}
	}
	return false
}

// compare gives reading order, and of equal spans first those that have an entity.
func compare(a, b mention.Required) int {
	switch {
	case a.Span != b.Span || a.Hint.Identified() == b.Hint.Identified():
		return a.Compare(b.Span)
	case a.Hint.Identified():
		return -1
	}
	return 1
}

// Next returns the required mentions of the document's next passage.
func (f *Finder) Next(text doc.Excerpt, passage doc.Span) []mention.Required {
	required := f.Aliases(text, passage)
	for ; len(f.spans) > 0 && f.spans[0].Start < passage.End; f.spans = f.spans[1:] {
		required = append(required, f.spans[0])
	}
	slices.SortStableFunc(required, compare)
	return slices.CompactFunc(required, func(a, b mention.Required) bool { return a.Span == b.Span })
}
