package main

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"slices"

	"limeric/internal/base/atomicfile"
	"limeric/internal/doc"
	"limeric/internal/format"
	"limeric/internal/format/gap"
	"limeric/internal/format/source"
	"limeric/internal/papers/presets"
	"limeric/internal/papers/webster"
	"limeric/internal/papers/webster/perceptron"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/resolver"
)

type trainCommand struct {
	Paths       []string `arg:"" optional:"" name:"path" help:"Annotated documents: files, folders, or - for standard input."`
	Output      string   `short:"o" placeholder:"FILE" help:"The model file to write, which appears only when it is whole."`
	Preset      string   `placeholder:"NAME" help:"The system to train: ${presets}. When absent, that of --init, or else fast."`
	Config      string   `placeholder:"FILE" help:"A JSON file that changes the preset's features, prefixes or epochs."`
	PrintConfig bool     `help:"Print the configuration in full, as --config reads it, and train nothing."`
	Dev         string   `placeholder:"PATH" help:"Documents to score after each epoch. The best epoch is kept, and confidences are fitted to them."`
	Init        string   `placeholder:"NAME|FILE" help:"Go on from this model: fast, or a file that train wrote."`
	Seed        uint64   `default:"1" placeholder:"N" help:"The seed of every random choice (default: 1)."`
	Mentions    string   `enum:"given,predicted" default:"predicted" placeholder:"WHICH" help:"Learn to group the spans that the input marks (given), or the mentions that are found (predicted, the default)."`
	Jobs        int      `placeholder:"N" help:"Cores to use (default: all). The model is the same for any number."`
	annotationFlags
	resourceFlags
	xleFlags
}

// Help adds examples to the command's help.
func (*trainCommand) Help() string {
	return `Examples:

	limeric train -o thesis.limeric --preset thesis-7 train.conllu
	limeric train --preset thesis-6 --print-config > mine.json
	limeric train -o mine.limeric --config mine.json train.conllu
	limeric train -o mine.limeric --init fast --dev dev.jsonl train.jsonl`
}

// Run trains a resolver. The lexicon and the annotator come from --init, or from the built-in model.
func (c *trainCommand) Run(ctx context.Context, std *streams) error {
	read := c.readOptions(std)
	job, err := c.job()
	if err != nil {
		return err
	}
	if err := c.check(read); err != nil {
		return err
	}
	if c.PrintConfig {
		return c.printConfig(std, job.Recipe)
	}
	if err := c.addResources(std, &job); err != nil {
		return err
	}
	var docs, dev []*doc.Document
	if c.Dev != "" {
		readDev := read
		readDev.From = ""
		if dev, err = readAll(std, []string{c.Dev}, readDev); err != nil {
			return err
		}
	}
	overlap := newOverlap(dev)
	labelled, byModel := new(corpus.Spool), false
	defer func() { _ = labelled.Close() }() // It is a temporary file.
	err = readEach(std, c.Paths, read, func(d *doc.Document) error {
		overlap.see(d)
		if byModel = job.Scorer == pipeline.NetworkScorer && corpus.ModelLabelled(d, byModel); byModel {
			return labelled.Add(d, nil)
		}
		docs = append(docs, d)
		return nil
	})
	if err != nil {
		return err
	}
	job.Corpora = corporaOf(docs, labelled)
	if dev, err = overlap.heldOut(std, c.Dev, dev); err != nil {
		return err
	}
	if err := c.attachAll(std, slices.Concat(docs, dev)); err != nil {
		return err
	}
	std.warnf("training %s; documents: %d", job.Name, len(docs)+len(labelled.Entries))
	job.Dev = dev
	job.Evaluate = func(p resolver.Progress) (float64, error) {
		if dev == nil {
			std.warnf("epoch %d of %d", p.Epoch, p.Epochs)
			return 0, nil
		}
		tally, err := evaluation.Evaluation{
			Condition: evaluation.GivenLayers, GivenMentions: job.GivenMentions, Jobs: c.Jobs,
		}.
			Run(ctx, p.Model, dev)
		if err == nil {
			std.warnf("epoch %d of %d: dev CoNLL F1 %.2f", p.Epoch, p.Epochs, tally.CoNLL())
		}
		return tally.CoNLL(), err
	}
	file, err := resolver.Train(ctx, job)
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(c.Output, file)
}

