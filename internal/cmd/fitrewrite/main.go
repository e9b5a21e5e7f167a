// Command fitrewrite fits the two small models that rewriting carries in its own packages. Both read the output of
// the fast model, so fit them again when that changes.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"limeric/internal/pipeline"
	"limeric/model/fast"
)

type command struct {
	Topics topicsCommand `cmd:"" help:"Fit the ranker that completes follow-up questions."`
	People peopleCommand `cmd:"" help:"Fit the classifier that tells redaction which names are people's."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	parsed := kong.Parse(new(command), kong.BindTo(ctx, (*context.Context)(nil)))
	model, err := pipeline.Open(fast.Bytes())
	parsed.FatalIfErrorf(err)
	parsed.FatalIfErrorf(parsed.Run(model))
}
