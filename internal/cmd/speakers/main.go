// Command speakers trains the part of a model that chooses the speakers of quotations, and puts it into model files.
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"strings"

	"github.com/alecthomas/kong"

	"limeric/internal/base/atomicfile"
	"limeric/internal/coref/speaker"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/train/attribution"
	"limeric/internal/train/corpus"
)

type command struct {
	Models    []string      `arg:"" type:"existingfile" help:"The files to change. The first resolves the training text."`
	From      string        `type:"existingfile" placeholder:"MODEL" help:"Copy the part from this file, and train nothing."`
	Data      corpus.Folder `env:"LIMERIC_DATA" help:"The folder of the public corpora."`
	Stretches uint          `default:"600" help:"How many stretches of the novels to learn from, of about 7,000 words each."`
	Jobs      int           `help:"The number of cores to use. By default, all."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	parsed := kong.Parse(new(command), kong.BindTo(ctx, (*context.Context)(nil)))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run(ctx context.Context) (err error) {
	models := make([]modelfile.Sections, len(c.Models))
	for i, path := range c.Models {
		if models[i], err = modelfile.ReadSections(path); err != nil {
			return err
		}
		maps.DeleteFunc(models[i], func(name string, _ []byte) bool { return strings.HasPrefix(name, speaker.Prefix) })
	}
	part, err := c.part(ctx, models[0])
	if err != nil {
		return err
	}
	for i, s := range models {
		maps.Copy(s, part)
		if err := atomicfile.WriteFile(c.Models[i], s.Encode()); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) part(ctx context.Context, resolver modelfile.Sections) (modelfile.Sections, error) {
	if c.From != "" {
		s, err := modelfile.ReadSections(c.From)
		if s = s.Under(speaker.Prefix); err == nil && len(s) == 0 {
			err = fmt.Errorf("%s has no such part", c.From)
		}
		return s, err
	}
	if c.Data == "" {
		return nil, errors.New("training needs the corpora: set --data or LIMERIC_DATA")
	}
	m, err := pipeline.OpenSections(resolver)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Models[0], err)
	}
	docs, err := attribution.Documents(ctx, m, c.Data, int(c.Stretches), c.Jobs)
	if err != nil {
		return nil, err
	}
	part := modelfile.Sections{}
	attribution.Train(docs, attribution.DefaultRecipe, func(labels int, loss float64) {
		fmt.Fprintf(os.Stderr, "%d labels, loss %.3f\n", labels, loss)
	}).Store(part)
	return part, ctx.Err()
}
