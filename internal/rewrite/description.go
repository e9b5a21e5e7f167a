package rewrite

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// replaceDescription puts a proper name for a definite phrase that only points back
// to it. One that says more, with a clause or an appositive, stays. In some schemes the
// appositive is outside the mention.
func (r *rewriter) replaceDescription(ref *reference) []Edit {
	head, first, last := ref.word, word{ref.s, ref.words.First}, word{ref.s, ref.words.End - 1}
	if last.tag() == "POS" {
		last = last.previous()
	}
	determiner := english.DeterminerOf(first.folded())
	definite := determiner == grammar.Definite || determiner == grammar.Demonstrative || first.tag() == "PRP$"
	if !definite || last != head || head.child("cop", "appos").exists() || head.serves("appos", "vocative", "xcomp") {
		return nil
	}
	n, ok := r.nameFor(ref.referent, head)
	if !ok || !n.proper || !tellsMore(n.text, r.Slice(ref.core)) {
		return nil
	}
	span := doc.Span{Start: ref.Start, End: head.span().End}
	marked := head.next().tag() == "POS"
	if marked {
		span.End = head.next().span().End
	}
	switch {
	case r.Annotate:
		return r.annotation(span, n, Description)
	case head.serves("nsubj") && n.plural != plural(head):
		return nil
	case marked:
		n.text = r.possessive(n)
	}
	return []Edit{{Span: span, Replacement: casedAs(first, n.text), Kind: Description}}
}

// tellsMore reports whether a name has a capital, and a word that is neither a title nor
// in the description.
func tellsMore(name, description string) bool {
	known := telling(description)
	return name != strings.ToLower(name) &&
		slices.ContainsFunc(telling(name), func(w string) bool {
			return !slices.Contains(known, w) && !english.IsHonorific(w)
		})
}
