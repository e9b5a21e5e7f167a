package finetune

import (
	"fmt"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/train/corpus"
	"limeric/internal/train/distil"
)

// labelled returns the corpora that a teacher labelled. The caller closes their spools.
func (r *Run) labelled(withVectors bool) (all []corpus.Corpus, err error) {
	for _, spec := range r.Corpora {
		if spec.Labels == "" {
			continue
		}
		c := corpus.Corpus{Name: spec.Name, Scheme: scorer.OntoNotes, Labelled: new(corpus.Spool)}
		if err := spec.Labels.Spool(c.Labelled, spec.Labels.Shards(), withVectors); err != nil {
			return nil, fmt.Errorf("the corpus %s: %w", spec.Name, err)
		}
		all = append(all, c)
	}
	return all, nil
}

// vectorsByStart has the teacher's vector for each word of d, by where it starts. It is empty if the
// text is no longer split as it was for the teacher.
func vectorsByStart(d *doc.Document, vectors []int8) map[int][]int8 {
	byStart := map[int][]int8{}
	for _, s := range d.Sentences {
		for i := 0; !s.Label && i < len(s.Words); i++ {
			if len(vectors) == 0 {
				return nil
			}
			byStart[s.Words[i].Start], vectors = vectors[:distil.Width], vectors[distil.Width:]
		}
	}
	if len(vectors) > 0 {
		return nil
	}
	return byStart
}

// addVectors adds the teacher's, for the words that it has one for.
func (p *encodedText) addVectors(byStart map[int][]int8) {
	for i, s := range p.document.Sentences {
		for j, w := range s.Words {
			if vector, ok := byStart[w.Start]; ok {
				p.taught = ints(p.taught, p.firstWords[i]+j)
				for _, v := range vector {
					p.vectors = append(p.vectors, float32(v)*distil.Unit)
				}
			}
		}
	}
}
