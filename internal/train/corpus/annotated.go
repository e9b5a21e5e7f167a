package corpus

import (
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
)

// Coverage is how much of a corpus's text is annotated. Nothing is learned from the rest.
type Coverage int

// The coverages.
const (
	// Everything is annotated, so a mention that is not marked is in no entity.
	Everything Coverage = iota
	// SomeEntities are annotated whole, as LitBank's six types are.
	SomeEntities
	// SomeLinks are annotated, as GAP's one for each text.
	SomeLinks
	// Nothing is annotated.
	Nothing
)

// Corpus is documents that are annotated alike.
type Corpus struct {
	Name      string
	Documents []*doc.Document
	// Labelled holds further documents, which a model labelled, or is nil.
	Labelled *Spool
	Scheme   scorer.Scheme
	Coverage Coverage
	// Anneal is the share of the documents that a network's last epoch leaves out. The
	// first reads them all.
	Anneal float32
}

// IDs lists those of the documents.
func (c *Corpus) IDs() (ids []string) {
	for _, d := range c.Documents {
		ids = append(ids, d.ID)
	}
	for i := 0; c.Labelled != nil && i < len(c.Labelled.Entries); i++ {
		ids = append(ids, c.Labelled.Entries[i].ID)
	}
	return ids
}

// NonCommercial matches the documents of GUM whose texts are not free for commercial use.
var NonCommercial = []string{"*_essay_*", "*_fiction_*", "*_letter_*", "*_podcast_*", "*_whow_*"}
