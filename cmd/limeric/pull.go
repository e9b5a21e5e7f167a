package main

import (
	"cmp"
	"context"
	"os"

	"limeric/internal/app/modelcache"
	"limeric/internal/app/pull"
	"limeric/internal/base/terminal"
	"limeric/model/large"
)

type pullCommand struct {
	Model   string `arg:"" enum:"large" help:"The model: large."`
	Encoder string `placeholder:"FOLDER" help:"Take the pretrained encoder's files from this folder, and download nothing."`
}

// Help adds examples to the help.
func (*pullCommand) Help() string {
	return `It downloads RoBERTa-large (1.4 GB) from Hugging Face, or from the mirror in HF_ENDPOINT, and keeps a model
file of 332 MB in your cache, or in the folder that LIMERIC_CACHE names.

Examples:

	limeric pull large
	limeric pull large --encoder roberta-large`
}

// trainedLarge is a variable so that tests can pull a tiny model.
var trainedLarge = large.Trained

func (c *pullCommand) Run(ctx context.Context, std *streams) error {
	base, err := loadModel("fast")
	if err != nil {
		return err
	}
	job := pull.Job{
		Part: trainedLarge(), Base: base,
		Folder: c.Encoder, Endpoint: cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"),
	}
	if job.Path, err = modelcache.Path(); err != nil {
		return err
	}
	// A terminal gets a bar, and a log a line for each tenth.
	var bar *terminal.Progress
	stop := func() {
		if bar != nil {
			bar.Stop()
		}
	}
	defer stop()
	job.Say = func(message string) {
		stop()
		std.warn(message)
	}
	tenths := int64(0)
	job.Progress = func(done, total int64) {
		switch {
		case bar != nil:
			bar.AdvanceBytes(done)
		case terminal.Is(std.err):
			bar = terminal.StartDownload(std.err, done, total)
		case 10*done/total > tenths:
			tenths = 10 * done / total
			std.warnf("%d of %d MB", done/1e6, total/1e6)
		}
	}
	return job.Run(ctx)
}
