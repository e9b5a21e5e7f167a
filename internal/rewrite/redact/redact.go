// Package redact replaces names with placeholders such as PERSON_1, and puts them back.
//
// It errs towards hiding. A word that is once taken for a name is hidden wherever it recurs: in the text, its
// markup, its context, its speakers and any other string of the document.
package redact

import (
	"context"
	"slices"
	"sort"

	"limeric/internal/doc"
	"limeric/internal/rewrite"
	"limeric/internal/text/annotate"
)

const person = "person"

// Redaction is a document with its names hidden.
type Redaction struct {
	// Document has an entity for each placeholder, and none of the original's annotation.
	Document *doc.Document
	// Left are the pronouns of its text that stayed.
	Left  []rewrite.Left
	Table *Table
}

// Document hides the names of those types in d, and takes from its rewrite the edits of pronouns and descriptions
// that give one of the names. d must be resolved with its singletons, and have kept its parsed sentences.
func Document(
	ctx context.Context, d *doc.Document, annotator *annotate.Annotator, types []string, rewritten rewrite.Result,
) (Redaction, error) {
	f := &finder{vocabulary: vocabulary{annotator.Lexicon()}, annotator: annotator, types: types}
	names, err := f.all(ctx, d)
	if err != nil {
		return Redaction{}, err
	}
	h := newHider(f.vocabulary, types, d.Text, d.Context)
	h.identify(names)
	// The context is numbered first, so that placeholders last as a conversation grows.
	earlier, earlierTurns := h.hideTurns(d.Context, d.ContextTurns)
	hidden := h.inText(d, names)
	edits := h.edits(d.Text, hidden)
	edits = merge(edits, h.references(d, rewritten.Edits, edits))

	out, move := edited(d, edits, h.hide, h.hideKey)
	out.Context, out.ContextTurns = earlier, earlierTurns
	out.Entities = h.entities(d, out.Text, edits, move)
	var left []rewrite.Left
	for _, l := range rewritten.Left {
		if !overlaps(edits, l.Span) {
			l.Span = doc.Span{Start: move(l.Start), End: move(l.End)}
			left = append(left, l)
		}
	}
	return Redaction{out, left, h.table(d, out, edits, move)}, nil
}

// edited returns d with the edits made and its other strings changed, and what takes an offset there. An offset
// inside an edit goes to its end. d is of no use afterwards.
func edited(
	d *doc.Document, edits []rewrite.Edit, change, changeKey func(string) string,
) (*doc.Document, func(int) int) {
	ends, growth := make([]int, len(edits)), 0
	for i, e := range edits {
		growth += len(e.Replacement) - e.Len()
		ends[i] = e.End + growth
	}
	move := func(offset int) int {
		i := sort.Search(len(edits), func(i int) bool { return edits[i].Start >= offset }) - 1
		if i < 0 {
			return offset
		}
		return ends[i] + max(offset-edits[i].End, 0)
	}
	out := &doc.Document{ID: change(d.ID), Text: rewrite.Apply(d.Text, edits), Options: d.Options}
	out.Options.Hints = doc.Hints{}
	for _, t := range d.Turns {
		t.Span, t.Speaker = doc.Span{Start: move(t.Start), End: move(t.End)}, change(t.Speaker)
		out.Turns = append(out.Turns, t)
	}
	if d.Markup != nil {
		out.Markup, out.Options.Markup = d.Markup.Edited(out.Text, move), ""
	}
	if o, ok := d.Origin.(interface {
		Substitute(before, after *doc.Document, change, changeKey func(string) string) any
	}); ok {
		out.Origin = o.Substitute(d, out, change, changeKey)
	}
	return out, move
}

func overlaps(edits []rewrite.Edit, span doc.Span) bool {
	i := sort.Search(len(edits), func(i int) bool { return edits[i].End > span.Start })
	return i < len(edits) && edits[i].Overlaps(span)
}

func merge(a, b []rewrite.Edit) []rewrite.Edit {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, func(x, y rewrite.Edit) int { return x.Compare(y.Span) })
	return all
}

// references returns those of a rewrite's edits that now give placeholders, with the edits of their verbs.
func (h *hider) references(d *doc.Document, rewritten, names []rewrite.Edit) []rewrite.Edit {
	// A verb has the entity and the confidence of its subject.
	type subject struct {
		entity     int
		confidence float64
	}
	edits, refused := slices.Clone(rewritten), map[subject]bool{}
	for i := range edits {
		e := &edits[i]
		ok := !overlaps(names, e.Span)
		if ok && e.Kind != rewrite.Verb {
			e.Replacement, ok = h.replacement(d.Slice(e.Span), e.Replacement, h.ofEntity[e.Entity])
		}
		if !ok {
			refused[subject{e.Entity, e.Confidence}] = true
		}
	}
	return slices.DeleteFunc(edits, func(e rewrite.Edit) bool { return refused[subject{e.Entity, e.Confidence}] })
}

// connectives are what a rewrite may put around a name.
var connectives = []string{"s", "and", "all", "both", "of", "the"}

// replacement hides the names in what replaces a reference. It fails where that has none, or says more.
func (h *hider) replacement(reference, text string, likely *identity) (string, bool) {
	found := h.search(text, nil, likely)
	own := keysOf(reference)
	for _, w := range wordsOf(text) {
		covered := slices.ContainsFunc(found, func(m match) bool { return m.Overlaps(w.Span) })
		if !covered && !slices.Contains(connectives, w.key) && !slices.Contains(own, w.key) {
			return "", false
		}
	}
	return rewrite.Apply(text, h.edits(text, found)), len(found) > 0
}

// entities lists the placeholders of names that the edits of d have put in text.
func (h *hider) entities(d *doc.Document, text string, edits []rewrite.Edit, move func(int) int) []doc.Entity {
	entities, index := []doc.Entity{}, map[string]int{}
	for _, e := range edits {
		start := move(e.Start)
		sentence := sort.Search(max(len(d.Sentences)-1, 0), func(i int) bool {
			return d.Sentences[i+1].Words[0].Start > e.Start
		})
		for _, at := range placeholderPattern.FindAllStringIndex(e.Replacement, -1) {
			span := doc.Span{Start: start + at[0], End: start + at[1]}
			id := h.byPlaceholder[text[span.Start:span.End]]
			if id == nil || !slices.Contains(doc.Types[:], id.kind) {
				continue
			}
			i, known := index[id.placeholder]
			if !known {
				i, index[id.placeholder] = len(entities), len(entities)
				entities = append(entities, doc.Entity{Name: id.placeholder, Type: id.kind})
			}
			m := doc.Mention{Span: span, Kind: doc.KindName, Sentence: sentence, Confidence: e.Confidence}
			entities[i].Mentions = append(entities[i].Mentions, m)
		}
	}
	return entities
}
