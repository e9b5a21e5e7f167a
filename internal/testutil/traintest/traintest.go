// Package traintest gives the tests of training a few stories to learn from.
package traintest

import (
	"fmt"
	"strings"
	"testing"

	"limeric/internal/doc"
	"limeric/internal/papers"
	"limeric/internal/pipeline"
	"limeric/internal/testutil/modeltest"
	"limeric/internal/train/corpus"
	"limeric/internal/train/resolver"
)

// Marked makes a document of a text in which {0:words} is a mention of entity 0.
func Marked(text string) *doc.Document {
	d := &doc.Document{ID: text}
	for {
		before, rest, ok := strings.Cut(text, "{")
		if d.Text += before; !ok {
			return d
		}
		entity := int(rest[0] - '0')
		words, after, _ := strings.Cut(rest[2:], "}")
		for len(d.Entities) <= entity {
			d.Entities = append(d.Entities, doc.Entity{})
		}
		span := doc.Span{Start: len(d.Text), End: len(d.Text) + len(words)}
		d.Entities[entity].Mentions = append(d.Entities[entity].Mentions, doc.Mention{Span: span})
		d.Text, text = d.Text+words, after
	}
}

// Stories follow a convention that no real corpus does: "they" is the thing. Only a
// model that has learned from them can score well on them.
func Stories(names ...string) (docs []*doc.Document) {
	for _, name := range names {
		for _, thing := range []string{"lamp", "chair", "boat"} {
			docs = append(docs,
				Marked(fmt.Sprintf("{0:%s} bought {1:a %s}. {1:They} were cheap. Later {0:%[1]s} sold {1:the %[2]s} to a friend.",
					name, thing)))
		}
	}
	return docs
}

// Job trains a recipe on twelve stories, for long enough to learn them.
func Job(tb testing.TB, r resolver.Recipe) resolver.Job {
	tb.Helper()
	r.MinWords, r.Epochs = 0, 60
	corpora := []corpus.Corpus{{Name: "stories", Documents: Stories("Ana", "Omar", "Wen", "Ivo")}}
	return resolver.Job{Recipe: r, Base: modeltest.Fast(tb).Base, Seed: 1, Corpora: corpora}
}

// Trainer is resolver.NewTrainer.
func Trainer(tb testing.TB, j resolver.Job) *resolver.Trainer {
	tb.Helper()
	t, err := resolver.NewTrainer(j)
	if err != nil {
		tb.Fatal(err)
	}
	return t
}

// Train returns the file that a job gives, and the model that it opens as.
func Train(tb testing.TB, j resolver.Job) (*pipeline.Model, []byte) {
	tb.Helper()
	file, err := resolver.Train(tb.Context(), j)
	if err != nil {
		tb.Fatal(err)
	}
	m, err := papers.Parts.Open(file)
	if err != nil {
		tb.Fatal(err)
	}
	return m, file
}
