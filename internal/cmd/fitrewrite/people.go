package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/eval/cases"
	"limeric/internal/format"
	"limeric/internal/nn/loglinear"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite/redact"
	"limeric/internal/train/choice"
)

type peopleCommand struct {
	Paths  []string `arg:"" help:"Documents with a type on every entity, singletons included."`
	Words  int      `default:"1000000" help:"Read no further than this many words."`
	Recall float64  `default:"98.5" help:"The percentage of people's names to hide, in cross-validation."`
	Output string   `short:"o" default:"internal/rewrite/redact/people.tsv"`
}

var peopleRecipe = choice.Recipe{L2: 2, LeastGroups: 12, Epochs: 80}

// use is a name in one document.
type use struct {
	group int
	name  string
}

func (c *peopleCommand) Run(ctx context.Context, model *pipeline.Model) error {
	var examples []choice.Example
	var uses []use
	words, group := 0, 0
	for key, err := range format.Documents(c.Paths, format.ReadOptions{}) {
		if err != nil {
			return err
		}
		d := &doc.Document{Text: key.Text, Turns: key.Turns}
		if err := model.Resolve(ctx, d, pipeline.Options{Singletons: true, KeepLayers: true}); err != nil {
			return err
		}
		candidates, err := redact.Candidates(ctx, d, model.Annotator)
		if err != nil {
			return err
		}
		counts := map[string]float64{}
		for _, candidate := range candidates {
			counts[candidate.Name]++
		}
		for _, candidate := range candidates {
			is := namesPerson(key, candidate.Last)
			// A name that recurs is one piece of evidence, and not many.
			examples = append(examples, choice.Example{
				Options: [][]string{nil, candidate.Features}, Right: []bool{!is, is}, Group: group,
				Weight: min(2/counts[candidate.Name], 1),
			})
			uses = append(uses, use{group, candidate.Name})
		}
		if words, group = words+len(strings.Fields(d.Text)), group+1; words >= c.Words {
			break
		}
	}
	threshold, err := c.threshold(examples, uses, peopleRecipe.CrossValidate(examples, 3))
	if err != nil {
		return err
	}
	weights := peopleRecipe.Fit(examples)
	weights[redact.Threshold] = threshold
	return atomicfile.WriteFile(c.Output, weights.File())
}

// namesPerson reports whether the smallest mention over a name's last word is a person's name.
func namesPerson(key *doc.Document, last doc.Span) bool {
	i := cases.EntityOver(key.Entities, last)
	return i >= 0 && key.Entities[i].Type == "person" && key.Entities[i].Number != "plural" &&
		slices.ContainsFunc(key.Entities[i].Aliases, func(a doc.Alias) bool {
			return strings.Contains(a.Name, key.Slice(last))
		})
}

// threshold returns the log odds at which enough people are hidden.
func (c *peopleCommand) threshold(examples []choice.Example, uses []use, held []loglinear.Weights) (float64, error) {
	sums, counts := map[use]float64{}, map[use]float64{}
	for i, e := range examples {
		sums[uses[i]] += held[i].Score(e.Options[1])
		counts[uses[i]]++
	}
	var people, others []float64
	for i, e := range examples {
		if odds := sums[uses[i]] / counts[uses[i]]; e.Right[1] {
			people = append(people, odds)
		} else {
			others = append(others, odds)
		}
	}
	if people == nil || others == nil {
		return 0, errors.New("the documents must name both people and other things, and list their aliases")
	}
	slices.Sort(people)
	slices.Sort(others)
	at := func(recall float64) float64 { return people[int(float64(len(people)-1)*(1-recall/100))] }
	for _, recall := range []float64{95, 99, c.Recall} {
		spared, _ := slices.BinarySearch(others, at(recall))
		fmt.Printf("log odds %5.2f: %4.1f%% of %d people's names, and %4.1f%% of %d others\n",
			at(recall), recall, len(people), 100-100*float64(spared)/float64(len(others)), len(others))
	}
	return at(c.Recall), nil
}
