package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"limeric/internal/base/atomicfile"
	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/resolver"
	"limeric/model/fast"
)

type packCommand struct {
	dataFlags
	Weights    string `required:"" help:"The safetensors file that training wrote."`
	Vocabulary string `required:"" help:"The encoder's vocab.txt."`
	Encoder    string `help:"The name of the pretrained encoder."`
	Init       string `help:"The model file that training went on from."`
	Seed       uint64
	Output     string `required:"" short:"o"`
}

// samples is about how many training documents packing looks at.
const samples = 24

// Run writes a model file.
func (c *packCommand) Run(ctx context.Context) error {
	p := resolver.Packing{Encoder: c.Encoder, Seed: c.Seed}
	vocabulary, err := os.ReadFile(c.Vocabulary)
	if err != nil {
		return err
	}
	p.Vocabulary = string(vocabulary)
	if p.Weights, err = readTensors(c.Weights); err != nil {
		return err
	}
	if p.Base, err = pipeline.Open(fast.Bytes()); err != nil {
		return err
	}
	if p.Scheme, err = scorer.ParseScheme(c.Scheme); err != nil {
		return err
	}
	if err := c.addData(&p); err != nil {
		return err
	}
	file, err := resolver.Pack(ctx, p)
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(c.Output, file)
}

func (c *packCommand) addData(p *resolver.Packing) error {
	if c.Init != "" {
		start, err := pipeline.OpenFile(c.Init)
		if err != nil {
			return err
		}
		p.Encoder, p.Data = start.Encoder, slices.Clone(start.ResolverData)
	}
	corpora, unlabelled, err := c.read(corpus.Train)
	if err != nil {
		return err
	}
	for _, c := range corpora {
		p.Data = append(p.Data, pipeline.NewCorpus(c.Name, c.Documents))
	}
	if unlabelled != nil {
		p.Data = append(p.Data, pipeline.NewCorpus(resolver.Unlabelled, unlabelled))
	}
	for docs := range slices.Chunk(corpora[0].Documents, len(corpora[0].Documents)/samples+1) {
		p.Samples = append(p.Samples, beginning(docs[0]))
	}
	if corpora, _, err = c.read(corpus.Dev); len(corpora) > 0 {
		p.Held = corpora[0].Documents
	}
	return err
}

// beginning bounds the work for a document that has sentences.
func beginning(d *doc.Document) *doc.Document {
	return &doc.Document{Text: d.Text, Turns: d.Turns, Sentences: d.Sentences[:min(len(d.Sentences), pipeline.MaxPassage)]}
}

type unpackCommand struct {
	Model  string `arg:"" help:"A model file with an encoder."`
	Folder string `arg:"" help:"Where to write start.safetensors, vocab.txt and scheme.txt."`
}

// Run writes what training needs to go on from a model.
func (c *unpackCommand) Run() error {
	m, err := pipeline.OpenFile(c.Model)
	if err != nil {
		return err
	}
	weights, vocabulary, err := resolver.Unpack(m)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Model, err)
	}
	if err := atomicfile.WriteFile(filepath.Join(c.Folder, "vocab.txt"), []byte(vocabulary)); err != nil {
		return err
	}
	if err := atomicfile.WriteFile(filepath.Join(c.Folder, "scheme.txt"), []byte(scorer.SchemeNames[m.Scheme])); err != nil {
		return err
	}
	return atomicfile.WriteFile(filepath.Join(c.Folder, "start.safetensors"), weights.Encode())
}
