package corpus

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"strings"

	"limeric/internal/doc"
)

// Spool keeps documents that a model labelled in a temporary file, so that training reads them as
// it needs them. The zero value is empty.
type Spool struct {
	// Entries has one for each document.
	Entries []Entry

	file *os.File
	end  int64
	// removed says that the file has no name, and so goes with the process however that ends.
	removed bool
}

// Entry is what stays in memory of a document.
type Entry struct {
	ID string
	// Words counts what stands between blanks.
	Words       int
	start, size int64
}

// spooled is all that is learned from.
type spooled struct {
	Text     string
	Turns    []doc.Turn
	Entities [][]spooledMention
	Types    []string
	Vectors  []int8
}

type spooledMention struct {
	doc.Span
	Confidence float32
}

// ModelLabelled reports whether d is running text whose links have confidences, as a resolver
// writes it. Without any link it cannot tell, and repeats its answer for the document before.
func ModelLabelled(d *doc.Document, before bool) bool {
	if d.Sentences != nil {
		return false
	}
	for _, e := range d.Entities {
		if len(e.Mentions) > 1 {
			return e.Mentions[1].Confidence > 0
		}
	}
	return before
}

// Add keeps a document, and the model's vectors of its words if there are any.
func (s *Spool) Add(d *doc.Document, vectors []int8) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "limeric-train-"); err != nil {
			return err
		}
		s.removed = os.Remove(s.file.Name()) == nil
	}
	kept := spooled{Text: d.Text, Turns: d.Turns, Entities: make([][]spooledMention, len(d.Entities)), Vectors: vectors}
	for i, e := range d.Entities {
		kept.Types = append(kept.Types, e.Type)
		for _, m := range e.Mentions {
			kept.Entities[i] = append(kept.Entities[i], spooledMention{m.Span, float32(m.Confidence)})
		}
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(kept); err != nil {
		return err
	}
	size, err := data.WriteTo(s.file)
	s.Entries = append(s.Entries, Entry{strings.Clone(d.ID), len(strings.Fields(d.Text)), s.end, size})
	s.end += size
	return err
}

// Read returns what Add was given for an entry. It is safe for concurrent use.
func (s *Spool) Read(e *Entry) (*doc.Document, []int8, error) {
	var kept spooled
	if err := gob.NewDecoder(io.NewSectionReader(s.file, e.start, e.size)).Decode(&kept); err != nil {
		return nil, nil, err
	}
	d := &doc.Document{ID: e.ID, Text: kept.Text, Turns: kept.Turns, Entities: make([]doc.Entity, len(kept.Entities))}
	for i, mentions := range kept.Entities {
		d.Entities[i].Type = kept.Types[i]
		for _, m := range mentions {
			d.Entities[i].Mentions = append(d.Entities[i].Mentions, doc.Mention{Span: m.Span, Confidence: float64(m.Confidence)})
		}
	}
	return d, kept.Vectors, nil
}

// Corpus returns the documents as one. Where training also has annotators' documents, it finishes on those.
func (s *Spool) Corpus(annotated bool) Corpus {
	c := Corpus{Name: "model-labelled documents", Labelled: s}
	if annotated {
		c.Anneal = 0.9
	}
	return c
}

// Close removes the file.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	if s.removed {
		return s.file.Close()
	}
	return errors.Join(s.file.Close(), os.Remove(s.file.Name()))
}
