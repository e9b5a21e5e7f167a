// Command finetune is how the PyTorch recipe under training/ calls package finetune. The recipe
// builds and runs it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"limeric/internal/pipeline"
	"limeric/internal/train/finetune"
	"limeric/model/fast"
)

type cli struct {
	Start  startCommand  `cmd:"" help:"Write the weights that training begins with."`
	Feed   feedCommand   `cmd:"" help:"Answer requests for batches and products."`
	Score  scoreCommand  `cmd:"" help:"Print the mean F1 of trained weights on dev."`
	Pack   packCommand   `cmd:"" help:"Fit the constants, and make a model file of trained weights."`
	Probe  probeCommand  `cmd:"" help:"Time a model's encoder for training/bench."`
	Pieces piecesCommand `cmd:"" help:"Split each text of a JSON array into subwords."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	command := kong.Parse(new(cli), kong.BindTo(ctx, (*context.Context)(nil)))
	command.FatalIfErrorf(command.Run())
}

type runFlags struct {
	Work string `arg:"" help:"The work folder, which has run.json."`
	Jobs int    `help:"The number of cores to use."`
}

// open also returns the model whose annotator reads the documents.
func (f *runFlags) open() (*finetune.Run, *pipeline.Model, error) {
	run, err := finetune.ReadRun(f.Work)
	if err != nil {
		return nil, nil, err
	}
	base, err := pipeline.Open(fast.Bytes())
	return run, base, err
}

type startCommand struct{ runFlags }

func (c *startCommand) Run() error {
	run, _, err := c.open()
	if err != nil {
		return err
	}
	return run.Start()
}

type scoreCommand struct {
	runFlags
	Weights string `arg:"" help:"The safetensors file that training wrote."`
}

func (c *scoreCommand) pack() (*finetune.Packed, error) {
	run, base, err := c.open()
	if err != nil {
		return nil, err
	}
	p, err := run.Pack(c.Weights, base)
	if err == nil {
		p.Jobs, p.Log = c.Jobs, func(line string) { fmt.Fprintln(os.Stderr, line) }
	}
	return p, err
}

func (c *scoreCommand) Run(ctx context.Context) error {
	p, err := c.pack()
	if err != nil {
		return err
	}
	score, err := p.Score(ctx)
	if err == nil {
		_, err = fmt.Println(score)
	}
	return err
}

type packCommand struct {
	scoreCommand
	Output string `arg:"" help:"The model file to write."`
}

func (c *packCommand) Run(ctx context.Context) error {
	p, err := c.pack()
	if err != nil {
		return err
	}
	defer p.Close()
	if err := p.Fit(ctx); err != nil {
		return err
	}
	if err := p.Write(c.Output); err != nil {
		return err
	}
	return p.ScoreUnrounded(ctx, finetune.Pipe{In: os.Stdin, Out: os.Stdout})
}
