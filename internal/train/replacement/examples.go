// Package replacement trains the classifier that tells whether a name is right for a pronoun, and measures it.
//
// It learns from a resolver's mistakes, so its documents must be new to that resolver.
package replacement

import (
	"context"
	"slices"

	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/eval/naming"
	"limeric/internal/lang/english"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
	"limeric/internal/train/classifier"
)

// resolve reads part of a key as a text of its own.
func resolve(
	ctx context.Context, m *pipeline.Model, key *doc.Document, part doc.Span,
) (*doc.Document, *rewrite.Trace, error) {
	d, trace := &doc.Document{ID: key.ID, Text: key.Slice(part)}, new(rewrite.Trace)
	if part == whole(key) {
		d.Turns = key.Turns
	}
	return d, trace, m.Resolve(ctx, d, pipeline.Options{KeepLayers: true, Observe: trace.Observe})
}

func whole(d *doc.Document) doc.Span { return doc.Span{End: len(d.Text)} }

// Examples judges every name that the model would propose in the keys' texts. With excerpts, it also reads
// the openings of their paragraphs alone, which are like the short texts that people type.
func Examples(
	ctx context.Context, m *pipeline.Model, keys []*doc.Document, excerpts bool, jobs int,
) ([]classifier.Example, error) {
	found := make([][]classifier.Example, len(keys))
	err := parallel.Try(ctx, jobs, len(keys), func(i int) error {
		key := naming.NewKey(keys[i])
		for parts := []doc.Span{whole(keys[i])}; len(parts) > 0; parts = parts[1:] {
			d, trace, err := resolve(ctx, m, keys[i], parts[0])
			if err != nil {
				return err
			}
			for _, p := range rewrite.Proposals(d, m.Annotator, trace) {
				reference := doc.Span{Start: parts[0].Start + p.Start, End: parts[0].Start + p.End}
				found[i] = append(found[i], classifier.Example{Features: p.Features, Right: key.Right(reference, p.Name)})
			}
			if excerpts && parts[0] == whole(keys[i]) && key.Turns == nil {
				parts = append(parts, openings(d, key)...)
			}
		}
		return nil
	})
	return slices.Concat(found...), err
}

// openings returns the first sentences of each paragraph that has a pronoun there, and stands alone.
func openings(d *doc.Document, key *naming.Key) (all []doc.Span) {
	const sentences, longest = 2, 400
	for i, first := range d.Sentences {
		if !first.NewParagraph {
			continue
		}
		opening := d.Sentences[i:min(i+sentences, len(d.Sentences))]
		last := opening[len(opening)-1]
		span := doc.Span{Start: first.Span(first.All()).Start, End: last.Span(last.All()).End}
		if span.Len() <= longest && span != whole(d) && standsAlone(key, opening, span) {
			all = append(all, span)
		}
	}
	return all
}

func standsAlone(key *naming.Key, sentences []*doc.Sentence, span doc.Span) (ok bool) {
	for _, s := range sentences {
		for _, w := range s.Words {
			if !english.NominativeOf(w.Form).Third() {
				continue
			}
			entity := key.EntityAt(w.Span)
			if ok = entity < 0 || slices.ContainsFunc(key.Entities[entity].Mentions, func(m doc.Mention) bool {
				return span.Contains(m.Span) && len(naming.ContentWords(key.Slice(m.Span))) > 0
			}); !ok {
				return false
			}
		}
	}
	return ok
}
