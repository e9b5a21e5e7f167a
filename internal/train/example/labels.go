package example

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
)

// labelTurns rewrites a conversation as a transcript, with the speaker's name
// before each turn. A name joins the entity that its bearer most often calls "I".
func labelTurns(d *doc.Document) {
	spoken := 0
	for _, s := range d.Sentences {
		if s.Label {
			return
		}
		if s.Speaker != "" {
			spoken++
		}
	}
	if spoken < len(d.Sentences)*3/4 {
		return
	}
	entityOf := speakerEntities(d)
	type insertion struct{ at, shift int }
	insertions := []insertion{{-1, 0}}
	var sentences []*doc.Sentence
	var labels []*doc.Sentence
	previous, shift := "", 0
	for _, s := range d.Sentences {
		if at := s.Words[0].Start; s.Speaker != previous && s.Speaker != "" {
			label := labelAt(at+shift, s.Speaker)
			shift = label.Span(label.All()).End + 1 - at
			insertions = append(insertions, insertion{at, shift})
			sentences, labels = append(sentences, label), append(labels, label)
			s.NewParagraph = false
		}
		for i := range s.Words {
			s.Words[i].Start += shift
			s.Words[i].End += shift
		}
		previous, sentences = s.Speaker, append(sentences, s)
	}
	entities := make([]doc.Entity, len(d.Entities))
	for i, e := range d.Entities {
		for _, m := range e.Mentions {
			before := insertions[sort.Search(len(insertions), func(j int) bool { return insertions[j].at > m.Start })-1]
			entities[i].Mentions = append(entities[i].Mentions, doc.Mention{
				Span: doc.Span{Start: m.Start + before.shift, End: m.End + before.shift}, Confidence: m.Confidence,
			})
		}
	}
	for _, label := range labels {
		i, ok := entityOf[label.Speaker]
		if !ok {
			i, entities = len(entities), append(entities, doc.Entity{})
			entityOf[label.Speaker] = i
		}
		entities[i].Mentions = append(entities[i].Mentions, doc.Mention{
			Span: label.Span(doc.Range{End: len(label.Words) - 1}),
		})
	}
	d.Sentences, d.Entities = sentences, entities
}

// labelAt makes "Ana Roth:" of a speaker called AnaRoth or Ana_Roth.
func labelAt(at int, speaker string) *doc.Sentence {
	var spaced strings.Builder
	previous := ' '
	for _, r := range strings.ReplaceAll(speaker, "_", " ") {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	label := &doc.Sentence{NewParagraph: true, Label: true, Speaker: speaker}
	names := strings.Fields(spaced.String())
	if len(names) == 0 {
		names = []string{speaker}
	}
	for _, name := range names {
		label.Words = append(label.Words, doc.Word{Span: doc.Span{Start: at, End: at + len(name)}, Form: name})
		at += len(name) + 1
	}
	label.Words = append(label.Words, doc.Word{Span: doc.Span{Start: at - 1, End: at}, Form: ":"})
	return label
}

func speakerEntities(d *doc.Document) map[string]int {
	uses := map[string][]int{}
	for i, e := range d.Entities {
		for _, m := range e.Mentions {
			sentence, words, ok := d.Locate(m.Span)
			if !ok || words.Len() > 1 {
				continue
			}
			if s := d.Sentences[sentence]; english.NominativeOf(s.Words[words.First].Form) == grammar.I {
				if uses[s.Speaker] == nil {
					uses[s.Speaker] = make([]int, len(d.Entities))
				}
				uses[s.Speaker][i]++
			}
		}
	}
	entityOf := map[string]int{}
	for speaker, counts := range uses {
		entityOf[speaker] = slices.Index(counts, slices.Max(counts))
	}
	return entityOf
}
