// Package experiment repeats the experiments of Webster (2016): it trains systems that
// differ in their features, scores them, and tests their differences.
package experiment

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"limeric/internal/base/parallel"
	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/papers/figure/table"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/perceptron"
	"limeric/internal/papers/webster/study"
	"limeric/internal/papers/webster/verbs"
	"limeric/internal/pipeline"
	"limeric/internal/train/resolver"
)

// Plan is experiments to run. The documents are left as they are.
type Plan struct {
	Comparisons []Comparison
	// Annotations says which layers the systems are trained and scored with.
	Annotations      []study.Annotation
	Train, Dev, Test []*doc.Document
	Base             *pipeline.Base
	Verbs            *verbs.Library
	// Seeds is how often each system is trained, and Jobs the cores to use, or 0 for all.
	Seeds, Jobs int
	// Progress is told of each result.
	Progress func(message string)
}

// trial is a system made ready, with the split that it is scored on.
type trial struct {
	recipe  resolver.Recipe
	library *verbs.Library
	onTest  bool
}

// key is the same for two trials that differ at most in the order of their features.
func (t trial) key() string {
	return fmt.Sprint(t.onTest, t.recipe.Prefixes, t.recipe.Epochs, t.recipe.MinCount, t.library.Given(),
		slices.Sorted(slices.Values(t.recipe.Features)))
}

func (p *Plan) trial(c Comparison, s System) (t trial, err error) {
	t.onTest = c.OnTest
	if t.recipe, err = s.Config.Recipe(); err != nil {
		return t, err
	}
	if t.recipe.Scorer != pipeline.LinearScorer {
		return t, fmt.Errorf("%s is not one of the thesis's presets", t.recipe.Name)
	}
	features, err := webster.Select(t.recipe.Features)
	if err != nil {
		return t, err
	}
	t.library = p.Verbs.Only(features.Resources()...)
	switch brown := (verbs.Resource{Kind: verbs.Brown}); {
	case s.clusters == builtIn:
		t.library = t.library.Without(brown)
	case s.clusters == given && !slices.Contains(t.library.Given(), brown):
		return t, fmt.Errorf("it %w", verbs.Missing("Brown clusters to compare with the built-in ones"))
	}
	return t, features.Require(t.library)
}

// Check reports the first comparison that cannot be run. It needs no documents.
func (p *Plan) Check() error {
	_, err := p.recipes()
	return err
}

func (p *Plan) recipes() (all []resolver.Recipe, err error) {
	for _, c := range p.Comparisons {
		for _, s := range c.Systems {
			t, err := p.trial(c, s)
			if err != nil {
				return nil, fmt.Errorf("table %s: %w", c.Name, err)
			}
			all = append(all, t.recipe)
		}
	}
	return all, nil
}

// Run returns a table and a chart for each comparison. A system that is in several is
// trained once.
func (p *Plan) Run(ctx context.Context) (*table.Report, error) {
	recipes, err := p.recipes()
	if err != nil {
		return nil, err
	}
	byComparison := make([]resultGrid, len(p.Comparisons))
	for _, annotation := range p.Annotations {
		sweep, err := perceptron.NewSweep(ctx, p.Base, annotation.Copies(p.Train), recipes, p.Jobs)
		if err != nil {
			return nil, err
		}
		results := map[string]result{}
		for i, c := range p.Comparisons {
			var column []result
			for _, s := range c.Systems {
				t, _ := p.trial(c, s) // It has been checked.
				if results[t.key()] == nil {
					if results[t.key()], err = p.run(ctx, sweep, t, annotation); err != nil {
						return nil, err
					}
				}
				column = append(column, results[t.key()])
				p.Progress(fmt.Sprintf("table %s, %s, %s: CoNLL F1 %s", c.Name, annotation, s.Name, results[t.key()]))
			}
			byComparison[i] = append(byComparison[i], column)
		}
	}
	report := &table.Report{}
	for i, c := range p.Comparisons {
		t, chart := p.tabulate(c, byComparison[i])
		report.Tables, report.Charts = append(report.Tables, t), append(report.Charts, chart)
	}
	return report, nil
}

// result is a system's tallies, by seed and then by document.
type result [][]metric.Tally

// String lists the score of each seed.
func (r result) String() string {
	var scores []string
	for _, score := range r.scores((*metric.Tally).CoNLL, r.everyDocument()) {
		scores = append(scores, fmt.Sprintf("%.2f", score))
	}
	return strings.Join(scores, ", ")
}

func (p *Plan) run(ctx context.Context, sweep *perceptron.Sweep, t trial, annotation study.Annotation) (result, error) {
	models, err := sweep.Train(ctx, t.recipe, t.library, p.Seeds)
	if err != nil {
		return nil, err
	}
	keys := p.Dev
	if t.onTest {
		keys = p.Test
	}
	r := make(result, len(models))
	for seed, m := range models {
		responses := annotation.Copies(keys)
		r[seed] = make([]metric.Tally, len(keys))
		err := parallel.Try(ctx, p.Jobs, len(keys), func(i int) error {
			err := m.Resolve(ctx, responses[i], pipeline.Options{})
			r[seed][i].Add(metric.WithoutSingletons(keys[i].Entities), responses[i].Entities)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}
