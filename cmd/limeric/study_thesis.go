package main

import (
	"context"
	"slices"
	"strings"

	"limeric/internal/papers/figure/table"
	"limeric/internal/papers/webster/study"
	"limeric/internal/papers/webster/study/experiment"
	"limeric/internal/train/corpus"
)

// experimentFlags are those of the studies that train the thesis's systems.
type experimentFlags struct {
	Train      []string `sep:"none" placeholder:"PATH" help:"Documents to train on. It may be repeated."`
	Dev        []string `sep:"none" placeholder:"PATH" help:"The dev split."`
	Data       string   `placeholder:"FOLDER" help:"Take the splits that are not given from OntoGUM, in a folder that holds a clone named gum."`
	Annotation string   `enum:"gold,predicted,both" default:"both" placeholder:"WHICH" help:"Use the input's own tags and trees (gold), predicted ones, or both in turn (the default)."`
	Seeds      int      `default:"3" placeholder:"N" help:"How often to train each system (default: ${default})."`
	resourceFlags
	chartedStudyFlags
}

const maxSeeds = 100

func (f *experimentFlags) run(
	ctx context.Context, std *streams, test []string, config string, comparisons []experiment.Comparison,
) error {
	plan := experiment.Plan{
		Comparisons: comparisons, Annotations: []study.Annotation{study.Gold, study.Predicted},
		Seeds: f.Seeds, Jobs: f.Jobs, Progress: std.warn,
	}
	if f.Annotation != "both" {
		plan.Annotations = []study.Annotation{study.Annotation(f.Annotation)}
	}
	if f.Seeds < 1 || f.Seeds > maxSeeds {
		return usagef("--seeds must be between 1 and %d", maxSeeds)
	}
	splits := []splitInput{{corpus.Train, f.Train, &plan.Train}}
	if slices.ContainsFunc(comparisons, func(c experiment.Comparison) bool { return !c.OnTest }) {
		splits = append(splits, splitInput{corpus.Dev, f.Dev, &plan.Dev})
	}
	if slices.ContainsFunc(comparisons, func(c experiment.Comparison) bool { return c.OnTest }) {
		splits = append(splits, splitInput{corpus.Test, test, &plan.Test})
	}
	for _, s := range splits {
		if s.paths == nil && f.Data == "" {
			return usagef("give --%s, or --data for OntoGUM", s.split)
		}
	}
	return f.report(std, slices.Concat(f.Train, f.Dev, test, f.Resources, []string{config}),
		func() (*table.Report, error) {
			m, err := loadModel("fast")
			if err != nil {
				return nil, err
			}
			plan.Base = m.Base
			if plan.Verbs, err = f.library(); err != nil {
				return nil, err
			}
			if err := plan.Check(); err != nil {
				return nil, usageError{adviseResources(err)}
			}
			for _, s := range splits {
				if *s.documents, err = f.readSplit(std, s.paths, f.Data, s.split); err != nil {
					return nil, err
				}
				if s.split != corpus.Train {
					warnOfOverlap(std, plan.Train, *s.documents, s.split)
				}
			}
			return plan.Run(ctx)
		})
}

type thesisCommand struct {
	Table []string `default:"7.11" placeholder:"NUMBER" help:"The tables to repeat: 7.11 on test (the default); 5.5, 6.9, 6.14, 6.16 or 7.5 to 7.10 on dev; or all."`
	Test  []string `sep:"none" placeholder:"PATH" help:"The test split."`
	experimentFlags
}

// Help adds examples to the command's help.
func (*thesisCommand) Help() string {
	return `Examples:

	limeric study thesis --data "$LIMERIC_DATA"
	limeric study thesis --train conll-2012/train --dev conll-2012/dev --table 5.5,6.9`
}

// Run trains and compares the systems of the tables.
func (c *thesisCommand) Run(ctx context.Context, std *streams) error {
	all, known := experiment.Thesis(), []string{"all"}
	for _, comparison := range all {
		known = append(known, comparison.Name)
	}
	for _, name := range c.Table {
		if !slices.Contains(known, name) {
			return usagef("unknown table %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	chosen := slices.DeleteFunc(all, func(comparison experiment.Comparison) bool {
		return !slices.Contains(c.Table, comparison.Name) && !slices.Contains(c.Table, "all")
	})
	if len(chosen) == 0 {
		return usagef("--table names no table: choose from %s", strings.Join(known, ", "))
	}
	return c.run(ctx, std, c.Test, "", chosen)
}

type ablationCommand struct {
	Preset string `placeholder:"NAME" help:"The system to take apart: thesis-4 (the default) to thesis-7."`
	Config string `placeholder:"FILE" help:"Changes to the preset, as train takes them."`
	experimentFlags
}

// Help adds an example to the command's help.
func (*ablationCommand) Help() string {
	return `Example:

	limeric study ablation --train train.conllu --dev dev.conllu --annotation gold`
}

// Run trains the system without each class of its features.
func (c *ablationCommand) Run(ctx context.Context, std *streams) error {
	config, err := readConfig(c.Config, c.Preset, "thesis-4")
	if err != nil {
		return err
	}
	comparison, err := experiment.Ablation(config)
	if err != nil {
		return usageError{err}
	}
	c.add(config.Resources)
	return c.run(ctx, std, nil, c.Config, []experiment.Comparison{comparison})
}
