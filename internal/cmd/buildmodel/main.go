// Buildmodel rebuilds the fast model from the public corpora and the labels that
// internal/cmd/label wrote: it compiles the lexicon, trains the annotator, and trains the
// resolver. docs/research/data.md says where to get the data.
//
// Run it again after an interruption, and the annotator goes on from its last epoch.
package main

import (
	"cmp"
	"context"
	"flag"
	"log"
	"maps"
	"os"
	"os/signal"
	"path/filepath"

	"limeric/internal/base/atomicfile"
	"limeric/internal/coref/speaker"
	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/lang/lexicon/compile"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/text/annotate"
	"limeric/internal/train/annotator"
	"limeric/internal/train/corpus"
	"limeric/internal/train/distil"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/network"
	"limeric/internal/train/resolver"
	"limeric/model/fast"
)

const seed = 1

var annotatorConfig = annotator.Config{
	Embedding: 128, Hidden: 128, Layers: 2, Epochs: 18, ShardsPerEpoch: 11, Seed: seed,
}

type build struct {
	data                            corpus.Folder
	labels                          distil.Folder
	shards                          int
	wordNet, checkpoint, path, keep string
}

func main() {
	var b build
	flag.StringVar((*string)(&b.data), "data", os.Getenv("LIMERIC_DATA"), "`folder` of the corpora")
	flag.StringVar((*string)(&b.labels), "labels", "build/labels", "`folder` of the large model's labels")
	flag.IntVar(&b.shards, "shards", 0, "`number` of their shards to learn from (default: all)")
	flag.IntVar(&annotatorConfig.Epochs, "annotator-epochs", annotatorConfig.Epochs, "their `number`")
	flag.StringVar(&b.wordNet, "wordnet", "/usr/share/wordnet", "`folder` of WordNet 3.0's database")
	flag.StringVar(&b.checkpoint, "checkpoint", "build/annotator.checkpoint", "`file` for the annotator's progress")
	flag.StringVar(&b.path, "o", "model/fast/fast.limeric", "`file` to write")
	flag.StringVar(&b.keep, "keep", "",
		"model `file` whose lexicon and annotator to keep, so that only the resolver is trained")
	flag.Parse()
	log.SetFlags(log.Ltime)
	if b.data == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// resolverData is the corpora of corpus.All that the resolver learns from, with the name that the model
// records for the split, and the corpus's Anneal.
var resolverData = []struct {
	corpus, split string
	anneal        float32
}{{"OntoGUM", "train", 0}, {"GUM", "train", 1}, {"LitBank", "fold 0 train", 0.7}, {"GAP", "development", 0.3}}

// reader keeps the first error of many reads.
type reader struct {
	data corpus.Folder
	err  error
}

func (r *reader) read(name string, split corpus.Split) (c corpus.Corpus) {
	var public corpus.Public
	if r.err == nil {
		public, r.err = corpus.Named(name)
	}
	if r.err == nil {
		c, r.err = public.Read(r.data, split)
	}
	if split == corpus.Train {
		c.Documents = corpus.Without(c.Documents, corpus.NonCommercial)
	}
	return c
}

func (b *build) run(ctx context.Context) error {
	// Everything is read first, so that a missing file does not waste a training.
	log.Print("reading the corpora")
	r := reader{data: b.data}
	ewt, err := b.data.EWT(corpus.Train) // It has trees and no coreference.
	if err != nil {
		return err
	}
	var corpora []corpus.Corpus
	for _, d := range resolverData {
		c := r.read(d.corpus, corpus.Train)
		c.Name, c.Anneal = c.Name+" "+d.split, d.anneal
		corpora = append(corpora, c)
	}
	gumDev, dev := r.read("GUM", corpus.Dev).Documents, r.read("OntoGUM", corpus.Dev).Documents
	if r.err != nil {
		return r.err
	}
	labelled := new(corpus.Spool).Corpus(true)
	defer func() { _ = labelled.Labelled.Close() }() // It is a temporary file.
	b.shards = cmp.Or(b.shards, b.labels.Shards())
	if err := b.labels.Spool(labelled.Labelled, b.shards, false); err != nil {
		return err
	}
	ontoGUM, gum := corpora[0].Documents, corpora[1].Documents
	base, err := b.base(ctx, annotator.Data{
		Treebanks: append(ewt, gum...), Mentions: annotator.MentionsOf(gum, ontoGUM), Labels: b.labels, Shards: b.shards,
	}, gumDev)
	if err != nil {
		return err
	}
	log.Print("training the resolver")
	file, err := resolver.Train(ctx, resolver.Job{
		Recipe: network.Fast(), Base: base, Corpora: append(corpora, labelled), Dev: dev, Seed: seed,
		AnnotatorData: []pipeline.Corpus{
			pipeline.NewCorpus("EWT train", ewt), pipeline.NewCorpus("GUM train", gum),
			{Name: labelled.Name, Documents: labelled.IDs()},
		},
		// Every epoch is scored alike, so the last is kept: the learning rate falls to nothing there.
		Evaluate: func(p resolver.Progress) (float64, error) {
			tally, err := evaluation.Evaluation{Condition: evaluation.GivenWords}.Run(ctx, p.Model, dev)
			log.Printf("resolver epoch %d of %d: OntoGUM dev CoNLL F1 %.2f", p.Epoch, p.Epochs, tally.CoNLL())
			return 0, err
		},
	})
	if err != nil {
		return err
	}
	log.Printf("writing %s, %.1f MB", b.path, float64(len(file))/1e6)
	return atomicfile.WriteFile(b.path, file)
}

func (b *build) base(ctx context.Context, data annotator.Data, dev []*doc.Document) (*pipeline.Base, error) {
	if b.keep != "" {
		return keptBase(b.keep)
	}
	log.Print("compiling the lexicon")
	sources := compile.Sources{
		Brown: b.data.Path("lexicons", "brown-1000.paths"), FirstNames: b.data.Path("lexicons", "ssa-first-names.tsv"),
		WordNet: b.wordNet,
	}
	for part := 'a'; part <= 'f'; part++ {
		sources.BergsmaLin = append(sources.BergsmaLin, b.data.Path("lexicons", "bergsma-lin", "gender.a"+string(part)+".gz"))
	}
	sections, err := compile.Lexicon(sources)
	if err != nil {
		return nil, err
	}
	if data.Lexicon, err = lexicon.Open(sections); err != nil {
		return nil, err
	}
	if data.Irregulars, err = compile.Irregulars(b.wordNet); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(b.checkpoint), 0o755); err != nil {
		return nil, err
	}
	log.Print("training the annotator")
	config := annotatorConfig
	config.Checkpoint = b.checkpoint
	config.Report = func(epoch int, loss float64, a *annotate.Annotator) {
		log.Printf("annotator epoch %d of %d: loss %.3f; GUM dev %v", epoch, config.Epochs, loss, annotator.Evaluate(a, dev))
	}
	trained, err := annotator.Train(ctx, data, config)
	if err != nil {
		return nil, err
	}
	// The attribution of speakers has a command of its own, which needs a resolver to start from.
	builtIn, err := modelfile.Decode(fast.Bytes())
	if err != nil {
		return nil, err
	}
	maps.Copy(sections, builtIn.Under(speaker.Prefix))
	maps.Copy(sections, trained)
	return pipeline.OpenBase(sections)
}

// keptBase does not open the file's resolver, which may be of an older design.
func keptBase(path string) (*pipeline.Base, error) {
	sections, err := modelfile.ReadSections(path)
	if err != nil {
		return nil, err
	}
	return pipeline.OpenBase(sections)
}
