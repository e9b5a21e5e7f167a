package format

import (
	"slices"

	"limeric/internal/doc"
	"limeric/internal/format/brat"
	"limeric/internal/format/conll"
	"limeric/internal/format/conllu"
	"limeric/internal/format/jsonl"
)

// layer is something that a document may have and a format may lack.
type layer struct {
	name string
	in   func(*doc.Document) bool
	// heldBy are the formats that write it.
	heldBy []string
}

var layers = []layer{
	{"entities", anyEntity(func(*doc.Entity) bool { return true }), []string{"jsonl", "conllu", "conll", "brat"}},
	{"entity types", anyEntity(func(e *doc.Entity) bool { return e.Type != "" }), []string{"jsonl", "conllu", "brat"}},
	{"entities' names, genders and numbers", anyEntity(func(e *doc.Entity) bool { return e.Name+e.Gender+e.Number != "" }),
		[]string{"jsonl"}},
	{"mention kinds and confidences", anyMention(func(m *doc.Mention) bool { return m.Kind != "" || m.Confidence > 0 }),
		[]string{"jsonl"}},
	{"mention heads", anyMention(func(m *doc.Mention) bool { return m.Head.Len() > 0 }), []string{"conllu"}},
	{"zero mentions", anyMention(func(m *doc.Mention) bool { return m.Len() == 0 }), []string{"conllu"}},
	{"gaps in discontinuous mentions", anyMention(func(m *doc.Mention) bool { return m.Parts != nil }),
		[]string{"conllu", "brat"}},
	{"chapters", func(d *doc.Document) bool { return d.Chapters != nil }, []string{"jsonl"}},
	{"context", func(d *doc.Document) bool { return d.Context != "" }, []string{"jsonl"}},
	{"words and sentences", anySentence(func(*doc.Sentence) bool { return true }),
		[]string{"jsonl", "conllu", "conll", "ptb"}},
	{"spacing and paragraphs", hasSpacing, []string{"text", "jsonl", "conllu", "brat"}},
	{"speakers", hasSpeakers, []string{"jsonl", "conllu", "conll"}},
	{"lemmas", anyWord(func(w *doc.Word) bool { return w.Lemma != "" }), []string{"conllu", "conll"}},
	{"Penn tags", anyWord(func(w *doc.Word) bool { return w.XPOS != "" }), []string{"conllu", "conll", "ptb"}},
	{"universal tags and features", anyWord(func(w *doc.Word) bool { return w.UPOS != "" || w.Feats != "" }),
		[]string{"conllu"}},
	{"dependencies", anyWord(func(w *doc.Word) bool { return w.Deprel != "" }), []string{"conllu"}},
	{"phrase-structure trees", anySentence(func(s *doc.Sentence) bool { return s.Tree != nil }), []string{"conll", "ptb"}},
	{"f-structures", anySentence(func(s *doc.Sentence) bool { return s.FStructure != nil }), nil},
	{"named entities", anySentence(func(s *doc.Sentence) bool { return len(s.Names) > 0 }), []string{"conll"}},
	{"predicates", anySentence(func(s *doc.Sentence) bool { return len(s.Predicates) > 0 }), []string{"conll"}},
}

// extras name what a reader found beyond the data model. Only the format that
// keeps them, if there is one, writes them back.
var extras = []struct {
	of     func(*doc.Document) []string
	keptBy string
}{
	{conllu.Extras, "conllu"}, {conll.Extras, "conll"}, {jsonl.Extras, "jsonl"}, {jsonl.Unread, ""}, {brat.Extras, ""},
}

// unheld names what d has that the format cannot hold.
func unheld(d *doc.Document, format string) []string {
	var names []string
	for _, l := range layers {
		if !slices.Contains(l.heldBy, format) && l.in(d) {
			names = append(names, l.name)
		}
	}
	for _, e := range extras {
		if e.keptBy != format {
			names = append(names, e.of(d)...)
		}
	}
	return names
}

func some[T any](items []T, test func(*T) bool) bool {
	for i := range items {
		if test(&items[i]) {
			return true
		}
	}
	return false
}

func anyEntity(test func(*doc.Entity) bool) func(*doc.Document) bool {
	return func(d *doc.Document) bool { return some(d.Entities, test) }
}

func anyMention(test func(*doc.Mention) bool) func(*doc.Document) bool {
	return anyEntity(func(e *doc.Entity) bool { return some(e.Mentions, test) })
}

func anySentence(test func(*doc.Sentence) bool) func(*doc.Document) bool {
	return func(d *doc.Document) bool { return slices.ContainsFunc(d.Sentences, test) }
}

func anyWord(test func(*doc.Word) bool) func(*doc.Document) bool {
	return anySentence(func(s *doc.Sentence) bool { return some(s.Words, test) })
}

func hasSpeakers(d *doc.Document) bool {
	return some(d.Turns, func(t *doc.Turn) bool { return t.Speaker != "" }) ||
		slices.ContainsFunc(d.Sentences, func(s *doc.Sentence) bool { return s.Speaker != "" })
}

// hasSpacing reports whether the text is more than its words with one character between them.
func hasSpacing(d *doc.Document) bool {
	next := 0
	return anyWord(func(w *doc.Word) bool {
		irregular := w.Start != next
		next = w.End + 1
		return irregular
	})(d)
}
