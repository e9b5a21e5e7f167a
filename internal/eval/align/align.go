// Package align pairs a response's documents with a key's, and moves the
// response's annotation onto the key's text.
//
// The two may come from different formats, and so differ in ids, in spacing, in
// tokenisation and in how they spell brackets and quotes. No document is passed
// over in silence: each is in a pair, or in a problem, or in both.
package align

import (
	"fmt"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/gap"
	"limeric/internal/format/words"
)

// Pair is a key and its response, whose spans both point into the key's text.
type Pair struct{ Key, Response *doc.Document }

// Kind says what is wrong with a document.
type Kind string

// The kinds of problem.
const (
	// Missing is a key with no response. Its pair has a response with no entities.
	Missing Kind = "missing"
	// Misaligned is a key whose response has another text. Its pair too has a
	// response with no entities.
	Misaligned Kind = "misaligned"
	// Extra is a response with no key. It is in no pair.
	Extra Kind = "extra"
	// Reworded is a response with other words than the key's, but as many in each
	// sentence. It is aligned by position, as the reference scorer aligns everything.
	Reworded Kind = "reworded"
)

// Problem names a document that did not pair cleanly.
type Problem struct {
	Kind    Kind   `json:"kind"`
	ID      string `json:"id"`
	Message string `json:"message"`
}

// Corpus is the pairs of a key and a response.
type Corpus struct {
	// Pairs has one for each key, in the key's order.
	Pairs    []Pair
	Problems []Problem
	// Answered counts the pairs whose response is a real one.
	Answered int
}

// Complete reports whether every document of both sides is scored.
func (c *Corpus) Complete() bool {
	return !slices.ContainsFunc(c.Problems, func(p Problem) bool { return p.Kind != Reworded })
}

// Documents pairs the two sides by their texts and ids. It changes neither.
func Documents(keys, responses []*doc.Document) *Corpus {
	c := new(Corpus)
	report := func(kind Kind, d *doc.Document, message string) {
		c.Problems = append(c.Problems, Problem{kind, d.ID, message})
	}
	partners, unpaired := pairUp(keys, responses)
	for i, key := range keys {
		pair := Pair{key, &doc.Document{ID: key.ID, Text: key.Text}}
		response := partners[i]
		if response == nil {
			report(Missing, key, "the response lacks this document")
		} else if m, difference, err := mapText(response, key); err != nil {
			report(Misaligned, key, err.Error())
		} else {
			pair.Response = m.project(response, key.Text)
			c.Answered++
			if difference != "" {
				report(Reworded, key, difference)
			}
		}
		c.Pairs = append(c.Pairs, pair)
	}
	for _, response := range unpaired {
		report(Extra, response, "the key lacks this document")
	}
	return c
}

// mapText aligns by characters, or else by words, and then tells how they differ.
func mapText(response, key *doc.Document) (m textMap, difference string, err error) {
	_, asks := gap.RowOf(key)
	// A file of GAP's answers has no text, and no spans to move.
	if response.Text == key.Text || asks && gap.OnlyAnswers(response) {
		return nil, "", nil
	}
	m, err = byCharacters(response.Text, key.Text)
	if err == nil {
		return m, "", nil
	}
	m, difference, ok := byWords(words.Sentences(response), words.Sentences(key))
	if !ok {
		return nil, "", err
	}
	return m, difference, nil
}

// byWords aligns sides that have as many words in each sentence. It serves words
// that do not spell their token, as "de le" does not spell "du".
func byWords(response, key []*doc.Sentence) (m textMap, difference string, ok bool) {
	sameLength := func(a, b *doc.Sentence) bool { return len(a.Words) == len(b.Words) }
	if len(key) == 0 || !slices.EqualFunc(response, key, sameLength) {
		return nil, "", false
	}
	differing, first := 0, ""
	for i, s := range key {
		for j, want := range s.Words {
			got := response[i].Words[j]
			m = append(m, piece{got.Span, want.Span})
			if words.Solid(got.Form) == words.Solid(want.Form) {
				continue
			}
			if differing++; differing == 1 {
				first = fmt.Sprintf("sentence %d has %q in the key and %q in the response", i+1, want.Form, got.Form)
			}
		}
	}
	if differing > 0 {
		difference = fmt.Sprintf("aligned by position, with a difference in %d of %d words: %s", differing, len(m), first)
	}
	return m, difference, true
}

// project copies what scoring reads of d, with its spans moved onto text.
func (m textMap) project(d *doc.Document, text string) *doc.Document {
	if d.Text == text {
		return d
	}
	moved := &doc.Document{ID: d.ID, Text: text, Entities: slices.Clone(d.Entities)}
	if _, joined := d.Origin.(words.Joined); !joined {
		moved.Origin = d.Origin
	}
	for _, s := range d.Sentences {
		s := *s
		s.Words = slices.Clone(s.Words)
		for i := range s.Words {
			s.Words[i].Span = m.span(s.Words[i].Span)
		}
		moved.Sentences = append(moved.Sentences, &s)
	}
	for i := range moved.Entities {
		e := &moved.Entities[i]
		e.Mentions = slices.Clone(e.Mentions)
		for j := range e.Mentions {
			mention := &e.Mentions[j]
			mention.Span, mention.Head = m.span(mention.Span), m.span(mention.Head)
			mention.Parts = slices.Clone(mention.Parts)
			for k, part := range mention.Parts {
				mention.Parts[k] = m.span(part)
			}
		}
	}
	return moved
}
