package annotator

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/lang/english"
	"limeric/internal/lang/grammar"
	"limeric/internal/text/annotate"
	"limeric/internal/train/distil"
)

// unlabelled is a target that adds no loss.
const unlabelled = -1

// example is a sentence with its targets.
type example struct {
	// inputs has each word's embedding rows, as written and in lower case.
	inputs [2][][annotate.Inputs]int32
	types  []int
	// firstNames marks the words that are a person's first name.
	firstNames, articles []bool
	// These are a treebank's. A root is its own head.
	tags, heads, relations []int
	// mentions is nil where they are unknown.
	mentions []target
	// vectors is nil unless the teacher labelled the sentence.
	vectors []int8
}

// target is a mention, with its place among those of its passage.
type target struct {
	distil.Mention
	order int
	// word is the anchor, folded. A deictic one is of the first or second person.
	word             string
	pronoun, deictic bool
}

func (e *example) len() int { return len(e.types) }

// newExample takes each word's type, and a test of whether it is in a name.
func (data *dataset) newExample(words []doc.Word, types []int, proper func(*doc.Word) bool) *example {
	e := &example{inputs: data.inputRows(words), types: types}
	for i, t := range types {
		w, folded := &words[i], english.Fold(words[i].Form)
		person := t >= 0 && t < annotate.NoEntity && doc.Types[t] == "person"
		e.firstNames = append(e.firstNames, person && proper(w) && english.GenderOf(w.Form) == 0 &&
			!english.IsHonorific(w.Form) && data.lex.FirstName(folded).Evidence > 0)
		e.articles = append(e.articles, english.IsArticle(folded))
	}
	return e
}

// parsedExample takes the types of the words that head mentions, which may be none.
func (data *dataset) parsedExample(s *doc.Sentence, headTypes map[doc.Span]int) *example {
	types := slices.Repeat([]int{unlabelled}, len(s.Words))
	for i, w := range s.Words {
		if t, ok := headTypes[w.Span]; ok {
			types[i] = t
		} else if len(headTypes) > 0 {
			types[i] = annotate.NoEntity
		}
	}
	e := data.newExample(s.Words, types, func(w *doc.Word) bool { return w.XPOS == "NNP" })
	for i, w := range s.Words {
		if e.heads = append(e.heads, w.Head); w.Head == doc.Root {
			e.heads[i] = i
		}
		e.tags = append(e.tags, slices.Index(data.tags, annotate.Tag{UPOS: w.UPOS, XPOS: w.XPOS}))
		e.relations = append(e.relations, slices.Index(data.relations, w.Deprel))
	}
	return e
}

func (data *dataset) labelledExamples(p distil.Passage) (examples []*example) {
	order := 0
	for _, s := range p.Sentences {
		types, mentions := slices.Repeat([]int{unlabelled}, len(s.Words)), []target{}
		for _, m := range s.Mentions {
			word := english.Fold(s.Words[m.Anchor].Form)
			pronoun := english.NominativeOf(word)
			mentions = append(mentions, target{
				m, order, word, pronoun != grammar.NoPronoun, pronoun != grammar.NoPronoun && !pronoun.Third(),
			})
			types[m.Anchor], order = m.Type, order+1
		}
		e := data.newExample(s.Words, types, func(w *doc.Word) bool {
			return w != &s.Words[0] && english.Capitalized(w.Form)
		})
		e.mentions, e.vectors = mentions, s.Vectors
		examples = append(examples, e)
	}
	return examples
}

// withoutArticles returns a copy of e that lacks those which head and anchor nothing.
func (e *example) withoutArticles() *example {
	// place has the new number of each word, or that of the next one that stays.
	var kept, place []int
	for i, article := range e.articles {
		place = append(place, len(kept))
		if !article || slices.Contains(e.heads, i) || i+1 == e.len() ||
			slices.ContainsFunc(e.mentions, func(m target) bool { return m.Anchor == i }) {
			kept = append(kept, i)
		}
	}
	place = append(place, len(kept))
	short := &example{
		inputs: [2][][annotate.Inputs]int32{pick(e.inputs[0], kept, 1), pick(e.inputs[1], kept, 1)},
		types:  pick(e.types, kept, 1), firstNames: pick(e.firstNames, kept, 1),
		tags: pick(e.tags, kept, 1), heads: pick(e.heads, kept, 1), relations: pick(e.relations, kept, 1),
		mentions: slices.Clone(e.mentions), vectors: pick(e.vectors, kept, distil.Width),
	}
	for i, head := range short.heads {
		short.heads[i] = place[head]
	}
	for i := range short.mentions {
		m := &short.mentions[i]
		m.First, m.Anchor, m.End = place[m.First], place[m.Anchor], place[m.End]
	}
	return short
}

// pick returns some rows of a table, or nil for none.
func pick[T any](table []T, rows []int, width int) (picked []T) {
	for i := 0; table != nil && i < len(rows); i++ {
		picked = append(picked, table[rows[i]*width:][:width]...)
	}
	return picked
}
