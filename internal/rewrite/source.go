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

// inText prefers a place inside a sentence, which shows whether a capital is the name's own.
func (r *rewriter) inText(to *referent) (found *source) {
	for _, place := range to.places {
		text := r.Slice(place)
		if strings.HasPrefix(text, to.called) {
			place.End = place.Start + len(to.called)
		} else if strings.Join(strings.Fields(text), " ") != to.called {
			continue
		}
		if s := r.parsed(r.Document, place); s != nil && !s.word(s.First).opens() {
			return s
		} else if found == nil {
			found = s
		}
	}
	return found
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
	return &source{words, word{s, s.HeadOf(words)}, d}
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
		member := &source{doc.Range{First: head.i + 1, End: s.End}, head, s.in}
		for w := head; s.Has(w.i) &&
			w.i < member.First; w = w.child("det", "amod", "advmod", "compound", "nummod", "nmod:poss", "nmod:desc") {
			member.First = w.i
		}
		member.End = member.endOfHead()
		members = append(members, &referent{source: member})
	}
	return members
}

// balanced reports whether the name closes each bracket and quotation that it opens.
func (s *source) balanced() bool {
	depth := 0
	for i := s.First; i < s.End; i++ {
		switch s.word(i).tag() {
		case "-LRB-", "``":
			depth++
		case "-RRB-", "''":
			depth--
		}
	}
	return depth == 0
}
