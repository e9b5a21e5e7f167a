package analysis

import (
	"cmp"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/lang/english"
)

// steps names the errors of one side. Building the key from pure pieces mirrors
// taking the response apart into them, so one procedure finds both sides' errors.
type steps struct {
	// entity is an entity that the other side lacks, and mention is one mention.
	entity, mention Class
	// piece is mentions that the other side has in a different entity.
	piece Class
}

// dismantle cuts each entity of one side into the pieces that the other side
// keeps together. Every piece but the one with the anchor is an error.
func (a *analyzer) dismantle(side, other metric.Partition, spanOf func(int) doc.Span, classes steps) {
	inOther := a.entityOf(other)
	for _, entity := range side {
		anchor := a.anchor(entity)
		report := func(class Class, mentions []int) {
			if !slices.Contains(mentions, anchor) {
				a.errors = append(a.errors, Error{class, spans(mentions, spanOf), new(spanOf(anchor))})
			}
		}

		var lacking []int
		var pieces [][]int
		pieceOf := map[int]int{}
		known := false // whether the other side has more of it than pronouns
		for _, m := range entity {
			if inOther[m] == absent {
				lacking = append(lacking, m)
				continue
			}
			known = known || !a.isPronoun(m)
			i, ok := pieceOf[inOther[m]]
			if !ok {
				i, pieces = len(pieces), append(pieces, nil)
				pieceOf[inOther[m]] = i
			}
			pieces[i] = append(pieces[i], m)
		}

		if !known && len(lacking) >= min(2, len(entity)) {
			a.errors = append(a.errors, Error{Class: classes.entity, Mentions: spans(lacking, spanOf)})
		} else {
			for _, m := range lacking {
				report(classes.mention, []int{m})
			}
		}
		for _, piece := range pieces {
			report(classes.piece, piece)
		}
	}
}

// anchor is an entity's first mention that is not a pronoun, or else its first.
func (a *analyzer) anchor(entity []int) int {
	contentful := slices.DeleteFunc(slices.Clone(entity), a.isPronoun)
	if len(contentful) > 0 {
		entity = contentful
	}
	return slices.MinFunc(entity, func(m, n int) int {
		return cmp.Or(a.span(m).Start-a.span(n).Start, a.span(m).End-a.span(n).End)
	})
}

// pronounTags are those of words that point to a referent and do not describe it.
var pronounTags = []string{"PRP", "PRP$", "WP", "WP$", "WDT", "WRB", "DT"}

func (a *analyzer) isPronoun(m int) bool {
	words, ok := a.finder.Cover(a.span(m))
	if !ok || a.Mentions[m].Zero != nil {
		return true
	}
	w := a.finder.Word(words.First)
	return words.Len() == 1 && (english.IsProform(w.Form) || slices.Contains(pronounTags, w.XPOS))
}
