package main

import (
	"context"

	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/jsonl"
	"limeric/internal/pipeline"
)

type resolveCommand struct {
	transferFlags
	Model      string `default:"fast" placeholder:"NAME|FILE" help:"The model: fast (the default), or a file that train wrote."`
	Singletons bool   `help:"Also report the entities that have one mention."`
	Mentions   string `enum:"given,predicted" default:"predicted" placeholder:"WHICH" help:"Group the spans that the input marks (given), or find the mentions (predicted, the default)."`
}

// resolver is what the command needs of a model.
type resolver interface {
	Resolve(context.Context, *doc.Document, pipeline.Options) error
}

// openResolver is a variable so that tests need not depend on a model's choices.
var openResolver = func(name string) (resolver, error) { return loadModel(name) }

// Help adds examples to the command's help.
func (*resolveCommand) Help() string {
	return `Examples:

	limeric resolve story.txt
	limeric resolve articles/ -o entities.jsonl
	limeric resolve --mentions given dev.conllu -o response.conllu`
}

// Run finds the entities of each document.
func (c *resolveCommand) Run(ctx context.Context, std *streams) error {
	t, err := c.plan(std, true)
	if err != nil {
		return err
	}
	if t.to == "ptb" {
		return usagef("ptb has no place for entities: choose another format with --to")
	}
	model, err := openResolver(c.Model)
	if err != nil {
		return err
	}
	defaults := pipeline.Options{Singletons: c.Singletons, GivenMentions: c.Mentions == "given", KeepLayers: t.encoder.NeedsWords()}
	t.read.SkipCoreference = !defaults.GivenMentions
	return t.run(ctx, func(ctx context.Context, d *doc.Document) error {
		opts, own := defaults, jsonl.OptionsOf(d)
		if own.Singletons != nil {
			opts.Singletons = *own.Singletons
		}
		if own.GivenMentions != nil {
			opts.GivenMentions = *own.GivenMentions
		}
		if mentions := format.ForgetCoreference(d); opts.GivenMentions {
			d.Entities = mentions
		}
		return model.Resolve(ctx, d, opts)
	})
}