func (c *trainCommand) check(read format.ReadOptions) error {
	if err := checkShared(c.From, c.Jobs); err != nil {
		return err
	}
	switch {
	case c.PrintConfig && (c.Output != "" || c.Paths != nil):
		return usagef("--print-config trains nothing, so it takes neither -o nor documents")
	case c.PrintConfig:
	case isStandardOutput(c.Output):
		return usagef("name the model to write with -o or --output")
	case source.Uncompressed(c.Output) != c.Output:
		return usagef("-o %s: a model is not compressed, so choose another name", c.Output)
	case c.Paths == nil:
		return usagef("name the documents to train on")
	}
	return checkWritable("-o", c.Output,
		slices.Concat(c.Paths, c.Resources, []string{c.Dev, modelFile(c.Init), c.Config}), read)
}

func (c *trainCommand) job() (resolver.Job, error) {
	start, err := loadModel(cmp.Or(c.Init, "fast"))
	if err != nil {
		return resolver.Job{}, err
	}
	if start.Scorer == pipeline.EncoderScorer {
		return resolver.Job{},
			usagef(`--init %s has an encoder, which needs PyTorch: fine-tune it with "python -m training" in a clone`, c.Init)
	}
	config, err := readConfig(c.Config, c.Preset, start.Preset)
	if err != nil {
		return resolver.Job{}, err
	}
	c.add(config.Resources)
	recipe, err := config.Recipe()
	if err != nil {
		return resolver.Job{}, usageError{err}
	}
	manifest, err := start.Manifest()
	if err != nil {
		return resolver.Job{}, err
	}
	job := resolver.Job{
		Recipe: recipe, Base: start.Base, AnnotatorData: manifest.AnnotatorData,
		GivenMentions: c.Mentions == "given", Seed: c.Seed, Jobs: c.Jobs,
	}
	if c.Init != "" {
		if recipe.Name != start.Preset {
			return job, usagef("--init %s is a %s model, and cannot go on as %s", c.Init, start.Preset, recipe.Name)
		}
		changed := (config.Features != nil || config.Add != nil || config.Remove != nil) &&
			!slices.Equal(recipe.Features, start.Features)
		if changed || config.Prefixes != nil && !slices.Equal(recipe.Prefixes, start.Prefixes) || c.Resources != nil {
			return job, usagef("--init keeps the features, prefixes and resources of %s, so they cannot be changed", c.Init)
		}
		job.Init, job.Design = start, start.Design
	}
	return job, config.Apply(&job.Recipe)
}

func (c *trainCommand) printConfig(std *streams, r resolver.Recipe) (err error) {
	config := presets.ConfigOf(r)
	// The file may be saved in any folder.
	for _, path := range c.Resources {
		if path, err = filepath.Abs(path); err != nil {
			return err
		}
		config.Resources = append(config.Resources, path)
	}
	data, err := json.MarshalIndent(config, "", "  ")
	if err != nil {
		return err
	}
	return std.print(append(data, '\n'))
}

// addResources fails before any document is read, if a feature lacks its resource.
func (c *trainCommand) addResources(std *streams, job *resolver.Job) error {
	library, err := c.library()
	if err != nil || job.Init != nil {
		return err
	}
	if job.Scorer == pipeline.LinearScorer {
		job.Method = perceptron.Method{Verbs: library}
	}
	features, err := webster.Select(job.Features)
	if err != nil {
		return err
	}
	if err := features.Require(library); err != nil {
		return usageError{adviseResources(err)}
	}
	if c.Resources != nil && library.Only(features.Resources()...).Given() == nil {
		std.warnf("warning: no feature of this configuration uses the resources")
	}
	return nil
}

// corporaOf sets GAP's rows apart, as they annotate one pronoun each. What a model labelled gives
// way to the other documents as training goes on.
func corporaOf(docs []*doc.Document, labelled *corpus.Spool) []corpus.Corpus {
	corpora := []corpus.Corpus{{Name: "documents"}, {Name: "GAP rows", Coverage: corpus.SomeLinks}}
	for _, d := range docs {
		c := &corpora[0]
		if _, ok := gap.RowOf(d); ok {
			c = &corpora[1]
		}
		c.Documents = append(c.Documents, d)
	}
	corpora = slices.DeleteFunc(corpora, func(c corpus.Corpus) bool { return len(c.Documents) == 0 })
	if labelled.Entries != nil {
		corpora = append(corpora, labelled.Corpus(docs != nil))
	}
	return corpora
}
