package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"limeric/internal/doc"
	"limeric/internal/eval/cases"
	"limeric/internal/eval/evaluate"
	"limeric/internal/format/words"
	"limeric/internal/train/evaluation"
)

// article is one of Re-DocRED's, with the names of each entity.
type article struct {
	Sentences [][]string `json:"sents"`
	Entities  [][]name   `json:"vertexSet"`
}

type name struct {
	Type     string `json:"type"`
	Text     string `json:"name"`
	Sentence int    `json:"sent_id"`
	Words    [2]int `json:"pos"`
}

func (a article) document() *doc.Document {
	d := &doc.Document{}
	for _, forms := range a.Sentences {
		s := &doc.Sentence{}
		for _, form := range forms {
			s.Words = append(s.Words, doc.Word{Form: form})
		}
		d.Sentences = append(d.Sentences, s)
	}
	d.Text = words.Join(d.Sentences)
	return d
}

// nameTally is for one type. A name stands for the entity of the smallest mention over its last word.
type nameTally struct {
	// typed counts first names that get the type, and aliases the later ones in other words that
	// are in the first one's entity.
	typed, aliases evaluate.Accuracy
}

func (t *nameTally) add(response *doc.Document, names []name, want string) {
	slices.SortFunc(names, func(a, b name) int { return cmp.Or(a.Sentence-b.Sentence, a.Words[0]-b.Words[0]) })
	entityOf := func(n name) int {
		return cases.EntityOver(response.Entities, response.Sentences[n.Sentence].Words[n.Words[1]-1].Span)
	}
	count := func(a *evaluate.Accuracy, right bool) {
		if a.Total++; right {
			a.Right++
		}
	}
	first := entityOf(names[0])
	count(&t.typed, first >= 0 && response.Entities[first].Type == want)
	for _, n := range names[1:] {
		if n.Text != names[0].Text {
			count(&t.aliases, first >= 0 && entityOf(n) == first)
		}
	}
}

func (c *command) articles() ([]article, error) {
	path := c.Data.Path("Re-DocRED", "data", "dev_revised.json")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var articles []article
	if err := json.Unmarshal(data, &articles); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return articles, nil
}

func (c *command) reDocRED(ctx context.Context) ([]figure, error) {
	articles, err := c.articles()
	if err != nil {
		return nil, err
	}
	var docs []*doc.Document
	for _, a := range articles {
		docs = append(docs, a.document())
	}
	responses, err := evaluation.Evaluation{Condition: evaluation.GivenWords, Singletons: true, Jobs: c.Jobs}.
		Responses(ctx, c.model, docs)
	var people, organisations, places nameTally
	for i, response := range responses {
		for _, names := range articles[i].Entities {
			switch names[0].Type {
			case "PER":
				people.add(response, names, "person")
			case "ORG":
				organisations.add(response, names, "organization")
			case "LOC":
				places.add(response, names, "place")
			}
		}
	}
	aliases := evaluate.Accuracy{
		Right: people.aliases.Right + organisations.aliases.Right,
		Total: people.aliases.Total + organisations.aliases.Total,
	}
	return []figure{
		{"aliases", aliases.Percent()},
		{"people-typed", people.typed.Percent()}, {"people-aliases", people.aliases.Percent()},
		{"organisations-typed", organisations.typed.Percent()}, {"organisations-aliases", organisations.aliases.Percent()},
		{"places-typed", places.typed.Percent()},
	}, err
}
