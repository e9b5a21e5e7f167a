// Trainrewrite gives a model the classifier that tells whether a name is right for a pronoun. It learns from
// the model's mistakes on documents that are new to it, and is then calibrated on OntoGUM dev.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"limeric/internal/base/atomicfile"
	"limeric/internal/format"
	"limeric/internal/nn/modelfile"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/internal/train/replacement"
)

type command struct {
	Model  string        `arg:"" type:"existingfile" help:"The model file, which gets the classifier."`
	Labels []string      `arg:"" optional:"" help:"Annotated or model-labelled documents. Those that the model records as its training documents are passed over."`
	Skip   int           `placeholder:"N" help:"Also pass over the first N words of the labels."`
	Words  int           `default:"1000000" placeholder:"N" help:"Stop after this many words of the labels."`
	From   string        `type:"existingfile" placeholder:"FILE" help:"Train this model's classifier further. Without it, a new one also learns from OntoGUM train."`
	Into   string        `type:"existingfile" placeholder:"FILE" help:"Write the classifier into this file instead, such as a trained part."`
	Data   corpus.Folder `env:"LIMERIC_DATA" required:"" help:"The folder of the public corpora."`
	Jobs   int           `help:"The number of cores to use. By default, all."`
}

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	parsed := kong.Parse(new(command), kong.BindTo(ctx, (*context.Context)(nil)))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run(ctx context.Context) (err error) {
	job := replacement.Job{Skip: c.Skip, Words: c.Words, Jobs: c.Jobs, Say: log.Printf}
	if job.Model, err = pipeline.OpenFile(c.Model); err != nil {
		return err
	}
	if c.From != "" {
		job.From, err = modelfile.ReadSections(c.From)
	} else {
		job.Gold, err = c.Data.OntoGUM(corpus.Train)
		job.Gold = corpus.Without(job.Gold, corpus.NonCommercial)
	}
	if err != nil {
		return err
	}
	if len(c.Labels) > 0 {
		job.Labels = format.Documents(c.Labels, format.ReadOptions{})
	}
	if job.Dev, err = c.Data.OntoGUMText(corpus.Dev); err != nil {
		return err
	}
	if c.Into == "" {
		c.Into = c.Model
	}
	sections, err := modelfile.ReadSections(c.Into)
	if err != nil {
		return err
	}
	if err := job.Train(ctx, sections); err != nil {
		return err
	}
	log.Print("writing ", c.Into)
	return atomicfile.WriteFile(c.Into, sections.Encode())
}
