// Package study runs the analyses of Webster (2016) on an annotated corpus, or on a
// model. Each returns tables, and charts where the thesis has a figure.
//
// No study changes its documents, and none depends on the number of cores.
package study

import (
	"limeric/internal/doc"
	"limeric/internal/text/segment"
)

// Annotation is where the tags, trees, names and arguments come from.
type Annotation string

// The thesis's two settings.
const (
	// Gold keeps the input's own layers, and predicts those that it lacks.
	Gold Annotation = "gold"
	// Predicted keeps only its words, sentences and speakers.
	Predicted Annotation = "predicted"
)

// Copies returns documents with sentences that the annotator may fill in.
func (a Annotation) Copies(docs []*doc.Document) []*doc.Document {
	copies := make([]*doc.Document, len(docs))
	for i, d := range docs {
		copies[i] = &doc.Document{ID: d.ID, Text: d.Text, Turns: d.Turns, Entities: d.Entities}
		if d.Sentences == nil {
			segment.Document(copies[i])
		}
		for _, s := range d.Sentences {
			if a == Gold {
				s = s.Clone()
			} else {
				s = s.Bare()
			}
			copies[i].Sentences = append(copies[i].Sentences, s)
		}
	}
	return copies
}
