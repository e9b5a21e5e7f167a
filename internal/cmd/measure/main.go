// Command measure prints a model's figures on the public corpora. Those of the model card come
// from "--split test", which a person runs once a model is chosen.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"

	"github.com/alecthomas/kong"

	"limeric/internal/app/modelcache"
	"limeric/internal/doc"
	"limeric/internal/pipeline"
	"limeric/internal/train/corpus"
	"limeric/model/accurate"
	"limeric/model/fast"
)

type command struct {
	Model  string             `arg:"" help:"fast, accurate, large or a model file."`
	Data   corpus.Folder      `env:"LIMERIC_DATA" required:"" help:"The folder of the public corpora."`
	Split  corpus.Split       `enum:"dev,test" default:"dev"`
	Only   *regexp.Regexp     `default:"." help:"A pattern for the names of the measures."`
	Novels *regexp.Regexp     `help:"A pattern for the names of PDNC's novels. By default, all."`
	Cases  []string           `placeholder:"FILE" help:"Short texts that are marked as in testdata/everyday.txt."`
	Least  map[string]float64 `placeholder:"FIGURE=N" help:"Fail where a figure is lower."`
	Jobs   int                `help:"The number of cores to use. By default, all."`
	rewritingFlags

	model  *pipeline.Model
	novels map[string]*doc.Document
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	parsed := kong.Parse(new(command), kong.BindTo(ctx, (*context.Context)(nil)))
	parsed.FatalIfErrorf(parsed.Run())
}

func open(name string) (*pipeline.Model, error) {
	switch name {
	case "fast":
		return pipeline.Open(fast.Bytes())
	case "accurate":
		return pipeline.Open(accurate.Bytes())
	case "large":
		return modelcache.Open()
	}
	return pipeline.OpenFile(name)
}

func (c *command) Run(ctx context.Context) (err error) {
	if c.model, err = open(c.Model); err != nil {
		return err
	}
	c.novels = map[string]*doc.Document{}
	var missed []string
	for _, m := range c.measures() {
		if !c.Only.MatchString(m.name) {
			continue
		}
		figures, err := m.run(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		for _, f := range figures {
			name := m.name + "/" + f.name
			fmt.Printf("%-32s %6.2f\n", name, f.value)
			if least, ok := c.Least[name]; ok && f.value >= least {
				delete(c.Least, name)
			}
		}
	}
	for name, least := range c.Least {
		missed = append(missed, fmt.Sprintf("%s has not reached %v", name, least))
	}
	if slices.Sort(missed); missed != nil {
		return fmt.Errorf("%q", missed)
	}
	return nil
}
