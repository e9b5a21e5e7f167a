package example

import (
	"errors"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/text/segment"
	"limeric/internal/train/corpus"
)

// Source is a document to learn from.
type Source struct {
	Corpus *corpus.Corpus
	// Document is nil where it is among those that a model labelled.
	Document *doc.Document
	Words    int

	entry *corpus.Entry
}

// Read returns the document, with its sentences.
func (s Source) Read() (*doc.Document, error) {
	d, _, err := s.ReadWithVectors()
	return d, err
}

// ReadWithVectors also returns those that came with a model's labels, or nil.
func (s Source) ReadWithVectors() (*doc.Document, []int8, error) {
	if s.Document != nil {
		return s.Document, nil, nil
	}
	d, vectors, err := s.Corpus.Labelled.Read(s.entry)
	if err == nil {
		segment.Document(d)
	}
	return d, vectors, err
}

// ErrNoLinks is the error for documents that mark no coreference.
var ErrNoLinks = errors.New("nothing to learn from: no document has an entity with two mentions")

// Sources lists the documents of the corpora, and segments those that have no sentences.
func Sources(corpora []corpus.Corpus) (sources []Source, err error) {
	linked := false
	for i := range corpora {
		for j := 0; corpora[i].Labelled != nil && j < len(corpora[i].Labelled.Entries); j++ {
			e := &corpora[i].Labelled.Entries[j]
			sources, linked = append(sources, Source{Corpus: &corpora[i], Words: e.Words, entry: e}), true
		}
		for _, d := range corpora[i].Documents {
			if d.Sentences == nil {
				segment.Document(d)
			}
			s := Source{Corpus: &corpora[i], Document: d}
			for _, sentence := range d.Sentences {
				s.Words += len(sentence.Words)
			}
			sources = append(sources, s)
			linked = linked || slices.ContainsFunc(d.Entities, func(e doc.Entity) bool { return len(e.Mentions) > 1 })
		}
	}
	if !linked {
		return nil, ErrNoLinks
	}
	return sources, nil
}
