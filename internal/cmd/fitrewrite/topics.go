package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/eval/naming"
	"limeric/internal/nn/loglinear"
	"limeric/internal/pipeline"
	"limeric/internal/rewrite"
	"limeric/internal/rewrite/topic"
	"limeric/internal/train/choice"
	"limeric/internal/train/corpus"
	"limeric/model/accurate"
)

type topicsCommand struct {
	Data   corpus.Folder `env:"LIMERIC_DATA" required:"" help:"The folder of the public corpora."`
	Output string        `short:"o" default:"internal/rewrite/topic/topics.tsv"`
}

var topicsRecipe = choice.Recipe{L2: 2, LeastGroups: 4, Epochs: 60}

// Run fits twice, since some features tell what the first weights make of the earlier questions.
func (c *topicsCommand) Run(ctx context.Context, model *pipeline.Model) error {
	sources, err := sourcesIn(c.Data)
	if err != nil {
		return err
	}
	second, err := pipeline.Open(accurate.Bytes())
	if err != nil {
		return err
	}
	var questions []question
	group := 0
	for _, s := range sources {
		for n := range s.conversations {
			found, err := s.questions(ctx, map[bool]*pipeline.Model{false: model, true: second}, n, group)
			if err != nil {
				return err
			}
			questions, group = append(questions, found...), group+1
		}
	}
	var weights loglinear.Weights
	var examples []choice.Example
	var parts []string
	for range 2 {
		examples, parts = nil, nil
		for _, q := range questions {
			for _, e := range q.examples(weights) {
				examples, parts = append(examples, e), append(parts, q.source.name+", "+q.view.name)
			}
		}
		weights = topicsRecipe.Fit(examples)
		maps.DeleteFunc(weights, func(name string, _ float64) bool { return isApart(name) })
	}
	report(examples, parts, topicsRecipe.CrossValidate(examples, 5))
	return atomicfile.WriteFile(c.Output, weights.File())
}

const apartPrefix = "apart "

func isApart(name string) bool { return strings.HasPrefix(name, apartPrefix) }

// question is one that has been resolved after its past.
type question struct {
	*doc.Document
	asked
	model  *pipeline.Model
	source *source
	view   view
	opts   rewrite.Options
	group  int
}

// questions returns those of conversation n that have a pronoun, in each view.
func (s *source) questions(
	ctx context.Context, models map[bool]*pipeline.Model, n, group int,
) (all []question, err error) {
	own, before := s.conversations[n], s.conversations[(n+len(s.conversations)/2)%len(s.conversations)]
	for v, view := range s.views {
		m := models[view.accurate]
		for _, a := range own.asked {
			// CANARD is large and all alike, and its title would fall out of reach.
			if naming.Pronouns(a.Question) == 0 || s.apart && (v != n%2 || a.after > 5) {
				continue
			}
			d := corpus.Asking(view.of(before.exchanges, own.exchanges[:a.after]), a.Question)
			q := question{Document: d, asked: a, model: m, source: s, view: view, group: group}
			q.opts = rewrite.Options{
				MinConfidence: rewrite.DefaultConfidence, Classifier: m.Replacements, Trace: &rewrite.Trace{},
			}
			observed := pipeline.Options{KeepLayers: true, Observe: q.opts.Trace.Observe}
			if err := m.Resolve(ctx, q.Document, observed); err != nil {
				return nil, err
			}
			all = append(all, q)
		}
	}
	return all, nil
}

func (q *question) examples(weights loglinear.Weights) (all []choice.Example) {
	for _, f := range rewrite.FollowUps(q.Document, q.model.Annotator, q.opts, weights) {
		answers, known := naming.Replaced(q.Question, q.Rewrite, f.Span)
		if q.source.marked {
			at := slices.IndexFunc(q.marks, func(m naming.Mark) bool { return m.Span == f.Span })
			if known = at >= 0; known {
				answers = q.marks[at].Answers()
			}
		}
		if known {
			e := q.source.example(q.Document, f.Options, answers)
			e.Group, e.Weight = q.group, q.source.weight*q.view.weight
			all = append(all, e)
		}
	}
	return all
}

func (s *source) example(d *doc.Document, options []topic.Option, answers []string) (e choice.Example) {
	likeness := make([]float64, len(options))
	for i, o := range options {
		features := o.Features
		for _, f := range o.Features {
			if s.apart {
				features = append(slices.Clip(features), apartPrefix+f)
			}
		}
		e.Options = append(e.Options, features)
		for _, answer := range answers {
			if i > 0 {
				likeness[i] = max(likeness[i], similarity(topic.Keys(o.Text()), topic.Keys(answer)))
			}
		}
	}
	const least = 0.5
	best := max(slices.Max(likeness), least)
	for i, o := range options {
		// A person leaves a pronoun whose noun is in the question itself.
		stays := !s.marked && answers == nil && i > 0 && o.In == d
		e.Right = append(e.Right, likeness[i] == best || stays)
	}
	e.Right[0] = slices.Max(likeness) < least
	return e
}

// similarity is the share of the longer name's words that the other has. It is 0 unless one has all of the other's.
func similarity(a, b []string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) == 0 || slices.ContainsFunc(a, func(key string) bool { return !slices.Contains(b, key) }) {
		return 0
	}
	share := float64(len(a)) / float64(len(b))
	if a[len(a)-1] == b[len(b)-1] {
		return 0.5 + share/2
	}
	return share
}

// report prints how the weights that have not seen a conversation do on its pronouns.
func report(examples []choice.Example, parts []string, held []loglinear.Weights) {
	thresholds := []float64{0.5, 0.6, 0.7, 0.8}
	type tally struct {
		named, first float64
		made, right  [4]float64
	}
	tallies := map[string]*tally{}
	for i, e := range examples {
		if tallies[parts[i]] == nil {
			tallies[parts[i]] = &tally{}
		}
		// The weights that ship have none of a source's own features.
		options := make([][]string, len(e.Options))
		for o, features := range e.Options {
			options[o] = slices.DeleteFunc(slices.Clone(features), isApart)
		}
		t, p := tallies[parts[i]], held[i].Probabilities(options)
		p[0] = 0
		best := slices.Index(p, slices.Max(p))
		if !e.Right[0] {
			if t.named++; e.Right[best] {
				t.first++
			}
		}
		for j, least := range thresholds {
			if p[best] >= least {
				if t.made[j]++; e.Right[best] {
					t.right[j]++
				}
			}
		}
	}
	fmt.Printf("%-34s %6s %6s   precision and coverage at %v\n", "", "named", "first", thresholds)
	for _, part := range slices.Sorted(maps.Keys(tallies)) {
		t := tallies[part]
		fmt.Printf("%-34s %6.0f %6.1f", part, t.named, metric.Percent(t.first, t.named))
		for j := range thresholds {
			fmt.Printf("   %4.1f %4.1f", metric.Percent(t.right[j], t.made[j]), metric.Percent(t.right[j], t.named))
		}
		fmt.Println()
	}
}
