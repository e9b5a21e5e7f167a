package rewrite

import (
	"slices"
	"strings"

	"limeric/internal/doc"
	"limeric/internal/text/segment"
)

// source is the parsed words of a referent's name.
type source struct {
	doc.Range
	head word
	// in is the document that they are in: the text, its context, or the name alone.
	in *doc.Document
	// coordination is the whole that they are a member of, or is empty.
	coordination doc.Range
}

func (s *source) word(i int) word { return word{s.head.s, i} }

// sourceOf returns nil for a referent with no name.
func (r *rewriter) sourceOf(to *referent) *source {
	if to.source == nil && to.called != "" {
		if to.source = r.inText(to); to.source == nil {
			to.source = r.elsewhere(to)
		}
	}
	return to.source
}

// inText takes the name with "the" or without, as the text mostly has it. It prefers a place inside a
// sentence, which shows whether a capital is the name's own.
func (r *rewriter) inText(to *referent) *source {
	const enough = 12
	var bare, definite []*source
	for _, place := range to.places {
		span, text := place, r.Slice(place)
		if at := strings.Index(text, to.called); at >= 0 {
			span = doc.Span{Start: place.Start + at, End: place.Start + at + len(to.called)}
		} else if strings.Join(strings.Fields(text), " ") != to.called {
			continue
		}
		s := r.parsed(r.Document, span)
		if s == nil {
			continue
		}
		if s.followsArticle() {
			definite = append(definite, s)
		} else {
			bare = append(bare, s)
		}
		if !to.verbatim {
			s.complete(place, to.entityType == "person")
		}
		if len(bare)+len(definite) == enough {
			break
		}
	}
	found := bare
	if len(definite) >= len(bare) {
		found = definite
	}
	slices.SortStableFunc(found, func(a, b *source) int { return a.drawbacks() - b.drawbacks() })
	if len(found) == 0 {
		return nil
	}
	return found[0]
}

// drawbacks ranks the places of a name.
func (s *source) drawbacks() int {
	return 2*is[int](!s.head.class("PROPN") && (!s.phrase() || !s.identifies())) + is[int](s.word(s.First).opens())
}

// elsewhere finds a name in the context, or else parses it alone.
func (r *rewriter) elsewhere(to *referent) *source {
	for from := 0; !to.verbatim; {
		at := strings.Index(r.Context[from:], to.called)
		if at < 0 {
			break
		}
		if r.context == nil {
			r.context = &doc.Document{Text: r.Context}
			segment.Document(r.context)
		}
		from += at + len(to.called)
		if s := r.parsed(r.context, doc.Span{Start: from - len(to.called), End: from}); s != nil {
			s.complete(s.head.s.Span(s.Range), to.entityType == "person")
			return s
		}
	}
	whole := &doc.Sentence{}
	for s := range segment.Sentences(to.called, nil) {
		whole.Words = append(whole.Words, s.Words...)
	}
	if len(whole.Words) == 0 {
		return nil
	}
	return r.parsed(&doc.Document{Text: to.called, Sentences: []*doc.Sentence{whole}}, whole.Span(whole.All()))
}

// parsed returns nil unless span is whole words of one sentence.
func (r *rewriter) parsed(d *doc.Document, span doc.Span) *source {
	sentence, words, ok := d.Locate(span)
	if !ok || len(d.Sentences[sentence].Words) > longestSentence || d.Sentences[sentence].Span(words) != span {
		return nil
	}
	s := d.Sentences[sentence]
	if !s.Parsed() {
		r.annotator.Annotate(s)
	}
	return &source{Range: words, head: word{s, s.HeadOf(words)}, in: d}
}

// holds reports whether a word of the name, from the given one on, passes the test.
func (s *source) holds(from int, test func(word) bool) bool {
	for i := from; i < s.End; i++ {
		if test(s.word(i)) {
			return true
		}
	}
	return false
}

// endOfHead is the end of the head, with the rest of a name such as "Ana Ruiz-Gil".
func (s *source) endOfHead() int {
	w := s.head.next()
	for s.Has(w.i) && (w.serves("flat", "goeswith", "nummod") || w.tag() == "HYPH" || w.previous().tag() == "HYPH") {
		w = w.next()
	}
	return w.i
}

// conjuncts returns the members of a coordination, each without what follows its head.
func (s *source) conjuncts() (members []*referent) {
	for _, head := range append([]word{s.head}, slices.Collect(s.head.children("conj"))...) {
		if !s.Has(head.i) {
			break
		}
		member := &source{doc.Range{First: head.i + 1, End: s.End}, head, s.in, s.Range}
		for w := head; s.Has(w.i) &&
			w.i < member.First; w = w.child("det", "amod", "advmod", "compound", "nummod", "nmod:poss", "nmod:desc") {
			member.First = w.i
		}
		member.End = member.endOfHead()
		members = append(members, &referent{source: member})
	}
	return members
}

// balanced reports whether the words close each bracket and quotation that they open.
func (s *source) balanced(words doc.Range) bool {
	depth := 0
	for i := words.First; i < words.End; i++ {
		switch s.word(i).tag() {
		case "-LRB-", "``":
			depth++
		case "-RRB-", "''":
			depth--
		}
	}
	return depth == 0
}
