package rewrite

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
)

// word is a place in a parsed sentence. One outside the sentence has no form,
// tag or relation, so neighbours and governors need no checks.
type word struct {
	s *doc.Sentence
	i int
}

var noWord = doc.Word{Head: doc.Root}

func (w word) exists() bool { return 0 <= w.i && w.i < len(w.s.Words) }

func (w word) layers() *doc.Word {
	if !w.exists() {
		return &noWord
	}
	return &w.s.Words[w.i]
}

func (w word) span() doc.Span { return w.layers().Span }
func (w word) form() string   { return w.layers().Form }
func (w word) folded() string { return english.Fold(w.form()) }
func (w word) lemma() string  { return w.layers().Lemma }
func (w word) tag() string    { return w.layers().XPOS }
func (w word) next() word     { return word{w.s, w.i + 1} }
func (w word) previous() word { return word{w.s, w.i - 1} }
func (w word) governor() word { return word{w.s, w.layers().Head} }

func (w word) is(forms ...string) bool   { return slices.Contains(forms, w.folded()) }
func (w word) class(upos ...string) bool { return slices.Contains(upos, w.layers().UPOS) }

func (w word) verbal() bool { return w.class("VERB", "AUX") }

// serves reports whether w has one of the relations, or a subtype of one.
func (w word) serves(relations ...string) bool {
	general, _, _ := strings.Cut(w.layers().Deprel, ":")
	return slices.Contains(relations, general) || slices.Contains(relations, w.layers().Deprel)
}

// children yields the dependents that serve one of the relations, in order.
func (w word) children(relations ...string) iter.Seq[word] {
	return func(yield func(word) bool) {
		for i := range w.s.Words {
			if child := (word{w.s, i}); w.exists() && w.s.Words[i].Head == w.i && child.serves(relations...) && !yield(child) {
				return
			}
		}
	}
}

// child is the first of children, and may not exist.
func (w word) child(relations ...string) word {
	for child := range w.children(relations...) {
		return child
	}
	return word{w.s, -1}
}

// attached reports whether w is written as one with the word before it, as the
// "'re" of "they're" is.
func (w word) attached() bool {
	before := w.previous()
	return w.exists() && before.exists() && before.span().End == w.span().Start && hasLetter(before.form()) &&
		hasLetter(w.form())
}

// opens reports whether w starts a sentence or a quotation, where any word has a capital.
func (w word) opens() bool {
	before := w.previous()
	if before.tag() == "``" || before.is(":", `"`, ".", "!", "?") {
		return true
	}
	return !slices.ContainsFunc(w.s.Words[:w.i], func(b doc.Word) bool {
		return strings.ContainsFunc(b.Form, unicode.IsLetter) && b.XPOS != "LS"
	})
}
