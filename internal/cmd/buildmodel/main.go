// Buildmodel rebuilds the fast model from the public corpora: it compiles the
// lexicon, trains the annotator, and trains the resolver. docs/data.md says where
// to get the data.
//
// Run it again after an interruption, and the annotator goes on from its last epoch.
package main

import (
	"context"
	"flag"
	"log"
	"maps"
	"os"
	"os/signal"
	"path/filepath"

	"limeric/internal/base/atomicfile"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/lang/lexicon"
	"limeric/internal/lang/lexicon/compile"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/text/annotate"
	"limeric/internal/train/annotator"
	"limeric/internal/train/corpus"
	"limeric/internal/train/evaluation"
	"limeric/internal/train/resolver"
)

const seed = 1

var annotatorConfig = annotator.Config{Embedding: 128, Hidden: 128, Layers: 2, Epochs: 40, Seed: seed}

type build struct {
	data                            corpus.Folder
	wordNet, checkpoint, path, keep string
}

func main() {
	var b build
	flag.StringVar((*string)(&b.data), "data", os.Getenv("LIMERIC_DATA"), "`folder` of the corpora")
	flag.StringVar(&b.wordNet, "wordnet", "/usr/share/wordnet", "`folder` of WordNet 3.0's database")
	flag.StringVar(&b.checkpoint, "checkpoint", "build/annotator.checkpoint", "`file` for the annotator's progress")
	flag.StringVar(&b.path, "o", "model/fast/fast.limeric", "`file` to write")
	flag.StringVar(&b.keep, "keep", "", "model `file` whose lexicon and annotator to keep, so that only the resolver is trained")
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

// reader keeps the first error of many reads.
type reader struct{ err error }

func (r *reader) read(from func(corpus.Split) ([]*doc.Document, error), split corpus.Split) (docs []*doc.Document) {
	if r.err == nil {
		docs, r.err = from(split)
	}
	return docs
}

func (b *build) run(ctx context.Context) error {
	// Everything is read first, so that a missing file does not waste a training.
	log.Print("reading the corpora")
	var r reader
	ewt, gum, gumDev := r.read(b.data.EWT, corpus.Train), r.read(b.data.GUM, corpus.Train), r.read(b.data.GUM, corpus.Dev)
	corpora := []corpus.Corpus{
		{Name: "OntoGUM train", Documents: r.read(b.data.OntoGUM, corpus.Train)},
		{Name: "GUM train", Documents: gum, Scheme: scorer.GUM, Fade: 1},
		{Name: "LitBank fold 0 train", Documents: r.read(b.data.LitBank, corpus.Train), Scheme: scorer.LitBank, Coverage: corpus.SomeEntities, Fade: 0.7},
		{Name: "GAP development", Documents: r.read(b.data.GAP, corpus.Train), Coverage: corpus.SomeLinks, Fade: 0.3},
	}
	dev := r.read(b.data.OntoGUM, corpus.Dev)
	if r.err != nil {
		return r.err
	}
	base, err := b.base(ctx, append(ewt, gum...), gumDev)
	if err != nil {
		return err
	}
	recipe, err := resolver.Preset(resolver.DefaultPreset)
	if err != nil {
		return err
	}
	log.Print("training the resolver")
	file, err := resolver.Train(ctx, resolver.Job{
		Recipe: recipe, Base: base, Corpora: corpora, Held: dev, Seed: seed,
		AnnotatorData: []pipeline.Corpus{pipeline.NewCorpus("EWT train", ewt), pipeline.NewCorpus("GUM train", gum)},
		// Every epoch is judged alike, so the last is kept: the rate falls to nothing there.
		Judge: func(p resolver.Progress) (float64, error) {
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

func (b *build) base(ctx context.Context, train, dev []*doc.Document) (*pipeline.Base, error) {
	if b.keep != "" {
		return keptBase(b.keep)
	}
	log.Print("compiling the lexicon")
	sources := compile.Sources{
		Brown: b.data.Path("lexicons", "brown-1000.paths"), FirstNames: b.data.Path("lexicons", "ssa-first-names.tsv"), WordNet: b.wordNet,
	}
	for part := 'a'; part <= 'f'; part++ {
		sources.BergsmaLin = append(sources.BergsmaLin, b.data.Path("lexicons", "bergsma-lin", "gender.a"+string(part)+".gz"))
	}
	sections, err := compile.Lexicon(sources)
	if err != nil {
		return nil, err
	}
	lex, err := lexicon.Open(sections)
	if err != nil {
		return nil, err
	}
	irregulars, err := compile.Irregulars(b.wordNet)
	if err != nil {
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
	trained, err := annotator.Train(ctx, lex, irregulars, train, config)
	if err != nil {
		return nil, err
	}
	maps.Copy(sections, trained)
	return pipeline.OpenBase(sections)
}

// keptBase does not open the file's resolver, which may be of an older design.
func keptBase(path string) (*pipeline.Base, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	sections, err := modelfile.Decode(data)
	if err != nil {
		return nil, err
	}
	return pipeline.OpenBase(sections)
}
