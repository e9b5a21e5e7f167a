package main

import (
	"context"
	_ "embed"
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

//go:embed conversations.txt
var conversationsFile string

type topicsCommand struct {
	Data   corpus.Folder `env:"LIMERIC_DATA" required:"" help:"The folder of the public corpora."`
	Output string        `short:"o" default:"internal/rewrite/topic/topics.tsv"`
}

// source is conversations of one kind.
type source struct {
	name          string
	conversations [][]corpus.Exchange
	// marks has the labels of each conversation's questions, where they do not come from rewrites.
	marks  [][][]naming.Mark
	weight float64
	// apart gives the source a second copy of each feature, which takes up what holds only there.
	apart bool
}

func (c *topicsCommand) sources() ([]source, error) {
	cast, err := c.Data.CAsT(corpus.Train)
	if err != nil {
		return nil, err
	}
	canard, err := c.Data.CANARD()
	written := source{name: "written", weight: 1}
	for block := range strings.SplitSeq(strings.ReplaceAll(conversationsFile, "\r\n", "\n"), "\n\n") {
		var exchanges []corpus.Exchange
		var marks [][]naming.Mark
		for line := range strings.Lines(block) {
			if answer, ok := strings.CutPrefix(strings.TrimSpace(line), "A: "); ok {
				exchanges[len(exchanges)-1].Answer = answer
			} else if question, ok := strings.CutPrefix(strings.TrimSpace(line), "U: "); ok {
				marked := append(naming.ParseCases(question), naming.Case{Text: question})[0]
				exchanges, marks = append(exchanges, corpus.Exchange{Question: marked.Text}), append(marks, marked.Marks)
			}
		}
		if exchanges != nil {
			written.conversations, written.marks = append(written.conversations, exchanges), append(written.marks, marks)
		}
	}
	return []source{
		written, {name: "CAsT 2020", conversations: cast, weight: 1},
		{name: "CANARD", conversations: canard, weight: 0.15, apart: true},
	}, err
}

// view is a way to show a question's past, given another conversation.
type view struct {
	name   string
	weight float64
	// accurate has that model resolve it, so that the weights know what a surer link is worth.
	accurate bool
	// ofAnswers is of no use where there are none.
	ofAnswers bool
	of        func(other, own []corpus.Exchange) []corpus.Exchange
}

func lastThree(_, own []corpus.Exchange) []corpus.Exchange {
	return slices.Clone(own[max(len(own)-3, 0):])
}

var views = []view{
	{name: "as asked", weight: 0.3, of: func(_, own []corpus.Exchange) []corpus.Exchange { return own }},
	{name: "after another subject", weight: 0.2, of: func(other, own []corpus.Exchange) []corpus.Exchange {
		return slices.Concat(other[:min(len(other), 2)], own)
	}},
	{name: "without answers", weight: 0.2, ofAnswers: true, of: func(_, own []corpus.Exchange) []corpus.Exchange {
		own = slices.Clone(own)
		for i := range own {
			own[i].Answer = ""
		}
		return own
	}},
	{name: "with longer answers", weight: 0.3, ofAnswers: true, of: func(other, own []corpus.Exchange) []corpus.Exchange {
		own = lastThree(nil, own)
		for i := range own {
			own[i].Answer += " " + other[i%len(other)].Answer + " " + other[(i+1)%len(other)].Answer
		}
		return own
	}},
	{name: "by accurate", weight: 0.3, accurate: true, of: lastThree},
}

var topicsRecipe = choice.Recipe{L2: 0.75, LeastGroups: 4, Epochs: 60}

// Run fits twice, since some features tell what the first weights make of the earlier questions.
func (c *topicsCommand) Run(ctx context.Context, model *pipeline.Model) error {
	sources, err := c.sources()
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
		maps.DeleteFunc(weights, func(name string, _ float64) bool { return strings.HasPrefix(name, apartPrefix) })
	}
	report(examples, parts, topicsRecipe.CrossValidate(examples, 5))
	return atomicfile.WriteFile(c.Output, weights.File())
}

const apartPrefix = "apart "

// question is one that has been resolved after its past.
type question struct {
	*doc.Document
	corpus.Exchange
	model  *pipeline.Model
	source *source
	view   view
	marks  []naming.Mark
	opts   rewrite.Options
	group  int
}

// questions returns those of conversation n that have a pronoun, in each view.
func (s *source) questions(
	ctx context.Context, models map[bool]*pipeline.Model, n, group int,
) (all []question, err error) {
	own, before := s.conversations[n], s.conversations[(n+len(s.conversations)/2)%len(s.conversations)]
	for v, view := range views {
		m := models[view.accurate]
		for i, e := range own {
			if own[0].Answer == "" && view.ofAnswers {
				continue
			}
			// CANARD is large and all alike, and its title would fall out of reach.
			if naming.Pronouns(e.Question) == 0 || s.apart && (v != n%2 || i > 5) {
				continue
			}
			q := question{Document: corpus.Asking(view.of(before, own[:i]), e.Question), Exchange: e, source: s, view: view}
			if q.model, q.group = m, group; s.marks != nil {
				q.marks = s.marks[n][i]
			}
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
		if q.source.marks != nil {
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
		stays := s.marks == nil && answers == nil && i > 0 && o.In == d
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
		t, p := tallies[parts[i]], held[i].Probabilities(e.Options)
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
