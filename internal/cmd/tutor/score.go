package main

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"limeric/internal/coref/scorer"
	"limeric/internal/doc"
	"limeric/internal/eval/metric"
	"limeric/internal/nn/safetensors"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/resolver"
	"limeric/internal/train/unrounded"
)

type scoreCommand struct {
	dataFlags
	Model   string `required:"" help:"The model file."`
	Weights string `required:"" help:"The weights that it was packed from."`
	Vectors string `required:"" help:"PyTorch's vectors for the words of the first dev corpus, by the document's number."`
}

// Run prints the model's scores on dev, with words, sentences and speakers given.
func (c *scoreCommand) Run(ctx context.Context) error {
	m, err := pipeline.OpenFile(c.Model)
	if err != nil {
		return err
	}
	corpora, _, err := c.read(corpus.Dev)
	if err != nil {
		return err
	}
	for i, dev := range corpora {
		measure := resolver.Evaluation{Condition: resolver.GivenWords, Scheme: scorer.SchemeNames[dev.Scheme], Singletons: dev.Scheme != scorer.OntoNotes}
		if dev.Coverage == resolver.SomeLinks {
			f1, err := measure.GAP(ctx, m, dev.Documents)
			if err != nil {
				return err
			}
			fmt.Printf("%s dev: F1 %.2f\n", dev.Name, f1)
			continue
		}
		tally, err := measure.Run(ctx, m, dev.Documents)
		if err != nil {
			return err
		}
		if fmt.Printf("%s dev: CoNLL F1 %.2f\n", dev.Name, tally.CoNLL()); i > 0 {
			continue
		}
		if tally, err = c.unrounded(ctx, m, measure, dev.Documents); err != nil {
			return err
		}
		fmt.Printf("%s dev, before quantisation: CoNLL F1 %.2f\n", dev.Name, tally.CoNLL())
	}
	return nil
}

func (c *scoreCommand) unrounded(ctx context.Context, m *pipeline.Model, measure resolver.Evaluation, docs []*doc.Document) (*metric.Tally, error) {
	weights, err := readTensors(c.Weights)
	if err != nil {
		return nil, err
	}
	floats, err := unrounded.New(m, weights)
	if err != nil {
		return nil, err
	}
	r, tally := &safetensors.Reader{}, new(metric.Tally)
	if r.Set, err = readTensors(c.Vectors); err != nil {
		return nil, err
	}
	numbers := resolver.TextNumbers{}
	for _, d := range docs {
		i, input, words := numbers.Of(d), measure.Condition.Input(d), 0
		for s := range pipeline.Sentences(input) {
			words += len(s.Words)
		}
		if words == 0 {
			continue
		}
		vectors := safetensors.Values[float32](r, strconv.Itoa(i), words, m.Encoding.Encoder.Width())
		if r.Err != nil {
			return nil, fmt.Errorf("%s: %w", c.Vectors, r.Err)
		}
		measure.Add(tally, d.Entities, floats.Resolve(ctx, input, vectors))
	}
	return tally, ctx.Err()
}

func readTensors(path string) (safetensors.Set, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	set, err := safetensors.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return set, nil
}
